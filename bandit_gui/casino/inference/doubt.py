"""The doubt about a table's averages, as the simulator needs it."""

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.floor import Floor
from bandit_gui.casino.inference.evidence import evidence_of
from bandit_gui.casino.inference.paying import Ladders, Reweighted
from bandit_gui.casino.inference.pooling import true_means
from bandit_gui.casino.inference.samples import Samples, is_replay, table_machines
from bandit_gui.casino.machines.payers import Coin


def is_in_doubt(experiment: Experiment) -> bool:
    """Whether each run has true means of its own, which the table makes plausible."""
    return bool(table_machines(experiment)) and not is_replay(experiment)


class Doubt:
    def __init__(self, experiment: Experiment) -> None:
        machines = table_machines(experiment)
        self._evidence, self._experiment = evidence_of(machines), experiment
        self._ladders = None if self._evidence.are_coins else Ladders(Samples.of(machines).rows)

    def floor(self, runs: range) -> Floor:
        means = true_means(self._evidence, self._experiment.seed, runs)
        payer = Reweighted(self._ladders, means) if self._ladders else Coin()
        return Floor(self._experiment, runs, payer, means=means)
