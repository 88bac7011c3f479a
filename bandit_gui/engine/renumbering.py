"""Random machines are listed best first, so a user's strategy gets their numbers by lot in each run.

Homework starts at machine 0 and gives it every tie, which would otherwise make it look like the Oracle.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import generator
from bandit_gui.engine.columns import mapped, read_only
from bandit_gui.engine.guards import selector_fault
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn


class Numbering:
    def __init__(self, situation: Situation) -> None:
        rows = np.tile(np.arange(situation.machines), (situation.runs, 1))
        for run, row in enumerate(rows, situation.first_run):
            rng = generator(situation.seed, f"numbering in run {run}")
            for group in situation.ranked:
                rng.shuffle(row[group.start : group.stop])
        self._machines = rows.T  # the machine behind each number that the strategy uses
        self._numbers = self._machines.argsort(axis=0)
        self._runs = np.arange(situation.runs)

    def number_of(self, machine: Array) -> Array:
        """−1, for none, stays."""
        return read_only(np.where(machine < 0, machine, self._numbers[machine, self._runs]))

    def machine_of(self, number: Array) -> Array:
        return self._machines[number, self._runs]

    def numbers_in(self, run: int) -> Array:
        """Of each machine."""
        return self._numbers[:, run]

    def by_machine(self, table: Array) -> Array:
        return table[self._numbers, self._runs]

    def shown(self, seen: Seen) -> Seen:
        def by_number(array: Array) -> Array:
            return read_only(array[self._machines, self._runs]) if array.ndim == 2 else array

        shown, (pulled, paid_by, _) = mapped(by_number, seen), seen.latest
        shown._latest = seen.latest._replace(pulled=self.number_of(pulled), paid_by=self.number_of(paid_by))
        return shown


class Translated(Selector):
    """A choice among numbers, as one among machines."""

    def __init__(self, inner: Selector, numbering: Numbering) -> None:
        self.inner, self.numbering, self.knows_chances = inner, numbering, inner.knows_chances

    def pick(self, turn: Turn) -> Array:
        return self.numbering.machine_of(self.inner.pick(turn))

    def chances(self) -> Array:
        return self.numbering.by_machine(self.inner.chances())

    def reason(self, turn: Turn, choice: int, name: str) -> str:
        return self.inner.reason(turn, int(self.numbering.number_of(np.array([choice]))[0]), name)


class Renumbered(Strategy, frozen=True, kw_only=True):
    inner: Any  # the user's strategy, whose state is by number
    numbering: Any

    def default_name(self, machines: int) -> str:
        return str(self.inner.name or self.inner.default_name(machines))

    def formula(self) -> str:
        return str(self.inner.formula())

    def separates_contexts(self) -> bool:
        return bool(self.inner.separates_contexts())

    def opens(self, situation: Situation) -> bool:
        return bool(self.inner.opens(situation))

    def start(self, situation: Situation) -> Any:
        return self.inner.start(situation)

    def pulled(self, state: Any, seen: Seen, machine: Array) -> Any:
        return self.inner.pulled(state, self.numbering.shown(seen), self.numbering.number_of(machine))

    def update(self, state: Any, seen: Seen, payout: Payout) -> Any:
        number = self.numbering.number_of(payout.machine)
        cells = np.ravel_multi_index((number, np.arange(len(number))), seen.n.shape, order=payout.order)
        shown = replace(payout, machine=number, cells=cells)
        return self.inner.update(state, self.numbering.shown(seen), shown)

    def estimates(self, state: Any, seen: Seen) -> Array:
        return self.numbering.by_machine(self.inner.estimates(state, self.numbering.shown(seen)))

    def decide(self, state: Any, seen: Seen, turn: Turn) -> Selector:
        selector = self.inner.decide(state, self.numbering.shown(seen), turn)
        if selector_fault(selector, seen.situation, 0):
            return selector  # for the guards to refuse
        for label, step in (turn.notes or {}).items():
            if turn.notes and step.shape == seen.n.shape:
                turn.notes[label] = self.numbering.by_machine(step)
        return Translated(selector, self.numbering)
