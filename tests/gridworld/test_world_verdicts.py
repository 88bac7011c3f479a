"""The verdict on results whose truth is known, because every run's policy value and total are set here."""

from dataclasses import replace

import numpy as np
import pytest

from bandit_gui.core.statistics import Estimate
from bandit_gui.gridworld.standings import columns, standings, verdict
from tests.gridworld.worlds import learner, result_of, setup_of, world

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


def with_trips(*learners):
    """Each learner's trips as (runs, trips): they pay as much as they take steps."""

    def estimate(trips):
        trips = np.array(trips, float).T
        later = trips.cumsum(axis=0) - trips[:1]
        return Estimate.of(np.array([trips, trips, later, later]))

    return replace(built([[9, 9], [1, 1]]), trips=tuple(map(estimate, learners)))


def test_the_verdict_and_the_table_lead_with_what_the_plot_shows():
    result = with_trips([[900, 10, 10], [5, 11, 11]], [[7, 50, 50, 1], [7, 51, 51, 1]])
    steps, reward = (verdict(result, plot) for plot in ("trip_steps", "trip_reward"))
    assert steps.startswith(
        "Ann took the fewest steps per trip in trips 2 to 3: 10.5 ± 6.4, against 50.5 ± 6.4"
    )
    assert reward.startswith("Bo collected the most per trip") and "Ann has the best policy" in reward
    assert "that is more than luck" in reward
    assert [each.values for each in columns(result, "trip_reward")[1:4]] == [
        [10.5, 50.5],
        [10.5, 50.5],
        [9, 1],
    ]


@pytest.mark.parametrize("plot", ["total", "reward", "explored"])
def test_so_they_do_on_the_plots_over_steps(plot):
    result = built([[9, 9], [1, 1]], [[0.1, 0.11], [0.8, 0.81]])
    assert verdict(result, plot).startswith("Bo ") and "that is more than luck" in verdict(result, plot)
    table = columns(result, plot)
    assert table[1].texts[1] in verdict(result, plot) and len({each.title for each in table}) == len(table)


def test_trips_that_differ_only_by_luck_are_seldom_called_different():
    """A run that is slow stays slow, so its trips are no independent evidence."""
    draws = np.random.default_rng(5)
    pairs = draws.normal(20, 3, (200, 2, 30, 1)) + draws.normal(0, 1, (200, 2, 30, 20))
    assert (
        2 <= sum("that is more than luck" in verdict(with_trips(*pair), "trip_steps") for pair in pairs) <= 18
    )


@pytest.mark.parametrize(
    ("ann", "bo", "words"),
    [
        ([[9, 4], [1, 6]], [[2, 6], [2, 4]], "“Ann” and “Bo” are level"),
        ([[1, 4]], [[1, 6]], "one run cannot tell"),
        ([[1, 4], [1, 6]], [[1], [1]], "for Ann. Not every run of “Bo” has finished two trips"),
        ([[], []], [[1], [1]], "Not every run of “Ann” and “Bo”"),
    ],
)
def test_trips_that_decide_nothing_name_no_winner(ann, bo, words):
    said = verdict(with_trips(ann, bo), "trip_steps")
    assert words in said and "that is more than luck" not in said


def test_policies_judged_before_the_runs_walked_on_are_not_set_against_their_trips():
    result = with_trips([[1, 4], [1, 6]], [[1, 2], [1, 3]])
    result = replace(result, setup=setup_of(result.setup.world, *result.setup.learners, trips=2))
    assert "policy" not in verdict(result, "trip_steps") and len(columns(result, "trip_steps")) == 3


def test_a_bonus_that_outbids_the_exit_is_explained_until_it_has_faded():
    hopeful = learner(strategy={"type": "bonus", "k": 5}, bonus_in_backup=True)
    place = world("S.E ...", {"C1": 1}, discount=0.9)
    early, late = (result_of(setup_of(place, hopeful, learner(), rounds=steps)) for steps in (300, 3000))
    assert early.values[0].max() == 0 and verdict(early).count("bonuses still promise") == 1
    assert late.values[0] == pytest.approx(0.9) and "bonuses" not in verdict(late)
    assert "bonuses" not in verdict(built([[0, 0], [1, 1]]))
