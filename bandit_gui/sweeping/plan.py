"""What a sweep will run."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from bandit_gui.core.errors import InputError
from bandit_gui.core.words import distinct, number
from bandit_gui.sweeping.knobs import MAIN, Knob, PlayerKnob, Range, SetupKnob
from bandit_gui.sweeping.subject import S, Subject

MAX_KEPT_RUNS = 40_000_000
_SYMBOLS = {"epsilon": "ε", "temperature": "τ", "step": "α", "gamma": "γ", "width": "w", "c": "c", "k": "k"}


@dataclass(frozen=True)
class Curve:
    name: str
    style: int | None
    place: int  # its player, in the setup
    varies: bool  # if not, it is a level line to compare with


@dataclass(frozen=True)
class Trial:
    subject: Subject[Any]
    value: float | None  # None for the level lines
    curves: tuple[int, ...]  # the curve of each of its players


@dataclass(frozen=True)
class SweepPlan:
    knob: Knob
    span: Range
    curves: tuple[Curve, ...]
    trials: tuple[Trial, ...]

    def applied(self, subject: Subject[S], curve: Curve, value: float) -> S:
        """The setup, with a player's best value."""
        assert isinstance(self.knob, PlayerKnob)
        players = list(subject.players)
        players[curve.place] = self.knob.set_in(players[curve.place], value)
        return subject.with_players(players).setup

    def last_scored(self) -> int | None:
        return next(filter(None, (trial.subject.last_scored() for trial in self.trials)), None)


def plan_sweep(subject: Subject[Any], knob: Knob, span: Range, places: Collection[int]) -> SweepPlan:
    """Sweep for the players at `places`, or raise InputError with the reason why not."""
    if problem := subject.stage_problem():
        raise InputError(problem)
    if not set(places) & set(subject.places_with(knob)):
        raise InputError(subject.words.none_ticked)
    if isinstance(knob, PlayerKnob):
        curves, trials = _over_players(subject, knob, subject.values(knob, span), sorted(places))
    else:
        curves, trials = _over_setups(subject, knob, subject.values(knob, span), sorted(places))
    for trial in trials:
        if problem := trial.subject.setup.problem():
            raise InputError(problem if trial.value is None else f"At {number(trial.value)}: {problem}")
    if sum(len(trial.curves) for trial in trials) * subject.setup.runs > MAX_KEPT_RUNS:
        players = subject.words.players.lower()
        raise InputError(f"Values × {players} × runs is over the limit of {number(MAX_KEPT_RUNS)}.")
    return SweepPlan(knob, span, tuple(curves), tuple(trials))


def _refusal(knob: Knob, value: float, error: InputError) -> InputError:
    return InputError(f"{knob.label} cannot be {number(value)}. {error}")


def _over_setups(
    subject: Subject[Any], knob: SetupKnob, values: list[float], places: list[int]
) -> tuple[list[Curve], list[Trial]]:
    names, styles = subject.names(), subject.styles()
    chosen = subject.with_players(subject.players[place] for place in places).setup
    trials = []
    for value in values:
        try:
            trials.append(Trial(type(subject)(knob.set_in(chosen, value)), value, tuple(range(len(places)))))
        except InputError as error:
            raise _refusal(knob, value, error) from None
    return [Curve(names[place], styles[place], place, True) for place in places], trials


def _over_players(
    subject: Subject[Any], knob: PlayerKnob, values: list[float], places: list[int]
) -> tuple[list[Curve], list[Trial]]:
    # Players that differ in this setting alone, such as Explore(4) and Explore(32), make one curve.
    families: dict[tuple[tuple[float | None, Any], ...], list[int]] = {}
    for place in places:
        player = subject.players[place]
        nameless = replace(player, name="") if knob.field_of(player) else player
        families.setdefault(tuple(_variants(nameless, knob, values).items()), []).append(place)
    firsts, styles = [family[0] for family in families.values()], subject.styles()
    members = [_variants(subject.players[place], knob, values) for place in firsts]
    titles = distinct(
        _title(subject, knob, family, [*variants.values()])
        for family, variants in zip(families.values(), members, strict=True)
    )
    curves = [
        Curve(title, styles[place], place, None not in variants)
        for title, place, variants in zip(titles, firsts, members, strict=True)
    ]
    trials = []
    for value in (None, *sorted({value for variants in members for value in variants if value is not None})):
        present = {curve: variants[value] for curve, variants in enumerate(members) if value in variants}
        if present:
            trials.append(Trial(subject.with_players(present.values()), value, tuple(present)))
    return curves, trials


def _title(subject: Subject[Any], knob: PlayerKnob, family: list[int], variants: list[Any]) -> str:
    player = subject.players[family[0]]
    if not (field := knob.field_of(player)):
        return subject.names()[family[0]]
    is_shared = all(subject.players[place].name == player.name for place in family)
    title: str = (is_shared and player.name) or subject.kind_name(variants)
    return f"{title} ({_SYMBOLS.get(field.name, field.label.lower())})" if knob.key == MAIN else title


def _variants(player: Any, knob: PlayerKnob, values: list[float]) -> dict[float | None, Any]:
    player = replace(player, style=None)
    field = knob.field_of(player)
    if field is None:
        return {None: player}
    variants: dict[float | None, Any] = {}
    for value in values:
        exact = round(value) if isinstance(field.kind, inspect.IntType) else value
        try:
            variants[exact] = knob.set_in(player, exact)
        except InputError as error:
            # Unlike settings share the main axis, and each keeps to the part that it can take.
            if knob.key != MAIN or (value == values[-1] and not variants):
                raise _refusal(knob, value, error) from None
    return variants
