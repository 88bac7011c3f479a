"""Successive elimination: take turns, and drop each machine once it is clearly worse than another."""

import math
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.beliefs import Beliefs, Situation
from bandit_gui.strategies.selectors import Best, Selector
from bandit_gui.strategies.turn import Turn


class Survivors(Beliefs):
    """`alive` marks the machines still in the race, and `margin` is how far off each `q` could be."""

    def __init__(self, situation: Situation, c: float | None) -> None:
        super().__init__(situation, track_spread=c is None)
        self._c = c
        self.alive = situation.table(True, bool)
        self.margin = situation.table()
        self.decided = np.zeros(situation.runs, dtype=bool)  # one machine is left

    def learn(self, choice: Array, paid: Array, cells: Array) -> None:
        super().learn(choice, paid, cells)
        c = self.spread if self._c is None else self._c
        self.margin = self.cast(c * math.sqrt(math.log(self.situation.rounds))) * self.inverse_root
        judged = self.alive if self.all_tried else self.alive & (self.n > 0)
        bar = np.where(judged, self.q - self.margin, -np.inf).max(axis=0)
        beaten = judged & (self.q + self.margin < bar)
        if beaten.any():
            self.alive &= ~beaten
            self.decided = np.count_nonzero(self.alive, axis=0) == 1


class SuccessiveElimination(Strategy, frozen=True, kw_only=True, tag="elimination"):
    heading = "Successive elimination"
    summary = (
        "Pulls the machines in turn, and drops one for good as soon as it is clearly worse than another."
    )

    c: Annotated[
        Size | None,
        about(
            "Caution, c",
            "In payout units: the more, the later a machine is dropped. Empty: the payouts' spread.",
            unset="automatic",
        ),
    ] = None

    def default_name(self, machines: int) -> str:
        return "Elimination" if self.c is None else f"Elimination c={number(self.c)}"

    def formula(self) -> str:
        c = "spread" if self.c is None else number(self.c, 5)
        return f"in turn, until q + c·√(ln T / n) is below another's q − c·√(ln T / n), c = {c}"

    def start(self, situation: Situation) -> Beliefs:
        return Survivors(situation, self.c)

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        assert isinstance(beliefs, Survivors)
        turn.note("Estimate q", beliefs.q)
        turn.note("Margin ±", beliefs.margin)
        alive = turn.note("Still in", beliefs.alive)
        last_left = Best(alive, "is the only machine left in the race")
        in_turn = Best(np.where(alive, -beliefs.n, -np.inf), "has had the fewest pulls of those still in")
        return last_left if beliefs.decided.all() else in_turn
