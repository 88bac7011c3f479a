"""True means for each run, drawn from a posterior that pools the machines.

Averages spread more widely than the truths behind them, so a strategy that is simulated on the averages finds
gaps that are not there. Here the machines come from one family, whose centre and spread are uncertain too.
"""

import numpy as np

from bandit_gui.casino.inference.evidence import Sample
from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream

ALIKE_EVERY = 10  # of machines that cannot be told apart, one run in so many has them all equal

_SPREADS = np.geomspace(1e-3, 30, 120)  # that the family may have, as multiples of the prior's scale
_ODD_WIDTH, _ODD_SHARE = 5.0, 0.05  # a few machines are unlike the family, and must not be pulled into it
_FURTHEST = 3.3  # standard deviations; a few rows leave tails so long that one run would sway the average


def true_means(evidence: Sample, seed: int, runs: range) -> Array:
    """As (machines, runs). A run's means depend on the table, the seed and its number alone."""
    means, count = evidence.means[:, None], len(evidence.means)
    errors = evidence.posteriors.errors()[:, None]
    if not (unit := float(np.hypot(2 * np.median(errors), means.std()))):
        return np.repeat(means, len(runs), axis=1)
    origin = means.mean()
    seen, noise = (means - origin) / unit, np.maximum(np.square(errors / unit), 1e-30)
    normal = Stream(seed, "true means", runs).block(range(count + 1), precise=True).normal
    uniform = Stream(seed, "family", runs).block(range(count + 1)).uniform
    centre, variance = _family(seen, noise, normal[-1], uniform[-1])
    variance = variance * np.where(
        uniform[:-1] < _chance_odd(seen - centre, noise, variance), _ODD_WIDTH**2, 1
    )
    trust = variance / (variance + noise)  # in a machine's own rows, against the family
    own = evidence.posteriors.at(normal[:-1].clip(-_FURTHEST, _FURTHEST))
    drawn = means + (1 - trust) * (centre - seen) * unit + np.sqrt(trust) * (own - means)
    if not evidence.differ:
        alike = np.array(runs) % ALIKE_EVERY == 1  # from the second, so any range holds one
        drawn[:, alike] = np.average(drawn[:, alike], axis=0, weights=evidence.sizes)
    return np.asarray(drawn.clip(*evidence.payout_range))


def _family(seen: Array, noise: Array, normal: Array, uniform: Array) -> tuple[Array, Array]:
    """Each run's centre and variance: a normal hierarchy, with a half-Cauchy prior on the spread."""
    weights = 1 / (noise + _SPREADS**2)
    precisions = weights.sum(axis=0)
    centres = (weights * seen).sum(axis=0) / precisions
    fits = (np.log(weights) - weights * (seen - centres) ** 2).sum(axis=0) - np.log(precisions)
    chances = np.exp((fits - fits.max()) / 2) * _SPREADS / (1 + _SPREADS**2)  # the grid is even in the log
    picks = (chances.cumsum()[:-1] / chances.sum()).searchsorted(uniform)
    return centres[picks] + normal / np.sqrt(precisions[picks]), _SPREADS[picks] ** 2


def _chance_odd(gaps: Array, noise: Array, variance: Array) -> Array:
    usual, odd = noise + variance, noise + variance * _ODD_WIDTH**2
    against = (1 / _ODD_SHARE - 1) * np.sqrt(odd / usual) * np.exp(gaps**2 * (1 / odd - 1 / usual) / 2)
    return np.asarray(1 / (1 + against))
