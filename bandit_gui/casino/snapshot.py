"""What is known of an experiment after some of its rounds."""

from dataclasses import dataclass

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.inference.samples import table_machines
from bandit_gui.casino.inference.tally import TableTally, Tallier
from bandit_gui.casino.player import BEST_PULLS, PAID, REGRET
from bandit_gui.casino.shard import Shard
from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import Estimate, checkpoints


@dataclass(frozen=True)
class Snapshot:
    """Averages over all runs. The first axis of each estimate is the strategy. Nothing here changes later."""

    experiment: Experiment
    round: int
    rounds: Array  # where the curves were recorded
    history: Estimate  # (strategies, len(rounds), 3) tallies
    now: Estimate  # (strategies, 3) tallies of the scored rounds
    pulls: Estimate  # (strategies, machines)
    regrets: Array  # (strategies, runs), of the scored rounds
    machine_means: Array  # in round 1, averaged over any contexts
    oracle_payoff: float  # expected per round, with the stake taken off
    estimates: Array  # in the first run, as (strategies, len(rounds), its first machines)
    truth: Array  # and its true means, as (len(rounds), its first machines)
    table: TableTally | None  # if the machines are a table's
    focus: int = 0  # the strategy that a plot of just one shows

    @property
    def scored(self) -> int:
        """The rounds that the table counts: the last ones, once they have begun."""
        return _scored(self.experiment, self.round)

    @property
    def finished(self) -> bool:
        return self.round == self.experiment.rounds

    def payoff_curves(self) -> Estimate:
        return self.history[..., PAID].scaled(1 / self.rounds, -self.experiment.stake)

    def regret_curves(self) -> Estimate:
        return self.history[..., REGRET]

    def best_share_curves(self) -> Estimate:
        return self.history[..., BEST_PULLS].scaled(1 / self.rounds)

    def recent_payoff_curves(self) -> Array:
        """The payoff of each round by itself (or of the rounds since the previous point)."""
        return self._recent(PAID) - self.experiment.stake

    def recent_best_share_curves(self) -> Array:
        return self._recent(BEST_PULLS)

    def _recent(self, row: int) -> Array:
        return np.diff(self.history.mean[..., row], prepend=0) / np.diff(self.rounds, prepend=0)


class Recorder:
    """Gathers the shards' figures into snapshots."""

    def __init__(self, experiment: Experiment, shards: list[Shard]) -> None:
        self._experiment = experiment
        self._rounds = checkpoints(experiment.rounds)
        self._means, self._squares = np.zeros((2, len(experiment.strategies), len(self._rounds), 3))
        self._filled = 0
        first = shards[0].floor.start_means[:, :1]  # so that a mean which all runs share stays exact
        offsets = sum((shard.floor.start_means - first).sum(axis=1) for shard in shards)
        self._machine_means = first[:, 0] + offsets / experiment.runs
        if experiment.contexts:
            self._machine_means = experiment.contexts.average_means(self._machine_means)
        self._tallier = None
        if table_machines(experiment):
            self._tallier = Tallier(experiment, [shard.floor.start_means for shard in shards])
            self._machine_means = self._tallier.evidence.means  # the table's, around which the runs' own lie

    def snapshot(self, shards: list[Shard]) -> Snapshot:
        """The shards must all stand at the same round, in the order of their runs."""
        experiment, played = self._experiment, shards[0].floor.round
        new = slice(self._filled, int(self._rounds.searchsorted(played, side="right")))
        self._filled = new.stop
        now, pulls, regrets = [], [], np.empty((len(experiment.strategies), experiment.runs))
        estimates: list[Array] = []
        for place in range(len(experiment.strategies)):
            own = [shard for shard in shards if place in shard.players]
            history = Estimate.merged([_collect(shard.recorded[place]) for shard in own])
            self._means[place, new], self._squares[place, new] = history.mean, history.squares
            players = [shard.players[place] for shard in own]
            tallies = [player.tally - player.unscored for player in players]
            estimates += [player.log.so_far() for player in players if player.log]
            now.append(Estimate.merged([Estimate.of(tally) for tally in tallies]))
            pulls.append(Estimate.merged([Estimate.of(player.mind.pulls()) for player in players]))
            np.concatenate([tally[REGRET] for tally in tallies], out=regrets[place])
        best_total = sum(shard.best_total.sum() for shard in shards if 0 in shard.players)
        counted = range(played - _scored(experiment, played), played)
        table = self._tallier.tally(counted, regrets, _paid(shards, len(regrets))) if self._tallier else None
        return Snapshot(
            experiment,
            played,
            self._rounds[: new.stop],
            Estimate(self._means, self._squares, experiment.runs)[:, : new.stop],
            Estimate.stacked(now),
            Estimate.stacked(pulls),
            regrets,
            self._machine_means,
            float(best_total / (experiment.runs * len(counted)) - experiment.stake),
            np.array(estimates),
            shards[0].truth[: new.stop],
            table,
        )


def _scored(experiment: Experiment, played: int) -> int:
    unscored = experiment.unscored_rounds()
    return played - unscored if played > unscored else played


def _paid(shards: list[Shard], strategies: int) -> Array:
    """As (strategies, runs)."""
    players = (
        [shard.players[place] for shard in shards if place in shard.players] for place in range(strategies)
    )
    return np.array([np.concatenate([player.tally[PAID] for player in each]) for each in players])


def _collect(pieces: list[Estimate]) -> Estimate:
    """Join consecutive pieces of a curve, and empty their list."""
    means, squares = np.concatenate([p.mean for p in pieces]), np.concatenate([p.squares for p in pieces])
    joined = Estimate(means, squares, pieces[0].count)
    pieces.clear()
    return joined
