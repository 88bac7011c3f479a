"""The strategies that are fitted, and what fitting one of them gives."""

import math
from dataclasses import dataclass, field
from enum import Enum
from typing import Self

from bandit_gui.casino.fitting.evidence import Untried
from bandit_gui.core.errors import InputError
from bandit_gui.strategies.averages import Boltzmann, EpsilonGreedy
from bandit_gui.strategies.simple import ExploreThenCommit, Random
from bandit_gui.strategies.win_stay import WinStayLoseShift

NAMES = {
    "random": Random.heading,
    "epsilon_greedy": EpsilonGreedy.heading,
    "boltzmann": Boltzmann.heading,
    "boltzmann_bonus": "Boltzmann with a bonus",
    "win_stay": WinStayLoseShift.heading,
    "explore_then_commit": ExploreThenCommit.heading,
    "sticky": "Sticky choice",
    "learning_rate": "Recency learner",
    "kalman": "Kalman learner",
}


class Order(Enum):
    """Other ways to explore before committing than the textbook's, which takes the machines in turn."""

    RANDOM = "at random"
    STREAKS = "one after another"  # AABBCC


@dataclass(frozen=True)
class Prior:
    """What the Kalman learner believes at the start of a game, in payout units."""

    mean: float
    variance: float  # of a machine's mean
    noise: float  # the variance of a payout around that mean

    @classmethod
    def typed_in(cls, mean: float, variance: float, noise: float) -> Self:
        if not (abs(mean) <= 1e30 and 1e-30 <= variance <= 1e30 and 1e-30 <= noise <= 1e30):
            raise InputError(
                "The Kalman learner's prior needs a mean and two variances above 0, none beyond 1e30."
            )
        return cls(mean, variance, noise)


@dataclass(frozen=True)
class ModelFit:
    model: str  # a key of NAMES
    pulls: int
    log_likelihood: float
    settings: dict[str, float] = field(default_factory=dict)
    untried: Untried | None = None
    order: Order | None = None
    prior: Prior | None = None  # if it was estimated from the payouts

    @property
    def name(self) -> str:
        return NAMES[self.model]

    @property
    def bic(self) -> float:
        """Lower is better. All else that was adapted to the person counts as a setting too."""
        settings = len(self.settings) + sum(map(bool, (self.untried, self.order, self.prior)))
        return settings * math.log(self.pulls) - 2 * self.log_likelihood

    @property
    def typical_chance(self) -> float:
        """The geometric mean of the chances that it gave to the person's choices."""
        return math.exp(self.log_likelihood / self.pulls)

    def extends(self, other: "ModelFit") -> bool:
        """Whether it is the other strategy with more settings, so that the other never leads it by much."""
        if other.model == "random":
            return True
        return (
            other.model == "boltzmann" and self.model in ("boltzmann_bonus", "sticky") and bool(self.untried)
        )
