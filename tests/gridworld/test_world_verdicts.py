"""The verdict on results whose truth is known, because every run's policy value and total are set here."""

from dataclasses import replace

import numpy as np

from bandit_gui.core.statistics import Estimate
from bandit_gui.gridworld.simulate import result_of
from bandit_gui.gridworld.standings import standings, verdict
from tests.gridworld.worlds import learner, setup_of, world

PLAYED = result_of(setup_of(world("SE", {"B1": 10}), learner(name="Ann"), learner(name="Bo"), rounds=1))


def built(values, totals=((0, 0), (0, 0))):
    tallies = np.array(totals, float)[:, None, None].repeat(2, axis=2)
    return replace(PLAYED, values=np.array(values, float), tallies=Estimate.of(tallies))


def test_the_best_average_and_the_most_optimal_runs_are_told_apart():
    result = built([[9] * 100, [10] * 60 + [0] * 40])
    assert [row.optimal_share for row in standings(result)] == [0, 0.6]
    said = verdict(result)
    assert said.startswith("Ann has the best policy on average, worth 9 of a possible 10")
    assert "more than luck" in said and "Bo found the optimum in more runs" in said


def test_a_policy_just_short_of_the_optimum_does_not_read_as_the_optimum():
    assert "worth 9.99999 of a possible 10" in verdict(built([[9.99999] * 2, [1] * 2]))


def test_a_clearly_larger_total_is_named():
    assert "Bo collected the most" in verdict(built([[9, 9], [1, 1]], [[5, 5.1], [50, 50.1]]))


def test_no_difference_is_seldom_called_one():
    verdicts = [verdict(built(*pair)) for pair in np.random.default_rng(4).random((400, 2, 2, 50))]
    assert 8 <= sum("more than luck" in said for said in verdicts) <= 32
    assert sum("collected the most" in said for said in verdicts) <= 8
    assert "are level" in verdict(built([[4, 6], [6, 4]]))
