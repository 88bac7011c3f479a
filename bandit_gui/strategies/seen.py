"""What a strategy has seen so far. The engine keeps it, and a strategy only reads it."""

import copy
from typing import NamedTuple, Self, TypeVar

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.strategies.situation import Situation

T = TypeVar("T")


class Latest(NamedTuple):
    """For each run. A machine is −1 while there is none."""

    pulled: Array  # the machine pulled last
    paid_by: Array  # the machine whose payout came in last; the same one, unless payouts are late
    amount: Array  # that payout


class Moments(NamedTuple):
    """Sums over each run's payouts, as distances from its first, so that huge means cost no digits."""

    count: PerRun
    origin: Array
    distances: Array
    squared: Array


class NotKept(LookupError):
    """A rule asked for a fact that its caller has no record of, such as the spread in a gridworld."""


class Seen:
    """Tables are (machines, runs), and facts about a whole run are (runs,), so the two mix in a formula.

    `q` is each machine's average payout, or 0 before its first. `n` counts its payouts, and `pulls` its
    pulls, which are more while payouts are on their way.
    """

    __slots__ = (
        "_all_tried",
        "_clock",
        "_latest",
        "_moments",
        "_spread",
        "_squares",
        "_t",
        "n",
        "pulls",
        "q",
        "situation",
    )

    def __init__(
        self,
        situation: Situation,
        q: Array,
        n: Array,
        t: PerRun = None,
        pulls: Array | None = None,
        latest: Latest | None = None,
        moments: Moments | None = None,
        squares: Array | None = None,
        all_tried: bool | None = None,
        clock: int | None = None,
    ) -> None:
        self.situation, self.q, self.n, self.pulls = situation, q, n, n if pulls is None else pulls
        self._t, self._clock, self._all_tried = t, clock, all_tried
        self._latest, self._moments, self._squares = latest, moments, squares
        self._spread: Array | None = None

    @property
    def t(self) -> PerRun:
        """The round, from 1: a plain int. Only the gridworld, fitting and the leap give one for each run."""
        return np.add.reduce(self.pulls, axis=0) + 1 if self._t is None else self._t

    @property
    def clock(self) -> PerRun:
        """The time that schedules run on: t, but in a gridworld the step and not the visits to this cell."""
        return self.t if self._clock is None else self._clock

    @property
    def log_t(self) -> Array:
        return self._as_in_tables(np.log(self.t))

    @property
    def rounds_left(self) -> Array:
        """After this one. Where contexts are kept apart, an even share of them."""
        return self._as_in_tables(np.maximum(self.situation.rounds - self.t, 0) / self.situation.contexts)

    @property
    def all_tried(self) -> bool:
        """Whether every machine has paid in every run."""
        if self._all_tried is None:
            self._all_tried = bool(self.n.min() > 0)
        return self._all_tried

    @property
    def latest(self) -> Latest:
        return _kept(self._latest, "latest")

    @property
    def squares(self) -> Array:
        """The sum of each machine's squared distances from its own average."""
        return _kept(self._squares, "squares")

    @property
    def variance(self) -> Array:
        """Of each machine's payouts, dividing by n."""
        return self.squares / (self.n if self.all_tried else np.maximum(self.n, 1))

    @property
    def freedom(self) -> Array:
        """The degrees of freedom of each machine's `squares`: its payouts after the first."""
        return self.n - 1 if self.all_tried else np.maximum(self.n - 1, 0)

    @property
    def count(self) -> PerRun:
        """How many payouts a run has seen."""
        return _kept(self._moments, "moments").count

    @property
    def pooled(self) -> Array:
        """The average of all a run's payouts."""
        count, origin, distances, _ = _kept(self._moments, "moments")
        return origin + distances / np.maximum(count, 1)

    @property
    def spread(self) -> Array:
        """The standard deviation of all a run's payouts."""
        if self._spread is None:
            count, _, distances, squared = _kept(self._moments, "moments")
            count = np.maximum(count, 1)
            mean = distances / count
            self._spread = np.sqrt(np.maximum(squared / count - mean * mean, 0))
        return self._spread.astype(self.q.dtype)

    def going_by(self, q: Array, n: Array, squares: Array) -> "Seen":
        """With a strategy's own record of each machine, such as one in which old payouts fade."""
        q, n, squares = map(self._as_in_tables, (q, n, squares))
        return Seen(self.situation, q, n, self.t, self.pulls, self._latest, self._moments, squares)

    def as_if_tried(self) -> Self:
        """With no n of 0 and no ln t of 0, for a rule whose answer counts only in the runs that have none."""
        seen = copy.copy(self)
        seen.n, seen._t, seen._clock = np.maximum(self.n, 1), self.t + (self.t == 1), self.clock
        seen._all_tried = True
        return seen

    def _as_in_tables(self, value: PerRun) -> Array:
        """One double would make a whole table of scores double, and slow."""
        return np.asarray(value, self.q.dtype)


def _kept(fact: T | None, name: str) -> T:
    if fact is None:
        raise NotKept(name)
    return fact
