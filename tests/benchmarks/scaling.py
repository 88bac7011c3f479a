"""Time and memory as jobs grow, a second core, each kind of machine, and refusals. Linux only."""

import json
import os
import resource
import subprocess
import sys
import time

from msgspec.structs import replace

from bandit_gui.casino.simulate import result_of
from bandit_gui.casino.sweep.knobs import knobs_of
from bandit_gui.casino.sweep.subject import CasinoSubject
from bandit_gui.core.pacing import last
from bandit_gui.files.experiments import EXPERIMENT, preset
from bandit_gui.sweeping.knobs import Range
from bandit_gui.sweeping.plan import plan_sweep
from bandit_gui.sweeping.run import run_sweep
from tests.benchmarks.harness import Figure, cpu_seconds, seconds
from tests.helpers import experiment, spec

COMMAND = [sys.executable, "-m", "bandit_gui", "run"]
KINDS = {
    "win or lose": spec("bernoulli"),
    "exponential": spec("exponential"),
    "uniform": spec("uniform"),
    "log-normal": spec("lognormal"),
    "Poisson": spec("poisson"),
    "pay table": spec("pay_table"),
    "recorded": spec("recorded", values=list(range(10_000))),
    "replayed": spec("recorded", values=list(range(10_000)), order="replay"),
}


def cost(setup):
    return cpu_seconds(lambda: result_of(setup), repeats=2)


def peak_megabytes(folder, setup, cores=1):
    EXPERIMENT.save(folder / "job.bandit", setup)
    child = subprocess.Popen(
        [*COMMAND, folder / "job.bandit", "--cores", str(cores)], stdout=subprocess.DEVNULL
    )
    # Not from getrusage, which counts the size of this process, whose copy the child began as.
    peak = 0
    while child.poll() is None:
        with open(f"/proc/{child.pid}/status") as status:  # noqa: PTH123
            peak = max([peak, *(int(line.split()[1]) for line in status if line.startswith("VmHWM"))])
        time.sleep(0.01)
    assert child.returncode == 0
    return peak / 1000


def refusal_seconds(folder, text):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    def refuse():
        one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        command = [*COMMAND, folder / "big.bandit"]
        ended = subprocess.run(command, capture_output=True, preexec_fn=cap_memory, env=one_thread)
        assert ended.returncode == 2 and b"Traceback" not in ended.stderr, ended.stderr

    (folder / "big.bandit").write_text(text)
    return seconds(refuse, repeats=1)


def oversized():
    small = {"version": 1, "machines": [spec("bernoulli")], "strategies": [spec("ucb")]}
    for change in (
        {"rounds": 10**12},
        {"runs": 10**9},
        {"machines": [spec("drawn", count=2000)] * 2000},
        {"machines": [spec("bernoulli")] * 500_000},
        {"machines": [spec("drawn", count=2000)], "runs": 10**6},
        {"strategies": [spec("ucb")] * 10_000},
        {"strategies": [spec("formula", expression="q+" * 10**6 + "q")]},
    ):
        yield json.dumps(small | change)
    yield "[" * 10**7
    yield " " * 130_000_000


def measure(folder):
    four = preset("four-machines")
    small = replace(four, rounds=500, runs=4000)
    base = cost(small)
    yield Figure("Ten times the rounds", cost(replace(small, rounds=5000)) / base, "× the time", at_most=12)
    yield Figure("Ten times the runs", cost(replace(small, runs=40_000)) / base, "× the time", at_most=12)

    wide = replace(four, machines=(replace(four.machines[0], count=10),), runs=100_000, rounds=100)
    yield Figure(
        "Peak memory, 10 machines × 100,000 runs × 6", peak_megabytes(folder, wide), "MB", at_most=500
    )
    at_rest = peak_megabytes(folder, replace(four, runs=1))
    for tag, rounds, cores, most in (
        ("ucb", 3, 1, 30),
        ("ucb", 120, 2, 35),
        ("discounted_thompson", 3, 1, 50),
    ):
        fullest = experiment([spec("drawn", kind="normal", count=46)], tag, rounds=rounds, runs=1_000_000)
        each = (peak_megabytes(folder, fullest, cores) - at_rest) / 50
        yield Figure(
            f"Memory at the limit, {tag} on {cores} of the cores", each, "bytes a cell", at_most=most
        )
    short, long = (
        peak_megabytes(folder, replace(four, runs=50, rounds=rounds)) for rounds in (3000, 100_000)
    )
    yield Figure("Peak memory, 100,000 rounds against 3,000", long / short, "×", at_most=1.1)

    for name, job in (
        ("many runs", replace(four, runs=100_000)),
        ("many rounds", replace(four, rounds=50_000)),
    ):
        one, two = (seconds(lambda n=n, job=job: result_of(job, n), repeats=1) for n in (1, 2))
        yield Figure(f"Two cores, {name}", one / two, "× faster", at_least=1.6, remark=f"{one:.0f} s on one")
    sweep = plan_sweep(
        CasinoSubject(replace(four, runs=6000)),
        knobs_of(four)["epsilon"],
        Range(start=0.01, stop=1, points=30),
        {3, 4},
    )
    one, two = (seconds(lambda n=n: last(run_sweep(sweep, n)), repeats=1) for n in (1, 2))
    yield Figure("Two cores, a sweep", one / two, "× faster", at_least=1.6, remark=f"{one:.0f} s on one")

    def casino(machines, **more):
        return cost(experiment(machines, "epsilon_greedy", rounds=1000, runs=2000, **more))

    normal = casino([spec("normal")] * 8)
    costs = {name: casino([machine] * 8) for name, machine in KINDS.items()}
    costs["all kinds mixed"] = casino(list(KINDS.values()))
    costs |= {tag: casino([spec("normal")] * 8, change=spec(tag)) for tag in ("drift", "switch")}
    for name, spent in costs.items():
        yield Figure(f"Machines: {name}", spent / normal, "× the time of normal")

    slowest = max(refusal_seconds(folder, text) for text in oversized())
    yield Figure("Slowest refusal of 9 oversized files, under a 1 GB cap", slowest, "s", at_most=1)
