"""The gridworld's learners, solver and views. Needs the `benchmark` extra, for Gymnasium."""

import itertools
import random
import time

import gymnasium
import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer

from bandit_gui.files.worlds import world_presets
from bandit_gui.gridworld.optimum import solve
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from tests.benchmarks.harness import Figure, command_units, cpu_seconds, real_window, seconds
from tests.gridworld.worlds import learner, result_of, setup_of, world

LARGEST = world(
    " ".join(["S" + "." * 29, *["." * 30] * 28, "." * 29 + "E"]), {"AD30": 10}, slip=0.2, step_cost=0.01
)


def plain_q_learning(steps):
    """ε-greedy Q-learning as it is usually written, with lists, which are quicker here than numpy."""
    environment, draws = gymnasium.make("CliffWalking-v1"), random.Random(1)
    q = [[0.0] * 4 for _ in range(48)]
    state, _ = environment.reset(seed=1)
    for _ in range(steps):
        values = q[state]
        action = draws.randrange(4) if draws.random() < 0.1 else values.index(max(values))
        following, reward, ended, _, _ = environment.step(action)
        values[action] += 0.5 * (reward + (0 if ended else max(q[following])) - values[action])
        state = environment.reset()[0] if ended else following


def rate(setup, repeats=2):
    """Steps per CPU-second of the whole simulation, its statistics and exact policy values included."""
    return setup.rounds * setup.runs / cpu_seconds(lambda: result_of(setup), repeats)


def measure(folder):
    cliff = world_presets()["cliff"].world
    plain = 100_000 / cpu_seconds(lambda: plain_q_learning(100_000))
    yield Figure("Plain loop over Gymnasium's CliffWalking", plain, "steps/s")
    batch = rate(setup_of(cliff, learner(), rounds=10_000, runs=1000), 3)
    yield Figure(
        "Q-learning in batch", batch / plain, "× that", at_least=20, remark="1,000 runs of 10,000 steps"
    )
    for name, each, steps in (
        ("Q-learning, ε-greedy", learner(), 4000),
        ("Q-learning, Boltzmann", learner(strategy="boltzmann"), 4000),
        ("Q-learning, UCB", learner(strategy="ucb"), 4000),
        ("Q-learning, bonus in the backup", learner(strategy="bonus", bonus_in_backup=True), 4000),
        ("Q-learning, typed formula", learner(strategy="formula"), 4000),
        ("SARSA", learner("sarsa"), 4000),
        ("Dyna-Q, 10 planning steps", learner("dyna_q"), 1000),
        ("Model-based, 3 sweeps of the whole map a step", learner("model_based"), 500),
        ("UCT, up to 320 simulated steps a step", learner("uct"), 20),
    ):
        yield Figure(
            f"{name}: cliff",
            rate(setup_of(cliff, each, rounds=steps, runs=200)),
            "steps/s",
            remark="200 runs",
        )
    for name, each, steps in (
        ("Q-learning", learner(), 20_000),
        ("Model-based", learner("model_based"), 200),
    ):
        large = setup_of(LARGEST, each, rounds=steps, runs=50)
        yield Figure(f"{name}: 30×30, slippery", rate(large, 1), "steps/s", remark="50 runs")
    yield Figure("Solving 30×30, slippery", 1000 * cpu_seconds(lambda: solve.__wrapped__(LARGEST)), "ms")
    for name in world_presets():
        wait = command_units("run", "--preset", name, "--cores", 1)
        yield Figure(f"Whole command: {name}", wait, "units", at_most=10)
    treasures = world_presets()["two-treasures"]
    long = replace(treasures, runs=2000, rounds=30_000, learners=treasures.learners[:2])
    one, two = (seconds(lambda cores=cores: result_of(long, cores), 1) for cores in (1, 2))
    yield Figure(
        "Two cores", one / two, "× faster", at_least=1.6, remark="2 learners, 2,000 runs of 30,000 steps"
    )
    odd = replace(treasures, runs=1000, rounds=60_000)
    one, two = (seconds(lambda cores=cores: result_of(odd, cores), 1) for cores in (1, 2))
    yield Figure(
        "Two cores, 3 learners", one / two, "× faster", at_least=1.6, remark="1,000 runs of 60,000 steps"
    )
    yield from in_the_window(folder, replace(treasures, rounds=1_000_000))


def in_the_window(folder, treasures):
    with real_window(folder) as driver:
        tab = driver.open_tab(GridworldTab)
        largest = replace(treasures, world=LARGEST, runs=50)
        for name, setup, view in (
            ("Watch, 7×7", treasures, tab.watch),
            ("Watch, 30×30", largest, tab.watch),
            ("Compare, 7×7", treasures, tab.compare),
        ):
            tab.setup.replace(setup, "measure")
            tab.show_view(view)
            view.bar.speed.setValue(view.bar.speed.maximum())
            view.bar.run()
            driver.idle(1)
            ticks, timer = [], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
            timer.timeout.connect(lambda ticks=ticks: ticks.append(time.perf_counter()))
            timer.start()
            driver.idle(3)
            timer.stop()
            view.bar.runner.stop()
            gaps = [1000 * (later - earlier) for earlier, later in itertools.pairwise(ticks)]
            yield Figure(
                f"{name}: event loop blocked, 99th percentile", np.percentile(gaps, 99), "ms", at_most=50
            )
