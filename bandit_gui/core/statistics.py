"""Averages over runs, with their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array

_Z = 1.959963984540054
_T_FOR_FEW = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912)


def student_t(freedom: int) -> float:
    """The 97.5% point of Student's t, to four digits (Abramowitz and Stegun 26.7.5)."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


@dataclass(frozen=True)
class Estimate:
    """Averages over `count` runs, of any shape, with the summed squared deviations around them."""

    mean: Array
    squares: Array
    count: int

    @classmethod
    def of(cls, values: Array) -> "Estimate":
        """Average over the last axis, which holds the runs."""
        values, count = values.astype(np.float64, copy=False), values.shape[-1]
        mean, total = np.einsum("...i->...", values) / count, np.vecdot(values, values)
        squares = np.asarray(total - count * mean * mean)
        # That shortcut loses its digits where the values are nearly all the same, as with huge means.
        if (close := squares < 1e-5 * total).any():
            deviations = values[close] - mean[close][..., None]
            squares[close] = np.vecdot(deviations, deviations)
        return cls(mean, squares, count)

    @classmethod
    def merged(cls, parts: Sequence["Estimate"]) -> "Estimate":
        """The estimate over all the parts' runs together."""
        if len(parts) == 1:
            return parts[0]
        count = sum(part.count for part in parts)
        mean: Any = sum(part.mean * part.count for part in parts) / count
        squares: Any = sum(part.squares + part.count * (part.mean - mean) ** 2 for part in parts)
        return cls(mean, squares, count)

    @classmethod
    def stacked(cls, parts: Sequence["Estimate"]) -> "Estimate":
        """Estimates over the same runs, along a new first axis."""
        return cls(np.stack([p.mean for p in parts]), np.stack([p.squares for p in parts]), parts[0].count)

    def __getitem__(self, index: Any) -> "Estimate":
        return Estimate(self.mean[index], self.squares[index], self.count)

    def scaled(self, factor: Any, shift: float = 0.0) -> "Estimate":
        return Estimate(self.mean * factor + shift, self.squares * factor**2, self.count)

    @property
    def error(self) -> Array | None:
        """The standard error; one run has none."""
        return np.sqrt(self.squares / (self.count * (self.count - 1))) if self.count > 1 else None

    @property
    def margin(self) -> Array | None:
        """Half the width of the 95% interval."""
        error = self.error
        return None if error is None else error * student_t(self.count - 1)


def checkpoints(steps: int) -> Array:
    """Where curves are recorded: each of up to 1,000 steps, else about 1,200 that suit a log axis too."""
    if steps <= 1000:
        return np.arange(1, steps + 1)
    even = np.linspace(0, steps, 1001)[1:]
    early = np.geomspace(1, steps / 20, 300)
    return np.unique(np.concatenate([early, even]).round().astype(np.int64))
