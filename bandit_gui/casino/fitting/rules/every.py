"""Fits every rule."""

from bandit_gui.casino.fitting.evidence import Evidence
from bandit_gui.casino.fitting.models import NAMES, ModelFit, Prior
from bandit_gui.casino.fitting.rules import simple
from bandit_gui.casino.fitting.rules.commit import explore_then_commit
from bandit_gui.casino.fitting.rules.kalman import kalman
from bandit_gui.casino.fitting.rules.recency import learning_rate


def ranked_fits(evidence: Evidence, prior: Prior | None) -> list[ModelFit]:
    """The best form of each rule, best first. Among equals, the order is that of NAMES."""
    fits = [
        simple.random(evidence),
        simple.win_stay(evidence),
        *simple.epsilon_greedy(evidence),
        *simple.boltzmanns(evidence),
        explore_then_commit(evidence),
        learning_rate(evidence),
        kalman(evidence, prior),
    ]
    return sorted((min((fit for fit in fits if fit.model == model), key=_rank) for model in NAMES), key=_rank)


def _rank(fit: ModelFit) -> float:
    return round(fit.bic, 2)  # what is finer is the optimiser's noise
