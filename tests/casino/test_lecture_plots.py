"""Estimates over time, the Lai-Robbins line, and scoring only the end of a run."""

import dataclasses
import json
import math

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from bandit_gui.api.running import sweep
from bandit_gui.casino import charts
from bandit_gui.casino.extras import missed
from bandit_gui.casino.lower_bound import bound_constant
from bandit_gui.casino.player import Player
from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.casino.standings import standings, verdict
from bandit_gui.casino.tracing import tracing
from bandit_gui.cli import main
from bandit_gui.core.pacing import last
from bandit_gui.core.progress import finish
from bandit_gui.files.experiments import EXPERIMENT
from tests.helpers import coins, experiment, exponentials, normals, rows_of, spec


@pytest.mark.parametrize("runs", [1, 50])
def test_estimates_are_the_first_runs_own_and_true_means_follow_a_change(runs):
    change = {"type": "schedule", "steps": [{"round": 31, "means": [2, -1]}]}
    setup = experiment(normals(0, 1), "ucb", spec("constant_step", step_size=0.5), runs=runs, change=change)
    result, traces = last(simulate(setup, pace=lambda: 7)), finish(tracing(setup))
    for place, traced in enumerate(traces):
        guessed, true = charts.estimates(dataclasses.replace(result, focus=place)).series[:2]
        paid, expected = traced.payouts[traced.choices == 0], []
        for count, payout in enumerate(paid, 1):
            expected.append(paid[:count].mean() if place == 0 or count == 1 else (expected[-1] + payout) / 2)
        assert guessed.y[traced.choices == 0] == pytest.approx(expected)
        assert np.isnan(guessed.y[: np.argmax(traced.choices == 0)]).all()
        assert true.y.tolist() == [0] * 30 + [2] * 70


def test_a_long_single_run_logs_the_same_estimates_when_it_leaps(monkeypatch):
    setup = experiment(coins(0.4, 0.6), "ucb", runs=1, rounds=3000)
    leapt = result_of(setup)
    monkeypatch.setattr(Player, "_leap", Player._step)
    assert leapt.estimates.shape == (1, len(leapt.rounds), 2)
    np.testing.assert_equal(leapt.estimates, result_of(setup).estimates)


@pytest.mark.parametrize(
    ("machines", "constant"),
    [
        (coins(0.1, 0.5, 0.5), 0.4 / stats.entropy([0.1, 0.9], [0.5, 0.5])),
        (coins(0, 0.5), 0.5 / math.log(2)),
        (coins(0.5, 1), 0),
        (normals(0, 1, 1.5, sd=2), 2 * 4 / 1.5 + 2 * 4 / 0.5),
        (exponentials(1, 2), 1 / (math.log(2) - 0.5)),
        ([spec("poisson", mean=mean) for mean in (1, 3)], 2 / (2 - math.log(3))),
    ],
)
def test_the_lai_robbins_constant(machines, constant):
    assert bound_constant(experiment(machines, "ucb")) == pytest.approx(constant)


@pytest.mark.parametrize(
    ("machines", "settings", "is_defined"),
    [
        (coins(0.2, 0.8), {}, True),
        (coins(0.2, 0.8), {"change": {"type": "switch"}}, False),
        ([spec("drawn")], {}, False),
        ([*coins(0.2), *normals(1)], {}, False),
        ([spec("uniform"), spec("uniform", high=2)], {}, False),
    ],
)
def test_the_line_is_drawn_only_where_it_is_defined(machines, settings, is_defined):
    chart = charts.regret_and_bound(result_of(experiment(machines, "ucb", "oracle", **settings)))
    assert len(chart.series) == 1 + is_defined
    assert (chart.series[-1].y[-1] == pytest.approx(math.log(100) / math.log(4))) == is_defined


@pytest.mark.parametrize("runs", [1, 40])
def test_only_the_last_rounds_are_scored_while_curves_show_all(runs):
    change = {"type": "schedule", "steps": [{"round": 91, "means": [1, 4]}]}
    whole = experiment(normals(1, 0, sd=0), "greedy", runs=runs, change=change, stake=0.25)
    result = last(simulate(replace(whole, score_last=30), pace=lambda: 8))
    (row,) = standings(result)
    assert (row.regret, row.payoff_per_round, result.oracle_payoff) == (30, 0.75, 1.75)
    assert row.best_machine_share == pytest.approx(2 / 3) and "71 to 100" in verdict(result)
    assert np.array_equal(result.history.mean, result_of(whole).history.mean)
    assert rows_of(replace(whole, score_last=500)) == rows_of(whole)


def test_a_sweep_scores_the_last_rounds_too(tmp_path, capsys):
    EXPERIMENT.save(tmp_path / "a.bandit", experiment(normals(1, 0, sd=0), "explore_then_commit"))
    main(
        [
            "run",
            str(tmp_path / "a.bandit"),
            "--score-last",
            "50",
            "--sweep",
            "pulls_per_machine=10:40:2",
            "--json",
        ]
    )
    assert json.loads(capsys.readouterr().out)["strategies"][0]["means"] == [0, 15]


def test_plots_and_sweeps_say_which_rounds_are_scored():
    whole = experiment(coins(0.3, 0.6), "epsilon_greedy", rounds=40, runs=3)
    end = replace(whole, score_last=17)
    assert charts.regret(result_of(whole)).divider is None
    result = result_of(end)
    assert 23 < charts.regret(result).divider.x < 24 and "24" in charts.regret_distribution(result).caption
    for setting, span in (("epsilon", (0.1, 0.2, 2)), ("rounds", (10, 40, 2))):
        swept = sweep(end, setting, *span)
        assert "17" in swept.chart().y_label and "17" in swept.verdict and "17" in str(swept._rows()[0])
        assert (
            swept.as_json()["score_last"] == 17 and "17" not in sweep(whole, setting, *span).chart().y_label
        )


@pytest.mark.parametrize("late", [{"batch": 20}, {"delay": 50}])
def test_the_verdict_opens_with_a_warning_if_no_payout_ever_arrives(late):
    setup = experiment(coins(0.3, 0.6), "ucb", rounds=20, runs=2, feedback=late)
    (warning,) = missed(setup)
    assert verdict(result_of(setup)).startswith(warning)
