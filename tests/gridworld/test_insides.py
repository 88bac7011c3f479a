from collections import Counter

import numpy as np
import pytest

from bandit_gui.core.progress import finish, results_in
from bandit_gui.gridworld.dynamics import dynamics_of
from bandit_gui.gridworld.exploring import Random
from bandit_gui.gridworld.insides import Model, Search
from bandit_gui.gridworld.learners import DynaQ, ModelBased, Uct
from bandit_gui.gridworld.optimum import solve
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.value_iteration import Iteration
from bandit_gui.gridworld.watch import watch
from bandit_gui.gridworld.world import Layout, Reward, World
from tests.gridworld.worlds import world

UP, RIGHT, DOWN, LEFT = range(4)


def hall(slip=0.0):
    layout = Layout(rows=("S..E", "...."), rewards=(Reward(cell="D1", amount=10),))
    return World(layout=layout, slip=slip, discount=0.5)


def test_the_true_model_adds_up_the_slips_that_end_in_one_cell():
    truth = Model.true(dynamics_of(hall(slip=0.2))[0])
    assert truth.leads(0, UP) == pytest.approx({0: 0.9, 1: 0.1})
    assert truth.leads(2, RIGHT) == pytest.approx({3: 0.8, 2: 0.1, 6: 0.1})
    assert truth.rewards[:, 2] == pytest.approx([1, 8, 1, 0])


def test_a_learned_model_is_the_tally_of_the_steps_so_far():
    setup = WorldSetup(world=hall(slip=0.4), learners=(ModelBased(strategy=Random()),), rounds=60)
    sights = [frame.sights[0] for frame in results_in(watch(setup, lambda: 1))]
    tally, tries = Counter(), np.zeros((4, 8))
    for sight in sights:
        tally[sight.left, int((sight.tries - tries)[:, sight.left].argmax()), sight.entered] += 1
        tries = sight.tries
    for move, cell in np.ndindex(4, 8):
        shares = {key[2]: n / tries[move, cell] for key, n in tally.items() if key[:2] == (cell, move)}
        assert sights[-1].inside.leads(cell, move) == pytest.approx(shares)
    assert sights[0].inside.chances.sum() == 1  # an earlier sight does not change


def test_dynas_model_is_the_latest_result_of_each_move():
    setup = WorldSetup(world=hall(slip=0.4), learners=(DynaQ(strategy=Random()),), rounds=40)
    tries, total = np.zeros((4, 8)), 0
    for frame in results_in(watch(setup, lambda: 1)):
        (sight,) = frame.sights
        move = (sight.tries - tries)[:, sight.left].argmax()
        assert sight.inside.leads(sight.left, move) == {sight.entered: 1}
        assert sight.inside.rewards[move, sight.left] == sight.total - total
        tries, total = sight.tries, sight.total
    assert total and sight.inside.chances.sum() == np.count_nonzero(tries)


def test_a_tree_groups_the_futures_by_their_first_moves():
    search = Search(np.array([[1, 1], [0, -1], [1, 2], [1, 1]]), np.array([[4, 8], [1, 0], [0, 0], [2, 4.0]]))
    branches = {each.moves: (each.visits, each.value) for each in search.tree().walk()}
    assert branches == {(): (4, 1.75), (0,): (1, 1), (1,): (3, 2), (1, 1): (2, 6), (1, 2): (1, 0)}
    assert [each.moves for each in search.tree(2).walk()] == [(), (0,), (1,)]


def test_the_tree_holds_the_numbers_that_chose_the_move_and_low_optimism_makes_it_uneven():
    learners = tuple(Uct(simulations=100, depth=4, c=c) for c in (0.5, 1000))
    narrow, wide = finish(watch(WorldSetup(world=hall(slip=0.1), learners=learners, rounds=1))).sights
    for sight in (narrow, wide):
        assert [each.value for each in sight.inside.tree().branches] == pytest.approx(sight.q[:, 0])
    assert max(each.visits for each in narrow.inside.tree().branches) > 50
    assert [each.visits for each in wide.inside.tree().branches] == [25] * 4


def test_each_sweep_carries_the_reward_one_cell_further_and_they_end_at_the_optimum():
    sweep = Iteration.blank(dynamics_of(hall())[0]).next()
    assert sweep.q.max(axis=0).tolist() == [0, 0, 10, 0, 0, 0, 0, 10]
    sweep = sweep.next()
    assert sweep.changed().tolist() == [1, 6] and sweep.backup(1).endswith("= 0 + 0.5×10 = 5")
    dynamics = dynamics_of(hall(slip=0.3))[0]
    sweep = Iteration.blank(dynamics).next()
    while len(sweep.changed()):
        sweep = sweep.next()
    assert sweep.q == pytest.approx(solve(hall(slip=0.3))[0].q * dynamics.reachable, abs=2e-3)


def test_moves_whose_sums_differ_only_by_rounding_tie():
    place = world("S.... ..... ....E", {"E3": 1}, slip=0.2, step_cost=0.04, discount=1)
    sweep = Iteration.blank(dynamics_of(place)[0]).next().next()
    assert sweep.policy()[:, :3].all() and sweep.policy()[:, 13].tolist() == [False, True, False, False]
