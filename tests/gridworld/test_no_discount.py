"""Worlds with little or no discount, where walking in circles costs nothing or breaks even."""

import itertools

import numpy as np
import pytest

from bandit_gui.core.errors import InputError
from bandit_gui.gridworld.agents.catalogue import agent_for
from bandit_gui.gridworld.cells import cell_name
from bandit_gui.gridworld.dynamics import dynamics_of
from bandit_gui.gridworld.evaluation import Judge
from bandit_gui.gridworld.optimum import solve, way_out_problem
from tests.gridworld.worlds import learner, plain_model, result_of, setup_of, world


@pytest.mark.parametrize("discount", [1, 0.999, 0.99])
@pytest.mark.parametrize("strategy", [None, "ucb"])
def test_bonuses_do_not_keep_a_patient_learner_walking_in_circles(discount, strategy):
    place = world("E.S. .#.. ...E", {"A1": 1, "D3": 2}, discount=discount)
    result = result_of(setup_of(place, learner("model_based", strategy), rounds=300))
    assert result.values == pytest.approx(2 * discount**2)
    assert result.tallies.mean[0, -1, 0] > 20  # nor from taking the exits while it learns


def test_a_steps_working_keeps_the_maps_q_apart_from_the_bonuses_further_on():
    setup = setup_of(world("S.. ..E", {"C2": 2}, discount=1), learner("model_based"))
    agent = agent_for(setup.learners[0], setup)
    agent.walk(80)
    on_map = agent.q[:, agent.cells[0], 0].copy()
    agent.walk(1)
    q, further_on, bonus, score = agent.why().working.values()
    assert q == pytest.approx(on_map) and q == pytest.approx(2) and further_on.min() > 0
    assert q + further_on + bonus == pytest.approx(score)


def test_where_dawdling_is_free_the_optimum_points_the_shortest_way_out():
    (optimum,) = solve(world("S.. ..E", {"C2": 2}, discount=1))
    assert optimum.q[:, :5] == pytest.approx(2)
    up_right_down_left = [[0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 1, 0, 0]]
    assert optimum.policy.T[:5].tolist() == up_right_down_left


def test_a_free_loop_does_not_keep_a_value_that_was_once_too_high():
    place = world("S.E", {"C1": 1}, discount=1)
    hopeful = learner("model_based", "greedy", start_value=50)
    result = result_of(setup_of(place, hopeful, rounds=200))
    assert result.values == pytest.approx(1)
    assert result.tallies.mean[0, -1, 0] > 80  # and it goes on taking the exit


def test_luck_that_flattered_a_risky_exit_wears_off():
    place = world("S..E ##.E", {"D1": 4, "D2": -4}, slip=0.4, discount=1)
    risky = world("#E# S.E #E#", {"B1": -1, "C2": 4, "B3": -1}, slip=0.4, discount=1)
    for each, best in ((place, 4), (risky, 0.6 * 4 - 0.4)):
        assert solve(each)[0].value == pytest.approx(best)
        result = result_of(setup_of(each, learner("model_based", "random"), rounds=1000, runs=20))
        assert result.values == pytest.approx(best)


def test_a_patient_learner_alone_learns_as_in_a_batch():
    place = world("S.. .#E ..E", {"C2": 3, "C3": -2}, slip=0.3, discount=1)
    setup = setup_of(place, learner("model_based"))
    alone, batch = (agent_for(setup.learners[0], setup, range(runs)) for runs in (1, 30))
    alone.walk(150)
    batch.walk(150)
    assert np.array_equal(alone.q[..., 0], batch.q[..., 0])


def test_a_loop_that_breaks_even_is_refused_only_where_it_beats_leaving():
    with pytest.raises(InputError, match="wins back what it costs"):
        solve(world("E...S", {"D1": 0.6}, step_cost=0.3, discount=1))
    assert solve(world("E...S", {"D1": 0.6, "A1": 5}, step_cost=0.3, discount=1))[0].value == pytest.approx(
        4.4
    )


def small_world(seed):
    """Rewards are multiples of the step cost, so that many loops break even."""
    draws = np.random.default_rng(seed)
    grid = np.array(list("SE.." + draws.choice([".#", "E#", "C.", "EE"])))
    grid = draws.permutation(grid).reshape(draws.choice([1, 2]), -1)
    cost = float(draws.choice([0, 0.1, 1]))
    paying = np.argwhere((grid == "E") | ((grid == ".") & (draws.random(grid.shape) < 0.6))).tolist()
    rewards = {cell_name(cell): int(draws.choice([-2, -1, 1, 2, 2])) * (cost or 1) for cell in paying}
    slip = float(draws.choice([0, 0, 0.5]))
    return world(" ".join(map("".join, grid)), rewards, step_cost=cost, cliff_cost=1, slip=slip, discount=1)


def test_no_policy_beats_the_optimum_and_one_reaches_it():
    """Against every policy there is, each valued by adding up its expected rewards over 4,096 steps."""
    refused = solved = 0
    for place in map(small_world, range(200)):
        if way_out_problem(place):
            continue
        (dynamics,), (chances, rewards, start) = dynamics_of(place), plain_model(place)
        policies = np.array(list(itertools.product(*(range(4 if on else 1) for on in dynamics.reachable))))
        flow, totals = chances[policies, range(6)], rewards[policies, range(6)][..., None]
        step_flow, step_rewards = flow, totals
        for _ in range(12):
            flow, totals = flow @ flow, totals + flow @ totals
        highest = np.maximum(totals, step_rewards + step_flow @ totals)[:, start, 0]
        try:
            (optimum,) = solve(place)
        except InputError:
            refused += 1
            late_rewards = (flow @ np.abs(step_rewards))[:, dynamics.reachable].max(axis=(1, 2))
            assert (late_rewards[highest > -20] > 1e-3).any()  # some loop does go on paying
            continue
        solved += 1
        judged = Judge(dynamics).start_values(np.eye(4, dtype=bool)[:, policies.T])
        assert highest.max() == pytest.approx(optimum.value, abs=1e-6)
        assert Judge(dynamics).start_values(optimum.policy[..., None]) == pytest.approx(optimum.value)
        assert judged.max() == pytest.approx(optimum.value, abs=1e-9)
    assert refused > 20 and solved > 60
