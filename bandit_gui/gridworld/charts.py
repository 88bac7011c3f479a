"""The plots of a snapshot."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Divider, Series
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import listed, number
from bandit_gui.gridworld.shard import EXPLORED, RECENT, TOTAL, VALUE
from bandit_gui.gridworld.simulate import Snapshot
from bandit_gui.gridworld.trips import REWARD, STEPS

_WILD_SHARE = 0.03  # of the trips: the first few can be a hundred times worse than the rest


def _over_steps(snapshot: Snapshot, title: str, steps: Array, curves: Estimate, caption: str) -> Chart:
    setup = snapshot.setup
    series = tuple(
        Series(name, style, steps, curves.mean[place], curves[place].margin)
        for place, (name, style) in enumerate(zip(setup.learner_names(), setup.learner_styles(), strict=True))
    )
    chart = Chart(title, "Step", title, series, caption, (1, setup.rounds))
    if (change := setup.world.change_after) and change < setup.rounds:
        caption += f" The world changes after step {number(change)}."
        return replace(chart, caption=caption, divider=Divider(change, "The world changes"))
    return chart


def _over_trips(snapshot: Snapshot, title: str, figure: int, caption: str) -> Chart:
    setup = snapshot.setup
    curves = (trips[figure] for trips in snapshot.trips)
    series = tuple(
        Series(name, style, np.arange(1, len(curve.mean) + 1), curve.mean, curve.margin)
        for name, style, curve in zip(setup.learner_names(), setup.learner_styles(), curves, strict=True)
    )
    lengths = [len(each.x) for each in series]
    if min(lengths) < setup.most_trips():
        caption += " A curve ends at the last trip that all its runs have finished."
    if snapshot.finished and (missing := [f"“{each.name}”" for each in series if not len(each.x)]):
        caption += f" Some runs of {listed(missing, 3)} never reached an exit."
    wild = _WILD_SHARE * min(filter(None, lengths), default=1)
    return Chart(title, "Trip", title, series, caption, (1, max(*lengths, 2)), settles_after=wild)


def reward_per_trip(snapshot: Snapshot) -> Chart:
    caption = "All that a trip from the start to an exit collected, exploring included. Higher is better."
    return _over_trips(snapshot, "Reward per trip", REWARD, caption)


def steps_per_trip(snapshot: Snapshot) -> Chart:
    caption = "How many steps a trip from the start to an exit took, exploring included."
    return _over_trips(snapshot, "Steps per trip", STEPS, caption)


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
    return _over_steps(snapshot, "Reward per step", steps, curves, caption)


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
    "trip_reward": ("Reward per trip", reward_per_trip),
    "trip_steps": ("Steps per trip", steps_per_trip),
    "reward": ("Reward per step", reward),
    "total": ("Total reward", total_reward),
    "explored": ("World explored", explored),
}
