"""Compares machines within a table's periods, where a changing split of the pulls would make totals mislead.

A machine that got most of its pulls on good days looks better than it is: Simpson's paradox.
"""

import math
from collections.abc import Sequence

import numpy as np

from bandit_gui.casino.inference.posteriors import Posteriors
from bandit_gui.casino.inference.samples import Samples
from bandit_gui.casino.machines import Bernoulli, Machine, Recorded
from bandit_gui.casino.machines.base import WithinPeriods
from bandit_gui.core.arrays import Array

_MOST_CELLS = 5_000_000  # machines × periods
_BEYOND_LUCK = 3  # standard deviations of chi-square, for the split to count as changed
_MATTERS = 0.5  # standard errors, by which the periods must move a gap to the leader


def within_periods(machines: Array, periods: Array, paid: Array, pulls: Array) -> list[WithinPeriods]:
    """Fits payout = machine + period by least squares. Nothing if the split held still.

    Each array has an entry for each row: two codes from 0, what the row paid in all, and its pulls.
    """
    periods = (np.bincount(periods + 1) > 0).cumsum()[periods + 1] - 1  # without gaps, and -1 is one too
    shape = int(machines.max()) + 1, int(periods.max()) + 1
    if min(shape) < 2 or math.prod(shape) > _MOST_CELLS:
        return []
    cells = np.ravel_multi_index((machines, periods), shape)
    counts, totals = (np.bincount(cells, each, math.prod(shape)).reshape(shape) for each in (pulls, paid))
    sizes, split = counts.sum(axis=1), counts / counts.sum(axis=0)
    links = np.diag((counts * (1 - split)).sum(axis=1)) - (split @ counts.T) * (1 - np.eye(len(sizes)))
    if not (is_linked := links.diagonal() > 0).any() or not _split_changed(counts):
        return []
    left = totals - counts * (totals.sum(axis=1) / sizes)[:, None]
    shifts = np.linalg.pinv(links, 1e-12, hermitian=True) @ -(split @ left.sum(axis=0))
    shifts[is_linked] -= np.average(shifts[is_linked], weights=sizes[is_linked])
    shares = np.where(is_linked, links.diagonal() / (sizes * (1 - sizes / sizes.sum())), 1)
    return list(zip(shifts.clip(-1e15, 1e15).tolist(), shares.clip(1e-15, 1).tolist(), strict=True))


def _split_changed(counts: Array) -> bool:
    steady = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return bool((np.square(counts - steady) / steady).sum() > freedom + _BEYOND_LUCK * math.sqrt(2 * freedom))


def like_for_like(machines: Sequence[Machine], totals: Samples) -> Samples | None:
    """The samples with the periods taken out, and as uncertain as that leaves them; None if the totals do."""
    found = [m.within_periods for m in machines if isinstance(m, Bernoulli | Recorded) and m.within_periods]
    if len(found) < len(machines):
        return None
    (shifts, shares), leader = np.array(found).T, totals.means.argmax()
    errors = Posteriors.of(totals).errors()
    if (np.abs(shifts - shifts[leader]) <= _MATTERS * np.hypot(errors, errors[leader])).all():
        return None
    means = totals.means + shifts
    if not totals.rows:
        return Samples(np.ceil(totals.sizes * shares), means.clip(0, 1), ())
    rows = zip(totals.rows, means, np.maximum(shares, 1 / totals.sizes), strict=True)
    return Samples(
        totals.sizes, means, tuple(mean + (each - each.mean()) / share**0.5 for each, mean, share in rows)
    )
