"""Runs an experiment, as a generator of snapshots."""

from collections.abc import Generator

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.shard import make_shards
from bandit_gui.casino.snapshot import Recorder, Snapshot
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, flat_out, last
from bandit_gui.core.striding import stride_through


def simulate(
    experiment: Experiment, pace: Pace = flat_out, cores: int = 1
) -> Generator[Snapshot, None, None]:
    """Yield a snapshot every few hundredths of a second, the last being the result.

    With `cores` above 1 a calling script needs the usual `if __name__ == "__main__"` guard.
    """
    if problem := experiment.problem():
        raise InputError(problem)
    shards = list(make_shards(experiment))
    yield from stride_through(shards, experiment.rounds, Recorder(experiment, shards).snapshot, pace, cores)


def result_of(experiment: Experiment, cores: int = 1) -> Snapshot:
    """Run to the end."""
    return last(simulate(experiment, cores=cores))
