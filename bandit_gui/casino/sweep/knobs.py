"""The numeric settings of an experiment that a sweep can vary."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bandit_gui.casino.changes import Script
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import MEAN_FIELDS, ignores_own_means
from bandit_gui.casino.machines import Drawn
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import changed
from bandit_gui.core.words import counted
from bandit_gui.strategies.situation import Feedback
from bandit_gui.sweeping.knobs import MAIN, Knob, PlayerKnob, SetupKnob, numeric_fields


@dataclass(frozen=True)
class CasinoKnob(SetupKnob):
    """A setting that all strategies meet: of the experiment, a part of it, or the machine at `place`."""

    place: int | Literal["experiment", "change", "feedback", "first machines"]

    def set_in(self, experiment: Experiment, /, value: float) -> Experiment:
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

    def value_in(self, experiment: Experiment) -> float | None:
        if self.place == "first machines":
            return len(experiment.machines)
        owners = {
            "experiment": experiment,
            "change": experiment.change,
            "feedback": experiment.situation().feedback,
        }
        owner = experiment.machines[self.place] if isinstance(self.place, int) else owners[self.place]
        value: float | None = getattr(owner, self.field.name)
        return value


def knobs_of(experiment: Experiment) -> dict[str, Knob]:
    """By key, the strategies' main settings first."""
    lists = [list(numeric_fields(strategy).values()) for strategy in experiment.strategies]
    mains = {fields[0].name: fields[0] for fields in lists if fields}
    others = {field.name: field for fields in lists for field in fields if field.name not in mains}
    knobs: list[Knob] = [PlayerKnob(name, field.label) for name, field in (mains | others).items()]
    if len(mains) > 1:
        knobs.insert(len(mains), PlayerKnob(MAIN, "Each strategy's main setting"))
    for name in ("rounds", "stake"):
        field = numeric_fields(experiment)[name]
        knobs.append(CasinoKnob(name, field.label, field, "experiment"))
    for field in numeric_fields(experiment.change).values() if experiment.change else ():
        knobs.append(CasinoKnob(f"change.{field.name}", f"Over time: {field.label}", field, "change"))
    for field in numeric_fields(Feedback()).values():
        knobs.append(CasinoKnob(field.name, f"Late payouts: {field.label}", field, "feedback"))
    has_table = experiment.contexts or isinstance(experiment.change, Script)
    is_drawn = any(isinstance(entry, Drawn) for entry in experiment.machines)
    if len(experiment.machines) > 1 and not (has_table or is_drawn):
        count = numeric_fields(Drawn())["count"]
        knobs.append(CasinoKnob("machines", "Number of machines (the first ones)", count, "first machines"))
    for place, (name, entry) in enumerate(zip(experiment.entry_names(), experiment.machines, strict=True)):
        for field in numeric_fields(entry).values():
            if field.name in MEAN_FIELDS and ignores_own_means(experiment):
                continue
            if field.name == "count" and len(experiment.machines) == 1:
                knobs.append(CasinoKnob("machines", "Number of machines", field, place))
            else:
                knobs.append(
                    CasinoKnob(f"machine{place + 1}.{field.name}", f"{name}: {field.label}", field, place)
                )
    return {knob.key: knob for knob in knobs}
