"""A stand-in for `turn.draws` in a leap, where each column of a table is a round of the same run."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from bandit_gui.core.arrays import Array


class Redraws:
    """Gives each round the numbers that stepping would, to a rule that draws once in a round."""

    def __init__(self, generator: np.random.Generator, machines: int) -> None:
        self._generator, self._machines = generator, machines
        self._before = generator.bit_generator.state
        self._draw: Callable[[int | None], Array] | None = None  # for so many of the rounds

    def keep(self, rounds: int) -> None:
        """Leave the generator as if only the first `rounds` had drawn."""
        if self._draw:
            self._generator.bit_generator.state = self._before
            self._draw(rounds)

    def beta(self, a: Array, b: Array) -> Array:
        return self._drawn(lambda rounds: self._generator.beta(a.T[:rounds], b.T[:rounds]))

    def standard_gamma(self, shape: Array) -> Array:
        return self._drawn(lambda rounds: self._generator.standard_gamma(shape.T[:rounds]))

    def standard_normal(self, size: tuple[int, int]) -> Array:
        return self._drawn(lambda rounds: self._generator.standard_normal((rounds, self._machines)), size[1])

    @property
    def bit_generator(self) -> Self:
        return self

    def random_raw(self, words: int) -> Array:
        """A word for each cell, which the caller reads as two tables of half words."""

        def halves(rounds: Any) -> Array:
            raw = self._generator.bit_generator.random_raw((rounds, self._machines))
            return raw.view(np.uint32)

        return self._drawn(halves, words // self._machines).ravel().view(np.uint64)

    def _drawn(self, draw: Callable[[Any], Array], rounds: int | None = None) -> Array:
        if self._draw:
            raise RuntimeError("A rule that draws twice in a round cannot leap.")
        self._draw = draw
        return np.ascontiguousarray(draw(rounds).T)
