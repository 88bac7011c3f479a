"""Runs taken one night at a time, with the average and its margin of error so far."""

from typing import NamedTuple

import numpy as np

from bandit_gui.casino.one_run import rounds_of
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.core.statistics import Estimate
from bandit_gui.lessons.facts import Facts, amount, owned, share

_FEWEST_FOR_A_BAND = 5  # before that, it would be many times the height of the plot


class Night(NamedTuple):
    means: Array  # the machines' true ones
    pulls: list[Array]  # of each machine, by strategy


def night_of(result: Snapshot, night: int) -> Reports[Night]:
    """Nights count from 1."""
    last, pulls = result.experiment.rounds, []
    for place in range(len(result.regrets)):
        ending = (yield from part(rounds_of(result, place, night, range(last, last + 1)), 0, 0))[last]
        pulls.append(ending.thought.pulls + (np.arange(len(ending.truth)) == ending.thought.choice))
    yield Progress(1.0, Night(ending.truth, pulls))


def _margin(regrets: Array) -> float:
    margin = Estimate.of(regrets).margin
    return np.nan if margin is None else float(margin)


def nights_chart(result: Snapshot, played: int) -> Chart:
    setup, nights = result.experiment, np.arange(1, played + 1)
    series, marks = [], []
    for name, style, all_of_them in zip(
        setup.strategy_names(), setup.strategy_styles(), result.regrets, strict=True
    ):
        regrets = all_of_them[:played].astype(float)
        margins = np.array([_margin(regrets[:n]) if n >= _FEWEST_FOR_A_BAND else np.nan for n in nights])
        band = margins if played > _FEWEST_FOR_A_BAND else None
        series.append(Series(name, style, nights, regrets.cumsum() / nights, band))
        marks += [Mark(name, night, regret) for night, regret in enumerate(regrets.tolist(), 1)]
    caption = "Each dot is one night's regret, and each line the average so far. Lower is better."
    ranges = (0, max(played, 10)), (0, float(result.regrets[:, :played].max(initial=0)) * 1.1 or 1)
    return Chart("Night after night", "Night", "Regret", tuple(series), caption, *ranges, marks=tuple(marks))


def nights_facts(result: Snapshot, played: int) -> Facts:
    facts: Facts = {}
    regrets = result.regrets[:, :played].astype(float)
    for name, own in zip(result.experiment.strategy_names(), regrets, strict=True):
        facts |= owned(
            name,
            regret=amount(own.mean()),
            margin=amount(_margin(own), 2),
            worst=amount(own.max()),
            won=share((own == regrets.min(axis=0)).mean()),
        )
    return facts
