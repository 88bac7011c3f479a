"""Selectors turn scores into a choice. Each can pick, give its chances, and say why."""

from abc import ABC, abstractmethod

import numpy as np

from bandit_gui.core import picking
from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number, percent
from bandit_gui.strategies.roles import Ground
from bandit_gui.strategies.turn import Turn


class Selector(ABC):
    knows_chances = True

    @abstractmethod
    def pick(self, turn: Turn) -> Array:
        """Each run's machine, as a new array."""

    @abstractmethod
    def chances(self) -> Array:
        """How likely `pick` is to give each machine, as (machines, runs)."""

    @abstractmethod
    def reason(self, turn: Turn, choice: int, name: str) -> str:
        """Why the first run picked `choice`, which is called `name`."""


class Best(Selector):
    """The highest score; ties are broken at random. `why` completes a sentence that starts with a name."""

    def __init__(
        self, scores: Array, why: str = "has the highest score", ground: Ground = Ground.SCORE
    ) -> None:
        self.scores, self.why, self.ground = scores, why, ground

    def leaders(self) -> Array:
        return self.scores == np.maximum.reduce(self.scores, axis=0)

    def pick(self, turn: Turn) -> Array:
        return picking.highest(self.scores, lambda: turn.roll)

    def chances(self) -> Array:
        leaders = self.leaders()
        return leaders / leaders.sum(axis=0)

    def reason(self, turn: Turn, choice: int, name: str) -> str:
        tied = int(self.leaders()[:, 0].sum())
        return f"{name} {self.why}." + (f" It was drawn by lot from {tied} that tie." if tied > 1 else "")


class AnyMarked(Best):
    """Any of the machines marked True, of which every run has some; so no top need be found first."""

    def pick(self, turn: Turn) -> Array:
        marked = self.scores
        return picking.any_marked(marked, turn.roll) if marked.flags.f_contiguous else super().pick(turn)


class Chosen(Selector):
    """Choices made out of sight, perhaps by lot. So `chances` only marks them, and is never shown."""

    knows_chances = False

    def __init__(self, choices: Array, machines: int) -> None:
        self.choices, self.machines = choices, machines

    def pick(self, turn: Turn) -> Array:
        return self.choices.copy()

    def chances(self) -> Array:
        return np.equal.outer(np.arange(self.machines), self.choices).astype(np.float64)

    def reason(self, turn: Turn, choice: int, name: str) -> str:
        return f"Its choose method picked {name}."


class Uniform(Selector):
    """Any machine, with equal chances."""

    def __init__(self, shape: tuple[int, ...] = ()) -> None:
        if not isinstance(shape, tuple) or not shape:
            raise InputError("Evenly needs to know the machines and runs. Write Evenly(seen.q.shape).")
        self.shape = shape

    def pick(self, turn: Turn) -> Array:
        return (turn.roll * self.shape[0]).astype(np.intp)

    def chances(self) -> Array:
        return np.full(self.shape, 1 / self.shape[0])

    def reason(self, turn: Turn, choice: int, name: str) -> str:
        return f"{name} was drawn by lot from all {self.shape[0]}."


class Proportional(Selector):
    """Chances in proportion to weights, which are never negative and never all zero."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights

    def pick(self, turn: Turn) -> Array:
        return picking.by_weight(self.weights, turn.roll)

    def chances(self) -> Array:
        return self.weights / self.weights.sum(axis=0, dtype=np.float64)

    def reason(self, turn: Turn, choice: int, name: str) -> str:
        return f"{name} won a weighted draw, in which its chance was {percent(self.chances()[choice, 0], 1)}."


def softmax(scores: Array, temperature: PerRun = 1.0) -> Proportional:
    """Chances in proportion to exp(score / temperature); at 0 only the best remain."""
    weights = scores - np.maximum.reduce(scores, axis=0)
    with np.errstate(over="ignore"):  # a gap of −∞ is a weight of 0, as it should be
        weights /= np.maximum(np.asarray(temperature, weights.dtype), np.finfo(weights.dtype).tiny)
    return Proportional(np.exp(weights, out=weights))


class Sometimes(Selector):
    """With chance `epsilon` explore, otherwise exploit."""

    def __init__(self, epsilon: PerRun, explore: Selector, exploit: Selector) -> None:
        self.epsilon, self.explore, self.exploit = np.asarray(epsilon), explore, exploit

    def pick(self, turn: Turn) -> Array:
        choice = self.exploit.pick(turn)
        np.putmask(choice, turn.coin < self.epsilon, self.explore.pick(turn))
        return choice

    def chances(self) -> Array:
        return self.epsilon * self.explore.chances() + (1 - self.epsilon) * self.exploit.chances()

    def reason(self, turn: Turn, choice: int, name: str) -> str:
        coin, epsilon = float(turn.coin[0]), float(self.epsilon.flat[0])
        verb, branch = ("explores", self.explore) if coin < epsilon else ("exploits", self.exploit)
        odds = f"Its chance to explore is ε = {number(epsilon)}, and this time it {verb}."
        return f"{odds} {branch.reason(turn, choice, name)}"


class Either(Selector):
    """`first` in the runs where `condition` holds, `second` in the others."""

    def __init__(self, condition: Array, first: Selector, second: Selector) -> None:
        self.condition, self.first, self.second = condition, first, second

    def pick(self, turn: Turn) -> Array:
        return np.where(self.condition, self.first.pick(turn), self.second.pick(turn))

    def chances(self) -> Array:
        return np.where(self.condition, self.first.chances(), self.second.chances())

    def reason(self, turn: Turn, choice: int, name: str) -> str:
        return (self.first if self.condition[0] else self.second).reason(turn, choice, name)


class Seldom(Either):
    """An `Either` whose condition holds in few runs, so that it pays to find their best alone."""

    first: Best

    def pick(self, turn: Turn) -> Array:
        choice, (runs,) = self.second.pick(turn), self.condition.nonzero()
        choice[runs] = picking.highest(self.first.scores[:, runs], lambda: turn.roll[runs])
        return choice
