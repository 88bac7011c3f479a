"""A person's pulls as one batch: what they knew before each, for a rule to decide on."""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property

import numpy as np

from bandit_gui.casino.fitting.history import History
from bandit_gui.core.arrays import Array

TIE = 1e-6  # in spreads; so that amounts which are equal on paper tie in any unit


class Untried(Enum):
    """What a person expects of a machine that they have not pulled."""

    AVERAGE = "average"  # as much as all their payouts in this game so far
    BETTER = "better"  # one spread more than the best machine's average
    WORSE = "worse"  # one spread less than the worst machine's


class Evidence:
    """Tables are (machines, pulls), with the games side by side, and hold what was known before each pull.

    Amounts are in spreads from the person's mean payout, so no rule can tell how the payouts were coded.
    A game with fewer machines has the first rows. Only the `own` pulls are scored; the rest are history.
    """

    def __init__(self, games: Sequence[History], sizes: Sequence[int], own: Array, bar: float | None) -> None:
        """A payout above `bar` is a win; without a bar, one above the game's average so far."""
        lengths = np.array([len(game.choices) for game in games])
        payouts = np.concatenate([game.payouts for game in games])
        self.choices = np.concatenate([game.choices for game in games])
        self.own, self.pulls = own, int(own.sum())
        self.columns = np.arange(len(payouts))
        self.game = np.repeat(np.arange(len(games)), lengths)
        self.round = self.columns - (lengths.cumsum() - lengths)[self.game]  # from 0
        self.ends = (lengths.cumsum() - 1)[self.game]  # the column of each game's last pull
        self.size = np.asarray(sizes)[self.game]
        self.rows = np.arange(max(sizes))[:, None]
        self.offered, self.picked = self.rows < self.size, self.rows == self.choices
        self.centre = float(payouts.mean())
        self.spread = float(payouts.std()) if np.ptp(payouts) > 1e-100 else 1.0
        self.paid = (payouts - self.centre) / self.spread
        self.n = self.earlier(self.picked)
        self.tried = self.n > 0
        self.total = self.earlier(self.picked * self.paid)
        self.last = self.previous(self.choices, -1)
        self.pooled = self.total.sum(axis=0) / np.maximum(self.round, 1)
        self.won = (self.round > 0) & (  # the pull before
            self.previous(self.paid, 0) > self.pooled + TIE
            if bar is None
            else self.previous(payouts, 0) > bar
        )

    def earlier(self, table: Array) -> Array:
        """The sum over the game's pulls before each."""
        sums = table.cumsum(axis=-1) - table
        return sums - sums[..., self.columns - self.round]

    def previous(self, values: Array, at_start: float) -> Array:
        return np.where(self.round > 0, values[self.columns - 1], at_start)

    def chance_among(self, marked: Array) -> Array:
        """The chance of each choice, for someone who draws lots among the marked machines on offer."""
        marked = marked & self.offered
        return marked[..., self.choices, self.columns] / marked.sum(axis=-2)

    def highest(self, scores: Array) -> Array:
        """Marks the machines on offer that share the top score."""
        scores = np.where(self.offered, scores, -np.inf)
        return scores >= scores.max(axis=-2, keepdims=True) - TIE

    @cached_property
    def by_lot(self) -> Array:
        return 1 / self.size

    @cached_property
    def estimates(self) -> Array:
        """A table of averages for each of `Untried`, in that order."""
        q = self.total / np.maximum(self.n, 1)
        better = np.where(self.tried, q, -np.inf).max(axis=0) + 1
        worse = np.where(self.tried, q, np.inf).min(axis=0) - 1
        guesses = np.where(self.round > 0, [self.pooled, better, worse], 0)
        return np.where(self.tried, q, guesses[:, None])
