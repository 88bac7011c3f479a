"""Tables whose plain totals name the wrong winner: unequal traffic, and a split that changed."""

import numpy as np
import pytest

from bandit_gui.casino.answering.answer import answer_of, finding_of
from bandit_gui.casino.inference.periods import within_periods
from bandit_gui.casino.simulate import result_of
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.tables.options import NO_COLUMN
from tests.casino.made_up_tables import race
from tests.files.tables import answered, reading_of, values_of

ENGLISH, FINNISH = "date,variant,visitors,orders,revenue", "pvm,variant,kävijät,ostot,myynti"


def found(reading):
    assert reading.problem is None, reading.problem
    return finding_of(race(tuple(reading.machines)))


def shop(heading):
    """Old has four times the traffic, and new the better rate."""
    luck, rows = np.random.default_rng(0), [heading]
    for day in range(1, 15):
        for name, visitors, rate in (("old", 4000 + day, 0.03), ("new", 1000 - day, 0.05)):
            orders = luck.binomial(visitors, rate)
            rows.append(f"2026-03-{day:02},{name},{visitors},{orders},{orders * 20.25}")
    return "\n".join(rows)


def daily(*days):
    """Each day has the visitors and orders of A, and then of B."""
    rows = (
        f"2026-03-{at + 1:02},A,{a},{x}\n2026-03-{at + 1:02},B,{b},{y}\n"
        for at, (a, x, b, y) in enumerate(days)
    )
    return "date,variant,visitors,orders\n" + "".join(rows)


@pytest.mark.parametrize("heading", [ENGLISH, FINNISH])
def test_a_total_is_never_compared_without_its_trials_unasked(tmp_path, heading):
    text = shop(heading)
    wins = answered(tmp_path, text, {"payout": NO_COLUMN, "successes": 3, "trials": 2}, payout=3)
    assert found(wins).choice == "new"
    money = found(answered(tmp_path, text, {"payout": 4, "trials": 2}, payout=4))
    assert money.choice == "new"
    assert [row.mean for row in money.rows] == pytest.approx([0.05 * 20.25, 0.03 * 20.25], rel=0.1)
    assert found(answered(tmp_path, text, {"trials": NO_COLUMN}, payout=4)).choice == "old"


def test_profit_is_divided_too_and_a_row_without_trials_is_left_out(tmp_path):
    text = "variant,users,revenue,cost\nA,10,50,30\nA,0,0,0\nB,4,20,4\n"
    assert values_of(reading_of(tmp_path, text, payout=2, minus=3, trials=1)) == {"A": [2], "B": [4]}


def test_an_average_needs_no_trials(tmp_path):
    text = "variant,users,revenue per user\nA,10,2.5\nB,40,3.5\n"
    assert values_of(reading_of(tmp_path, text, payout=2)) == {"A": [2.5], "B": [3.5]}


def test_a_rate_shows_which_columns_are_the_counts_in_any_language(tmp_path):
    text = "variant,kävijät,ostot,rate\nA,1100,34,3.09\nB,980,43,4.39\n"
    answers = reading_of(tmp_path, text).problem.answers.values()
    assert [each for each in answers if "trials" in each] == [{"successes": 2, "trials": 1}]


def test_the_machine_that_wins_every_day_wins_though_the_totals_say_otherwise(tmp_path):
    reading = reading_of(tmp_path, daily((18_000, 3600, 2000, 460), (2000, 100, 18_000, 1440)))
    finding, setup = found(reading), race(tuple(reading.machines))
    assert finding.evidence.pooled_means.argmax() == 0 and finding.choice == "B" and finding.warnings
    assert finding.rows[1].mean - finding.rows[0].mean == pytest.approx(0.03)
    assert [row.payouts for row in finding.rows] == [20_000, 20_000]
    EXPERIMENT.save(path := tmp_path / "kept.bandit", setup)
    facts = answer_of(result_of(EXPERIMENT.load(path))).facts()
    assert facts["best"] == "B" and facts["within_periods"]


@pytest.mark.parametrize(
    ("heading", "when", "leader"),
    [("day", "{}", 1), ("at", "2026-03-0{} 10:{:02}:{:02}", 1), ("last seen date", "2026-03-0{}", 0)],
)
def test_a_log_of_amounts_is_compared_within_the_days_of_its_pulls(tmp_path, heading, when, leader):
    luck = np.random.default_rng(1)
    cells = [(1, "A", 180, 50), (1, "B", 20, 58), (2, "A", 20, 20), (2, "B", 180, 28)]
    rows = (
        f"{when.format(day, *luck.integers(60, size=2))},{arm},{paid:.2f}\n"
        for day, arm, size, mean in cells
        for paid in luck.normal(mean, 3, size)
    )
    assert found(reading_of(tmp_path, f"{heading},arm,payout\n" + "".join(rows))).evidence.leader == leader


def test_identical_machines_rarely_differ_when_the_split_changes(tmp_path):
    luck, differed = np.random.default_rng(2), []
    for _ in range(100):
        days = zip(luck.integers(200, 3800, 4), luck.uniform(0.02, 0.1, 4), strict=True)
        text = daily(*((a, luck.binomial(a, p), 4000 - a, luck.binomial(4000 - a, p)) for a, p in days))
        differed.append(found(reading_of(tmp_path, text)).evidence.differ)
    assert np.mean(differed) <= 0.07


@pytest.mark.parametrize(
    "days",
    [
        [(4000, 400, 1000, 120), (4000, 80, 1000, 30)],  # the split held
        [(4000, 400, 1000, 120), (1000, 100, 4000, 480)],  # the days were alike
        [(4000, 400, 0, 0), (0, 0, 4000, 480)],  # never side by side
    ],
)
def test_totals_that_do_not_mislead_are_kept(tmp_path, days):
    assert found(reading_of(tmp_path, daily(*days))).evidence.pooled_means is None


def test_the_periods_are_taken_out_as_a_regression_does():
    luck = np.random.default_rng(3)
    periods = luck.integers(5, size=600)
    machines = (periods // 2 + luck.integers(2, size=600)) % 3
    paid = luck.normal(machines + periods**2)
    fit = np.linalg.lstsq(np.hstack([np.eye(3)[machines], np.eye(5)[periods]]), paid)[0][:3]
    shifts = np.array(within_periods(machines, periods, paid, np.ones(600)))[:, 0]
    assert np.diff(np.bincount(machines, paid) / np.bincount(machines) + shifts) == pytest.approx(
        np.diff(fit)
    )


@pytest.mark.parametrize(
    ("rows", "rates"),
    [
        ("A;12.000;1.200\nB;12.000;1.800", [0.1, 0.15]),
        ("A;10.000;950\nB;10.000;1.250", [0.095, 0.125]),
        ("A;12,500;1,250\nB;8,000;1,200", [0.1, 0.15]),
        ("A;1.000.000;2.500\nB;500.000;1.500", [0.0025, 0.003]),
        ("A;6.000;1.100\nB;7.000;1.300\nA;4.000;1.400\nB;3.000;1.200", [0.25, 0.25]),
        ("A;500;0\nB;500;1", [0, 0.002]),
    ],
)
def test_whole_numbers_within_others_are_offered_as_successes_however_they_are_written(tmp_path, rows, rates):
    reading = answered(tmp_path, f"Wersja;Goście;Zakupy\n{rows}\n", {"successes": 2, "trials": 1})
    assert [machine.p for machine in reading.machines] == pytest.approx(rates)


@pytest.mark.parametrize("given", [{}, {"trials": 1}])
def test_a_single_total_is_never_divided_down_to_one_pull(tmp_path, given):
    text, options = "Wersja;Goście;Zakupy\nA;12.000;1.200\nB;12.000;1.800\n", {"payout": 2, "decimal": ","}
    assert {"payout": 2, "trials": 1} not in reading_of(tmp_path, text, **options).problem.answers.values()
    wins = answered(tmp_path, text, {"payout": NO_COLUMN, "successes": 2, "trials": 1}, **options | given)
    assert wins.pulls == 24_000 and found(wins).choice == "B"


def test_three_decimals_are_not_offered_as_counts(tmp_path):
    answers = reading_of(tmp_path, "arm,x,y\nA,12.125,1.250\nB,12.500,1.875\n").problem.answers.values()
    assert not any("successes" in each for each in answers)
