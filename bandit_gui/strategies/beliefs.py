"""What a strategy is told before the game, and what it remembers during it."""

import copy
from dataclasses import dataclass
from enum import Enum
from typing import Any, Self

import numpy as np

from bandit_gui.core.arrays import Array, PerRun, layout

_ONE = np.ones((), dtype=np.float32)  # numpy would convert a plain 1 anew in every round


class Payouts(Enum):
    """The kind of payout that all the machines share."""

    WIN_OR_LOSE = "0 or 1"
    FRACTION = "between 0 and 1"
    EXPONENTIAL = "exponential"
    COUNT = "Poisson counts"
    ANY = "any amount"

    @property
    def within_0_and_1(self) -> bool:
        return self in (Payouts.WIN_OR_LOSE, Payouts.FRACTION)


@dataclass(frozen=True)
class Situation:
    """All that a strategy may know in advance."""

    machines: int
    rounds: int
    payouts: Payouts = Payouts.ANY
    runs: int = 1
    precision: type = np.float64  # of `n`, `q` and scores; sums are always double

    def table(self, value: float = 0.0, dtype: Any = None) -> Array:
        """A (machines, runs) array, in the memory order that `cells` counts in."""
        order = layout(self.machines, self.runs)
        return np.full((self.machines, self.runs), value, dtype or self.precision, order)


class Beliefs:
    """Each machine's pulls `n` and average payout `q`, before round `t`.

    A strategy that remembers more subclasses this and extends `learn`. Deciding never changes beliefs, so
    they can be built from anyone's history.
    """

    def __init__(self, situation: Situation, track_spread: bool = False, start_value: float = 0.0) -> None:
        self.situation = situation
        self.t: PerRun = 1
        self.n = situation.table()
        self.q = situation.table(start_value)
        self.total = situation.table(dtype=np.float64)
        self.last_choice: Array = np.full(situation.runs, -1)
        self.last_paid: Array = np.zeros(situation.runs)
        # Payouts are summed as distances from the run's first, so that huge means cost no digits.
        self._first_paid = np.zeros(situation.runs)
        self._moments = np.zeros((2, situation.runs)) if track_spread else None
        self._all_tried = False
        self._inverse_root: Array | None = None
        machine_stride, run_stride = (situation.runs, 1) if self.n.flags.c_contiguous else (1, len(self.n))
        self._machine_stride = np.asarray(machine_stride)
        self._run_offsets = np.arange(situation.runs) * run_stride

    def cells(self, choice: Array) -> Array:
        """Where each run's chosen machine lies in `table.ravel("K")`."""
        cells = choice * self._machine_stride
        cells += self._run_offsets
        return cells

    def observe(self, choice: Array, paid: Array) -> None:
        """Take in one round: each run's machine and payout."""
        self.learn(choice, paid, self.cells(choice))

    def learn(self, choice: Array, paid: Array, cells: Array) -> None:
        """`observe`, for callers that have the cells at hand."""
        n, total = self.n.ravel("K"), self.total.ravel("K")
        pulls = n.take(cells, mode="wrap")
        pulls += _ONE
        n[cells] = pulls
        if self._inverse_root is not None:
            self._inverse_root.ravel("K")[cells] = _ONE / np.sqrt(pulls)
        sums = total.take(cells, mode="wrap")
        sums += paid
        total[cells] = sums
        self.q.ravel("K")[cells] = self._estimate(cells, paid, sums, pulls).astype(n.dtype, copy=False)
        if self._moments is not None:
            if self.t == 1:
                self._first_paid = paid.astype(np.float64)
            distance = paid - self._first_paid
            self._moments[0] += distance
            distance *= distance
            self._moments[1] += distance
        self.last_choice, self.last_paid = choice, paid
        self.t += 1

    def _estimate(self, cells: Array, paid: Array, sums: Array, pulls: Array) -> Array:
        return sums / pulls

    @property
    def clock(self) -> PerRun:
        """The time that schedules run on."""
        return self.t

    @property
    def all_tried(self) -> bool:
        """Whether every run has pulled every machine."""
        self._all_tried = self._all_tried or bool(self.n.min() > 0)
        return self._all_tried

    @property
    def divisor(self) -> Array:
        """`n`, with 1 for an untried machine."""
        return self.n if self.all_tried else np.maximum(self.n, 1)

    @property
    def inverse_root(self) -> Array:
        """1/√`divisor`. Once asked for it is kept up to date, which is far quicker than taking every root."""
        if self._inverse_root is None:
            self._inverse_root = 1 / np.sqrt(self.divisor)
        return self._inverse_root

    @property
    def pooled_average(self) -> Array:
        """Each run's average over all its payouts so far. Needs `track_spread`."""
        assert self._moments is not None
        return self._first_paid + self._moments[0] / np.maximum(self.t - 1, 1)

    @property
    def spread(self) -> Array:
        """The standard deviation of all a run's payouts so far: the unit of automatic settings."""
        assert self._moments is not None
        mean, square = self._moments / np.maximum(self.t - 1, 1)
        return self.cast(np.sqrt(np.maximum(square - mean * mean, 0)))

    def cast(self, value: PerRun) -> Array:
        """In the scores' precision; one double would make a whole score double, and slow."""
        return np.asarray(value, self.q.dtype)

    def along(self, choices: Array, payouts: Array) -> "Beliefs":
        """One run's plain beliefs before each of these pulls and after the last, as a batch to decide on."""
        steps = np.arange(1, len(choices) + 1)
        sums = np.zeros((2, len(self.n), len(steps) + 1))
        sums[0, :, :1], sums[1, :, :1] = self.n, self.total
        sums[0, choices, steps], sums[1, choices, steps] = 1, payouts
        future = copy.copy(self)
        future._inverse_root = None
        future.n, future.total = np.add.accumulate(sums, axis=2, out=sums)
        future.q = future.total / future.divisor
        if not future.all_tried:
            future.q = np.where(future.n > 0, future.q, self.q)
        future.t = np.arange(self.t, self.t + len(steps) + 1)
        future.last_choice = np.concatenate([self.last_choice, choices])
        future.last_paid = np.concatenate([self.last_paid, payouts])
        if self._moments is not None:
            if self.t == 1:
                future._first_paid = payouts[:1].astype(np.float64)
            distance = payouts - future._first_paid
            future._moments = np.hstack([self._moments, [distance, distance * distance]]).cumsum(axis=1)
        return future

    def after(self, pulls: int) -> Self:
        """From a batch made by `along`, the single run after that many of its pulls."""
        now = copy.copy(self)
        now._inverse_root = None
        column = slice(pulls, pulls + 1)
        now.n, now.q, now.total = (
            self.n[:, column].copy(),
            self.q[:, column].copy(),
            self.total[:, column].copy(),
        )
        now.t = int(self.t[pulls])
        now.last_choice, now.last_paid = self.last_choice[column], self.last_paid[column]
        if self._moments is not None:
            now._moments = self._moments[:, column].copy()
        return now


class RecentBeliefs(Beliefs):
    """`q` moves a fixed share of the way to each new payout, so old payouts fade."""

    def __init__(
        self, situation: Situation, track_spread: bool, start_value: float | None, step_size: float
    ) -> None:
        super().__init__(situation, track_spread, start_value or 0.0)
        self._step_size = step_size
        self._starts_at_first_payout = start_value is None

    def _estimate(self, cells: Array, paid: Array, sums: Array, pulls: Array) -> Array:
        old = self.q.ravel("K")[cells]
        moved = old + self._step_size * (paid - old)
        return np.where(pulls == 1, paid, moved) if self._starts_at_first_payout else moved
