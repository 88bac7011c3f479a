"""The rows or counts behind a table's machines."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bandit_gui.casino.changes import Switch
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.machines import Bernoulli, Machine, Recorded
from bandit_gui.core.arrays import Array
from bandit_gui.strategies.situation import Payouts


def table_machines(experiment: Experiment) -> tuple[Machine, ...]:
    """Its machines, if there are several and they are a table's, with nothing that gives them other means."""
    recorded = tuple(each for each in experiment.machines if isinstance(each, Recorded))
    counted = tuple(each for each in experiment.machines if isinstance(each, Bernoulli) and each.trials)
    machines: tuple[Machine, ...] = recorded or counted
    keeps_means = not experiment.contexts and isinstance(experiment.change, Switch | None)
    return machines if keeps_means and len(machines) == len(experiment.machines) > 1 else ()


def is_replay(experiment: Experiment) -> bool:
    return any(isinstance(each, Recorded) and each.order == "replay" for each in experiment.machines)


def size_of(machine: Machine) -> int:
    """How many pulls it was made from; 0 if it was not imported."""
    if isinstance(machine, Recorded):
        return len(machine.values)
    return machine.trials or 0 if isinstance(machine, Bernoulli) else 0


@dataclass(frozen=True)
class Samples:
    sizes: Array  # as floats, since counts can add up to more than an integer holds
    means: Array
    rows: tuple[Array, ...]  # none where every pull wins or loses: then the counts say all

    @classmethod
    def of(cls, machines: Sequence[Machine]) -> "Samples":
        are_coins = all(machine.payouts() is Payouts.WIN_OR_LOSE for machine in machines)
        return cls(
            np.array([size_of(machine) for machine in machines], dtype=np.float64),
            np.array([machine.expected() for machine in machines]),
            () if are_coins else tuple(each.amounts for each in machines if isinstance(each, Recorded)),
        )

    @property
    def overall_mean(self) -> float:
        return float(np.average(self.means, weights=self.sizes))

    def payout_range(self) -> tuple[float, float]:
        if not self.rows:
            return 0.0, 1.0
        return min(float(each.min()) for each in self.rows), max(float(each.max()) for each in self.rows)
