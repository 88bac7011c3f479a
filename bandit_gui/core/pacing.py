"""How far a long job goes between two reports. Results never depend on it."""

import time
from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# Asked before each stride: the most steps to take now, or None for flat out.
Pace: TypeAlias = Callable[[], int | None]


def flat_out() -> None:
    """The pace of a job that nobody is watching."""


def last(reports: Iterable[T]) -> T:
    """Run a job to its end and return its final report."""
    for report in reports:
        final = report
    return final


class Stride:
    """Learns how many steps fit into a stretch of time."""

    def __init__(self) -> None:
        self.seconds_per_step = 0.0
        self._steps = 0
        self._started = 0.0

    def begin(self, seconds: float, most: int, least: int = 1) -> int:
        """Start timing a stride, and return its steps."""
        fitting = int(seconds / self.seconds_per_step) if self.seconds_per_step else 1
        # Early steps can be much cheaper than later ones, so strides grow gradually.
        self._steps = min(max(min(fitting, 4 * self._steps), least), most)
        self._started = time.perf_counter()
        return self._steps

    def end(self) -> None:
        self.seconds_per_step = (time.perf_counter() - self._started) / self._steps
