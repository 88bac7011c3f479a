"""The delta rule: an estimate moves a share α of the way to each new payout, and chances are ∝ exp(q/τ)."""

import numpy as np
from scipy.linalg.blas import dtbsv

from bandit_gui.casino.fitting.evidence import Evidence
from bandit_gui.casino.fitting.models import ModelFit
from bandit_gui.casino.fitting.rules.likelihood import SHARPNESS, Scored, barred, climb, softmax_score
from bandit_gui.core.arrays import Array

_RANGES = (0.02, 1.0), SHARPNESS, (-5.0, 5.0)  # of α, 1/τ and the starting estimate
_STARTS = [np.array([rate, 2.0, start]) for rate in (0.15, 0.6) for start in (-1.0, 0.0, 1.0)]


def learning_rate(evidence: Evidence) -> ModelFit:
    scored = _Learner(evidence).scored
    score, (rate, sharp, start) = climb(scored, max(_STARTS, key=lambda start: scored(start)[0]), _RANGES)
    unit = evidence.spread
    settings = {"alpha": rate, "temperature": unit / sharp, "start": evidence.centre + unit * start}
    return ModelFit("learning_rate", evidence.pulls, score, {k: float(v) for k, v in settings.items()})


class _Learner:
    """All estimates lie in one chain: for each game and machine, the start and then one after each payout.

    Each link is q = (1 − α)·(the link before) + α·payout, so the chain is a banded system of equations.
    """

    def __init__(self, evidence: Evidence) -> None:
        links = (evidence.n + evidence.picked)[:, np.unique(evidence.ends)] + 1
        heads = links.cumsum().reshape(links.shape) - links
        places = heads[:, evidence.game] + evidence.n  # of the estimates before each pull
        chosen = places[evidence.choices, evidence.columns]
        self._paid, self._follows = np.zeros((2, links.sum()))
        self._paid[chosen + 1], self._follows[chosen + 1] = evidence.paid, 1
        self._heads = 1 - self._follows
        self._band = np.asfortranarray([np.ones_like(self._paid), -np.roll(self._follows, -1)])
        self._places, self._chosen = places.compress(evidence.own, axis=-1), chosen[evidence.own]
        self._times_chosen = np.bincount(self._chosen, minlength=len(self._paid))
        self._barred = barred(evidence)

    def scored(self, settings: Array) -> Scored:
        rate, sharp, start = settings
        band = self._band * (1 - rate)  # its diagonal is not read
        q = dtbsv(1, band, rate * self._paid + start * self._heads, lower=1, diag=1)
        score, chances = softmax_score(sharp * (q[self._places] - q[self._chosen]) + self._barred)
        surprise = self._times_chosen - np.bincount(self._places.ravel(), chances.ravel(), len(q))
        # The transposed system carries each link's effect on the score back along the chain.
        effect = dtbsv(1, band, sharp * surprise, lower=1, diag=1, trans=1)
        errors = (self._paid[1:] - q[:-1]) * self._follows[1:]
        return score, np.array([effect[1:] @ errors, surprise @ q, effect @ self._heads])
