"""Runs an experiment, as a generator of snapshots."""

import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.shard import Shard, make_shards
from bandit_gui.casino.snapshot import Recorder, Snapshot
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, Stride, flat_out, last
from bandit_gui.core.pool import Pool

_STRIDE_SECONDS = 0.03
_JUDGING_SECONDS, _WORTH_A_POOL_SECONDS = 0.25, 2.0
# A shard travels to its core and back for every stride, which must be long enough to repay that.
_POOLED_STRIDE_SECONDS, _POOLED_STRIDE_ROUNDS = 0.4, 200


def simulate(
    experiment: Experiment, pace: Pace = flat_out, cores: int = 1
) -> Generator[Snapshot, None, None]:
    """Yield a snapshot every few hundredths of a second, the last being the result.

    While other cores are at work the previous snapshot is yielded again, so the caller can always stop.
    With `cores` above 1 a calling script needs the usual `if __name__ == "__main__"` guard.
    """
    if problem := experiment.problem():
        raise InputError(problem)
    shards = list(make_shards(experiment))
    recorder, stride = Recorder(experiment, shards), Stride()
    can_share = cores > 1 and len(shards) * len(experiment.strategies) > 1
    snapshot, pool, played, started = None, None, 0, time.monotonic()
    with ExitStack() as cleanup:
        while left := experiment.rounds - played:
            most = pace()
            # The first few rounds are too unlike the rest to judge the job's length by.
            is_long = (
                time.monotonic() - started > _JUDGING_SECONDS
                and left * stride.seconds_per_step > _WORTH_A_POOL_SECONDS
            )
            if can_share and is_long and pool is None and most is None:
                pool = cleanup.enter_context(Pool(cores))
                if len(shards) < cores:
                    shards = [part for shard in shards for part in shard.by_player()]
            if pool and snapshot and most is None:
                played += stride.begin(_POOLED_STRIDE_SECONDS, left, _POOLED_STRIDE_ROUNDS)
                for _ in _advance_in_pool(pool, shards, played):
                    yield snapshot
            else:
                played += stride.begin(_STRIDE_SECONDS, min(left, most or left))
                for shard in shards:
                    last(shard.advance(played))
            stride.end()
            snapshot = recorder.snapshot(shards)
            yield snapshot


def _advance_in_pool(pool: Pool, shards: list[Shard], until: int) -> Iterator[None]:
    for finished in pool.results(Shard.advance, [(shard, until) for shard in shards]):
        for index, shard in finished:
            shards[index] = shard
        yield


def result_of(experiment: Experiment, cores: int = 1) -> Snapshot:
    """Run to the end."""
    return last(simulate(experiment, cores=cores))
