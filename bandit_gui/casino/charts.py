"""The plots of a snapshot."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from bandit_gui.casino.extras import on_best_machine
from bandit_gui.casino.first_run import MOST_MACHINES
from bandit_gui.casino.lower_bound import bound_constant, why_no_bound
from bandit_gui.casino.machines import Drawn
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.casino.standings import scored_rounds
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Divider, Mark, Series
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import distinct, number

ON_REGRET = "Regret is what the choices cost against always pulling the best machine."


def _series(snapshot: Snapshot, x: Array, values: Estimate | Array) -> tuple[Series, ...]:
    names, styles = snapshot.experiment.strategy_names(), snapshot.experiment.strategy_styles()
    means, margins = (values.mean, values.margin) if isinstance(values, Estimate) else (values, None)
    return tuple(
        Series(name, style, x, means[place], None if margins is None else margins[place])
        for place, (name, style) in enumerate(zip(names, styles, strict=True))
    )


def _over_rounds(
    snapshot: Snapshot, title: str, values: Estimate | Array, caption: str, **more: Any
) -> Chart:
    series = _series(snapshot, snapshot.rounds, values)
    rounds, unscored = snapshot.experiment.rounds, snapshot.experiment.unscored_rounds()
    divider = Divider(unscored + 0.5, f"Scored from round {number(unscored + 1)}") if unscored else None
    return Chart(title, "Round", title, series, caption, (1, rounds), divider=divider, **more)


def payoff(snapshot: Snapshot) -> Chart:
    title = "Net profit per round" if snapshot.experiment.stake else "Payoff per round"
    caption = "Everything won so far, divided by the rounds played. Higher is better."
    return _over_rounds(
        snapshot, title, snapshot.payoff_curves(), caption, settles_after=snapshot.round / 100
    )


def regret(snapshot: Snapshot) -> Chart:
    caption = f"{ON_REGRET} Lower is better.{on_best_machine(snapshot.experiment)}"
    return _over_rounds(snapshot, "Total regret", snapshot.regret_curves(), caption)


def regret_and_bound(snapshot: Snapshot) -> Chart:
    experiment, chart = (
        snapshot.experiment,
        replace(regret(snapshot), title="Regret and the Lai-Robbins line"),
    )
    learners = tuple(series for series in chart.series if series.style is not None)
    if why := why_no_bound(experiment):
        return replace(chart, series=learners, caption=why)
    constant, rounds = bound_constant(experiment), snapshot.rounds
    line = constant * np.log(rounds)
    # Where even the worst play costs less, the bound says nothing yet, and would only squash the curves.
    line[rounds <= rounds[line > rounds * np.ptp(snapshot.machine_means)].max(initial=0)] = np.nan
    caption = (
        f"In the very long run, no learner that suits all such machines stays below "
        f"{number(constant)} × ln t. "
        + (
            "Before that, a good one often does."
            if np.isfinite(line).any()
            else "This game is too short to show it."
        )
    )
    name = distinct([*(series.name for series in learners), "Lai-Robbins line"])[-1]
    return replace(chart, series=(*learners, Series(name, None, rounds, line)), caption=caption)


def estimates(snapshot: Snapshot) -> Chart:
    """Of the strategy in `snapshot.focus`."""
    experiment, rounds = snapshot.experiment, snapshot.rounds
    title, whose = "Estimates of the machines", experiment.strategy_names()[snapshot.focus]
    chart = Chart(title, "Round", "Estimated mean payout", x_range=(1, experiment.rounds))
    if experiment.contexts:
        return replace(
            chart, caption="With contexts a machine has no single mean, so there is nothing to plot."
        )
    names, series = experiment.machine_names(), []
    for place, (guessed, true) in enumerate(
        zip(snapshot.estimates[snapshot.focus].T, snapshot.truth.T, strict=True)
    ):
        name = names[place]
        series += [
            Series(name, place, rounds, guessed),
            Series(f"{name}, true mean", place, rounds, true, follows=name),
        ]
    caption = f"What {whose} takes each machine to pay in the first run. The dotted lines are the truth."
    if len(names) > MOST_MACHINES:
        caption += f" These are the first {MOST_MACHINES} machines."
    return replace(chart, series=tuple(series), caption=caption)


def best_share(snapshot: Snapshot) -> Chart:
    caption = "The share of all pulls so far that went to the truly best machine."
    caption += on_best_machine(snapshot.experiment)
    curves = snapshot.best_share_curves()
    return _over_rounds(snapshot, "Pulls on the best machine", curves, caption, percent=True, y_range=(0, 1))


def recent_payoff(snapshot: Snapshot) -> Chart:
    caption = "What each round paid by itself, averaged over the runs."
    return _over_rounds(snapshot, "Payoff in each round", snapshot.recent_payoff_curves(), caption)


def recent_best_share(snapshot: Snapshot) -> Chart:
    caption = "The share of runs in which that round's pull went to the truly best machine."
    caption += on_best_machine(snapshot.experiment)
    curves = snapshot.recent_best_share_curves()
    return _over_rounds(snapshot, "Best machine in each round", curves, caption, percent=True, y_range=(0, 1))


def pulls(snapshot: Snapshot) -> Chart:
    names = tuple(snapshot.experiment.machine_names())
    caption = "How often each machine was pulled in an average run."
    if any(isinstance(entry, Drawn) for entry in snapshot.experiment.machines):
        caption += " Random machines are in order, best first."
    if snapshot.experiment.contexts:
        caption += " All contexts are counted together."
    series = _series(snapshot, np.arange(len(names)), snapshot.pulls)
    return Chart("Pulls per machine", "Machine", "Pulls", series, caption, categories=names)


def regret_distribution(snapshot: Snapshot) -> Chart:
    """For each amount, the share of runs that ended with more regret: ends and tails show on one plot."""
    top = float(snapshot.regrets.max()) or 1.0
    x = np.linspace(0, top, 401)
    # Run r counts toward every grid point below its regret.
    passed = np.ceil(snapshot.regrets * (400 / top)).astype(np.intp).clip(0, 400)
    above = np.array([1 - np.bincount(row, minlength=401).cumsum() / len(row) for row in passed])
    series = _series(snapshot, x, above)
    means = snapshot.regrets.mean(axis=1).tolist()
    marks = (
        Mark(s.name, mean, float(np.interp(mean, x, s.y))) for s, mean in zip(series, means, strict=True)
    )
    caption = "A curve that drops early wins often; a long tail means rare disasters. Dots mark the averages."
    if snapshot.scored < snapshot.round:
        caption += f" Only {scored_rounds(snapshot)} count."
    chart = Chart("Spread of regret over runs", "Regret", "Runs with more regret than this", series, caption)
    return replace(chart, percent=True, y_range=(0, 1), marks=tuple(marks))


# By the name that the command line uses: what menus call it, and how it is made.
CHARTS: dict[str, tuple[str, Callable[[Snapshot], Chart]]] = {
    "payoff": ("Payoff per round", payoff),
    "regret": ("Total regret", regret),
    "estimates": ("Estimates of the machines", estimates),
    "best": ("Pulls on the best machine", best_share),
    "pulls": ("Pulls per machine", pulls),
    "distribution": ("Spread of regret over runs", regret_distribution),
    "each-payoff": ("Payoff in each round", recent_payoff),
    "each-best": ("Best machine in each round", recent_best_share),
    "bound": ("Regret and the Lai-Robbins line", regret_and_bound),
}
OF_ONE_STRATEGY = ("estimates",)
