"""The secretary problem: see candidates one at a time, and stop on the very best."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.luck import Stream
from bandit_gui.core.settings import Seed, Settings, about
from bandit_gui.lessons.demonstration import Demonstration
from bandit_gui.lessons.facts import Facts, amount, share

_APPLY = "How many people apply for the job."


def rule_cutoff(candidates: int) -> int:
    """How many the classic rule turns down: n/e, to the nearest whole number."""
    return round(candidates / math.e)


def exact_chance(candidates: int, cutoff: int) -> float:
    """Of hiring the very best by rejecting `cutoff`, then taking the next best-so-far.

    The best is at each later place with chance 1/n, and is reached if the best before it was rejected.
    """
    return (sum(cutoff / before for before in range(cutoff, candidates)) if cutoff else 1) / candidates


def _ranks(seed: int, candidates: int, runs: int) -> Array:
    """(candidates, runs) in the order of arrival; 1 is the best."""
    return (Stream(seed, "candidates", range(runs)).bits(range(candidates)).argsort(axis=0) + 1).astype(
        np.int16
    )


def hires(ranks: Array) -> Iterator[Array]:
    """For each cut-off from 0 up, the place that each run hires: its next best-so-far, else the last."""
    stops = ranks == np.minimum.accumulate(ranks)
    stops[-1] = True
    places = np.where(stops, np.arange(len(ranks), dtype=np.int16)[:, None], len(ranks))
    return iter(np.minimum.accumulate(places[::-1])[::-1])


@dataclass(frozen=True)
class Leap:
    """What the rule does with one queue. Places count from 0."""

    ranks: tuple[int, ...]  # 1 is the best
    cutoff: int
    is_shown: bool = True  # or left for the student to work out

    @property
    def hired(self) -> int:
        return int(list(hires(np.array(self.ranks)[:, None]))[self.cutoff][0])

    @property
    def is_best(self) -> bool:
        return self.ranks[self.hired] == 1


@dataclass(frozen=True)
class Interviews:
    """One game. Places count from 0."""

    ranks: tuple[int, ...]  # 1 is the best
    place: int = 0  # who is in the room, or was hired
    finished: bool = False

    def rejected(self) -> Self:
        """The last one cannot be turned down."""
        is_last = self.finished or self.place == len(self.ranks) - 1
        return self if is_last else replace(self, place=self.place + 1)

    def hired(self) -> Self:
        return replace(self, finished=True)

    def known_ranks(self) -> list[int]:
        """Each one's rank among those seen so far: all that the player may know until the end."""
        seen = self.ranks if self.finished else self.ranks[: self.place + 1]
        return [1 + sum(other < rank for other in seen) for rank in seen]

    @property
    def cutoff(self) -> int:
        return rule_cutoff(len(self.ranks))

    @property
    def rule_place(self) -> int:
        return Leap(self.ranks, self.cutoff).hired

    def facts(self) -> Facts:
        return {
            "your_place": amount(self.place + 1),
            "your_rank": amount(self.ranks[self.place]),
            "rule_rank": amount(self.ranks[self.rule_place]),
            "best_place": amount(self.ranks.index(1) + 1),
        }


class Vacancy(Settings, frozen=True, kw_only=True):
    candidates: Annotated[int, about("Candidates", _APPLY, ge=3, le=30)] = 20

    def deal(self, seed: int) -> Interviews:
        return Interviews(tuple(_ranks(seed, self.candidates, 1)[:, 0].tolist()))


class FixedQueue(Vacancy, frozen=True, kw_only=True):
    seed: Seed = 1

    def leap(self, cutoff: int) -> Leap:
        return Leap(self.deal(self.seed).ranks, cutoff)

    def facts(self) -> Facts:
        """The cut-offs that hire the very best lie side by side."""
        winning = [cutoff for cutoff in range(self.candidates) if self.leap(cutoff).is_best]
        return {"lowest": amount(winning[0]), "highest": amount(winning[-1])}


class Cutoffs(Demonstration, frozen=True, kw_only=True, tag="cutoffs"):
    unit = "cut-off"

    candidates: Annotated[int, about("Candidates", _APPLY, ge=3, le=500)] = 100

    def length(self) -> int:
        return self.candidates

    def points(self) -> Iterator[list[float]]:
        ranks = _ranks(self.seed, self.candidates, self.runs)
        best = ranks.argmin(axis=0)
        for cutoff, hired in enumerate(hires(ranks)):
            yield [(hired == best).mean(), exact_chance(self.candidates, cutoff)]

    def chart(self, curves: Array) -> Chart:
        x, ended = np.arange(curves.shape[1]), curves.shape[1] == self.candidates
        return Chart(
            "Chance of hiring the very best",
            "Cut-off: candidates turned down at the start",
            "Hired the very best",
            (Series("Simulated", 0, x, curves[0]), Series("Exact formula", 1, x, curves[1])),
            "After the cut-off, hire the first who beats everyone before. A large dot marks the peak.",
            (0, self.candidates - 1),
            (0, 1.15 * max(exact_chance(self.candidates, rule_cutoff(self.candidates)), curves.max())),
            percent=True,
            marks=(Mark("Exact formula", int(curves[1].argmax()), curves[1].max()),) * ended,
        )

    def facts(self, curves: Array) -> Facts:
        simulated, exact = curves
        peak = int(exact.argmax())
        return {
            "best_cutoff": amount(peak),
            "exact_peak": share(exact[peak], 1),
            "simulated_peak": share(simulated[peak], 1),
            "largest_gap": share(np.abs(simulated - exact).max(), 1),
            "no_looking": share(simulated[0], 1),
            "quarter": share(simulated[self.candidates // 4]),
            "half": share(simulated[self.candidates // 2]),
        }
