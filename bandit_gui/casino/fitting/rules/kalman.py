"""Gershman's (2018) hybrid: a Kalman filter, with random and directed exploration.

A machine scores w₁·mean/TU + w₂·sd, where the total uncertainty TU is the root of twice the machines' mean
variance. Between two machines that is his probit on V/TU and RU; among more, a softmax of the same slope.
"""

import math

import numpy as np
from scipy.special import erfcx, log_ndtr

from bandit_gui.casino.fitting.evidence import Evidence
from bandit_gui.casino.fitting.models import ModelFit, Prior
from bandit_gui.casino.fitting.rules.likelihood import HEAVIEST, Scored, Softmax, climb
from bandit_gui.core.arrays import Array

_PROBIT_SLOPE = math.sqrt(8 / math.pi)
_LEAST_NOISE = 0.01  # in squared spreads, for machines that always pay the same


def kalman(evidence: Evidence, given: Prior | None) -> ModelFit:
    unit = evidence.spread
    prior = given or Prior(evidence.centre, unit**2, unit**2 * _noise(evidence))
    start, doubt, noise = (
        (prior.mean - evidence.centre) / unit,
        prior.variance / unit**2,
        prior.noise / unit**2,
    )
    variance = 1 / (1 / doubt + evidence.n / noise)
    mean = variance * (start / doubt + evidence.total / noise)
    uncertainty = np.sqrt(2 * (variance * evidence.offered).sum(axis=0) / evidence.size)
    tables = np.array([mean / uncertainty, np.sqrt(variance)])
    choice = _Probit(evidence, tables) if len(mean) == 2 else Softmax(evidence, *tables * _PROBIT_SLOPE)
    score, (random, directed) = climb(choice.scored, (0.5, 0), ((0, HEAVIEST), (-HEAVIEST, HEAVIEST)))
    settings = {"random": float(random), "directed": float(directed / unit)}
    return ModelFit("kalman", evidence.pulls, score, settings, prior=None if given else prior)


def _noise(evidence: Evidence) -> float:
    """The variance of payouts around their own machine's average in their game."""
    pairs = evidence.game * len(evidence.rows) + evidence.choices
    counts = np.bincount(pairs)
    residuals = evidence.paid - np.bincount(pairs, evidence.paid)[pairs] / counts[pairs]
    freedom = len(pairs) - int(np.count_nonzero(counts))
    return max(float(residuals @ residuals) / max(freedom, 1), _LEAST_NOISE)


class _Probit:
    def __init__(self, evidence: Evidence, tables: Array) -> None:
        self._leads = ((tables[:, 0] - tables[:, 1]) * (1 - 2 * evidence.choices))[:, evidence.own]

    def scored(self, weights: Array) -> Scored:
        z = weights @ self._leads
        slopes = math.sqrt(2 / math.pi) / erfcx(-z / math.sqrt(2))  # φ/Φ, also far out in the tail
        return float(log_ndtr(z).sum()), self._leads @ slopes
