"""The casino floor: the true means of some runs as they change, and what the machines pay."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from bandit_gui.casino.changes import Drift, Script, Switch
from bandit_gui.casino.contexts import Scenes
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.machines import Drawn, Machine
from bandit_gui.casino.machines.payers import Mixed, Payer
from bandit_gui.core.arrays import Array, layout
from bandit_gui.core.luck import Noise, Stream
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Context


def payer_for(machines: list[Machine]) -> Payer:
    members = defaultdict(list)
    for index, machine in enumerate(machines):
        members[type(machine)].append(index)
    payers = [kind.payer([machines[index] for index in indices]) for kind, indices in members.items()]
    return payers[0] if len(payers) == 1 else Mixed(payers, list(members.values()))


def starting_means(experiment: Experiment, runs: range) -> Array:
    """The true means in round 1, as (machines, runs)."""
    means = Situation(experiment.machine_count(), experiment.rounds, runs=len(runs)).table()
    stream, row = Stream(experiment.seed, "means", runs), 0
    for entry in experiment.machines:
        if isinstance(entry, Drawn):
            means[row : row + entry.count] = entry.means(
                stream.block(range(row, row + entry.count), precise=True)
            )
            row += entry.count
        else:
            means[row] = entry.expected()
            row += 1
    return means


@dataclass(frozen=True)
class Stretch:
    """Consecutive rounds, as every player on the floor meets them."""

    means: list[Array]  # for each round, (machines, runs)
    best: Array  # the highest of them, (rounds, runs), or one row where all rounds are alike
    noise: Noise
    _payer: Payer
    _shift: int  # how often the machines have swapped
    scenes: Scenes | None = None

    def context(self, row: int) -> Context | None:
        return self.scenes and Context(self.scenes.which[row], self.scenes.features[row])

    def pay(self, at: Any, choice: Array, mean: Array) -> Array:
        which = (choice + self._shift) % len(self.means[0]) if self._shift else choice
        return self._payer.pay(self.noise, at, which, mean)


class Floor:
    """Hands out the rounds in order. One noise draw serves all machines, as a player sees only one."""

    def __init__(
        self,
        experiment: Experiment,
        runs: range,
        payer: Payer,
        precise: bool = False,
        means: Array | None = None,
    ) -> None:
        """`means`, as (machines, runs), stand in for the machines' own."""
        self.round = 0  # rounds handed out so far
        self.start_means = starting_means(experiment, runs)
        if means is not None:
            self.start_means[:] = means
        self._best = self.start_means.max(axis=0, keepdims=True)
        self._change, self._payer, self._precise = experiment.change, payer, precise
        self._contexts, self._seed, self._runs = experiment.contexts, experiment.seed, runs
        self._luck = Stream(experiment.seed, "payouts", runs)
        if isinstance(self._change, Drift):
            self._steps = Stream(experiment.seed, "drift", runs)
            self._wander = np.zeros_like(self.start_means)
            self._low, self._high = np.array([m.drift_range for m in experiment.each_machine()]).T[:, :, None]

    def next_stretch(self, most: int) -> Stretch:
        """Up to `most` rounds; a stretch ends where the machines swap or a script changes them."""
        means, best, shift = [self.start_means] * most, self._best, 0
        scenes = None
        if isinstance(self._change, Switch):
            swaps, since = divmod(self.round, self._change.every)
            shift = swaps % len(self.start_means)
            means = [np.roll(self.start_means, -shift, axis=0)] * min(most, self._change.every - since)
        elif isinstance(self._change, Drift):
            means = self._drifted(self._change, self._fitting(most))
            best = np.array([each.max(axis=0) for each in means])
        elif isinstance(self._change, Script):
            means = self._scripted(self._change, most)
            best = means[0].max(axis=0, keepdims=True)
        elif self._contexts:
            scenes = self._contexts.scenes(
                self._seed, self._runs, range(self.round, self.round + self._fitting(most))
            )
            block = self._contexts.means(scenes, self.start_means)
            order = layout(*self.start_means.shape)
            means, best = [np.asarray(each, order=order) for each in block], block.max(axis=1)
        rounds = range(self.round, self.round + len(means))
        self.round = rounds.stop
        return Stretch(means, best, self._luck.block(rounds, self._precise), self._payer, shift, scenes)

    def _fitting(self, most: int) -> int:
        """How many rounds to hand out at once, where each has means of its own."""
        return max(min(most, 200_000 // self.start_means.size), 1)

    def _scripted(self, script: Script, most: int) -> list[Array]:
        begun = script.steps_by(self.round + 1)
        if begun < len(script.steps):
            most = min(most, script.steps[begun].round - 1 - self.round)
        if not begun:
            return [self.start_means] * most
        return [np.full_like(self.start_means, np.array(script.steps[begun - 1].means)[:, None])] * most

    def _drifted(self, drift: Drift, rounds: int) -> list[Array]:
        machines, runs = self.start_means.shape
        noise = self._steps.block(
            range(self.round * machines, (self.round + rounds) * machines), self._precise
        )
        means = []
        for step in drift.step * noise.normal.reshape(rounds, machines, runs):
            means.append(self._within_range(self.start_means + self._wander))
            self._wander *= 1 - drift.pull_back
            self._wander += step
        return means

    def _within_range(self, means: Array) -> Array:
        """A mean bounces off its limits, which are none, 0, or 0 and 1."""
        np.abs(means, out=means, where=self._low == 0)
        if (self._high == 1).any():
            np.copyto(means, np.abs(means - 2 * np.rint(means / 2)), where=self._high == 1)
        return means
