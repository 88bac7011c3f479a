"""A small simulation that exists for a lesson alone, and draws a single plot."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, ClassVar

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart
from bandit_gui.core.pacing import Pace, Stride, flat_out
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.settings import Seed, Settings, about
from bandit_gui.lessons.facts import Facts

_STRIDE_SECONDS = 0.03


@dataclass(frozen=True)
class Showing:
    done: int
    chart: Chart
    facts: Facts  # once it has ended


class Demonstration(Settings, frozen=True, kw_only=True):
    """Subclass with a tag, write `length`, `points`, `chart` and `facts`, and list it in `Demonstrate`."""

    unit: ClassVar[str]  # what one point of its curves is called

    runs: Annotated[
        int, about("Runs", "How often it is repeated, to average luck away.", ge=1, le=20_000)
    ] = 5000
    seed: Seed = 1

    def length(self) -> int:
        raise NotImplementedError

    def points(self) -> Iterator[list[float]]:
        """The next value of each curve, `length` times."""
        raise NotImplementedError

    def chart(self, curves: Array) -> Chart:
        """From the (curves, points) so far."""
        raise NotImplementedError

    def facts(self, curves: Array) -> Facts:
        raise NotImplementedError

    def run(self, pace: Pace = flat_out) -> Reports[Showing]:
        points, stride = self.points(), Stride()
        done: list[list[float]] = []
        while left := self.length() - len(done):
            done += islice(points, stride.begin(_STRIDE_SECONDS, min(left, pace() or left)))
            stride.end()
            curves = np.array(done).T
            facts = self.facts(curves) if len(done) == self.length() else {}
            yield Progress(len(done) / self.length(), Showing(len(done), self.chart(curves), facts))
