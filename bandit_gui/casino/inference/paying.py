"""Pays from a table's rows so that each run's machines have that run's true means."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bandit_gui.casino.machines.payers import Payer
from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Noise


class Ladders:
    """Five rungs for each machine, each a stretch of `amounts`, with rising averages.

    They are the table's lowest payout, the machine's rows below its average, all its rows, those above, and
    the table's highest payout. A mix of two neighbours has any mean between theirs, and pays only amounts
    that were really paid: zeros stay zeros, and nothing turns negative.
    """

    def __init__(self, columns: Sequence[Array]) -> None:
        ordered = [np.sort(column) for column in columns]
        self.amounts = np.concatenate(ordered)
        lowest, highest = int(self.amounts.argmin()), int(self.amounts.argmax())
        rungs, start = [], 0
        for rows in ordered:
            stop, split = start + len(rows), start + int(rows.searchsorted(rows.mean()))
            below, above = (start, max(split, start + 1)), (min(split, stop - 1), stop)
            rungs.append([(lowest, lowest + 1), below, (start, stop), above, (highest, highest + 1)])
            start = stop
        self.starts, self.stops = np.moveaxis(np.array(rungs), -1, 0)
        self.means = np.array([[self.amounts[slice(*rung)].mean() for rung in each] for each in rungs])


class Reweighted(Payer):
    """For one batch of runs, whose true means are (machines, runs)."""

    def __init__(self, ladders: Ladders, means: Array) -> None:
        machines = np.arange(len(means))[:, None]
        lower = (means[..., None] > ladders.means[:, None, 1:-1]).sum(axis=-1)
        low, high = ladders.means[machines, lower], ladders.means[machines, lower + 1]
        upper_share = np.divide(means - low, high - low, out=np.zeros(means.shape), where=high > low)
        self._lower_share = (1 - upper_share.clip(0, 1)).ravel()
        rungs = np.stack([lower, lower + 1], axis=-1)
        starts, stops = (ends[machines[..., None], rungs].ravel() for ends in (ladders.starts, ladders.stops))
        self._starts, self._lengths = starts, stops - starts
        self._amounts, self._runs = ladders.amounts, np.arange(means.shape[1])

    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        cells, luck = which * len(self._runs) + self._runs, noise.uniform[at]
        rungs = 2 * cells + (luck >= self._lower_share.take(cells))
        fine_luck = luck * 2**26 % 1  # the low bits, which say nothing about the rung
        return self._amounts.take(
            self._starts.take(rungs) + (fine_luck * self._lengths.take(rungs)).astype(np.intp)
        )
