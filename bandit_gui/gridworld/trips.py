"""What the first, second, third… trip brought, over a batch of runs.

In the same steps a lucky run finishes more trips than an unlucky one. An average over those that got as far
as some trip would flatter the learner, so a trip counts only once every run has finished it.
"""

from collections.abc import Sequence

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import Estimate

REWARD, STEPS, LATER_REWARD, LATER_STEPS = range(4)  # of one trip; and of all from the second up to it
_COUNTED_AT_ONCE = 30_000  # steps of all runs together


class Trips:
    def __init__(self, runs: int, most: int) -> None:
        self._most = most
        self._finished = np.zeros(runs, np.intp)
        self._at_first_exit, self._at_last_exit = np.zeros((2, 2, runs))  # each run's total and step
        self._sums, self._squares = np.zeros((2, 4, most + 1))  # the last column takes all later trips
        self._is_full, self._steps_counted = False, 0
        self._ended: list[Array] = []  # (steps, runs), for the stretches not yet counted
        self._totals: list[Array] = []

    def record(self, ends: Array, outcomes: list[Array], totals: list[Array]) -> None:
        """For each of the next steps: where every run's step lies in `ends`, and its total after that."""
        if not self._is_full:
            self._ended.append(ends.take(outcomes))
            self._totals += totals
            if len(self._totals) * len(self._finished) >= _COUNTED_AT_ONCE:
                self._catch_up()

    def by_all(self) -> int:
        """How many trips every run has finished, up to the most that are wanted."""
        self._catch_up()
        return min(int(self._finished.min()), self._most)

    def _catch_up(self) -> None:
        if self._totals:
            self._count(np.concatenate(self._ended), np.array(self._totals))
            self._steps_counted += len(self._totals)
            self._ended, self._totals, self._is_full = [], [], self._finished.min() >= self._most

    def _count(self, ended: Array, totals: Array) -> None:
        runs, rows = ended.T.nonzero()
        now = np.array([totals[rows, runs], self._steps_counted + 1 + rows])
        rank = np.arange(len(runs)) - runs.searchsorted(runs)  # among that run's exits in this stretch
        figures = now - np.where(rank == 0, self._at_last_exit[:, runs], np.roll(now, 1, axis=1))
        trips = np.minimum(self._finished[runs] + rank, self._most)
        self._at_first_exit[:, runs[trips == 0]] = now[:, trips == 0]
        figures = np.concatenate([figures, now - self._at_first_exit[:, runs]])
        # Added in order of time, so that the rounding does not depend on where the stretches were cut.
        order = rows.argsort(kind="stable")
        trips = trips[order]
        for sums, squares, figure in zip(self._sums, self._squares, figures[:, order], strict=True):
            np.add.at(sums, trips, figure)
            np.add.at(squares, trips, figure * figure)
        counts = np.bincount(runs, minlength=len(self._finished))
        is_last = rank == counts[runs] - 1
        self._at_last_exit[:, runs[is_last]] = now[:, is_last]
        self._finished += counts

    def estimate(self, trips: int) -> Estimate:
        """Of the first so many, as (4, trips)."""
        self._catch_up()
        sums, runs = self._sums[:, :trips], len(self._finished)
        return Estimate(sums / runs, np.maximum(self._squares[:, :trips] - sums * sums / runs, 0), runs)


def finished_by_all(batches: Sequence[Trips]) -> Estimate:
    trips = min(batch.by_all() for batch in batches)
    return Estimate.merged([batch.estimate(trips) for batch in batches])
