"""Explore for some rounds, then stay with one machine. Any pull can be a lapse."""

from functools import reduce

import numpy as np
from scipy.optimize import minimize_scalar

from bandit_gui.casino.fitting.evidence import Evidence
from bandit_gui.casino.fitting.models import ModelFit, Order
from bandit_gui.core.arrays import Array

_NEVER = 1e-12
_LAPSES = _NEVER, 0.02, 0.07, 0.18, 0.4, 0.7  # at which every length of exploring is tried
_SHORTEST = 2  # rounds of exploring
_LONGEST = 0.75  # of the game, or someone who never settles would pass for committing in the last round


def explore_then_commit(evidence: Evidence) -> ModelFit:
    orders, allowed = _orders(evidence)
    commitment = _Commitment(evidence)
    by_round = evidence.round.argsort(kind="stable")
    starts = np.flatnonzero(np.diff(evidence.round[by_round], prepend=-1))

    def by_order_and_length(lapse: float) -> Array:
        pulls = np.vstack(
            [_exploring(orders, evidence.by_lot, lapse) * evidence.own, commitment.scores(lapse)]
        )
        summed = np.add.reduceat(pulls[:, by_round], starts, axis=1)  # over the games
        return summed[:-1].cumsum(axis=1) - summed[:-1] + summed[-1]

    scores = np.where(allowed, reduce(np.maximum, map(by_order_and_length, _LAPSES)), -np.inf)
    scores[1:] -= np.log(evidence.pulls) / 2  # what BIC charges for an order
    # Of equals the latest: exploring that ends on the machine then kept has not ended a round sooner.
    rounds, order = np.argwhere(scores.max() - 1e-6 <= scores.T)[-1]

    early = evidence.own & (evidence.round < rounds)
    kept, by_lot = orders[order, early], evidence.by_lot[early]
    commitment.keep(evidence.round == rounds)

    def cost(root: float) -> float:  # the root spreads out the small chances, where the top is narrow
        return -float(_exploring(kept, by_lot, root**2).sum() + commitment.scores(root**2).sum())

    lapse, least = 0.0, cost(_NEVER**0.5)
    if least > cost(1e-3):
        found = minimize_scalar(cost, bounds=(0, 1), method="bounded", options={"xatol": 1e-3})
        lapse, least = float(found.x**2), found.fun
    settings = {"rounds": int(rounds), "lapse": lapse}
    return ModelFit(
        "explore_then_commit", evidence.pulls, -float(least), settings, order=(None, *Order)[order]
    )


def _orders(evidence: Evidence) -> tuple[Array, Array]:
    """For each way to explore: the chance of each choice, and after how many rounds it can end.

    The ways are in turn (ABCABC), and then those of `Order`.
    """
    rounds = np.arange(evidence.round.max() + 1)
    any_length = (rounds >= min(_SHORTEST, rounds[-1])) & (rounds <= _LONGEST * len(rounds))
    least_pulled = evidence.highest(-evidence.n)
    on_first = evidence.n[evidence.choices, evidence.columns] == evidence.round
    streak = int(np.median(np.bincount(evidence.game, on_first)))
    in_streaks = np.where(evidence.round % streak > 0, evidence.rows == evidence.last, least_pulled)
    chances = [evidence.chance_among(least_pulled), evidence.by_lot, evidence.chance_among(in_streaks)]
    return np.array(chances), np.array(
        [any_length, any_length, any_length & (rounds == streak * len(evidence.rows))]
    )


def _exploring(kept: Array, by_lot: Array, lapse: float) -> Array:
    return np.log(kept + lapse * (by_lot - kept))


class _Commitment:
    """For each pull, the rest of its game if the person commits there.

    People often misjudge the averages. So the machine is as likely to be any as to be a leader of that
    moment, and which it was is summed out.
    """

    def __init__(self, evidence: Evidence) -> None:
        mine = evidence.picked & evidence.own
        before = evidence.earlier(mine)
        self._later = ((before + mine)[:, evidence.ends] - before).astype(np.float64)
        leaders = evidence.highest(evidence.estimates[-1])  # never an untried machine
        self._targets = (leaders / leaders.sum(axis=0) + evidence.offered * evidence.by_lot) / 2
        self._by_lot = evidence.by_lot

    def keep(self, columns: Array) -> None:
        self._later, self._targets, self._by_lot = (
            table[..., columns] for table in (self._later, self._targets, self._by_lot)
        )

    def scores(self, lapse: float) -> Array:
        slip = lapse * self._by_lot  # the chance of each other machine
        odds, most = np.log1p((1 - lapse) / slip), self._later.max(axis=0)
        favourite = self._later.sum(axis=0) * np.log(slip) + most * odds  # if the most pulled is the one
        return favourite + np.log((self._targets * np.exp(odds * (self._later - most))).sum(axis=0))
