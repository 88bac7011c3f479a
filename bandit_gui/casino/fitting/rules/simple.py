"""Rules that go by the last pull or by plain averages."""

from collections.abc import Iterator

import numpy as np

from bandit_gui.casino.fitting.evidence import Evidence, Untried
from bandit_gui.casino.fitting.models import ModelFit
from bandit_gui.casino.fitting.rules.likelihood import HEAVIEST, SHARPNESS, Softmax, climb, with_lapses

UNTRIED_PULLS = 0.5  # so that an untried machine's bonus is finite, and twice that after one pull


def random(evidence: Evidence) -> ModelFit:
    return ModelFit("random", evidence.pulls, float(np.log(evidence.by_lot[evidence.own]).sum()))


def win_stay(evidence: Evidence) -> ModelFit:
    score, lapse = with_lapses(
        evidence, evidence.chance_among((evidence.rows == evidence.last) == evidence.won)
    )
    return ModelFit("win_stay", evidence.pulls, score, {"lapse": lapse})


def epsilon_greedy(evidence: Evidence) -> Iterator[ModelFit]:
    greedy = evidence.chance_among(evidence.highest(evidence.estimates))
    for untried, kept in zip(Untried, greedy, strict=True):
        score, epsilon = with_lapses(evidence, kept)
        yield ModelFit("epsilon_greedy", evidence.pulls, score, {"epsilon": epsilon}, untried)


def boltzmanns(evidence: Evidence) -> Iterator[ModelFit]:
    """Chances ∝ exp(q/τ); the same with a bonus k/n; with stickiness; and stickiness alone."""
    pulls, unit = evidence.pulls, evidence.spread
    again, novelty = evidence.rows == evidence.last, 1 / np.maximum(evidence.n, UNTRIED_PULLS)
    score, habit = Softmax(evidence, again).best_single(0, HEAVIEST)
    yield ModelFit("sticky", pulls, score, {"stickiness": habit})
    ranges = SHARPNESS, (0, HEAVIEST)
    for untried, q in zip(Untried, evidence.estimates, strict=True):
        score, plain = Softmax(evidence, q).best_single(*SHARPNESS)
        yield ModelFit("boltzmann", pulls, score, {"temperature": unit / plain}, untried)
        score, (sharp, bonus) = climb(Softmax(evidence, q, novelty).scored, (plain, 0), ranges)
        settings = {"temperature": float(unit / sharp), "k": float(unit * bonus / sharp)}
        yield ModelFit("boltzmann_bonus", pulls, score, settings, untried)
        score, (sharp, habit) = climb(Softmax(evidence, q, again).scored, (plain, 0), ranges)
        settings = {"temperature": float(unit / sharp), "stickiness": float(habit)}
        yield ModelFit("sticky", pulls, score, settings, untried)
