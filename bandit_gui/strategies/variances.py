"""Learns how alike the machines' variances are, and so how far each may borrow from the others.

The variances are taken to scatter around a shared one, and the payouts say how widely: the empirical Bayes
model of Smyth (2004), in a form that bears single payouts and variances of 0.
"""

from typing import NamedTuple

import numpy as np

from bandit_gui.core.arrays import Array

MOST_SAY = 10  # no machine counts as more payouts than this, or the favourite would speak for all
PRIOR_SCATTER, PRIOR_SAY = 0.1, 2  # it starts out expecting the machines to be much alike


class Variances(NamedTuple):
    variance: Array  # each machine's likely one
    unlikeness: Array  # for each run, from 0 where the variances are alike toward 1 where they plainly differ


def pooled_variances(freedom: Array, squares: Array, spread: Array) -> Variances:
    weight = MOST_SAY / (freedom + MOST_SAY)
    say = weight * freedom
    all_say = say.sum(axis=0)
    # Generous at first, so that a few payouts that happen to lie close do not end the exploring.
    shared = ((weight * squares).sum(axis=0) + 3 * spread**2) / (all_say + 1)
    # The variance of the variances' logarithms, less what luck alone would give.
    logs = np.log((squares / np.where(shared > 0, shared, np.inf) + 1) / (freedom + 1))
    excess = (say * (logs * logs - 3 / (freedom + 2))).sum(axis=0)
    scatter = (np.maximum(excess, 0) + PRIOR_SAY * PRIOR_SCATTER) / (all_say + PRIOR_SAY)
    borrowed = 3 / scatter  # the shared variance counts as so many payouts
    return Variances((squares + borrowed * shared) / (freedom + borrowed), scatter / (scatter + 0.5))
