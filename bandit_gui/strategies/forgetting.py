"""Strategies that let old payouts fade, for machines that change."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies.averages import EpsilonGreedy, StepSize
from bandit_gui.strategies.beliefs import Beliefs, Situation
from bandit_gui.strategies.optimism import Optimistic
from bandit_gui.strategies.scatter import Scatter
from bandit_gui.strategies.thompson import Thompson

AUTOMATIC_C = 0.7
_LEAST_WEIGHT = 1e-9  # so that dividing by a long-forgotten machine's weight stays finite

Memory = Annotated[
    Annotated[float, Meta(ge=1, le=1e9)] | None,
    about(
        "Memory, in rounds",
        "A payout this old counts about a third as much as a new one. Empty: 2·√(machines × rounds).",
        unset="automatic",
    ),
]


class Fading(Scatter):
    """Every round, all earlier payouts lose a share 1/`memory` of their weight. `n` still counts pulls."""

    def __init__(self, situation: Situation, memory: float | None) -> None:
        super().__init__(situation)
        self._kept = 1 - 1 / (memory or 2 * math.sqrt(situation.machines * situation.rounds))
        self._weights = situation.table(_LEAST_WEIGHT, np.float64)
        self._averages = situation.table(dtype=np.float64)

    @property
    def evidence(self) -> Array:
        return self.cast(self._weights)

    def _estimate(self, cells: Array, paid: Array, sums: Array, pulls: Array) -> Array:
        self._weights *= self._kept
        np.maximum(self._weights, _LEAST_WEIGHT, out=self._weights)
        self.squares *= self._kept
        weights, averages = self._weights.ravel("K"), self._averages.ravel("K")
        old_weight = weights[cells] * (pulls > 1)
        weights[cells] = old_weight + 1
        surprise, old_share = paid - averages[cells], old_weight / (old_weight + 1)
        self.squares.ravel("K")[cells] += surprise * surprise * old_share
        averages[cells] = average = paid - surprise * old_share
        return average


def _fading(memory: float | None) -> str:
    return f"old payouts fade over {'2·√(N·T)' if memory is None else number(memory)} rounds"


def _named(name: str, memory: float | None) -> str:
    return name if memory is None else f"{name} {number(memory)}"


class ConstantStep(EpsilonGreedy, frozen=True, kw_only=True, tag="constant_step"):
    heading = "Constant step size"
    summary = "ε-greedy whose estimates follow the latest payouts, so that it notices when a machine changes."

    step_size: StepSize = 0.1

    def default_name(self, machines: int) -> str:
        return super().default_name(machines).replace(self.heading, EpsilonGreedy.heading)


class DiscountedUCB(Optimistic, frozen=True, kw_only=True, tag="discounted_ucb"):
    heading = "Discounted UCB"
    summary = "UCB that slowly forgets, so that a machine left alone becomes worth another look."

    memory: Memory = None
    c: Annotated[
        Size | None,
        about("Optimism, c", "In payout units. Empty: 0.7 times the payouts' spread.", unset="automatic"),
    ] = None

    def default_name(self, machines: int) -> str:
        return _named(self.heading, self.memory)

    def formula(self) -> str:
        c = f"{number(AUTOMATIC_C)} × spread" if self.c is None else number(self.c, 5)
        return f"highest q + c·√(ln Σn / n), c = {c}; {_fading(self.memory)}"

    def start(self, situation: Situation) -> Beliefs:
        return Fading(situation, self.memory)

    def bonus(self, beliefs: Beliefs) -> Array:
        assert isinstance(beliefs, Fading)
        n, c = beliefs.evidence, AUTOMATIC_C * beliefs.spread if self.c is None else self.c
        return c * np.sqrt(np.log(np.maximum(n.sum(axis=0), 1)) / n)


class DiscountedThompson(Thompson, frozen=True, kw_only=True, tag="discounted_thompson"):
    heading = "Discounted Thompson"
    summary = (
        "Thompson sampling that slowly forgets, so that its guesses about a neglected machine grow bolder."
    )

    memory: Memory = None

    def default_name(self, machines: int) -> str:
        return _named(self.heading, self.memory)

    def formula(self) -> str:
        return f"{super().formula()}; {_fading(self.memory)}"

    def start(self, situation: Situation) -> Beliefs:
        return Fading(situation, self.memory)
