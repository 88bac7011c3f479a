"""The numeric settings of an experiment that a sweep can vary, and the range to vary them over."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import inspect
from msgspec.structs import replace

from bandit_gui.casino.changes import Script
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import MEAN_FIELDS, ignores_own_means
from bandit_gui.casino.machines import Drawn
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Amount, Field, Settings, about, changed, fields_of
from bandit_gui.core.words import counted
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.situation import Feedback

MAIN = "main"


class Range(Settings, frozen=True, kw_only=True):
    start: Annotated[Amount, about("From", "The first value to try.")]
    stop: Annotated[Amount, about("To", "The last value to try.")]
    points: Annotated[int, about("Values", "How many values to try.", ge=2, le=200)] = 15
    spacing: Annotated[
        Literal["linear", "log"],
        about(
            "Spacing",
            "Linear adds the same amount at each step; log multiplies by the same amount.",
            choices={"linear": "Linear", "log": "Log"},
        ),
    ] = "log"

    def __post_init__(self) -> None:
        if self.start >= self.stop:
            raise InputError("The range must end above its start.")
        if self.spacing == "log" and self.start < 1e-15:
            raise InputError("A log range must start above 0.")

    def values(self, whole: bool) -> list[float]:
        """Rounded, so that the best one reads well in the setup, but no further than keeps them apart."""
        exact = (np.geomspace if self.spacing == "log" else np.linspace)(self.start, self.stop, self.points)
        if whole:
            return sorted({round(value) for value in exact.tolist()})
        decimals = 1 - np.floor(np.log10(np.maximum(np.gradient(exact), 1e-300))).astype(int)
        inner = map(round, exact[1:-1].tolist(), decimals[1:-1].tolist())
        return sorted({self.start, *inner, self.stop})


def _own_fields(kind: type[Settings]) -> Iterator[Field]:
    """Those of a user's class, which need no description: `c: float = 2.0` is enough."""
    if not issubclass(kind, Strategy) or kind in STRATEGIES:
        return
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        if field.name not in Strategy.__struct_fields__:
            yield Field(field.name, field.name, "", field.type, False, {})


def _numeric_fields(settings: Settings) -> dict[str, Field]:
    return {
        field.name: field
        for field in (*_own_fields(type(settings)), *fields_of(type(settings)))
        if isinstance(field.kind, inspect.IntType | inspect.FloatType)
        and field.name not in settings.unused_fields()
    }


@dataclass(frozen=True)
class StrategyKnob:
    """The setting called `key` in every strategy that has it; or, for `MAIN`, each one's first."""

    key: str
    label: str

    def field_of(self, strategy: Strategy) -> Field | None:
        fields = _numeric_fields(strategy)
        return next(iter(fields.values()), None) if self.key == MAIN else fields.get(self.key)

    def set_in(self, strategy: Strategy, value: float) -> Strategy:
        field = self.field_of(strategy)
        assert field
        return changed(strategy, **{field.name: value})

    def fields(self, experiment: Experiment) -> list[tuple[Field, Any]]:
        """Each field that it sets, with its present value."""
        found = ((self.field_of(strategy), strategy) for strategy in experiment.strategies)
        return [(field, getattr(strategy, field.name)) for field, strategy in found if field]


@dataclass(frozen=True)
class CasinoKnob:
    """A setting that all strategies meet: of the experiment, a part of it, or the machine at `place`."""

    key: str
    label: str
    field: Field
    place: int | Literal["experiment", "change", "feedback", "first machines"]

    def set_in(self, experiment: Experiment, value: float) -> Experiment:
        machines, update = experiment.machines, {self.field.name: value}
        match self.place:
            case "experiment":
                return changed(experiment, **update)
            case "change":
                return replace(experiment, change=changed(experiment.change, **update))
            case "feedback":
                return replace(experiment, feedback=changed(experiment.situation().feedback, **update))
            case "first machines":
                if not 1 <= value <= len(machines):
                    raise InputError(f"The setup has {counted(len(machines), 'machine')}.")
                return replace(experiment, machines=machines[: int(value)])
        edited = changed(machines[self.place], **update)
        return replace(experiment, machines=(*machines[: self.place], edited, *machines[self.place + 1 :]))

    def fields(self, experiment: Experiment) -> list[tuple[Field, Any]]:
        if self.place == "first machines":
            return [(self.field, len(experiment.machines))]
        owners = {
            "experiment": experiment,
            "change": experiment.change,
            "feedback": experiment.situation().feedback,
        }
        owner = experiment.machines[self.place] if isinstance(self.place, int) else owners[self.place]
        return [(self.field, getattr(owner, self.field.name))]


Knob = StrategyKnob | CasinoKnob


def knobs_of(experiment: Experiment) -> dict[str, Knob]:
    """By key, the strategies' main settings first."""
    lists = [list(_numeric_fields(strategy).values()) for strategy in experiment.strategies]
    mains = {fields[0].name: fields[0] for fields in lists if fields}
    others = {field.name: field for fields in lists for field in fields if field.name not in mains}
    knobs: list[Knob] = [StrategyKnob(name, field.label) for name, field in (mains | others).items()]
    if len(mains) > 1:
        knobs.insert(len(mains), StrategyKnob(MAIN, "Each strategy's main setting"))
    for name in ("rounds", "stake"):
        field = _numeric_fields(experiment)[name]
        knobs.append(CasinoKnob(name, field.label, field, "experiment"))
    for field in _numeric_fields(experiment.change).values() if experiment.change else ():
        knobs.append(CasinoKnob(f"change.{field.name}", f"Over time: {field.label}", field, "change"))
    for field in _numeric_fields(Feedback()).values():
        knobs.append(CasinoKnob(field.name, f"Late payouts: {field.label}", field, "feedback"))
    has_table = experiment.contexts or isinstance(experiment.change, Script)
    is_drawn = any(isinstance(entry, Drawn) for entry in experiment.machines)
    if len(experiment.machines) > 1 and not (has_table or is_drawn):
        count = _numeric_fields(Drawn())["count"]
        knobs.append(CasinoKnob("machines", "Number of machines (the first ones)", count, "first machines"))
    for place, (name, entry) in enumerate(zip(experiment.entry_names(), experiment.machines, strict=True)):
        for field in _numeric_fields(entry).values():
            if field.name in MEAN_FIELDS and ignores_own_means(experiment):
                continue
            if field.name == "count" and len(experiment.machines) == 1:
                knobs.append(CasinoKnob("machines", "Number of machines", field, place))
            else:
                knobs.append(
                    CasinoKnob(f"machine{place + 1}.{field.name}", f"{name}: {field.label}", field, place)
                )
    return {knob.key: knob for knob in knobs}
