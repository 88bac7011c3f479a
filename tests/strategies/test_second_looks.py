"""No automatic setting gives up on a machine for good."""

import numpy as np
import pytest

from bandit_gui.casino.simulate import result_of
from bandit_gui.strategies.situation import Payouts
from bandit_gui.strategies.turn import Turn
from tests.helpers import experiment, mind_after, spec, strategy
from tests.varied_casinos import flat, lottery, normal

AUTOMATIC = [
    "lin_ucb",
    "lin_thompson",
    "ucb",
    "ucb_tuned",
    "kl_ucb",
    "thompson",
    "moss",
    "bonus",
    "boltzmann",
]
LASTING = ["ucb", "ucb_tuned", "kl_ucb", "thompson", "gittins"]

STEADY = [(0, 5.1), (0, 4.9)] * 100
WILD, SURE, ALIKE = [(1, -9), (1, -3)], [(1, 0)] * 2, [(1, 0.1), (1, -0.1)]


def told(player, history, **situation):
    return mind_after(player, history, 2, **situation).explain(Turn.alone(1, len(history) + 1), "AB")


@pytest.mark.parametrize(
    "machines",
    [
        [normal(5, 0.1), normal(6.5, 5)],
        [normal(2, 0), lottery(4, 0.1)],
        [flat(1, 0.2), flat(0.5, 0.4), flat(1.5, 6)],
    ],
    ids=["steady or noisy", "sure thing or lottery", "narrow or wide"],
)
def test_ten_times_the_rounds_give_at_most_four_times_the_regret(machines):
    """Each passes by five standard errors or more. Without second looks, each casino fails by thirteen."""
    short, long = (
        result_of(experiment(machines, *LASTING, rounds=rounds, runs=200)).regrets.mean(axis=1)
        for rounds in (300, 3000)
    )
    assert (long <= 4 * short).all(), dict(zip(LASTING, long / short, strict=True))


@pytest.mark.parametrize("tag", AUTOMATIC)
def test_a_wild_or_unvarying_machine_is_owed_pulls_and_an_ordinary_one_is_not(tag):
    for start in (WILD, SURE):
        why = told(strategy(tag), start + STEADY)
        # 203 rounds are a fair share of 101.5, half of which is less than 6·√101.5.
        assert why.working["Owed"].tolist() == [0, 51 - 2] and why.chances.tolist() == [0, 1]
    why = told(strategy(tag), ALIKE + STEADY)
    assert "Owed" not in why.working and why.choice == 0


def test_the_pulls_owed_grow_with_the_root_of_the_rounds():
    why = told(strategy("ucb"), SURE + STEADY * 10)
    assert why.working["Owed"][1] == np.ceil(6 * np.sqrt(2003 / 2)) - 2


@pytest.mark.parametrize(("rounds", "owed"), [(1000, 1), (10_000, 2)])
def test_even_an_ordinary_machine_is_owed_a_pull_for_each_tenfold_of_the_rounds(rounds, owed):
    assert told(strategy("ucb"), ALIKE + STEADY * (rounds // 200)).working["Owed"][1] == owed


def test_pulls_that_have_not_paid_yet_count_against_what_is_owed():
    why = told(strategy("ucb"), SURE * 10 + STEADY + SURE * 5, delay=10)
    assert why.working["Owed"][1] == 58 - 30


def test_it_waits_for_late_payouts_rather_than_more_than_double_a_machines_pulls():
    assert "Owed" not in told(strategy("ucb"), SURE + STEADY + SURE, delay=2).working


@pytest.mark.parametrize(
    "player",
    [
        strategy("ucb", c=0.1),
        strategy("ucb_tuned", width=0.1),
        strategy("moss", width=0.1),
        strategy("bonus", k=0.1),
        strategy("boltzmann", temperature=0.1),
        strategy("boltzmann", schedule="linear", decay_rounds=100),
    ],
    ids=lambda player: player.default_name(2),
)
def test_a_typed_setting_is_the_published_rule_and_owes_nothing(player):
    assert told(player, SURE + STEADY).choice == 0


@pytest.mark.parametrize("tag", AUTOMATIC)
def test_nothing_is_owed_on_win_or_lose_machines(tag):
    history = [(1, 0)] * 20 + ([(0, 1)] * 9 + [(0, 0)]) * 20
    assert "Owed" not in told(strategy(tag), history, payouts=Payouts.WIN_OR_LOSE).working


def test_scale_and_offset_change_no_second_look():
    def regrets(scale, offset):
        def paying(*prizes):
            rows = [{"amount": offset + scale * amount, "chance": chance} for amount, chance in prizes]
            return spec("pay_table", prizes=rows)

        machines = [paying((0.7, 1)), paying((0.1, 0.9), (9.3, 0.1)), paying((0.43, 0.5), (0.61, 0.5))]
        return result_of(experiment(machines, *LASTING, rounds=150, runs=60)).regrets / scale

    plain = regrets(1, 0)
    for other in (regrets(1e-6, 0), regrets(100, -3000), regrets(1, 1e7)):
        assert np.isclose(plain, other, rtol=1e-5).mean(axis=1).min() > 0.9  # rounding may part a few runs
