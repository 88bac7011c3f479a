"""Lets any strategy learn each context separately, without knowing of contexts."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np

from bandit_gui.core.arrays import Array, layout
from bandit_gui.engine.columns import mapped

T = TypeVar("T")


class Shelves(Generic[T]):
    """A memory for each context and run. One memory for each run is out at a time, as an ordinary batch."""

    def __init__(self, memories: Sequence[T], runs: int) -> None:
        self._stored = mapped(lambda *arrays: np.concatenate(arrays, axis=-1), *memories)
        self._runs = np.arange(runs)
        self._out = self._runs  # the columns that are out: at first, those of the first context

    def put_back(self, memory: T) -> T:
        """Returns all the memories side by side, the runs of the first context first."""

        def put(stored: Array, current: Array) -> Array:
            stored[..., self._out] = current
            return stored

        return mapped(put, self._stored, memory)

    def swap(self, memory: T, contexts: Array) -> T:
        """Put back the memory that is out, and take out each run's for its context."""
        columns = contexts * len(self._runs) + self._runs
        if np.array_equal(columns, self._out):
            return memory
        self.put_back(memory)
        self._out = columns
        return mapped(self._taken, self._stored)

    def _taken(self, stored: Array) -> Array:
        taken = stored.take(self._out, axis=-1)
        return np.asarray(taken, order=layout(*taken.shape)) if taken.ndim == 2 else taken
