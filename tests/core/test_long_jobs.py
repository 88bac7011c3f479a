"""Every long job reports before it has done much, so that it can be stopped, and then holds on to nothing."""

import gc
import itertools
import tracemalloc

import numpy as np
import pytest

from bandit_gui.casino import simulate as casino
from bandit_gui.casino.sweep.knobs import knobs_of
from bandit_gui.casino.sweep.subject import CasinoSubject
from bandit_gui.cli.main import main
from bandit_gui.core import striding
from bandit_gui.core.errors import OUT_OF_MEMORY
from bandit_gui.gridworld import simulate as gridworld
from bandit_gui.gridworld.agents.uct import Planner
from bandit_gui.gridworld.watch import watch
from bandit_gui.sweeping.knobs import Range
from bandit_gui.sweeping.plan import plan_sweep
from bandit_gui.sweeping.report import reporting
from tests.gridworld.worlds import learner, setup_of, world
from tests.helpers import coins, experiment

CROWD = experiment(coins(0.1, 0.2, 0.3, 0.4), "epsilon_greedy", "ucb", runs=1_000_000)
FIELD = world(" ".join(["S" + "." * 19, *["." * 20] * 18, "." * 19 + "E"]), {"T20": 1})


@pytest.mark.parametrize(
    "start",
    [
        lambda: casino.simulation(CROWD),
        lambda: reporting(
            plan_sweep(CasinoSubject(CROWD), knobs_of(CROWD)["c"], Range(start=1, stop=2), [0, 1])
        ),
        lambda: gridworld.simulation(setup_of(FIELD, learner(), runs=15_000)),
    ],
    ids=["casino", "sweep", "gridworld"],
)
def test_a_huge_job_reports_while_it_sets_up_and_frees_all_when_stopped(start):
    job = start()
    gc.disable()  # the window collects only now and then
    tracemalloc.start()
    try:
        for _ in range(3):
            next(job)
        running, _ = tracemalloc.get_traced_memory()
        job.close()
        stopped, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert running < 50e6  # of several hundred MB
    assert stopped < running / 4


@pytest.mark.parametrize("pace", [lambda: None, lambda: 1], ids=["flat out", "paced"])
def test_a_long_first_stride_reports_on_the_way(monkeypatch, pace):
    monkeypatch.setattr(striding, "_STRIDE_SECONDS", 0)
    job = casino.simulation(experiment(coins(0.5), "greedy", runs=20_000, rounds=1), pace)
    shares = [report.share for report in itertools.takewhile(lambda report: report.result is None, job)]
    assert shares == sorted(shares) and 0.5 < shares[-1] < 1


@pytest.mark.parametrize("start", [gridworld.simulation, watch])
def test_a_planner_reports_during_its_first_search(monkeypatch, start):
    monkeypatch.setattr(striding, "_STRIDE_SECONDS", 0)
    imagined = []
    monkeypatch.setattr(Planner, "_simulate", lambda *_: imagined.append(1))
    job = start(setup_of(FIELD, learner("uct", simulations=1000)))
    while not imagined:
        next(job)
    assert len(imagined) == 1


def test_numpy_running_out_of_memory_is_one_plain_line(monkeypatch, capsys):
    monkeypatch.setattr(casino, "make_shards", lambda _: np.empty(2**60, np.uint8))
    assert main(["run", "--preset", "four-machines"]) == 2
    assert capsys.readouterr().err == OUT_OF_MEMORY + "\n"
