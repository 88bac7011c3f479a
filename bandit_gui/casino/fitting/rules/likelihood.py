"""The forms of likelihood that the rules share, and scipy's search for their tops."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from scipy.optimize import Bounds, brentq, minimize

from bandit_gui.casino.fitting.evidence import Evidence
from bandit_gui.core.arrays import Array

Scored: TypeAlias = tuple[float, Array]  # a log-likelihood and its gradient
Range: TypeAlias = tuple[float, float]

HEAVIEST = 1000.0  # a weight that leaves no doubt
SHARPNESS: Range = (0.01, HEAVIEST)  # of 1/τ, with τ in spreads
_RAREST = 1e-9


def peak(slope: Callable[[float], float], low: float, high: float) -> float:
    """Where a function with one top is highest, given its slope."""
    if slope(low) <= 0:
        return low
    return high if slope(high) >= 0 else float(brentq(slope, low, high, xtol=1e-6))


def climb(
    scored: Callable[[Array], Scored], start: Sequence[float] | Array, ranges: Sequence[Range]
) -> Scored:
    """The top's log-likelihood and settings. The search is in arcsinh, where 1,000 is a few steps from 1."""
    start, (low, high) = np.asarray(start), np.transpose(ranges)
    score, gradient = scored(start)
    if np.abs(np.clip(start + gradient, low, high) - start).max() < 1e-4:  # often: one more setting is no use
        return score, start
    scale = 1 - score / 5  # about the curvature, so that the first step is a fair one

    def cost(place: Array) -> Scored:
        score, gradient = scored(np.sinh(place))
        return -score / scale, gradient * np.cosh(place) / -scale

    bounds = Bounds(np.arcsinh(low), np.arcsinh(high))
    found = minimize(cost, np.arcsinh(start), jac=True, bounds=bounds, method="SLSQP", tol=1e-4 / scale)
    return float(-found.fun * scale), np.sinh(found.x)


def with_lapses(evidence: Evidence, kept: Array) -> tuple[float, float]:
    """The best log-likelihood and chance of any machine, given each choice's chance if the rule is kept."""
    kept = kept[evidence.own]
    rise = evidence.by_lot[evidence.own] - kept
    lapse = peak(lambda lapse: (rise / (kept + lapse * rise)).sum(), _RAREST, 1)
    lapse = 0.0 if lapse == _RAREST else lapse
    return float(np.log(kept + lapse * rise).sum()), lapse


class Softmax:
    """Chances in proportion to exp(a weighted sum of tables)."""

    def __init__(self, evidence: Evidence, *tables: Array) -> None:
        stacked = np.array(tables, np.float64)
        gaps = stacked - stacked[:, None, evidence.choices, evidence.columns]  # from the chosen machine
        self.gaps = gaps.compress(evidence.own, axis=-1).reshape(len(tables), -1)
        self._barred = barred(evidence)

    def scored(self, weights: Array) -> Scored:
        score, chances = softmax_score((weights @ self.gaps).reshape(self._barred.shape) + self._barred)
        return score, -(self.gaps @ chances.ravel())

    def best_single(self, low: float, high: float) -> tuple[float, float]:
        """With one table: the top's log-likelihood and weight."""
        weight = np.sinh([peak(lambda x: self.scored(np.sinh([x]))[1][0], *np.arcsinh([low, high]))])
        return self.scored(weight)[0], float(weight[0])


def barred(evidence: Evidence) -> Array:
    """To add to the scores of the person's own pulls, so that only machines on offer have a chance."""
    return np.where(evidence.offered.compress(evidence.own, axis=-1), 0, -np.inf)


def softmax_score(gaps: Array) -> Scored:
    """From each machine's score less the chosen one's: the log-likelihood, and every machine's chance."""
    top = np.maximum.reduce(gaps)
    weights = np.exp(gaps - top)
    sums = np.add.reduce(weights)
    return -float((top + np.log(sums)).sum()), weights / sums
