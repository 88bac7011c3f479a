"""A strategy at play: its state, what it has seen, and the payouts that are still on their way."""

import copy
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array, layout
from bandit_gui.engine.columns import mapped, read_only
from bandit_gui.engine.explaining import explain
from bandit_gui.engine.guards import ContractError, selector_fault, state_fault
from bandit_gui.engine.ledger import Entries, Ledger
from bandit_gui.engine.renumbering import Numbering, Renumbered
from bandit_gui.engine.shelves import Shelves
from bandit_gui.engine.shortcuts import needs_of, quick_ucb
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.explanation import Explanation
from bandit_gui.strategies.faults import CodeError
from bandit_gui.strategies.optimism import UCB
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Context, Payout, Turn

_RULE_WRITES = "Its rule changes an array that it was only shown. Write a = a + b, and not a += b."
_UPDATE_WRITES = (
    "Its update changes an array that it was only shown, such as the copy that payout.entry gives. "
    "To change its state, write payout.add(state, x) or payout.put(state, x)."
)


def mind_for(strategy: Strategy, situation: Situation) -> "Mind":
    if situation.ranked and type(strategy) not in STRATEGIES and not strategy.sees_truth:
        strategy = Renumbered(inner=strategy, numbering=Numbering(situation))
    if needs_of(strategy, situation).guards:
        return GuardedMind(strategy, replace(situation, precision=np.float64))
    return Mind(strategy, situation)


class Mind:
    """Deciding changes nothing, so a mind can be shown anyone's history."""

    def __init__(self, strategy: Strategy, situation: Situation) -> None:
        needs = needs_of(strategy, situation)
        if not strategy.separates_contexts():
            situation = replace(situation, contexts=1)
        self.strategy, self.situation = strategy, situation
        self.ledger = Ledger(situation, needs.extras)
        self.state = strategy.start(situation)
        self._shelves: Shelves[tuple[Entries, Any]] | None = None
        if situation.contexts > 1:
            states = [self.state, *(strategy.start(situation) for _ in range(1, situation.contexts))]
            self._shelves = Shelves([(self.ledger.memory(), state) for state in states], situation.runs)
        self._waiting: deque[Payout] = deque()
        self._is_late, self._order = situation.feedback.is_late, layout(situation.machines, situation.runs)
        self.opens = strategy.opens(situation)
        self._takes_receipts = type(strategy).pulled is not Strategy.pulled
        self._quick = strategy if type(strategy) is UCB and situation.runs > 1 else None
        # Whether a known rule learns each payout at once, into a single memory.
        self.is_direct = not (needs.guards or self._is_late or self._shelves)
        self._is_plain = self.is_direct and self.state is None  # the ledger is all that a round changes
        self.can_leap, self.draws = self._is_plain and situation.runs == 1, needs.draws

    def seen(self) -> Seen:
        return self.ledger.seen(self.opens)

    def pulls(self) -> Array:
        """Of each machine in each run, in all contexts together."""
        if self._shelves is None:
            return self.ledger.pulls
        entries, _ = self._shelves.put_back((self.ledger.memory(), self.state))
        pulls = entries.n if entries.pulls is None else entries.pulls
        return pulls.reshape(len(pulls), -1, self.situation.runs).sum(axis=1)

    def attend(self, context: Context | None) -> None:
        """If it keeps contexts apart, `state` and `seen` are from now on those of this one."""
        if self._shelves and context:
            entries, self.state = self._shelves.swap((self.ledger.memory(), self.state), context.which)
            self.ledger.take_up(entries)

    def decide(self, turn: Turn) -> Selector:
        self.attend(turn.context)
        seen = self.seen()
        if self._quick is not None and seen.all_tried:
            return quick_ucb(self._quick, self.ledger, seen)
        return self.strategy.decide(self.state, seen, turn)

    def explain(self, turn: Turn, names: Sequence[str]) -> Explanation:
        self.attend(turn.context)
        return explain(self.strategy, self.state, self.seen(), turn, names)

    def observe(
        self, machine: Array, amount: Array, context: Context | None = None, cells: Array | None = None
    ) -> None:
        """Take in a round: the pull now, and its payout once that is due. `cells` saves working them out."""
        ledger = self.ledger
        cells = ledger.cells(machine) if cells is None else cells
        if self._is_plain:
            ledger.enter_pull(machine, cells)
            ledger.enter_payout(machine, amount, cells)
            return
        self.attend(context)
        receipt = self._pulled(machine) if self._takes_receipts else None
        payout = Payout(machine, amount, context, receipt, cells, self._order)
        ledger.enter_pull(machine, cells)
        for due in self._due(payout) if self._is_late else (payout,):
            if self._is_late:
                self.attend(due.context)
            ledger.enter_payout(due.machine, due.amount, due.cells)
            self._update(due)

    def _due(self, newest: Payout) -> list[Payout]:
        self._waiting.append(newest)
        pulls = self.ledger.t - 1
        still_waiting = pulls - self.situation.feedback.known(pulls)
        return [self._waiting.popleft() for _ in range(len(self._waiting) - still_waiting)]

    def _pulled(self, machine: Array) -> Any:
        return self.strategy.pulled(self.state, self.seen(), machine)

    def _update(self, payout: Payout) -> None:
        self.state = self.strategy.update(self.state, self.seen(), payout)


class _GuardedPayout(Payout):
    def entry(self, table: Array) -> Array:
        """Read-only, since a change to this copy would be lost without a sign."""
        return read_only(super().entry(table))


class GuardedMind(Mind):
    """For a strategy that the engine does not know: it can change nothing but its own state."""

    def __init__(self, strategy: Strategy, situation: Situation) -> None:
        super().__init__(strategy, situation)
        self._refuse(state_fault(self.state, self.situation))

    def seen(self) -> Seen:
        return mapped(read_only, super().seen())

    def decide(self, turn: Turn) -> Selector:
        self.attend(turn.context)
        turn.context = mapped(read_only, turn.context)
        with self._read_only(_RULE_WRITES):
            selector = self.strategy.decide(mapped(read_only, self.state), self.seen(), turn)
        self._refuse(selector_fault(selector, self.situation, self.ledger.t))
        return selector

    def explain(self, turn: Turn, names: Sequence[str]) -> Explanation:
        self.decide(copy.deepcopy(turn))  # for its checks
        return super().explain(turn, names)

    def _pulled(self, machine: Array) -> Any:
        # Copied, or a receipt that is part of the state would change while the payout is on its way.
        return mapped(np.copy, super()._pulled(read_only(machine)))

    def _update(self, payout: Payout) -> None:
        had_state = self.state is not None
        payout = _GuardedPayout(*(getattr(payout, field.name) for field in fields(payout)))
        with self._read_only(_UPDATE_WRITES):
            super()._update(mapped(read_only, payout))
        if had_state and self.state is None:
            self._refuse("Its update returned nothing. End it with: return state")
        self._refuse(state_fault(self.state, self.situation))

    @contextmanager
    def _read_only(self, fault: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, CodeError) as error:
            if "read-only" not in str(error):
                raise
            if isinstance(error, CodeError):  # which names the line
                raise CodeError(f"{error}. {fault}") from error
            raise ContractError(self.strategy, self.situation, fault) from error

    def _refuse(self, fault: str | None) -> None:
        if fault:
            raise ContractError(self.strategy, self.situation, fault)
