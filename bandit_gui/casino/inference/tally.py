"""What each run on a table's machines earned beyond an even split."""

from dataclasses import dataclass

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.inference.evidence import Sample, evidence_of
from bandit_gui.casino.inference.samples import is_replay, table_machines
from bandit_gui.casino.machines import Machine, Recorded
from bandit_gui.core.arrays import Array


@dataclass(frozen=True)
class TableTally:
    evidence: Sample
    even_split_earned: float  # in an average run, with any stake taken off
    gains: Array  # (strategies, runs)


class Tallier:
    def __init__(self, experiment: Experiment, true_means: list[Array]) -> None:
        """`true_means` has (machines, runs) for each batch of runs."""
        self._experiment, self._machines = experiment, table_machines(experiment)
        self.evidence = evidence_of(self._machines)
        batches = [np.asarray(each, dtype=np.float64) for each in true_means]
        self._best_leads = np.concatenate([(each.max(axis=0) - each).mean(axis=0) for each in batches])
        self._even_payoff = float(np.concatenate([each.mean(axis=0) for each in batches]).mean())

    def tally(self, counted: range, regrets: Array, paid: Array) -> TableTally:
        """`regrets` and `paid` are those of the `counted` rounds."""
        rounds = len(counted)
        if is_replay(self._experiment):  # when a machine is pulled matters too, so only payouts can tell
            even = self._replayed(counted.stop) - self._replayed(counted.start)
            gains = paid - even
        else:  # regret leaves out the luck of the payouts
            even, gains = self._even_payoff * rounds, self._best_leads * rounds - regrets
        return TableTally(self.evidence, even - self._experiment.stake * rounds, gains)

    def _replayed(self, rounds: int) -> float:
        return float(np.mean([_replayed_total(machine, rounds) for machine in self._machines]))


def _replayed_total(machine: Machine, rounds: int) -> float:
    assert isinstance(machine, Recorded)
    part = rounds % len(machine.values) if machine.order == "replay" else 0
    return (rounds - part) * machine.expected() + float(machine.amounts[:part].sum())
