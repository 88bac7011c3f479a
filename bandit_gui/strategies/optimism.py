"""Strategies that add a bonus for being little known, and pull the highest sum."""

import math
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.beliefs import Beliefs
from bandit_gui.strategies.turn import Turn


class Optimistic(Scoring, frozen=True, kw_only=True):
    """A score of q plus a bonus."""

    def bonus(self, beliefs: Beliefs) -> Array:
        """A new (machines, runs) array."""
        raise NotImplementedError

    def score(self, beliefs: Beliefs, turn: Turn) -> Array:
        turn.note("Estimate q", beliefs.q)
        score = turn.note("Bonus", self.bonus(beliefs))
        score += beliefs.q
        return score


AUTOMATIC_K = 6.0


class ExplorationBonus(Optimistic, frozen=True, kw_only=True, tag="bonus"):
    heading = "Exploration bonus"
    summary = "Adds a bonus to each average that shrinks with every pull, and takes the highest sum."

    k: Annotated[
        Size | None,
        about(
            "Bonus, k",
            "In payout units: the bonus of a machine pulled once. Empty: six times the payouts' spread.",
            unset="automatic",
        ),
    ] = None

    def default_name(self, machines: int) -> str:
        return "Bonus k/n" if self.k is None else f"Bonus {number(self.k)}/n"

    def formula(self) -> str:
        return (
            f"highest q + k/n, k = {f'{number(AUTOMATIC_K)} × spread' if self.k is None else number(self.k)}"
        )

    def adapts(self) -> bool:
        return self.k is None

    def bonus(self, beliefs: Beliefs) -> Array:
        return (AUTOMATIC_K * beliefs.spread if self.k is None else self.k) / beliefs.divisor


class UCB(Optimistic, frozen=True, kw_only=True, tag="ucb"):
    heading = "UCB"
    summary = "Pulls the machine that could plausibly be best: the highest upper confidence bound."

    c: Annotated[
        Size | None,
        about(
            "Optimism, c",
            "In payout units; 1.4142 is the textbook UCB1. Empty: √2 times the payouts' spread.",
            unset="automatic",
        ),
    ] = None

    def default_name(self, machines: int) -> str:
        return self.heading if self.c is None else f"{self.heading} c={number(self.c)}"

    def formula(self) -> str:
        return f"highest q + c·√(ln t / n), c = {'√2 × spread' if self.c is None else number(self.c, 5)}"

    def adapts(self) -> bool:
        return self.c is None

    def bonus(self, beliefs: Beliefs) -> Array:
        c = math.sqrt(2) * beliefs.spread if self.c is None else self.c
        return beliefs.cast(c * np.sqrt(np.log(beliefs.t))) * beliefs.inverse_root
