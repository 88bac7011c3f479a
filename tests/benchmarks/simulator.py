"""The whole `simulate`, statistics included, against the baseline loop and pymab."""

import json
import subprocess
import sys

import numpy as np
import pymab
from pymab import policies

from bandit_gui.casino.simulate import result_of
from tests.benchmarks import baseline
from tests.benchmarks.harness import Figure, cpu_seconds
from tests.helpers import coins, experiment, spec

TARGETS = {  # must reach, goal
    "testbed-epsilon": (3, 4),
    "testbed-ucb": (3.2, 6.2),
    "coins-ucb": (3, 4.4),
    "coins-thompson": (1.2, 2),
    "coins-klucb": (1.5, 3),
    "wide-epsilon": (4, 6),
    "wide-ucb": (7.5, 12),
    "single-ucb": (1.5, 34),
}
OURS = {
    "epsilon": spec("epsilon_greedy", epsilon=0.1, start_value=0),
    "ucb": spec("ucb", c=2**0.5),
    "thompson": spec("thompson"),
    "klucb": spec("kl_ucb"),
}
THEIRS = {
    "epsilon": policies.EpsilonGreedyPolicy,
    "ucb": policies.UCBPolicy,
    "thompson": policies.BernoulliThompsonSamplingPolicy,
    "klucb": policies.KLUCBPolicy,
}


def workload(name):
    strategy, payouts, count, rounds, runs = baseline.WORKLOADS[name]
    drawn = [spec("drawn", kind="normal", count=count)]
    machines = drawn if payouts == "normal" else coins(*np.linspace(0.1, 0.9, count).tolist())
    return experiment(machines, OURS[strategy], rounds=rounds, runs=runs)


def baseline_speed(name):
    """As its own program, which is how the targets were set; the best of two."""
    command = [sys.executable, baseline.__file__, name]
    return max(json.loads(subprocess.check_output(command))[name] for _ in range(2))


def pymab_speed(name):
    """On a twentieth of the runs, which it plays one after another."""
    strategy, payouts, count, rounds, runs = baseline.WORKLOADS[name]
    runs = max(runs // 20, 1)
    if payouts == "normal":
        casino = pymab.BanditEnvironment(np.random.default_rng(0).standard_normal(count))
    else:
        casino = pymab.BanditEnvironment(np.linspace(0.1, 0.9, count), pymab.BernoulliReward())
    trial = pymab.Experiment(
        environment=casino,
        policies={strategy: THEIRS[strategy](n_arms=count)},
        config=pymab.ExperimentConfig(horizon=rounds, n_replicates=runs, seed=1),
    )
    return rounds * runs / cpu_seconds(trial.run, repeats=2)


def measure(folder):
    for name, (must, goal) in TARGETS.items():
        setup, yardstick = workload(name), baseline_speed(name)
        speed = setup.rounds * setup.runs / cpu_seconds(lambda setup=setup: result_of(setup))
        reached = "met" if speed / yardstick >= goal else "not met"
        remark = (
            f"goal {goal} {reached}; {speed / 1e6:.1f} M pulls/s; pymab {pymab_speed(name) / yardstick:.2f}×"
        )
        yield Figure(name, speed / yardstick, "× baseline", at_least=must, remark=remark)
