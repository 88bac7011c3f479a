"""Strategies that add a bonus for being little known, and pull the highest sum."""

import math
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.settings import Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies import divergences
from bandit_gui.strategies.base import Scoring, State
from bandit_gui.strategies.posteriors import likely_squares
from bandit_gui.strategies.roles import Role
from bandit_gui.strategies.second_looks import with_second_looks
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Selector
from bandit_gui.strategies.situation import Payouts
from bandit_gui.strategies.turn import Turn


def with_bonus(q: Array, n: Array, k: PerRun) -> Array:
    return q + k / n


def ucb(q: PerRun, n: PerRun, t: PerRun, c: PerRun) -> Array:
    return q + c * np.sqrt(np.log(t) / n)


def tuned_ucb(q: Array, n: Array, variance: Array, log_t: Array, width: PerRun) -> Array:
    doubt, square = log_t / n, width**2
    return q + np.sqrt(doubt * np.minimum(square / 4, variance + square * np.sqrt(2 * doubt)))


def moss(q: Array, n: Array, fair_share: float, width: PerRun) -> Array:
    return q + width * np.sqrt(np.maximum(np.log(fair_share / n), 0) / n)


class Optimistic(Scoring[State], frozen=True, kw_only=True):
    """A score that lies above q by a bonus."""

    def bound(self, state: State, seen: Seen) -> Array:
        """How much each machine could plausibly pay."""
        raise NotImplementedError

    def estimates(self, state: State, seen: Seen) -> Array:
        return seen.q

    def score(self, state: State, seen: Seen, turn: Turn) -> Array:
        bound = self.bound(state, seen)
        if turn.notes is not None:
            q = turn.note("Estimate q", self.estimates(state, seen), Role.ESTIMATE)
            turn.note("Bonus", bound - q, Role.EXTRA)
        return bound

    def needs_second_looks(self) -> bool:
        """Whether the bonus takes its size from the payouts seen, and so could shrink to nothing."""
        return False

    def rule(self, state: State, seen: Seen, turn: Turn) -> Selector:
        highest = super().rule(state, seen, turn)
        return with_second_looks(highest, seen, turn) if self.needs_second_looks() else highest


AUTOMATIC_K = 6.0


class ExplorationBonus(Optimistic[None], frozen=True, kw_only=True, tag="bonus"):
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

    def needs_second_looks(self) -> bool:
        return self.k is None

    def bound(self, state: None, seen: Seen) -> Array:
        return with_bonus(seen.q, seen.n, AUTOMATIC_K * seen.spread if self.k is None else self.k)


class UCB(Optimistic[None], frozen=True, kw_only=True, tag="ucb"):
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

    def needs_second_looks(self) -> bool:
        return self.c is None

    def optimism(self, seen: Seen) -> PerRun:
        return math.sqrt(2) * seen.spread if self.c is None else self.c

    def bound(self, state: None, seen: Seen) -> Array:
        return ucb(seen.q, seen.n, seen.t, self.optimism(seen))


class Ranged(Optimistic[None], frozen=True, kw_only=True):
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

    def needs_second_looks(self) -> bool:
        return self.width is None

    def written_width(self) -> str:
        return f"w = {'the payout range' if self.width is None else number(self.width)}"

    def width_for(self, seen: Seen) -> PerRun:
        if self.width is not None:
            return self.width
        return 1.0 if seen.situation.payouts is Payouts.WIN_OR_LOSE else 2 * seen.spread


class TunedUCB(Ranged, frozen=True, kw_only=True, tag="ucb_tuned"):
    heading = "UCB1-Tuned"
    summary = "UCB with a smaller bonus for machines whose payouts hardly vary."

    def formula(self) -> str:
        return f"highest q + √(ln t / n × min(w²/4, sd² + w²·√(2 ln t / n))), {self.written_width()}"

    def bound(self, state: None, seen: Seen) -> Array:
        return tuned_ucb(seen.q, seen.n, seen.variance, seen.log_t, self.width_for(seen))


class MOSS(Ranged, frozen=True, kw_only=True, tag="moss"):
    heading = "MOSS"
    summary = (
        "UCB that knows the game's length: a machine that has had its fair share of pulls gets no bonus."
    )

    def formula(self) -> str:
        return f"highest q + w·√(max(0, ln(T/(N·n))) / n), {self.written_width()}"

    def bound(self, state: None, seen: Seen) -> Array:
        fair_share = seen.situation.rounds / seen.situation.contexts / len(seen.n)
        return moss(seen.q, seen.n, fair_share, self.width_for(seen))


class KLUCB(Optimistic[None], frozen=True, kw_only=True, tag="kl_ucb"):
    heading = "KL-UCB"
    summary = "UCB with a bound cut to fit the kind of payout, so that it wastes fewer pulls."

    def formula(self) -> str:
        return "highest m with n·kl(q, m) ≤ ln t"

    def needs_second_looks(self) -> bool:
        return True

    def bound(self, state: None, seen: Seen) -> Array:
        budget = seen.log_t / seen.n
        if own_bound := divergences.BOUNDS.get(seen.situation.payouts):
            return own_bound(seen.q, budget)
        squares, freedom = likely_squares(seen.n, seen.squares, seen.spread)
        return seen.q + np.sqrt(2 * budget * squares / freedom)
