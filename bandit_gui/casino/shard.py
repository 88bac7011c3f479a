"""A share of an experiment's runs: small enough for the processor's cache, and able to move between cores."""

import copy
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bandit_gui.casino.changes import Script
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.first_run import MOST_MACHINES, EstimateLog
from bandit_gui.casino.floor import Floor, payer_for
from bandit_gui.casino.inference.doubt import Doubt, is_in_doubt
from bandit_gui.casino.machines import InOrderLists
from bandit_gui.casino.player import Player
from bandit_gui.core.arrays import keep_freed_memory
from bandit_gui.core.luck import Stream, generator
from bandit_gui.core.statistics import Estimate, checkpoints
from bandit_gui.strategies.situation import Situation

_MOST_RUNS, _MOST_CELLS = 4096, 100_000
_LONG_JOB_PULLS = 15_000_000


class Shard:
    def __init__(self, runs: range, floor: Floor, players: dict[int, Player], experiment: Experiment) -> None:
        self.runs, self.floor = runs, floor
        self.players = players  # by their place in the experiment
        self.best_total = np.zeros(len(runs))  # what the Oracle expects to have been paid
        self.recorded: dict[int, list[Estimate]] = {place: [] for place in players}  # until collected
        self._dice = Stream(experiment.seed, "dice", runs)
        self._checkpoints = checkpoints(experiment.rounds)
        self._unscored_rounds = experiment.unscored_rounds()
        self.truth = np.zeros(0)  # the first run's true means at each checkpoint
        if runs.start == 0:
            self.truth = np.zeros((len(self._checkpoints), min(experiment.machine_count(), MOST_MACHINES)))
            for player in players.values():
                player.log = EstimateLog(len(self._checkpoints), experiment.machine_count())

    def advance(self, until: int) -> Iterator["Shard"]:
        """Play up to round `until`, yielding now and then so that it can be stopped."""
        keep_freed_memory()
        while (start := self.floor.round) < until:
            if start == self._unscored_rounds > 0:
                self._start_scoring()
            stop = min(until, self._unscored_rounds) if start < self._unscored_rounds else until
            stretch = self.floor.next_stretch(min(stop - start, _stretch_rounds(len(self.runs))))
            rounds = stretch.noise.rows
            dice = self._dice.block(rounds)
            first, last = self._checkpoints.searchsorted([start, rounds.stop], side="right")
            rows = slice(None) if last - first == len(rounds) else self._checkpoints[first:last] - start - 1
            for place, player in self.players.items():
                self.recorded[place].append(player.play(stretch, dice, rows))
            self.best_total += stretch.best.sum(axis=0) * (len(rounds) // len(stretch.best))
            if self.runs.start == 0:
                if stretch.means[0] is stretch.means[-1]:
                    self.truth[first:last] = stretch.means[0][:MOST_MACHINES, 0]
                else:
                    for place in range(first, last):
                        self.truth[place] = stretch.means[self._checkpoints[place] - start - 1][
                            :MOST_MACHINES, 0
                        ]
            yield self

    def _start_scoring(self) -> None:
        self.best_total[:] = 0
        for player in self.players.values():
            player.unscored = player.tally

    def parts(self) -> list["Shard"]:
        """One for each player."""
        parts = []
        for place, player in self.players.items():
            part = copy.copy(self)
            part.floor, part.best_total = copy.deepcopy(self.floor), self.best_total.copy()
            part.truth = self.truth.copy()
            part.players, part.recorded = {place: player}, {place: self.recorded[place]}
            parts.append(part)
        return parts


def _stretch_rounds(runs: int) -> int:
    """Enough to share out the cost of making their luck, and few enough to stop soon."""
    return max(16_000 // max(runs, 2), min(64_000 // runs, 64))


def make_shards(experiment: Experiment, doubting: bool = True, holding: int | None = None) -> Iterator[Shard]:
    """All, or the one `holding` a run. The cuts depend on neither strategies nor cores, so no result does."""
    situation, runs = experiment.situation(), experiment.runs
    count = math.ceil(runs / min(_MOST_RUNS, _MOST_CELLS // situation.machines))
    if runs * experiment.rounds >= _LONG_JOB_PULLS and runs * situation.machines >= 2000:
        count = min(count + count % 2, runs)  # so that two cores get equal work
    payer, precision = payer_for(experiment.each_machine()), _precision(experiment)
    lists = InOrderLists.of(experiment.each_machine())
    doubt = Doubt(experiment) if doubting and is_in_doubt(experiment) else None
    for start, stop in itertools.pairwise(runs * cut // count for cut in range(count + 1)):
        if holding is not None and not start <= holding < stop:
            continue
        share: Situation = replace(
            situation,
            runs=stop - start,
            first_run=start,
            precision=precision if stop - start > 1 else np.float64,
        )
        players = {
            place: Player(strategy, share, generator(experiment.seed, f"draws from run {start}"), lists)
            for place, strategy in enumerate(experiment.strategies)
        }
        own = range(start, stop)
        floor = doubt.floor(own) if doubt else Floor(experiment, own, payer)
        yield Shard(own, floor, players, experiment)


def _precision(experiment: Experiment) -> type:
    """Single precision, which is quicker, only where its rounding is far below every machine's noise."""
    if experiment.contexts or isinstance(experiment.change, Script):
        return np.float64  # the machines' own means say nothing of their size then
    machines = experiment.each_machine()
    noise = min(machine.deviation() for machine in machines)
    size = max(abs(machine.expected()) + machine.deviation() for machine in machines)
    size = max([size, *(3 * getattr(entry, "variety", 0.0) for entry in experiment.machines)])
    return np.float32 if noise > 1e-6 and size < min(100 * noise, 1e6) else np.float64
