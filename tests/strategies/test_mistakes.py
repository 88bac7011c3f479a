"""Mistakes that other bandit programs have made. Those of every strategy alike are in the contract."""

import numpy as np
import pytest

from bandit_gui.casino.simulate import result_of
from bandit_gui.core.errors import InputError
from bandit_gui.strategies.catalogue import STRATEGIES
from tests.helpers import experiment, normals, pick_shares, rows_of, spec, strategy


def averages(*values):
    return list(enumerate(values))


def test_greedy_shares_a_tie_evenly():
    shares = pick_shares(strategy("greedy"), averages(3, 14, 14, 2), 4)
    assert shares[[0, 3]].tolist() == [0, 0] and shares[1] == pytest.approx(0.5, abs=0.015)


def test_boltzmann_chances():
    shares = pick_shares(strategy("boltzmann", temperature=10), averages(3, 14, 14, 18), 4, runs=200_000)
    assert shares == pytest.approx([0.087, 0.261, 0.261, 0.390], abs=0.005)


@pytest.mark.parametrize("temperature", [0.01, 0])
def test_cold_boltzmann_is_greedy_without_overflow(temperature):
    player = strategy("boltzmann", temperature=temperature)
    assert pick_shares(player, averages(3, 14, 14, 18), 4).tolist() == [0, 0, 0, 1]


def test_always_exploring_reaches_every_machine_equally():
    shares = pick_shares(strategy("epsilon_greedy", epsilon=1), averages(3, 14, 14, 2), 4)
    assert shares == pytest.approx([0.25] * 4, abs=0.015)


def test_the_average_decides_and_not_the_sum():
    assert pick_shares(strategy("greedy"), [(0, 1)] * 100 + [(1, 2)], 2, runs=10).tolist() == [0, 1]


@pytest.mark.parametrize("kind", ["ucb", "bonus", "ucb_tuned", "moss", "kl_ucb", "discounted_ucb", "formula"])
def test_untried_machines_are_each_pulled_once(kind):
    pulls = result_of(experiment(normals(9, 0, -9, 3), kind, rounds=4)).pulls
    assert (pulls.mean == 1).all() and (pulls.squares == 0).all()


# Weighted exploration depends on the origin by definition, and the other two refuse such payouts.
@pytest.mark.parametrize(
    "tag", sorted({kind.__struct_config__.tag for kind in STRATEGIES} - {"weighted", "exp3", "perfect"})
)
def test_an_untried_machines_zero_is_not_a_result(tag):
    """If it were, it would count as the best or the worst, and moving all payouts past 0 would matter."""
    many = range(30 if tag == "gittins" else 3)  # more than Gittins opens with
    losing, winning = (experiment(normals(*(base + i / 4 for i in many)), tag) for base in (-1000, 1000))
    assert rows_of(losing)[0].regret == pytest.approx(rows_of(winning)[0].regret, rel=0.02)


def test_weighted_exploration_measures_negative_averages_from_the_lowest():
    player = strategy("weighted", epsilon=1)
    assert pick_shares(player, averages(-5, -4, -2), 3) == pytest.approx([0, 0.25, 0.75], abs=0.015)
    assert pick_shares(player, averages(1, 0, 3), 3) == pytest.approx([0.25, 0, 0.75], abs=0.015)
    assert pick_shares(player, averages(0, 0, 0), 3) == pytest.approx([1 / 3] * 3, abs=0.015)


def pays_18_or_minus_5(*players):
    prizes = [[{"amount": 18, "chance": p}, {"amount": -5, "chance": 1 - p}] for p in (0.25, 0.5)]
    return experiment([spec("pay_table", prizes=each) for each in prizes], *players, rounds=1000)


def test_payouts_of_18_and_minus_5_get_a_model_that_suits_them():
    rows = rows_of(pays_18_or_minus_5("thompson", "kl_ucb", spec("exp3", lowest=-5, highest=18)))
    assert np.min([row.best_machine_share for row in rows]) > 0.85


def test_exp3_refuses_them_until_it_is_told_their_range():
    with pytest.raises(InputError, match=r"EXP3.*needs payouts from 0 to 1.*highest payout"):
        result_of(pays_18_or_minus_5("exp3"))
