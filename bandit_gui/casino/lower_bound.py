"""The Lai-Robbins bound (1985): in the long run, a learner that suits all casinos has regret ≥ C·ln t."""

import math

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.inference.doubt import is_in_doubt
from bandit_gui.casino.machines import Bernoulli, Drawn, Exponential, Machine, Normal, Poisson


def why_no_bound(experiment: Experiment) -> str | None:
    kinds = {type(machine) for machine in experiment.machines}
    if experiment.change or experiment.contexts or Drawn in kinds or is_in_doubt(experiment):
        return "The Lai-Robbins line is defined only for machines whose means are fixed."
    if len(kinds) > 1 or not kinds <= {Bernoulli, Normal, Exponential, Poisson}:
        return "The Lai-Robbins line needs machines of one kind: win or lose, bell curve, skewed or counts."
    return None


def bound_constant(experiment: Experiment) -> float:
    """C: each worse machine costs its gap for every pull that it takes to tell it from one that is best."""
    machines = experiment.each_machine()
    best = max(machine.expected() for machine in machines)
    worse = (machine for machine in machines if machine.expected() < best)
    return sum((best - machine.expected()) / _divergence(machine, best) for machine in worse)


def _divergence(machine: Machine, best: float) -> float:
    """kl between the machine, and itself with the higher mean `best`; in forms that survive tiny gaps."""
    mean = machine.expected()
    gap = best - mean
    if isinstance(machine, Normal):
        return (gap / machine.sd) ** 2 / 2 if machine.sd else math.inf
    if isinstance(machine, Exponential):
        return _excess(-gap / best) if mean else math.inf
    wins = mean * _excess(gap / mean) if mean else gap
    if isinstance(machine, Poisson):
        return wins
    return wins + (1 - mean) * _excess(-gap / (1 - mean))


def _excess(x: float) -> float:
    """x − ln(1 + x)."""
    if abs(x) < 1e-5:
        return max(x * x / 2, 1e-300)
    return x - math.log1p(x) if x > -1 else math.inf
