"""What a sweep will run."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec import inspect
from msgspec.structs import replace

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.sweep.knobs import MAIN, CasinoKnob, Knob, Range, StrategyKnob
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import distinct, number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES

MAX_KEPT_REGRETS = 40_000_000
_SYMBOLS = {"epsilon": "ε", "temperature": "τ", "step": "α", "gamma": "γ", "width": "w", "c": "c", "k": "k"}
_OVERHEAD_IN_MACHINES = 10  # what a pull costs, apart from weighing up each machine


@dataclass(frozen=True)
class Curve:
    name: str
    style: int | None
    place: int  # its strategy, in the setup
    varies: bool  # if not, it is a level line to compare with


@dataclass(frozen=True)
class Trial:
    experiment: Experiment
    value: float | None  # None for the level lines
    curves: tuple[int, ...]  # the curve of each of its strategies

    @property
    def work(self) -> int:
        experiment = self.experiment
        return experiment.rounds * len(self.curves) * (experiment.machine_count() + _OVERHEAD_IN_MACHINES)


@dataclass(frozen=True)
class SweepPlan:
    knob: Knob
    span: Range
    curves: tuple[Curve, ...]
    trials: tuple[Trial, ...]

    def applied(self, experiment: Experiment, curve: Curve, value: float) -> Experiment:
        """The setup, with a strategy's best value."""
        assert isinstance(self.knob, StrategyKnob)
        strategies = list(experiment.strategies)
        strategies[curve.place] = self.knob.set_in(strategies[curve.place], value)
        return replace(experiment, strategies=tuple(strategies))


def places_with(knob: Knob, experiment: Experiment) -> list[int]:
    """The strategies that a knob affects."""
    strategies = enumerate(experiment.strategies)
    return [place for place, each in strategies if isinstance(knob, CasinoKnob) or knob.field_of(each)]


def usual_places(knob: Knob, experiment: Experiment) -> list[int]:
    """Those, and the user's own Python strategies, which are there to be compared with them."""
    own = (place for place, each in enumerate(experiment.strategies) if type(each) not in STRATEGIES)
    return sorted({*places_with(knob, experiment), *own})


def plan(experiment: Experiment, knob: Knob, span: Range, places: Collection[int]) -> SweepPlan:
    """Sweep for the strategies at `places`, or raise InputError with the reason why not."""
    if problem := experiment.casino_problem():
        raise InputError(problem)
    if not set(places) & set(places_with(knob, experiment)):
        raise InputError("Tick at least one strategy that has this setting.")
    values = span.values(all(isinstance(field.kind, inspect.IntType) for field, _ in knob.fields(experiment)))
    if isinstance(knob, StrategyKnob):
        curves, trials = _over_strategies(experiment, knob, values, sorted(places))
    else:
        curves, trials = _over_casinos(experiment, knob, values, sorted(places))
    for trial in trials:
        if problem := trial.experiment.problem():
            raise InputError(problem if trial.value is None else f"At {number(trial.value)}: {problem}")
    if sum(len(trial.curves) for trial in trials) * experiment.runs > MAX_KEPT_REGRETS:
        raise InputError(f"Values × strategies × runs is over the limit of {number(MAX_KEPT_REGRETS)}.")
    return SweepPlan(knob, span, tuple(curves), tuple(trials))


def _refusal(knob: Knob, value: float, error: InputError) -> InputError:
    return InputError(f"{knob.label} cannot be {number(value)}. {error}")


def _over_casinos(
    experiment: Experiment, knob: CasinoKnob, values: list[float], places: list[int]
) -> tuple[list[Curve], list[Trial]]:
    names, styles = experiment.strategy_names(), experiment.strategy_styles()
    chosen = replace(experiment, strategies=tuple(experiment.strategies[place] for place in places))
    trials = []
    for value in values:
        try:
            trials.append(Trial(knob.set_in(chosen, value), value, tuple(range(len(places)))))
        except InputError as error:
            raise _refusal(knob, value, error) from None
    return [Curve(names[place], styles[place], place, True) for place in places], trials


def _over_strategies(
    experiment: Experiment, knob: StrategyKnob, values: list[float], places: list[int]
) -> tuple[list[Curve], list[Trial]]:
    names, styles = experiment.strategy_names(), experiment.strategy_styles()
    # Strategies that differ in this setting alone, such as Explore(4) and Explore(32), make one curve.
    families: dict[tuple[tuple[float | None, Strategy], ...], int] = {}
    for place in places:
        families.setdefault(tuple(_variants(experiment.strategies[place], knob, values).items()), place)
    titles, members = [], [dict(family) for family in families]
    for place in families.values():
        strategy, field = experiment.strategies[place], knob.field_of(experiment.strategies[place])
        title = strategy.name or strategy.heading or type(strategy).__name__ if field else names[place]
        symbol = field and _SYMBOLS.get(field.name, field.label.lower())
        titles.append(f"{title} ({symbol})" if field and knob.key == MAIN else title)
    curves = [
        Curve(title, styles[place], place, None not in variants)
        for title, place, variants in zip(distinct(titles), families.values(), members, strict=True)
    ]
    trials = []
    for value in (None, *sorted({value for variants in members for value in variants if value is not None})):
        present = {curve: variants[value] for curve, variants in enumerate(members) if value in variants}
        if present:
            trials.append(
                Trial(replace(experiment, strategies=tuple(present.values())), value, tuple(present))
            )
    return curves, trials


def _variants(strategy: Strategy, knob: StrategyKnob, values: list[float]) -> dict[float | None, Strategy]:
    strategy = replace(strategy, style=None)
    field = knob.field_of(strategy)
    if field is None:
        return {None: strategy}
    variants: dict[float | None, Strategy] = {}
    for value in values:
        exact = round(value) if isinstance(field.kind, inspect.IntType) else value
        try:
            variants[exact] = knob.set_in(strategy, exact)
        except InputError as error:
            # Unlike settings share the main axis, and each keeps to the part that it can take.
            if knob.key != MAIN or (value == values[-1] and not variants):
                raise _refusal(knob, value, error) from None
    return variants
