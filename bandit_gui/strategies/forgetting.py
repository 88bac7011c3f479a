"""Strategies that let old payouts fade, for machines that change."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import numpy as np
from msgspec import Meta

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies.averages import EpsilonGreedy, StepSize
from bandit_gui.strategies.optimism import Optimistic, ucb
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.thompson import Guessing
from bandit_gui.strategies.turn import Payout, Turn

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


@dataclass
class Fading:
    """Each machine's payouts, weighted by their age: `n` sums the weights."""

    q: Array
    n: Array
    squares: Array

    @classmethod
    def empty(cls, situation: Situation) -> "Fading":
        return cls(situation.table(0, float), situation.table(_LEAST_WEIGHT, float), situation.table())

    def after(self, seen: Seen, payout: Payout, memory: float | None) -> "Fading":
        """All earlier payouts lose a share 1/`memory` of their weight, and the new one has a weight of 1."""
        kept = 1 - 1 / (memory or 2 * math.sqrt(seen.situation.machines * seen.situation.rounds))
        self.n *= kept
        np.maximum(self.n, _LEAST_WEIGHT, out=self.n)
        self.squares *= kept
        old_weight = payout.entry(self.n) * (payout.entry(seen.n) > 1)
        surprise, old_share = payout.amount - payout.entry(self.q), old_weight / (old_weight + 1)
        payout.put(self.n, old_weight + 1)
        payout.put(self.q, payout.amount - surprise * old_share)
        payout.add(self.squares, surprise * surprise * old_share)
        return self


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


class _Forgets:
    """Keeps a `Fading` record. No struct, since the order of stored settings is part of a challenge's key."""

    __slots__ = ()
    if TYPE_CHECKING:
        memory: float | None

    def start(self, situation: Situation) -> Fading:
        return Fading.empty(situation)

    def update(self, state: Fading, seen: Seen, payout: Payout) -> Fading:
        return state.after(seen, payout, self.memory)

    def estimates(self, state: Fading, seen: Seen) -> Array:
        return state.q


class DiscountedUCB(_Forgets, Optimistic[Fading], frozen=True, kw_only=True, tag="discounted_ucb"):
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

    def bound(self, state: Fading, seen: Seen) -> Array:
        c = AUTOMATIC_C * seen.spread if self.c is None else self.c
        recent = seen.going_by(state.q, state.n, state.squares)
        return ucb(recent.q, recent.n, np.maximum(recent.n.sum(axis=0), 1), c)


class DiscountedThompson(_Forgets, Guessing[Fading], frozen=True, kw_only=True, tag="discounted_thompson"):
    heading = "Discounted Thompson"
    summary = (
        "Thompson sampling that slowly forgets, so that its guesses about a neglected machine grow bolder."
    )

    memory: Memory = None

    def default_name(self, machines: int) -> str:
        return _named(self.heading, self.memory)

    def formula(self) -> str:
        return f"{super().formula()}; {_fading(self.memory)}"

    def rule(self, state: Fading, seen: Seen, turn: Turn) -> Selector:
        return self.highest_guess(seen.going_by(state.q, state.n, state.squares), turn)
