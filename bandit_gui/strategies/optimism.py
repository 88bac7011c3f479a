"""Strategies that add a bonus for being little known, and pull the highest sum."""

import math
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.settings import Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies import divergences
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.beliefs import Beliefs, Payouts, Situation
from bandit_gui.strategies.scatter import Scatter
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


class Ranged(Optimistic, frozen=True, kw_only=True):
    """A rule that was published for payouts from 0 to 1, stretched to a range of any width."""

    width: Annotated[
        Size | None,
        about(
            "Payout range, w",
            "Highest payout minus lowest. Empty: 1 for win or lose, else twice the payouts' spread.",
            unset="automatic",
        ),
    ] = None

    def default_name(self, machines: int) -> str:
        return self.heading if self.width is None else f"{self.heading} w={number(self.width)}"

    def adapts(self) -> bool:
        return self.width is None

    def written_width(self) -> str:
        return f"w = {'the payout range' if self.width is None else number(self.width)}"

    def width_for(self, beliefs: Beliefs) -> PerRun:
        if self.width is not None:
            return self.width
        return 1.0 if beliefs.situation.payouts is Payouts.WIN_OR_LOSE else 2 * beliefs.spread


class TunedUCB(Ranged, frozen=True, kw_only=True, tag="ucb_tuned"):
    heading = "UCB1-Tuned"
    summary = "UCB with a smaller bonus for machines whose payouts hardly vary."

    def formula(self) -> str:
        return f"highest q + √(ln t / n × min(w²/4, sd² + w²·√(2 ln t / n))), {self.written_width()}"

    def start(self, situation: Situation) -> Beliefs:
        return Scatter(situation, self.adapts())

    def bonus(self, beliefs: Beliefs) -> Array:
        assert isinstance(beliefs, Scatter)
        doubt, square = beliefs.cast(np.log(beliefs.t)) / beliefs.divisor, self.width_for(beliefs) ** 2
        return np.sqrt(doubt * np.minimum(square / 4, beliefs.variance + square * np.sqrt(2 * doubt)))


class MOSS(Ranged, frozen=True, kw_only=True, tag="moss"):
    heading = "MOSS"
    summary = (
        "UCB that knows the game's length: a machine that has had its fair share of pulls gets no bonus."
    )

    def formula(self) -> str:
        return f"highest q + w·√(max(0, ln(T/(N·n))) / n), {self.written_width()}"

    def bonus(self, beliefs: Beliefs) -> Array:
        fair_share, n = beliefs.situation.rounds / len(beliefs.n), beliefs.divisor
        return self.width_for(beliefs) * np.sqrt(np.maximum(np.log(fair_share / n), 0) / n)


class KLUCB(Scoring, frozen=True, kw_only=True, tag="kl_ucb"):
    heading = "KL-UCB"
    summary = "UCB with a bound cut to fit the kind of payout, so that it wastes fewer pulls."

    def formula(self) -> str:
        return "highest m with n·kl(q, m) ≤ ln t"

    def start(self, situation: Situation) -> Beliefs:
        return Beliefs(situation) if situation.payouts in divergences.BOUNDS else Scatter(situation)

    def score(self, beliefs: Beliefs, turn: Turn) -> Array:
        q = turn.note("Estimate q", beliefs.q)
        # `along` also asks about round 1, where every machine is untried and ln t would be 0.
        budget = beliefs.cast(np.log(np.maximum(beliefs.t, 2))) / beliefs.divisor
        if not isinstance(beliefs, Scatter):
            return divergences.BOUNDS[beliefs.situation.payouts](q, budget)
        squares, freedom = beliefs.likely_squares()
        return q + np.sqrt(2 * budget * squares / freedom)
