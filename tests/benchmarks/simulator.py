"""The whole `simulate`, statistics included, against the baseline loop and pymab.

Each is timed as a program of its own, with and without AVX-512, and the lower ratio counts.
"""

import json
import os
import subprocess
import sys

import numpy as np
from numpy.lib.introspect import opt_func_info

from bandit_gui.casino.simulate import result_of
from bandit_gui.files.experiments import EXPERIMENT
from tests.benchmarks import baseline
from tests.benchmarks.harness import WITHOUT_AVX512, Figure, command_units, cpu_seconds
from tests.helpers import coins, experiment, normals, spec

TARGETS = {  # must reach, goal
    "testbed-epsilon": (4, 6.6),
    "testbed-ucb": (4.2, 5.2),
    "coins-ucb": (3.3, 5.2),
    "coins-thompson": (1.6, 2.1),
    "coins-klucb": (3, 5),
    "wide-epsilon": (7, 12),
    "wide-ucb": (10, 20),
    "single-ucb": (40, 100),
}
LONG_RUNS = {  # one run of Thompson, 50,000 rounds
    "4 coins far apart": coins(0.2, 0.4, 0.6, 0.8),
    "10 close coins": coins(*np.linspace(0.45, 0.5, 10).tolist()),
    "10 normal machines": normals(*np.linspace(0, 1, 10).tolist()),
}
OURS = {
    "epsilon": spec("epsilon_greedy", epsilon=0.1, start_value=0),
    "ucb": spec("ucb", c=2**0.5),
    "thompson": spec("thompson"),
    "klucb": spec("kl_ucb"),
}
THEIRS = {
    "epsilon": "EpsilonGreedyPolicy",
    "ucb": "UCBPolicy",
    "thompson": "BernoulliThompsonSamplingPolicy",
    "klucb": "KLUCBPolicy",
}


def workload(name):
    strategy, payouts, count, rounds, runs = baseline.WORKLOADS[name]
    drawn = [spec("drawn", kind="normal", count=count)]
    machines = drawn if payouts == "normal" else coins(*np.linspace(0.1, 0.9, count).tolist())
    return experiment(machines, OURS[strategy], rounds=rounds, runs=runs)


def has_avx512():
    (loop,) = opt_func_info("^log$", "float32")["log"].values()
    return loop["current"].startswith(("AVX512", "X86_V4"))


def speeds(name, switches):
    """Ours and the baseline's, in pulls a second: the best of two turns each."""

    def output(*arguments):
        return json.loads(
            subprocess.check_output([sys.executable, *arguments, name], env=os.environ | switches)
        )

    turns = [(output("-m", __name__), output(baseline.__file__)) for _ in range(2)]
    if switches and turns[0][0]["avx512"]:
        raise RuntimeError(f"This numpy still uses AVX-512 with {switches}.")
    return tuple(max(each[name] for each in side) for side in zip(*turns, strict=True))


def pymab_speed(name):
    """On a twentieth of the runs, which it plays one after another."""
    import pymab
    from pymab import policies

    strategy, payouts, count, rounds, runs = baseline.WORKLOADS[name]
    runs = max(runs // 20, 1)
    if payouts == "normal":
        casino = pymab.BanditEnvironment(np.random.default_rng(0).standard_normal(count))
    else:
        casino = pymab.BanditEnvironment(np.linspace(0.1, 0.9, count), pymab.BernoulliReward())
    trial = pymab.Experiment(
        environment=casino,
        policies={strategy: getattr(policies, THEIRS[strategy])(n_arms=count)},
        config=pymab.ExperimentConfig(horizon=rounds, n_replicates=runs, seed=1),
    )
    return rounds * runs / cpu_seconds(trial.run, repeats=1)


def measure(folder):
    processors = {"without AVX-512": WITHOUT_AVX512} | ({"with it": {}} if has_avx512() else {})
    for name, (must, goal) in TARGETS.items():
        timed = {processor: speeds(name, switches) for processor, switches in processors.items()}
        speed, yardstick = min(timed.values(), key=lambda pair: pair[0] / pair[1])
        remarks = (
            f"goal {goal} {'met' if speed / yardstick >= goal else 'not met'}",
            ", ".join(f"{ours / theirs:.3g} {processor}" for processor, (ours, theirs) in timed.items()),
            f"{speed / 1e6:.1f} M pulls/s",
            f"pymab {pymab_speed(name) / yardstick:.2f}×",
        )
        yield Figure(name, speed / yardstick, "× baseline", at_least=must, remark="; ".join(remarks))
    for name, machines in LONG_RUNS.items():
        EXPERIMENT.save(
            path := folder / "long.bandit", experiment(machines, "thompson", rounds=50_000, runs=1)
        )
        wait = command_units("run", path, "--cores", 1)
        yield Figure(f"One run of Thompson, 50,000 rounds, {name}", wait, "units", at_most=3)


if __name__ == "__main__":
    setup = workload(sys.argv[1])
    pulls_a_second = setup.rounds * setup.runs / cpu_seconds(lambda: result_of(setup))
    print(json.dumps({sys.argv[1]: pulls_a_second, "avx512": has_avx512()}))
