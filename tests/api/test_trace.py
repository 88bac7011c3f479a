"""A trace is the very run that the batch played."""

import csv

import numpy as np
import pytest

import bandit_gui as bg
from bandit_gui.casino import tracing
from bandit_gui.cli import main
from bandit_gui.strategies.catalogue import STRATEGIES
from tests.api import homework

COINS = [bg.Bernoulli(p=p) for p in (0.3, 0.5, 0.6)]
NORMALS = [bg.Normal(mean=mean) for mean in (0, 0.37, 1.01)]
WEATHER = bg.NamedContexts(
    rows=[bg.NamedContext(name="Sun", means=[0, 0.37, 1]), bg.NamedContext(name="Rain", means=[2, 0.1, 0])]
)
VISITORS = bg.LinearContexts(visitors=4, features=[bg.Feature(name="Age", weights=[1, 0, -1])])


def assert_traces_match(results, runs):
    for place, regrets in enumerate(results.regrets):
        traced = [results.trace(place, run).regrets.sum() for run in runs]
        assert traced == pytest.approx([regrets[run - 1] for run in runs], abs=1e-9)


def test_every_strategy_is_traced_as_it_played():
    results = bg.compare(
        COINS,
        [*STRATEGIES, homework.Thompson],
        rounds=25,
        runs=9,
    )
    assert_traces_match(results, [1, 7])


@pytest.mark.parametrize(
    "settings",
    [
        {"runs": 1},
        {"runs": 9000},  # in three batches
        {"change": bg.Drift(step=0.2)},
        {"change": bg.Switch(every=7)},
        {"feedback": bg.Feedback(delay=2, batch=3)},
        {"contexts": WEATHER},
        {"contexts": VISITORS, "feedback": bg.Feedback(delay=2)},
    ],
    ids=str,
)
def test_any_run_of_any_casino_is_traced_as_it_was_played(settings):
    players = [bg.Thompson(), bg.UCB(by_context=True), bg.EpsilonGreedy()]
    results = bg.compare(NORMALS, players, **{"rounds": 40, "runs": 30} | settings)
    runs = results.experiment.runs
    assert_traces_match(results, sorted({1, runs // 2 + 1, runs}))


def test_the_runs_together_give_the_batchs_curves_round_by_round():
    results = bg.compare(NORMALS, [bg.Thompson()], rounds=30, runs=8)
    traces = [results.trace("Thompson", run) for run in range(1, 9)]
    assert np.mean([t.payouts for t in traces], axis=0) == pytest.approx(
        results.curves("each-payoff")["Thompson"].y
    )
    assert (
        np.mean([np.bincount(t.choices, minlength=3) for t in traces], axis=0).tolist()
        == results.pulls[0].tolist()
    )
    for trace in traces:
        assert trace.scores[3:].argmax(axis=1).tolist() == trace.choices[3:].tolist()
        assert np.isnan(trace.chances[3:]).all()  # they are not known before the draw


def test_estimates_scores_and_chances_are_the_textbooks():
    players = [bg.UCB(c=2), bg.EpsilonGreedy(epsilon=0.3, start_value=5, step_size=0.5)]
    results = bg.compare(NORMALS, players, rounds=30, runs=20)
    ucb, greedy = results.trace(0, 13), results.trace(1, 13)
    assert np.isnan(ucb.scores[:3]).all() and np.isnan(ucb.estimates[0]).all()
    for row in range(3, 30):
        n = np.bincount(ucb.choices[:row])
        q = np.bincount(ucb.choices[:row], ucb.payouts[:row]) / n
        assert ucb.counts[row].tolist() == n.tolist() and ucb.estimates[row] == pytest.approx(q, abs=1e-5)
        assert ucb.scores[row] == pytest.approx(q + 2 * np.sqrt(np.log(row + 1) / n), abs=1e-5)
    q = np.full(3, 5.0)
    for row, (choice, paid) in enumerate(zip(greedy.choices, greedy.payouts, strict=True)):
        assert greedy.estimates[row] == pytest.approx(q, abs=1e-5)
        q[choice] += 0.5 * (paid - q[choice])
    assert sorted(greedy.chances[-1]) == pytest.approx([0.1, 0.1, 0.8])


def test_it_shows_when_a_late_payout_is_known():
    trace = bg.compare(NORMALS, [bg.UCB()], rounds=20, runs=2, feedback=bg.Feedback(delay=1, batch=3)).trace(
        0
    )
    known = np.array([row["known_after_round"] for row in trace.table])
    assert known[:6].tolist() == [3, 3, 6, 6, 6, 9]
    assert trace.counts.sum(axis=1).tolist() == [(known < row["round"]).sum() for row in trace.table]


def test_it_shows_each_rounds_context():
    for row in bg.compare(NORMALS, [bg.Random()], rounds=20, runs=3, contexts=WEATHER).trace(0, 2).table:
        assert row["true_mean"] == WEATHER.rows[row["context"] == "Rain"].means["ABC".index(row["machine"])]
    for row in bg.compare(NORMALS, [bg.Random()], rounds=20, runs=3, contexts=VISITORS).trace(0, 2).table:
        at = "ABC".index(row["machine"])
        assert row["true_mean"] == pytest.approx(NORMALS[at].mean + (1 - at) * row["feature Age"])
        assert 1 <= row["visitor"] <= 4


def test_its_first_rounds_are_those_of_the_whole_game_and_a_huge_one_is_refused(monkeypatch):
    results = bg.compare(COINS, [bg.MOSS()], rounds=200, runs=5)
    whole = results.trace(0, 3).table
    monkeypatch.setattr(tracing, "MAX_CELLS", 2200)
    assert results.trace(0, 3, rounds=100).table == whole[:100]
    for wrong in [(0, 3, 101), (0, 0, 5), (0, 6, 5), (1, 1, 5), ("UCB", 1, 5), (0, 1.5, 5)]:
        with pytest.raises(bg.InputError):
            results.trace(*wrong)


def test_the_command_line_saves_every_strategys_trace(tmp_path, capsys):
    setup = bg.Experiment(machines=COINS, strategies=[bg.Thompson(name="=1+1"), bg.UCB()], rounds=12, runs=5)
    file, out = str(tmp_path / "a.bandit"), tmp_path / "trace.csv"
    bg.save(setup, file)
    assert main(["run", file, "--trace", str(out), "--trace-run", "4"]) == 0
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert [row["strategy"] for row in rows] == ["'=1+1"] * 12 + ["UCB"] * 12
    assert [float(row["payout"]) for row in rows[:12]] == bg.run(setup).trace(0, 4).payouts.tolist()
    capsys.readouterr()
    for wrong in (["--trace-run", "2"], ["--trace", file], ["--trace", str(out), "--trace-run", "6"]):
        assert main(["run", file, *wrong]) == 2 and not capsys.readouterr().out
    assert main(["run", "--preset", "cliff", "--trace", str(out)]) == 2
