"""The strategies that are fitted. Every chance comes from the strategy itself."""

import math
from dataclasses import dataclass, field

import numpy as np

from bandit_gui.casino.fitting.evidence import Evidence, Untried
from bandit_gui.casino.fitting.search import best_mixture, best_weights, log_likelihood
from bandit_gui.core.arrays import Array
from bandit_gui.strategies.averages import Boltzmann, EpsilonGreedy
from bandit_gui.strategies.optimism import with_bonus
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import softmax
from bandit_gui.strategies.simple import Random
from bandit_gui.strategies.win_stay import WinStayLoseShift

NAMES = {
    "random": Random.heading,
    "epsilon_greedy": EpsilonGreedy.heading,
    "boltzmann": Boltzmann.heading,
    "boltzmann_bonus": "Boltzmann with a bonus",
    "win_stay": WinStayLoseShift.heading,
}
# Of 1/τ and k/τ, with τ and k in spreads of the payouts.
_LOW, _HIGH = np.array([0.01, 0.0]), np.array([1000.0, 1000.0])


@dataclass(frozen=True)
class ModelFit:
    model: str  # a key of NAMES
    pulls: int
    log_likelihood: float
    settings: dict[str, float] = field(default_factory=dict)  # epsilon, temperature, k or lapse
    untried: Untried | None = None

    @property
    def name(self) -> str:
        return NAMES[self.model]

    @property
    def bic(self) -> float:
        """Lower is better. What is expected of untried machines counts as one more setting."""
        return (len(self.settings) + bool(self.untried)) * math.log(self.pulls) - 2 * self.log_likelihood

    @property
    def typical_chance(self) -> float:
        """The geometric mean of the chances that it gave to the person's choices."""
        return math.exp(self.log_likelihood / self.pulls)


def fit_models(evidence: Evidence) -> list[ModelFit]:
    """In the order of NAMES."""
    by_lot = evidence.plain_chances(Random())
    lapse = best_mixture(habit := evidence.plain_chances(WinStayLoseShift()), by_lot)
    fits = [
        ModelFit("random", evidence.pulls, log_likelihood(by_lot)),
        ModelFit(
            "win_stay", evidence.pulls, log_likelihood(habit + lapse * (by_lot - habit)), {"lapse": lapse}
        ),
    ]
    for untried, seen in evidence.seen.items():
        fits += [_epsilon_greedy(evidence, seen, untried), *_boltzmanns(evidence, seen, untried)]
    return [
        max((fit for fit in fits if fit.model == model), key=lambda fit: round(fit.log_likelihood, 3))
        for model in NAMES
    ]


def _epsilon_greedy(evidence: Evidence, seen: Seen, untried: Untried) -> ModelFit:
    def chances(epsilon: float) -> Array:
        return evidence.chosen(EpsilonGreedy(epsilon=epsilon).decide(None, seen, evidence.turn).chances())

    epsilon = best_mixture(chances(0), chances(1))
    return ModelFit(
        "epsilon_greedy", evidence.pulls, log_likelihood(chances(epsilon)), {"epsilon": epsilon}, untried
    )


def _boltzmanns(evidence: Evidence, seen: Seen, untried: Untried) -> list[ModelFit]:
    """Without a bonus, and from there with one."""

    def plain(weights: Array) -> Array:
        return Boltzmann(temperature=1 / weights[0]).decide(None, seen, evidence.turn).chances()

    def curious(weights: Array) -> Array:
        scores = with_bonus(seen.q, seen.n, k=weights[1] / weights[0])
        return softmax(scores, 1 / weights[0]).chances()

    features, unit = [seen.q, 1 / seen.n], evidence.spread
    (cold,), score = best_weights(plain, evidence.chosen, features[:1], np.ones(1), (_LOW[:1], _HIGH[:1]))
    without = ModelFit("boltzmann", evidence.pulls, score, {"temperature": float(unit / cold)}, untried)
    (cold, pull), score = best_weights(curious, evidence.chosen, features, np.array([cold, 0]), (_LOW, _HIGH))
    settings = {"temperature": float(unit / cold), "k": float(unit * pull / cold)}
    return [without, ModelFit("boltzmann_bonus", evidence.pulls, score, settings, untried)]
