"""The verdict on results whose truth is known, because the regret of every run is set here."""

from dataclasses import replace

import numpy as np
import pytest

from bandit_gui.casino.player import REGRET
from bandit_gui.casino.simulate import result_of
from bandit_gui.casino.standings import standings, verdict, written
from bandit_gui.core.statistics import Estimate
from tests.helpers import coins, experiment, normals, spec

PLAYED = result_of(
    experiment(coins(0.2, 0.8), *(spec("greedy", name=name) for name in ("Ann", "Bo")), runs=2)
)


def with_regrets(ann, bo):
    regrets = np.array([ann, bo], float)
    tallies = np.zeros((2, 3, regrets.shape[1]))
    tallies[:, REGRET] = regrets
    return replace(PLAYED, regrets=regrets, now=Estimate.of(tallies))


def test_the_lowest_average_is_not_called_a_win_when_another_won_more_runs():
    result = with_regrets([10] * 100, [1] * 70 + [100] * 30)
    assert [row.share_of_runs_won for row in standings(result)] == pytest.approx([0.3, 0.7])
    said = verdict(result)
    assert said.startswith("Ann has the lowest average regret, 20.7 ± 9.0 less than Bo")
    assert "more than luck" in said and "Bo won more of the runs" in said and "Ann won" not in said


def test_a_leader_in_both_gets_one_sentence():
    assert "won" not in verdict(with_regrets([1, 2, 3], [5, 7, 6]))


def test_equal_averages_are_level_whoever_won_more_runs():
    assert verdict(with_regrets([2, 2, 2], [1, 1, 4])) == "Ann and Bo are level, with a regret of 2."


def test_no_difference_is_called_more_than_luck_once_in_twenty():
    draws = np.random.default_rng(3).exponential(size=(400, 2, 50))
    claims = sum("more than luck" in verdict(with_regrets(*pair)) for pair in draws)
    assert 8 <= claims <= 32


def test_a_tiny_lead_is_never_written_as_zero():
    assert "0.0005 ± 12.7" in verdict(with_regrets([5, 7], [6.0005, 6.0005]))


def test_close_rows_differ_in_the_table_even_beside_a_distant_one():
    explore = [spec("explore_then_commit", pulls_per_machine=pulls) for pulls in (1, 2)]
    result = result_of(experiment(normals(5000, 4999, 0, sd=0), *explore, "random", rounds=4000, runs=1))
    for column in list(zip(*written(standings(result)), strict=True))[1:5]:
        assert len(set(column)) == 3
