"""Moves a job's shards forward in step, on this core or on all of them."""

import math
import pickle
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from typing import Protocol, Self, TypeVar

from bandit_gui.core.pacing import Pace, Stride
from bandit_gui.core.pool import Pool

_STRIDE_SECONDS, _POOLED_STRIDE_SECONDS = 0.03, 0.4
_WARM_UP_SECONDS = 0.25  # the first steps are too unlike the rest to judge a job's length by
_WORTH_A_POOL_SECONDS = 2.0
_WORK_PER_SNAPSHOT = 25
_WORK_PER_PICKLING = 60  # a shard's journey to a core and back costs about six picklings


class Shard(Protocol):
    """A part of a job that depends on no other part."""

    def advance(self, until: int) -> Iterator[Self]:
        """Go on up to that step, yielding itself now and then so that it can be stopped."""

    def parts(self) -> list[Self]:
        """Itself cut finer, if that changes no result; for when there are more cores than shards."""


S = TypeVar("S", bound=Shard)
T = TypeVar("T")


def stride_through(
    shards: list[S], steps: int, take_snapshot: Callable[[list[S]], T], pace: Pace, cores: int
) -> Generator[T, None, None]:
    """Yield a snapshot after each stride. A long one repeats the last, so the caller can always stop."""
    stride, snapshot, pool = Stride(), None, None
    done, worked, least = 0, 0.0, 1
    seconds, pooled_seconds = _STRIDE_SECONDS, _POOLED_STRIDE_SECONDS
    with ExitStack() as cleanup:
        while left := steps - done:
            most, began = pace(), time.perf_counter()
            is_long = worked > _WARM_UP_SECONDS and left * stride.seconds_per_step > _WORTH_A_POOL_SECONDS
            if cores > 1 and is_long and pool is None and most is None:
                if len(shards) < cores:
                    shards = [part for shard in shards for part in shard.parts()]
                if (cores := min(cores, len(shards))) > 1:
                    pooled_seconds = max(pooled_seconds, _WORK_PER_PICKLING * _pickling_seconds(shards))
                    least = math.ceil(pooled_seconds / stride.seconds_per_step)
                    pool = cleanup.enter_context(Pool(cores))
            if pool and most is None:
                done += stride.begin(pooled_seconds, left, least)
                work = _advance_in_pool(pool, shards, done)
            else:
                done += stride.begin(seconds, min(left, most or left))
                work = (None for shard in shards for _ in shard.advance(done))
            for _ in work:
                if (
                    snapshot is not None
                    and most is None
                    and time.perf_counter() - began > 2 * _STRIDE_SECONDS
                ):
                    yield snapshot
            stride.end()
            worked += time.perf_counter() - began
            began = time.perf_counter()
            snapshot = take_snapshot(shards)
            # With very many runs a snapshot is dear, and short strides keep emptying the cache.
            seconds = min(max(_STRIDE_SECONDS, _WORK_PER_SNAPSHOT * (time.perf_counter() - began)), 1)
            yield snapshot


def _pickling_seconds(shards: list[S]) -> float:
    began = time.perf_counter()
    pickle.dumps(shards[0])
    return (time.perf_counter() - began) * len(shards)


def _advance_in_pool(pool: Pool, shards: list[S], until: int) -> Iterator[None]:
    for finished in pool.results(type(shards[0]).advance, [(shard, until) for shard in shards]):
        for index, shard in finished:
            shards[index] = shard
        yield
