"""What every long job reports, and how long it is likely to go on."""

import bisect
import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

T = TypeVar("T")
U = TypeVar("U")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Progress(Generic[T_co]):
    """A job yields one every few hundredths of a second from its very start; each is a chance to stop it."""

    share: float  # of the work, from 0 to 1
    result: T_co | None = None  # the newest, if there is one yet; the last report has the final one
    period: float = 0.0  # if the work comes in lumps, the share from one lump to the next
    warming_up: bool = False  # its speed so far says nothing about the rest

    def holding(self, result: U | None) -> "Progress[U]":
        return Progress(self.share, result, self.period, self.warming_up)


Reports: TypeAlias = Generator[Progress[T], None, None]


def finish(reports: Iterable[Progress[T]]) -> T:
    """Run a job to its end and return its result."""
    return deque(results_in(reports), maxlen=1)[0]


def results_in(reports: Iterable[Progress[T]]) -> Generator[T, None, None]:
    """Each of a job's results once."""
    newest = None
    for report in reports:
        if report.result is not None and report.result is not newest:
            newest = report.result
            yield newest


def mapped(reports: Iterable[Progress[T]], convert: Callable[[T], U]) -> Reports[U]:
    """The same job with each new result converted, which is then part of the job's work."""
    newest, converted = None, None
    for report in reports:
        if report.result is not None and report.result is not newest:
            newest, converted = report.result, convert(report.result)
        yield report.holding(converted)


def part(reports: Iterable[Progress[T]], start: float, stop: float) -> Generator[Progress[U], None, T]:
    """For `result = yield from part(...)`: another job as the stretch of this one between two shares."""
    for report in reports:
        yield Progress(start + (stop - start) * report.share)
    assert report.result is not None
    return report.result


_LEAST_SECONDS = 1.0
_MOST_REACH = 500  # times as far ahead as it has watched
_AGREEMENT = 1.25
_SAMPLE_SECONDS = 0.05


class Countdown:
    """Estimates the time left, but only once the job has settled to a steady speed.

    A job starts unlike it goes on: it sets up, takes short strides, and only then spreads over the cores. So
    the first half of the time so far never counts, and the two quarters since must agree.
    """

    def __init__(self) -> None:
        self._times: list[float] = []
        self._shares: list[float] = []
        self._began = time.monotonic()
        self._is_steady = False

    def seconds_left(self, report: Progress[object]) -> float | None:
        if report.warming_up and not self._is_steady:
            self._times, self._shares, self._began = [], [], time.monotonic()
            return None
        now, times = time.monotonic() - self._began, self._times
        if not times or self._is_worth_noting(report, now):
            times.append(now)
            self._shares.append(report.share)
        middle = bisect.bisect_right(times, 0.75 * times[-1]) - 1
        first = bisect.bisect_right(times, times[middle] - 0.25 * times[-1]) - 1
        if times[-1] < _LEAST_SECONDS or not 0 <= first < middle:
            return None
        slow, quick = sorted([self._speed(first, middle), self._speed(middle, -1)])
        left = (1 - report.share) / self._speed(first, -1)
        self._is_steady |= quick < _AGREEMENT * slow and left < _MOST_REACH * now
        return left if self._is_steady else None

    def _is_worth_noting(self, report: Progress[object], now: float) -> bool:
        """Work that comes in lumps is timed only halfway between two, so that like is compared with like."""
        before, period = self._shares[-1], report.period
        if period and math.floor(report.share / period - 0.5) == math.floor(before / period - 0.5):
            return False
        return report.share > before and now - self._times[-1] > max(_SAMPLE_SECONDS, now / 1000)

    def _speed(self, start: int, stop: int) -> float:
        return (self._shares[stop] - self._shares[start]) / (self._times[stop] - self._times[start])
