"""The plots of a snapshot."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Series
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import number
from bandit_gui.gridworld.shard import EXPLORED, RECENT, TOTAL, VALUE
from bandit_gui.gridworld.simulate import Snapshot


def _over_steps(snapshot: Snapshot, title: str, steps: Array, curves: Estimate, caption: str) -> Chart:
    setup = snapshot.setup
    series = tuple(
        Series(name, style, steps, curves.mean[place], curves[place].margin)
        for place, (name, style) in enumerate(zip(setup.learner_names(), setup.learner_styles(), strict=True))
    )
    if (change := setup.world.change_after) and change < setup.rounds:
        caption += f" The world changes after step {number(change)}."
    return Chart(title, "Step", title, series, caption, (1, setup.rounds))


def policy_value(snapshot: Snapshot) -> Chart:
    caption = "What a trip from the start is worth, exactly, if it stops exploring and takes its best Q."
    chart = _over_steps(snapshot, "Policy value", snapshot.judgings, snapshot.judged[..., VALUE], caption)
    world, rounds = snapshot.setup.world, snapshot.setup.rounds
    change = world.change_after or 1
    steps = np.unique(np.clip([*np.linspace(1, rounds, 100, dtype=int), change, change + 1], 1, rounds))
    best = np.array([snapshot.optima[world.phase(step)].value for step in steps.tolist()])
    name = "The optimum" + " itself" * ("The optimum" in snapshot.setup.learner_names())
    return replace(chart, series=(*chart.series, Series(name, None, steps, best)))


def reward(snapshot: Snapshot) -> Chart:
    caption = "The reward per step since the previous point, with all that exploring costs."
    after_first = slice(len(snapshot.judgings) > 1, None)  # one step by itself says little
    steps, curves = snapshot.judgings[after_first], snapshot.judged[:, after_first, RECENT]
    return _over_steps(snapshot, "Reward while learning", steps, curves, caption)


def total_reward(snapshot: Snapshot) -> Chart:
    caption = "Everything collected so far. The steeper, the better it is doing."
    return _over_steps(snapshot, "Total reward", snapshot.checkpoints, snapshot.tallies[..., TOTAL], caption)


def explored(snapshot: Snapshot) -> Chart:
    caption = "The share of the cells it could stand on that it has stood on."
    curves = snapshot.tallies[..., EXPLORED]
    chart = _over_steps(snapshot, "World explored", snapshot.checkpoints, curves, caption)
    return replace(chart, percent=True, y_range=(0, 1))


# By the name that the command line uses: what menus call it, and how it is made.
CHARTS: dict[str, tuple[str, Callable[[Snapshot], Chart]]] = {
    "value": ("Policy value", policy_value),
    "reward": ("Reward while learning", reward),
    "total": ("Total reward", total_reward),
    "explored": ("World explored", explored),
}
