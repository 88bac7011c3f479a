"""The running sums behind `Seen`, for a batch of runs."""

from collections.abc import Collection
from typing import NamedTuple, Self

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.strategies.seen import Latest, Moments, Seen
from bandit_gui.strategies.situation import Situation

EXTRAS = frozenset({"moments", "squares"})  # what costs time to keep, and most rules never read
_ONE = np.ones((), dtype=np.float32)  # numpy would convert a plain 1 anew in every round


class Entries(NamedTuple):
    """All that a ledger knows of its runs."""

    n: Array
    q: Array
    total: Array
    pulls: Array | None
    squares: Array | None
    moments: Moments | None
    latest: Latest


class Ledger:
    """`n` and `q` are in the situation's precision. Sums are always double."""

    def __init__(self, situation: Situation, extras: Collection[str] = EXTRAS) -> None:
        self.situation, runs = situation, situation.runs
        self.t: PerRun = 1
        self.n, self.q, self.total = situation.table(), situation.table(), situation.table(dtype=np.float64)
        self._pulls = situation.table() if situation.feedback.is_late else None
        self.squares = situation.table() if "squares" in extras else None
        self.moments = Moments(0, *np.zeros((3, runs))) if "moments" in extras else None
        self.latest = Latest(np.full(runs, -1), np.full(runs, -1), np.zeros(runs))
        self._all_tried = False
        self._inverse_root: Array | None = None
        machine_stride, run_stride = (runs, 1) if self.n.flags.c_contiguous else (1, len(self.n))
        self._machine_stride = np.asarray(machine_stride) if machine_stride > 1 else None
        self._run_offsets = np.arange(runs) * run_stride

    @property
    def pulls(self) -> Array:
        return self.n if self._pulls is None else self._pulls

    def seen(self, opens: bool = True) -> Seen:
        """Valid until the next entry. Only for a rule that `opens` is it worth watching for `all_tried`."""
        all_tried = self._all_tried or (self.all_tried() if opens else None)
        return Seen(
            self.situation,
            self.q,
            self.n,
            self.t,
            self._pulls,
            self.latest,
            self.moments,
            self.squares,
            all_tried,
        )

    def all_tried(self) -> bool:
        if not self._all_tried:
            self._all_tried = bool(self.n.min() > 0)
        return self._all_tried

    def cells(self, machine: Array) -> Array:
        """Where each run's machine lies in `situation.table().ravel("K")`: far quicker than two indices."""
        if self._machine_stride is None:
            return machine + self._run_offsets
        cells = machine * self._machine_stride
        cells += self._run_offsets
        return cells

    def enter_pull(self, machine: Array, cells: Array) -> None:
        if self._pulls is not None:
            self._pulls.ravel("K")[cells] += _ONE
            self.latest = Latest(machine, *self.latest[1:])
        self.t += 1

    def enter_payout(self, machine: Array, paid: Array, cells: Array) -> None:
        n, total = self.n.ravel("K"), self.total.ravel("K")
        count = n.take(cells, mode="wrap")
        count += _ONE
        n[cells] = count
        if self._inverse_root is not None:
            self._inverse_root.ravel("K")[cells] = _ONE / np.sqrt(count)
        sums = total.take(cells, mode="wrap")
        sums += paid
        total[cells] = sums
        average = sums / count
        self.q.ravel("K")[cells] = average.astype(n.dtype, copy=False)
        if self.squares is not None:
            self.squares.ravel("K")[cells] += _added_square(paid, average, count)
        if self.moments is not None:
            seen, origin, distances, squared = self.moments
            if not (
                isinstance(seen, int) and seen
            ):  # it is a number for each run where contexts are kept apart
                origin = np.where(seen, origin, paid)
            distance = paid - origin
            self.moments = Moments(seen + 1, origin, distances + distance, squared + distance * distance)
        self.latest = Latest(machine if self._pulls is None else self.latest.pulled, machine, paid)

    def memory(self) -> Entries:
        moments = self.moments and self.moments._replace(
            count=self.moments.count + np.zeros(len(self._run_offsets))
        )
        return Entries(self.n, self.q, self.total, self._pulls, self.squares, moments, self.latest)

    def take_up(self, memory: Entries) -> None:
        """Go on from other entries. The round stays."""
        self.n, self.q, self.total, self._pulls, self.squares, self.moments, self.latest = memory
        self._all_tried, self._inverse_root = False, None

    def inverse_root(self) -> Array:
        """1/√n, once all are tried. From then on it is kept up to date, which beats taking every root."""
        if self._inverse_root is None:
            self._inverse_root = 1 / np.sqrt(self.n)
        return self._inverse_root

    def along(self, machines: Array, payouts: Array) -> Self:
        """One run before each of these promptly paid pulls and after the last, as a batch to decide on."""
        steps = np.arange(1, len(machines) + 1)
        # Counts and totals as the two parts of a complex number, which numpy adds up in the time of one.
        sums = np.zeros((len(self.n), len(steps) + 1), np.complex128)
        sums.real[:, :1], sums.imag[:, :1] = self.n, self.total
        sums[machines, steps] = payouts * 1j + 1
        np.add.accumulate(sums, axis=1, out=sums)
        future = self._copy()
        future.n, future.total = sums.real.copy(), sums.imag
        future.q = future.total / (future.n if self._all_tried else np.maximum(future.n, 1))
        future.t = np.arange(self.t, self.t + len(steps) + 1)
        pulled = np.concatenate([self.latest.pulled, machines])
        future.latest = Latest(pulled, pulled, np.concatenate([self.latest.amount, payouts]))
        if self.squares is not None:
            added = np.zeros_like(future.n)
            added[:, :1] = self.squares
            added[machines, steps] = _added_square(
                payouts, future.q[machines, steps], future.n[machines, steps]
            )
            future.squares = added.cumsum(axis=1)
        if self.moments is not None:
            seen, origin, *before = self.moments
            origin = origin if seen else payouts[:1].astype(np.float64)
            distance = payouts - origin
            added = np.hstack([before, [distance, distance * distance]])
            future.moments = Moments(future.t - 1, origin, *added.cumsum(axis=1))
        return future

    def after(self, pulls: int) -> Self:
        """From a batch made by `along`, the single run after that many of its pulls."""
        now, column = self._copy(), slice(pulls, pulls + 1)
        now.n, now.q, now.total = (table[:, column].copy() for table in (self.n, self.q, self.total))
        now.t = int(self.t[pulls])
        pulled = self.latest.pulled[column]
        now.latest = Latest(pulled, pulled, self.latest.amount[column])
        now._all_tried = self._all_tried or bool(now.n.min() > 0)
        if self.squares is not None:
            now.squares = self.squares[:, column].copy()
        if self.moments is not None:
            _, origin, distances, squared = self.moments
            now.moments = Moments(now.t - 1, origin, distances[column], squared[column])
        return now

    def _copy(self) -> Self:
        """Several times quicker than `copy.copy`."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin


def _added_square(paid: Array, new_average: Array, count: Array) -> Array:
    """Welford's update, which loses no digits to a huge mean."""
    return (paid - new_average) ** 2 * (count / np.maximum(count - _ONE, _ONE))
