"""Short ways to set up experiments and histories."""

import math

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.simulate import result_of
from bandit_gui.casino.standings import standings
from bandit_gui.checking import contract
from bandit_gui.core.settings import convert
from bandit_gui.strategies.catalogue import AnyStrategy
from bandit_gui.strategies.situation import Feedback, Payouts, Situation
from bandit_gui.strategies.turn import Turn


def coins(*chances):
    return [{"type": "bernoulli", "p": p} for p in chances]


def normals(*means, sd=1.0):
    return [{"type": "normal", "mean": mean, "sd": sd} for mean in means]


def exponentials(*means):
    return [{"type": "exponential", "mean": mean} for mean in means]


def spec(kind, /, **settings):
    return {"type": kind, **settings}


def strategy(kind, /, **settings):
    return convert(spec(kind, **settings), AnyStrategy)


def experiment(machines, *strategies, **settings):
    """A strategy is its tag, or a `spec`."""
    specs = [spec(each) if isinstance(each, str) else each for each in strategies]
    return convert(
        {"rounds": 100, "runs": 100, "machines": machines, "strategies": specs} | settings, Experiment
    )


def rows_of(setup):
    return standings(result_of(setup))


def matches(value, error, reference, reference_error=0.0):
    """Within four combined standard errors."""
    return abs(value - reference) <= 4 * math.hypot(error, reference_error)


def mind_after(player, history, machines, runs=1, rounds=1000, payouts=Payouts.ANY, **feedback):
    """The strategy at play, when every run has seen the same (machine, payout) pairs."""
    return contract.mind_after(
        player, Situation(machines, rounds, payouts, runs, Feedback(**feedback)), history
    )


def pick_shares(player, history, machines, runs=20_000, **situation):
    """How often each machine is picked next."""
    turn = Turn.alone(1, len(history) + 1, runs)
    choice = mind_after(player, history, machines, runs, **situation).decide(turn).pick(turn)
    return np.bincount(choice, minlength=machines) / runs
