"""A script, named contexts or visitors' features as a sheet of cells, with a column for each machine."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from bandit_gui.casino.changes import MAX_ROUNDS, MAX_STEPS, Script, ScriptStep
from bandit_gui.casino.contexts import (
    MAX_FEATURES,
    MAX_NAMED_CONTEXTS,
    Feature,
    LinearContexts,
    NamedContext,
    NamedContexts,
)
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import fitted, ignores_own_means, own_means
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Amount, changed, convert
from bandit_gui.core.words import number, percent, read_typed

Value = str | float
SHEET_FIELDS = frozenset({"steps", "rows", "features"})  # the settings that sheets hold


class MeansSheet:
    """An edit gives a new experiment, or raises InputError. The machines' own means may fill a first row."""

    title: ClassVar[str]
    explanation: ClassVar[str]
    add_text: ClassVar[str]
    most: ClassVar[int]
    leading: ClassVar[dict[str, str]]  # the fields before the machines' columns, with their headings
    numbers: ClassVar[str] = "means"  # the field that has a number for each machine
    own_row: list[Value] | None = None  # its leading cells

    def __init__(self, experiment: Experiment, entries: Sequence[Any]) -> None:
        self.experiment, self.own = experiment, own_means(experiment)
        self.entries = [
            replace(each, **{self.numbers: fitted(getattr(each, self.numbers), self._filler())})
            for each in entries
        ]
        self.first = int(self.own_row is not None)  # the first row that can be edited
        self.headings = [*self.leading.values(), *experiment.machine_names()]
        self.rows: list[list[Value]] = [[*self.own_row, *self.own]] if self.own_row else []
        for each in self.entries:
            self.rows.append([*(getattr(each, name) for name in self.leading), *getattr(each, self.numbers)])

    def side_note(self, row: int) -> str:
        return ""

    def best_in(self, row: int) -> float | None:
        """The highest mean of the row, if that singles out a machine."""
        means = [float(mean) for mean in self.rows[row][len(self.leading) :]]
        return max(means) if len(set(means)) > 1 else None

    def with_cells(self, typed: Mapping[tuple[int, int], str]) -> Experiment:
        """By row and column."""
        entries, fields = list(self.entries), list(self.leading)
        for (row, column), text in typed.items():
            if not (self.first <= row < len(self.rows) and column < len(self.headings)):
                raise InputError("That does not fit. Add rows first, or start further up or to the left.")
            entry, update = entries[row - self.first], dict[str, object]()
            if column < len(fields):
                update[fields[column]] = text.strip() if fields[column] == "name" else read_typed(text)
                entries[row - self.first] = changed(entry, **update)
            else:
                numbers = list(getattr(entry, self.numbers))
                numbers[column - len(fields)] = convert(read_typed(text), Amount)
                entries[row - self.first] = replace(entry, **{self.numbers: tuple(numbers)})
        new = self._holding(entries)
        # A table that is wrong already must be open to mending, one cell at a time.
        if (problem := new.casino_problem()) and not self.experiment.casino_problem():
            raise InputError(problem)
        return new

    def with_new_row(self) -> Experiment:
        if len(self.entries) >= self.most:
            raise InputError(f"The limit is {number(self.most)} rows.")
        return self._holding([*self.entries, self._new_entry()])

    def can_remove(self, row: int) -> bool:
        return row >= self.first and len(self.entries) > 1

    def without_row(self, row: int) -> Experiment:
        return self._holding([each for at, each in enumerate(self.entries, self.first) if at != row])

    def _filler(self) -> Sequence[float]:
        return self.own

    def _new_entry(self) -> Any:
        raise NotImplementedError

    def _holding(self, entries: list[Any]) -> Experiment:
        raise NotImplementedError


class ScriptSheet(MeansSheet):
    title = "Your script"
    explanation = "Each row gives the machines' mean payouts from its round on."
    add_text, most = "Add a change", MAX_STEPS
    leading: ClassVar = {"round": "From round"}

    def __init__(self, experiment: Experiment, script: Script) -> None:
        self.own_row = None if ignores_own_means(experiment) else [1]
        super().__init__(experiment, script.steps)

    def side_note(self, row: int) -> str:
        return "After the end" if float(self.rows[row][0]) > self.experiment.rounds else ""

    def _new_entry(self) -> ScriptStep:
        """Halfway to the end, or as far on as the last change was from the one before."""
        rounds, end = [1, 1, *(step.round for step in self.entries)], self.experiment.rounds
        gap = (end + 1 - rounds[-1]) // 2 if rounds[-1] < end else rounds[-1] - rounds[-2]
        means = self.entries[-1].means if self.entries else self.own
        return ScriptStep(round=min(rounds[-1] + max(gap, 1), MAX_ROUNDS), means=means)

    def _holding(self, entries: list[Any]) -> Experiment:
        if len({step.round for step in entries}) < len(entries):
            raise InputError("Two changes cannot start in the same round.")
        return replace(self.experiment, change=Script(steps=tuple(sorted(entries, key=lambda s: s.round))))


class ContextSheet(MeansSheet):
    title = "Contexts"
    explanation = (
        "Each row gives the machines' mean payouts in one context. A context with "
        "twice the share comes up twice as often."
    )
    add_text, most = "Add a context", MAX_NAMED_CONTEXTS
    leading: ClassVar = {"name": "Name", "share": "Share"}

    def __init__(self, experiment: Experiment, contexts: NamedContexts) -> None:
        super().__init__(experiment, contexts.rows)
        self._shares = contexts.shares().tolist()

    def side_note(self, row: int) -> str:
        return percent(self._shares[row])

    def _new_entry(self) -> NamedContext:
        last = self.entries[-1] if self.entries else NamedContext(means=self.own)
        return replace(last, name=f"Context {len(self.entries) + 1}")

    def _holding(self, entries: list[Any]) -> Experiment:
        return replace(self.experiment, contexts=NamedContexts(rows=tuple(entries)))


class FeatureSheet(MeansSheet):
    title = "Visitors' features"
    explanation = (
        "A visitor has each feature somewhere from −1 to 1. A weight is what the feature adds to a machine's "
        "mean at 1, and takes off at −1."
    )
    add_text, most, numbers = "Add a feature", MAX_FEATURES, "weights"
    leading: ClassVar = {"name": "Feature"}

    def __init__(self, experiment: Experiment, contexts: LinearContexts) -> None:
        self.own_row, self._contexts = ["Mean for an average visitor"], contexts
        super().__init__(experiment, contexts.features)

    def best_in(self, row: int) -> None:
        return None

    def _filler(self) -> Sequence[float]:
        return [0.0] * len(self.own)

    def _new_entry(self) -> Feature:
        return Feature(name=f"Feature {len(self.entries) + 1}", weights=tuple(self._filler()))

    def _holding(self, entries: list[Any]) -> Experiment:
        return replace(self.experiment, contexts=replace(self._contexts, features=tuple(entries)))


def sheet_of(experiment: Experiment, setting: str) -> MeansSheet | None:
    """Of the setting "change" or "contexts", if it has a table."""
    match getattr(experiment, setting):
        case Script() as script:
            return ScriptSheet(experiment, script)
        case NamedContexts() as contexts:
            return ContextSheet(experiment, contexts)
        case LinearContexts() as visitors:
            return FeatureSheet(experiment, visitors)
    return None
