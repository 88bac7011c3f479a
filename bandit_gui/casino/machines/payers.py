"""Turns luck into payouts, for all the machines of one kind at once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.luck import Noise


class Payer(ABC):
    @abstractmethod
    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        """What machines `which`, whose true means are `mean`, pay with the luck `noise[at]`."""


class Coin(Payer):
    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        return (noise.uniform[at] < mean).astype(np.float64)


class Exponential(Payer):
    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        return mean * noise.exponential[at]


class Shaped(Payer):
    """For kinds with one more number per machine than the mean."""

    def __init__(self, shapes: Sequence[float]) -> None:
        self._shapes = np.array(shapes, dtype=np.float64)
        self._all_alike = len(set(shapes)) == 1

    def shape(self, which: Array) -> PerRun:
        return self._shapes[0] if self._all_alike else self._shapes[which]


class Normal(Shaped):
    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        paid = self.shape(which) * noise.normal[at]
        paid += mean
        return paid


class Uniform(Shaped):
    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        return mean + self.shape(which) * (noise.uniform[at] - 0.5)


class LogNormal(Shaped):
    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        sigma = self.shape(which)
        return mean * np.exp(sigma * (noise.normal[at] - sigma / 2))


class Listed(Payer):
    """Machine i's chances are laid out from 2i to 2i + 1, so that one search serves all machines."""

    def __init__(self, outcomes: Sequence[tuple[Array, Array]]) -> None:
        self._amounts = np.concatenate([amounts for amounts, _ in outcomes])
        starts = [2 * i + np.cumsum([0, *chances[:-1]]) for i, (_, chances) in enumerate(outcomes)]
        self._starts = np.concatenate(starts)

    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        return self._amounts[self._starts.searchsorted(2 * which + noise.uniform[at], side="right") - 1]


class Recorded(Payer):
    def __init__(self, columns: Sequence[Array], replayed: Sequence[bool]) -> None:
        self._amounts = np.concatenate(columns)
        self._lengths = np.array([len(column) for column in columns])
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._replayed = np.array(replayed)

    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        length = self._lengths[which]
        row = (noise.uniform[at] * length).astype(np.intp)
        if self._replayed.any():
            rounds = np.broadcast_to(np.array(noise.rows)[:, None], noise.uniform.shape)[at]
            row = np.where(self._replayed[which], rounds % length, row)
        return self._amounts[self._starts[which] + row]


class Mixed(Payer):
    """Several kinds in one casino: `members[k]` lists the machines that `payers[k]` pays for."""

    def __init__(self, payers: Sequence[Payer], members: Sequence[Sequence[int]]) -> None:
        self._payers = payers
        self._kind = np.zeros(sum(map(len, members)), dtype=np.intp)
        self._place = np.zeros((len(payers), len(self._kind)), dtype=np.intp)
        for kind, machines in enumerate(members):
            self._kind[machines] = kind
            self._place[kind, machines] = range(len(machines))

    def pay(self, noise: Noise, at: Any, which: Array, mean: Array) -> Array:
        offers = [
            p.pay(noise, at, place[which], mean) for p, place in zip(self._payers, self._place, strict=True)
        ]
        return self._kind[which].choose(offers)
