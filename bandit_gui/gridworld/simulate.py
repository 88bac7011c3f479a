"""Runs a setup many times over, as a generator of snapshots."""

from dataclasses import dataclass, replace

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, flat_out
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.striding import gathered, stride_through
from bandit_gui.gridworld.optimum import Optimum
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.shard import Shard, Straggler, Timetable, make_shards
from bandit_gui.gridworld.trips import finished_by_all

_WALKING_ON_SHARE = 0.3  # of the progress bar; how long it will take cannot be known ahead


@dataclass(frozen=True)
class Snapshot:
    """The first axis of each array is the learner. Nothing here changes later."""

    setup: WorldSetup
    optima: tuple[Optimum, ...]
    round: int
    checkpoints: Array
    tallies: Estimate  # (learners, checkpoints, 2)
    judgings: Array
    judged: Estimate  # (learners, judgings, 2)
    values: Array  # (learners, runs): of the greedy policy at the last judging
    totals: Array  # (learners, runs): the reward until then
    trips: tuple[Estimate, ...]  # for each learner (4, the trips that all its runs have finished)
    hopes: Array  # (learners,): the start's best Q, averaged over the runs
    lacks_trips: bool  # some runs are still to walk on

    @property
    def finished(self) -> bool:
        return self.round == self.setup.rounds and not self.lacks_trips

    @property
    def trips_by_all(self) -> int:
        return min(int(trips.mean.shape[1]) for trips in self.trips)

    @property
    def optimum(self) -> Optimum:
        """Of the world that the policies were last judged in."""
        return self.optima[self.setup.world.phase(self.judgings[-1])]


def simulation(setup: WorldSetup, pace: Pace = flat_out, cores: int = 1) -> Reports[Snapshot]:
    if problem := setup.problem():
        raise InputError(problem)
    timetable = Timetable(setup)
    shards = yield from gathered(make_shards(setup, timetable))
    recorder = _Recorder(setup, timetable)
    for report in stride_through(shards, setup.rounds, recorder.snapshot, pace, cores, timetable.period):
        share = share_for_steps(setup)
        yield replace(report, share=share * report.share, period=share * report.period)
    assert report.result
    if report.result.lacks_trips:
        yield from _walking_on(report.result, recorder, cores)
    elif setup.walks_on():
        yield Progress(1.0, report.result)


def share_for_steps(setup: WorldSetup) -> float:
    """Of a simulation's progress. The rest is for walking on."""
    return 1 - _WALKING_ON_SHARE * setup.walks_on()


def _walking_on(snapshot: Snapshot, recorder: "_Recorder", cores: int) -> Reports[Snapshot]:
    """It ends with the trips or with the steps allowed, so it is as far along as the further of the two."""
    setup, done = snapshot.setup, snapshot.trips_by_all
    stragglers, allowed = list(map(Straggler, recorder.shards)), setup.last_step_for_trips() - setup.rounds
    for report in stride_through(
        stragglers, allowed, lambda late: recorder.snapshot([each.shard for each in late]), flat_out, cores
    ):
        snapshot = report.result or snapshot
        if snapshot.finished:
            break
        share = max(report.share, (snapshot.trips_by_all - done) / (setup.most_trips() - done))
        yield Progress(1 - _WALKING_ON_SHARE * (1 - share), snapshot, warming_up=True)
    yield Progress(1.0, snapshot)


class _Curves:
    """Estimates at given steps for every learner, filled in from the left."""

    def __init__(self, setup: WorldSetup, steps: Array) -> None:
        self._steps, self._filled = steps, 0
        means, squares = np.zeros((2, len(setup.learners), len(steps), 2))
        self._all = Estimate(means, squares, setup.runs)

    def extend(self, pieces: list[list[list[Estimate]]]) -> tuple[Array, Estimate]:
        """Take each learner's shards' new points out of their lists, and return the curves so far."""
        new = slice(self._filled, self._filled + len(pieces[0][0]))
        self._filled = new.stop
        for place, shards in enumerate(pieces if new.stop > new.start else []):
            merged = Estimate.merged([Estimate.stacked(points) for points in shards])
            self._all.mean[place, new], self._all.squares[place, new] = merged.mean, merged.squares
            for points in shards:
                points.clear()
        return self._steps[: new.stop], self._all[:, : new.stop]


class _Recorder:
    def __init__(self, setup: WorldSetup, timetable: Timetable) -> None:
        self._setup, self._optima = setup, timetable.optima
        self.shards: list[Shard] = []  # as they were last seen; a pool sends back copies
        self._tallies, self._judged = (
            _Curves(setup, timetable.checkpoints),
            _Curves(setup, timetable.judgings),
        )

    def snapshot(self, shards: list[Shard]) -> Snapshot:
        self.shards = shards
        groups = [[s for s in shards if s.place == place] for place in range(len(self._setup.learners))]
        return Snapshot(
            self._setup,
            self._optima,
            min(shards[0].agent.steps, self._setup.rounds),
            *self._tallies.extend([[shard.tallies for shard in group] for group in groups]),
            *self._judged.extend([[shard.judged for shard in group] for group in groups]),
            np.array([np.concatenate([shard.values for shard in group]) for group in groups]),
            np.array([np.concatenate([shard.totals for shard in group]) for group in groups]),
            tuple(finished_by_all([shard.agent.trips for shard in group]) for group in groups),
            np.array([np.concatenate([shard.hopes for shard in group]).mean() for group in groups]),
            any(shard.lacks_trips() for shard in shards),
        )
