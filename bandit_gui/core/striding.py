"""Moves a job's shards forward in step, on this core or on all of them."""

import math
import pickle
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from typing import Protocol, Self, TypeVar

from bandit_gui.core.arrays import return_freed_memory
from bandit_gui.core.pacing import Pace, Stride
from bandit_gui.core.pool import Pool
from bandit_gui.core.progress import Progress, Reports

_STRIDE_SECONDS, _POOLED_STRIDE_SECONDS = 0.03, 0.4
_WARM_UP_SECONDS = 0.25  # the first steps are too unlike the rest to judge a job's length by
_WORTH_A_POOL_SECONDS = 2.0
_GROWING = 1.5  # times the stride before
_SHARDS_PER_TIDYING = 8
_WORK_PER_SNAPSHOT = 25
_WORK_PER_PICKLING = 60  # a shard's journey to a core and back costs about six picklings


class AnyShard(Protocol):
    """A part of a job that depends on no other part."""

    def advance(self, until: int) -> Iterator[Self]:
        """Go on up to that step, yielding itself now and then so that it can be stopped."""

    def parts(self) -> list[Self]:
        """Itself cut finer, if that changes no result; for when there are more cores than shards."""


S = TypeVar("S", bound=AnyShard)
T = TypeVar("T")


def gathered(shards: Iterable[S]) -> Generator[Progress[T], None, list[S]]:
    """For `shards = yield from gathered(...)`: very many runs take seconds and gigabytes just to set up."""
    made = []
    yield Progress(0.0)
    for shard in shards:
        made.append(shard)
        yield Progress(0.0)
    return made


def stride_through(
    shards: list[S],
    steps: int,
    take_snapshot: Callable[[list[S]], T],
    pace: Pace,
    cores: int,
    period: float = 0.0,
) -> Reports[T]:
    """Take a snapshot after each stride. A long one reports on the way, so the caller can always stop."""
    stride, snapshot, pool = Stride(), None, None
    done, worked, least = 0, 0.0, 1
    length, warming_up = 0, True  # until the strides stop growing, most of the time goes on overheads
    seconds, pooled_seconds = _STRIDE_SECONDS, _POOLED_STRIDE_SECONDS
    with ExitStack() as cleanup:
        while left := steps - done:
            most, began, before = pace(), time.perf_counter(), done
            is_long = worked > _WARM_UP_SECONDS and left * stride.seconds_per_step > _WORTH_A_POOL_SECONDS
            if cores > 1 and is_long and pool is None and most is None:
                if len(shards) < cores:
                    shards = [part for shard in shards for part in shard.parts()]
                if (cores := min(cores, len(shards))) > 1:
                    pooled_seconds = max(pooled_seconds, _WORK_PER_PICKLING * _pickling_seconds(shards))
                    least = math.ceil(pooled_seconds / stride.seconds_per_step)
                    pool, length, warming_up = cleanup.enter_context(Pool(cores)), 0, True
            if pool and most is None:
                done += stride.begin(pooled_seconds, left, least)
                work = _advance_in_pool(pool, shards, done)
            else:
                done += stride.begin(seconds, min(left, most or left))
                work = (ended for ended, shard in enumerate(shards) for _ in shard.advance(done))
            warming_up &= done - before > _GROWING * length and done < steps
            length = done - before
            for ended in work:
                if time.perf_counter() - began > 2 * _STRIDE_SECONDS:
                    share = (before + length * ended / len(shards)) / steps
                    yield Progress(share, snapshot, period, warming_up)
            stride.end()
            worked += time.perf_counter() - began
            began = time.perf_counter()
            snapshot = take_snapshot(shards)
            # With very many runs a snapshot is dear, and short strides keep emptying the cache.
            seconds = min(max(_STRIDE_SECONDS, _WORK_PER_SNAPSHOT * (time.perf_counter() - began)), 1)
            yield Progress(done / steps, snapshot, period, warming_up)


def _pickling_seconds(shards: list[S]) -> float:
    began = time.perf_counter()
    pickle.dumps(shards[0])
    return (time.perf_counter() - began) * len(shards)


def _advance_in_pool(pool: Pool, shards: list[S], until: int) -> Iterator[int]:
    """Yields how many shards have got there."""
    ended = 0
    for finished in pool.results(type(shards[0]).advance, [(shard, until) for shard in shards]):
        for index, shard in finished:
            shards[index] = shard
            ended += 1
            if ended % _SHARDS_PER_TIDYING == 0:  # each comes back as a copy, made by the pool's thread
                return_freed_memory()
        yield ended
