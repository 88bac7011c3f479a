"""Exploring by disappointment: expect too much of every machine, and be greedy."""

from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Amount, about
from bandit_gui.core.words import number
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.beliefs import Beliefs, RecentBeliefs, Situation
from bandit_gui.strategies.turn import Turn

_LEAST_LOG = -60.0  # a share too small to matter, and still large enough for quick arithmetic


class OptimisticStart(Scoring, frozen=True, kw_only=True, tag="optimistic"):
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

    def adapts(self) -> bool:
        return self.start_value is None

    def opens(self) -> bool:
        return self.start_value is None

    def start(self, situation: Situation) -> Beliefs:
        return RecentBeliefs(situation, self.adapts(), self.start_value or 0.0, self.step_size)

    def score(self, beliefs: Beliefs, turn: Turn) -> Array:
        if self.start_value is not None:
            return turn.note("Estimate q", beliefs.q)
        # q began at 0; add what would be left by now of the automatic start.
        start = beliefs.cast(beliefs.pooled_average) + beliefs.spread
        log_kept = beliefs.cast(np.log(max(1 - self.step_size, 1e-300)))
        left = start * np.exp(np.maximum(log_kept * beliefs.n, _LEAST_LOG))
        return turn.note("From payouts", beliefs.q) + turn.note("Left of the start", left)
