from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

import bandit_gui as bg
from bandit_gui.gridworld import shard
from bandit_gui.gridworld.agents.catalogue import agent_for
from bandit_gui.gridworld.charts import CHARTS
from bandit_gui.gridworld.setup import Plot
from bandit_gui.gridworld.standings import table_of
from tests.gridworld.worlds import layout, learner, result_of, setup_of, simulation, world

CORRIDOR = world("S..E", {"D1": 5}, step_cost=1)


def test_trips_match_a_plain_count_whatever_the_shards(monkeypatch):
    setup = setup_of(world("S.E .C.", {"C1": 5}, step_cost=1, cliff_cost=3, slip=0.3), learner(), runs=7)
    agent, trips = agent_for(setup.learners[0], setup, range(7)), [[[0, 0]] for _ in range(7)]
    for _ in range(setup.rounds):
        agent.walk(1)
        for run, reward in zip(trips, agent.latest.rewards, strict=True):
            run[-1] = [run[-1][0] + reward, run[-1][1] + 1]
            run += [[0, 0]] * int(reward > 0)
    fewest = min(map(len, trips)) - 1
    assert 3 < fewest < max(map(len, trips)) - 1
    figures = np.array([run[:fewest] for run in trips]).T
    monkeypatch.setattr(shard, "_MOST_RUNS", 3)
    results = bg.run(setup)
    for plot, expected in zip(("trip_reward", "trip_steps"), figures, strict=True):
        (curve,) = results.curves(plot).values()
        assert curve.y == pytest.approx(expected.mean(axis=1))
        assert curve.margin == pytest.approx(2.446912 * expected.std(axis=1, ddof=1) / 7**0.5, abs=1e-6)
        later = expected[1:].mean(axis=0)
        saved = table_of(result_of(setup), plot)[1][-2:]
        assert saved == pytest.approx([later.mean(), 2.446912 * later.std(ddof=1) / 7**0.5])


def test_many_trips_in_one_stretch_count_as_they_do_step_by_step():
    setup = setup_of(CORRIDOR, learner(), trips=12)
    at_once, slowly = (agent_for(setup.learners[0], setup, range(4)) for _ in range(2))
    at_once.walk(150)
    for _ in range(150):
        slowly.walk(1)
        slowly.trips.by_all()
    assert at_once.trips.by_all() == slowly.trips.by_all() == 12
    assert np.array_equal(at_once.trips.estimate(12).mean, slowly.trips.estimate(12).mean)


def test_one_who_learns_nothing_does_not_seem_to_improve():
    """A random walk takes 2·(2 + 4 + 6) steps. Only the lucky get to late trips, and they would show less."""
    setup = setup_of(CORRIDOR, learner(strategy="random"), rounds=600, runs=500)
    (curve,) = bg.run(setup).curves("trip_steps").values()
    assert len(curve.y) >= 8 and (abs(curve.y - 24) < 2 * curve.margin).all()


def test_walking_on_for_more_trips_changes_nothing_else():
    setup = setup_of(CORRIDOR, learner(), rounds=60)
    short, long = bg.run(setup), bg.run(setup, trips=40)
    (few,), (many,) = (each.curves("trip_steps").values() for each in (short, long))
    assert len(few.y) < len(many.y) == 40 and np.array_equal(few.y, many.y[: len(few.y)])
    assert short.as_json() == long.as_json()


def test_the_progress_goes_on_rising_while_runs_walk_on():
    reports = list(simulation(setup_of(CORRIDOR, learner(), rounds=200, trips=200)))
    walking = {each.share for each in reports if each.result and each.result.round == 200}
    assert len(walking) > 3 and min(walking) < 0.8 and reports[-1].share == 1
    assert [each.share for each in reports] == sorted(each.share for each in reports)
    assert [each.share for each in reports if each.result and each.result.finished] == [1]


def test_walking_on_ends_at_five_times_the_steps_and_before_a_new_map():
    place = world("SE", {"B1": 1}, step_cost=0.1, change_after=500, later=layout("SE", B1=9))
    setup = setup_of(place, learner("model_based", "greedy", told_rewards="all"), rounds=20, trips=1000)
    for change, trips in ((500, 100), (30, 30)):
        (curve,) = bg.run(setup, world=replace(place, change_after=change)).curves("trip_reward").values()
        assert curve.y == pytest.approx([0.9] * trips)


def test_a_learner_that_finishes_no_trip_has_no_curve_and_is_named():
    chart = bg.run(setup_of(CORRIDOR, learner(name="Slow"), rounds=2)).chart("trip_reward")
    assert len(chart.series[0].x) == 0 and "Slow" in chart.caption


def test_the_cliff_opens_on_a_plot_that_rises_as_they_learn():
    """Example 6.6: Q-learning settles near −50 a trip, and SARSA above −30."""
    q_learning, sarsa = bg.run(bg.preset("cliff"), runs=20, rounds=8000).curves().values()
    assert q_learning.y[:20].mean() < q_learning.y[20:50].mean() < q_learning.y[150:].mean()
    assert -60 < q_learning.y[150:].mean() < -40 and -30 < sarsa.y[150:].mean() < -17


def test_a_file_can_open_on_any_plot():
    assert get_args(Plot) == tuple(CHARTS)
