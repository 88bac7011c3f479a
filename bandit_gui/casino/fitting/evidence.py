"""A person's pulls as one batch: what they knew before each, for a strategy to decide on."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property

import numpy as np

from bandit_gui.casino.fitting.history import History
from bandit_gui.core.arrays import Array
from bandit_gui.engine.ledger import Ledger
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Turn

UNTRIED_PULLS = 0.5  # so that an untried machine's bonus is finite, and twice that after one pull


class Untried(Enum):
    """What a person expects of a machine that they have not pulled."""

    AVERAGE = "average"  # as much as all their payouts in this game so far
    BETTER = "better"  # one spread more than the best machine's average
    WORSE = "worse"  # one spread less than the worst machine's


class Evidence:
    def __init__(self, games: Sequence[History], machines: int, win_or_lose: bool) -> None:
        self.choices = np.concatenate([game.choices for game in games])
        payouts = np.concatenate([game.payouts for game in games])
        self.pulls = len(payouts)
        self.spread = float(payouts.std()) if np.ptp(payouts) > 1e-100 else 1.0  # the unit of `seen`
        self.turn = Turn.alone(0, 1)  # chances do not depend on its dice
        self._centre = float(payouts.mean())
        self._columns = np.arange(self.pulls)
        kind = Payouts.WIN_OR_LOSE if win_or_lose else Payouts.ANY
        self._games = [
            Ledger(Situation(machines, len(choices), kind), {"moments"}).along(choices, paid).seen()
            for choices, paid in games
        ]

    def chosen(self, table: Array) -> Array:
        """From (machines, pulls), each pull's entry for the machine that the person chose."""
        return table[self.choices, self._columns]

    def plain_chances(self, strategy: Strategy) -> Array:
        """The chance that a strategy which needs no estimates gives to each of the person's choices."""
        return self.chosen(_joined(strategy.decide(None, game, self.turn).chances() for game in self._games))

    @cached_property
    def seen(self) -> dict[Untried, Seen]:
        """With averages in spreads from the person's mean payout, and every machine given an estimate."""
        n = _joined(game.n for game in self._games)
        tried, started = n > 0, n.any(axis=0)
        q = np.where(tried, (_joined(game.q for game in self._games) - self._centre) / self.spread, 0)
        guesses = {
            Untried.AVERAGE: (q * n).sum(axis=0) / np.maximum(n.sum(axis=0), 1),
            Untried.BETTER: np.where(tried, q, -np.inf).max(axis=0) + 1,
            Untried.WORSE: np.where(tried, q, np.inf).min(axis=0) - 1,
        }
        situation, n = Situation(len(n), self.pulls, runs=self.pulls), np.where(tried, n, UNTRIED_PULLS)
        # Rounded, so that averages which are equal on paper tie in any unit.
        return {
            untried: Seen(situation, np.where(tried, q, np.where(started, guess, 0)).round(9), n, t=1)
            for untried, guess in guesses.items()
        }


def _joined(tables: Iterable[Array]) -> Array:
    """Side by side, without each game's last column, after which no choice was made."""
    return np.hstack([table[:, :-1] for table in tables])
