"""Runs an experiment to its end, snapshot by snapshot, or as a job that reports its progress."""

from collections.abc import Generator

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.rehearsal import rehearsing
from bandit_gui.casino.shard import make_shards
from bandit_gui.casino.snapshot import Recorder, Snapshot
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, flat_out
from bandit_gui.core.progress import Reports, finish, results_in
from bandit_gui.core.striding import gathered, stride_through
from bandit_gui.engine.isolation import files_for_child, holds_users_code, in_child


def simulation(experiment: Experiment, pace: Pace = flat_out, cores: int = 1) -> Reports[Snapshot]:
    if problem := experiment.problem():
        raise InputError(problem)
    if files := files_for_child(experiment.strategies):
        yield from in_child(files, simulation, experiment, pace=pace)
        return
    if holds_users_code(experiment.strategies):
        cores = 1
        yield from rehearsing(experiment)
    shards = yield from gathered(make_shards(experiment))
    yield from stride_through(shards, experiment.rounds, Recorder(experiment, shards).snapshot, pace, cores)


def simulate(
    experiment: Experiment, pace: Pace = flat_out, cores: int = 1
) -> Generator[Snapshot, None, None]:
    """Yield snapshots as the rounds go by, the last being the result."""
    return results_in(simulation(experiment, pace, cores))


def result_of(experiment: Experiment, cores: int = 1) -> Snapshot:
    """Run to the end."""
    return finish(simulation(experiment, cores=cores))
