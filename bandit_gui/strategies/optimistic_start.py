"""Exploring by disappointment: expect too much of every machine, and be greedy."""

import math
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Amount, about
from bandit_gui.core.words import number
from bandit_gui.strategies.averages import stepped
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.roles import Role
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn

_LEAST_LOG = -60.0  # a share too small to matter, and still large enough for quick arithmetic


class OptimisticStart(Scoring[Array], frozen=True, kw_only=True, tag="optimistic"):
    heading = "Optimistic start"
    summary = "Expects too much of every machine at first, so that each disappointment sends it to another."

    start_value: Annotated[
        Amount | None,
        about(
            "Starting estimate",
            "What it expects at first. Empty: one spread above the average of all payouts so far.",
            unset="automatic",
        ),
    ] = None
    step_size: Annotated[
        float, about("Step size", "How far an estimate moves toward each new payout.", gt=0, le=1)
    ] = 0.1

    def default_name(self, machines: int) -> str:
        return self.heading if self.start_value is None else f"{self.heading} {number(self.start_value)}"

    def formula(self) -> str:
        start = "pooled + spread" if self.start_value is None else number(self.start_value)
        return f"highest q; q starts at {start}; q moves {number(self.step_size)} × (r − q)"

    def opens(self, situation: Situation) -> bool:
        return self.start_value is None

    def start(self, situation: Situation) -> Array:
        return situation.table(self.start_value or 0.0)

    def update(self, state: Array, seen: Seen, payout: Payout) -> Array:
        payout.put(state, stepped(payout.entry(state), payout.amount, self.step_size))
        return state

    def estimates(self, state: Array, seen: Seen) -> Array:
        return state if self.start_value is not None else state + self._left_of_start(state, seen)

    def score(self, state: Array, seen: Seen, turn: Turn) -> Array:
        if self.start_value is not None:
            return turn.note("Estimate q", state, Role.ESTIMATE)
        return turn.note("From payouts", state, Role.AMOUNT) + turn.note(
            "Left of the start", self._left_of_start(state, seen), Role.EXTRA
        )

    def _left_of_start(self, state: Array, seen: Seen) -> Array:
        """The estimates began at 0; this is what would be left by now of the automatic start."""
        log_kept = math.log(max(1 - self.step_size, 1e-300))
        return (seen.pooled + seen.spread).astype(state.dtype) * np.exp(
            np.maximum(log_kept * seen.n, _LEAST_LOG)
        )
