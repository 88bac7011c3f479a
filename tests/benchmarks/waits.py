"""Whole commands and scripts on one core without AVX-512, at their usual size and at ten times that."""

import json

import numpy as np

from bandit_gui.core.bundled import RESOURCES
from tests.benchmarks.harness import Figure, command_units, unit_seconds, units

SCRIPT = """
import bandit_gui as bg
{}
"""


def preset(name, runs, *more):
    return lambda size: command_units("run", "--preset", name, "--runs", runs * size, "--cores", 1, *more)


def script(name, runs):
    call = "bg.run(bg.preset({!r}), runs={}, cores=1, progress=False).table"
    return lambda size: units("-c", SCRIPT.format(call.format(name, runs * size)))


def own_strategy(folder):
    def wait(size):
        machines = [{"type": "bernoulli", "p": p} for p in (0.3, 0.5, 0.6)]
        setup = {"machines": machines, "strategies": [{"type": "oracle"}], "rounds": 1000, "runs": 200 * size}
        path = folder / "own.bandit"
        path.write_text(json.dumps({"version": 1, **setup}))
        return command_units("run", path, "--strategy", RESOURCES / "my_strategy.py", "--cores", 1)

    return wait


def answer(folder):
    def wait(size):
        luck = np.random.default_rng(1)
        variants = luck.integers(3, size=5000 * size)
        bought = luck.random(len(variants)) < 0.05 + 0.01 * variants
        path = folder / "log.csv"
        rows = (f"{'ABC'[variant]},{int(paid)}" for variant, paid in zip(variants, bought, strict=True))
        path.write_text("\n".join(["variant,payout", *rows]))
        return command_units("run", path, "--cores", 1)

    return wait


def measure(folder):
    jobs = {
        "four-machines, as a command": preset("four-machines", 2000),
        "four-machines, from Python": script("four-machines", 2000),
        "The example strategy, 200 runs": own_strategy(folder),
        "nightly-batches": preset("nightly-batches", 1000),
        "The same with a delay of 50": preset("nightly-batches", 1000, "--delay", 50, "--batch", 1),
        "two-signs": preset("two-signs", 1000),
        "news-site": preset("news-site", 500),
        "The answer about 5,000 rows": answer(folder),
    }
    yield Figure("One unit", unit_seconds(), "s")
    for name, wait in jobs.items():
        usual = wait(1)
        yield Figure(name, usual, "units", remark=f"{wait(10):.3g} at ten times the size")
