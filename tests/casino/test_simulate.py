import itertools
import multiprocessing
import tracemalloc

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from bandit_gui.casino import player, shard
from bandit_gui.casino.charts import regret_distribution
from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.casino.standings import standings, verdict
from bandit_gui.core import striding
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import last
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.selectors import Best
from tests.helpers import coins, experiment, exponentials, matches, normals, rows_of, spec


class Scripted(Strategy, frozen=True, kw_only=True):
    """Pulls these machines in turn."""

    pulls: tuple[int, ...]

    def opens(self, situation):
        return False

    def rule(self, state, seen, turn):
        wanted = np.array(self.pulls)[(seen.t - 1) % len(self.pulls)]
        return Best(np.arange(len(seen.n))[:, None] == wanted + np.zeros(seen.n.shape[1]))


def scripted(machines, *scripts, **settings):
    players = tuple(Scripted(name=f"S{i}", pulls=pulls) for i, pulls in enumerate(scripts))
    return replace(experiment(machines, **settings), strategies=players)


def same(first, second, places=slice(None)):
    return all(
        np.array_equal(a[places], b)
        for a, b in [
            (first.history.mean, second.history.mean),
            (first.history.squares, second.history.squares),
            (first.pulls.mean, second.pulls.mean),
            (first.regrets, second.regrets),
        ]
    )


@pytest.mark.parametrize("runs", [1, 50])
def test_regret_uses_true_means_whatever_was_paid(runs):
    (row,) = rows_of(scripted(coins(0.9, 0.1), (0, 1, 1, 0), rounds=4, runs=runs))
    assert (row.regret, row.best_machine_share) == (pytest.approx(1.6), 0.5)


@pytest.mark.parametrize("runs", [1, 50])
def test_regret_follows_means_that_swap(runs):
    setup = scripted(normals(1, 0), (0,), rounds=100, runs=runs, change=spec("switch", every=50))
    assert rows_of(setup)[0].regret == 50
    assert (
        rows_of(experiment(normals(1, 0), "oracle", runs=runs, change=spec("switch", every=7)))[0].regret == 0
    )


def test_curves_table_and_stake_by_hand():
    result = result_of(scripted(normals(4, 1, sd=0), (1, 0, 0, 0), rounds=4, runs=3, stake=0.5))
    assert result.payoff_curves().mean[0].tolist() == [0.5, 2, 2.5, 2.75]
    assert result.recent_payoff_curves()[0].tolist() == [0.5, 3.5, 3.5, 3.5]
    assert result.regret_curves().mean[0].tolist() == [3, 3, 3, 3]
    assert result.best_share_curves().mean[0].tolist() == [0, 1 / 2, 2 / 3, 3 / 4]
    assert result.pulls.mean[0].tolist() == [3, 1]
    assert standings(result)[0].share_of_oracle == pytest.approx(2.75 / 3.5)


def test_a_stake_above_every_mean_is_pointed_out():
    result = result_of(experiment(coins(0.2, 0.4), "ucb", "random", stake=0.5))
    assert "better not to play" in verdict(result) and standings(result)[0].share_of_oracle is None


def test_ties_share_a_win_and_the_oracle_stands_aside():
    setup = scripted(coins(0.3, 0.1, 0.7), (0, 1, 2), (2, 1, 0), (1,), rounds=99, runs=2)
    setup = replace(setup, strategies=setup.strategies + experiment([], "oracle").strategies)
    result = result_of(setup)
    assert [row.share_of_runs_won for row in standings(result)] == [0.5, 0.5, 0, None]
    assert "are level" in verdict(result)


def test_the_verdict_is_a_paired_t_test():
    verdicts = set()
    for seed in range(12):
        setup = experiment([spec("drawn")], "greedy", spec("epsilon_greedy", epsilon=0.3), runs=15, seed=seed)
        result = result_of(setup)
        verdicts.add(significant := stats.ttest_rel(*result.regrets).pvalue < 0.05)
        assert ("is more than luck" in verdict(result)) == significant
    assert verdicts == {True, False}
    assert "one run cannot" in verdict(result_of(replace(setup, runs=1)))


def test_the_interval_holds_the_true_regret_95_times_in_100():
    rows = [rows_of(experiment(coins(0.2, 0.8), "random", rounds=30, runs=4, seed=s))[0] for s in range(400)]
    assert matches(np.mean([abs(row.regret - 9) <= row.regret_margin for row in rows]), 0.011, 0.95)


def test_the_regret_distribution_counts_runs():
    result = result_of(experiment([spec("drawn")], "greedy", "ucb"))
    for series, regrets in zip(regret_distribution(result).series, result.regrets, strict=True):
        assert series.y[:-1] == pytest.approx([(regrets > x).mean() for x in series.x[:-1]])


@pytest.mark.parametrize("change", [None, spec("drift"), spec("switch", every=70)])
@pytest.mark.parametrize(("runs", "rounds"), [(1, 1300), (7, 1300), (4200, 90)])
def test_neither_pace_nor_company_changes_a_bit(change, runs, rounds):
    players = "boltzmann", "ucb", "epsilon_greedy", "weighted"
    setup = experiment(
        [spec("drawn", count=3), *coins(0.5)], *players, runs=runs, rounds=rounds, change=change
    )
    batch, strides = result_of(setup), itertools.cycle([1, 2, 37])
    assert same(batch, last(simulate(setup, lambda: next(strides))))
    assert same(batch, result_of(replace(setup, strategies=setup.strategies[2:0:-1])), [2, 1])
    assert not same(batch, result_of(replace(setup, strategies=setup.strategies[2:3], seed=2)), [2])


def test_a_run_is_the_same_among_few_or_many():
    setup = experiment([spec("drawn")], "epsilon_greedy", runs=5000)
    assert np.array_equal(result_of(setup).regrets[:, :10], result_of(replace(setup, runs=10)).regrets)


def test_everyone_who_pulls_the_same_machine_is_paid_the_same():
    rows = rows_of(experiment(exponentials(2), "ucb", "random", "oracle"))
    assert len({row.payoff_per_round for row in rows}) == 1


def test_leaping_through_a_single_run_equals_stepping(monkeypatch):
    players = "ucb", "bonus", "boltzmann", "greedy", "random", "oracle", spec("weighted", schedule="inverse")
    setups = [
        experiment(m, *players, rounds=1500, runs=1) for m in (coins(0.2, 0.5, 0.5), normals(0, 1, 0.9))
    ]
    leaped = [result_of(setup) for setup in setups]
    monkeypatch.setattr(player.Player, "_leap", player.Player._step)
    assert all(same(result, result_of(setup)) for result, setup in zip(leaped, setups, strict=True))


@pytest.mark.parametrize("runs", [40, 5000])
def test_other_cores_give_the_same_bits_and_end_with_the_job(monkeypatch, runs):
    monkeypatch.setattr(striding, "_WORTH_A_POOL_SECONDS", 0)
    monkeypatch.setattr(striding, "_WARM_UP_SECONDS", 0)
    setup = experiment(
        [spec("drawn")], "ucb", "boltzmann", "thompson", runs=runs, rounds=400, change=spec("drift")
    )
    workers = set()
    for snapshot in simulate(setup, cores=2):  # noqa: B007
        workers.update(multiprocessing.active_children())
    assert len(workers) == 2 and not multiprocessing.active_children()
    alone = result_of(setup)
    assert same(snapshot, alone) and snapshot.oracle_payoff == pytest.approx(alone.oracle_payoff)


def test_huge_means_are_told_apart_as_well_as_small_ones():
    players = "ucb", "epsilon_greedy", "boltzmann", "explore_then_commit"
    small, huge = (rows_of(experiment(normals(m, m + 1), *players, rounds=200, runs=300)) for m in (0, 1e9))
    assert [row.regret for row in huge] == pytest.approx([row.regret for row in small], rel=0.01)
    assert [row.regret_se for row in huge] == pytest.approx([row.regret_se for row in small], rel=0.05)


def test_huge_means_are_told_apart_beside_a_small_one():
    (row,) = rows_of(experiment(normals(0, 1e9, 1e9 + 1), spec("ucb", c=1.4), rounds=300))
    assert row.best_machine_share > 0.9


def test_memory_does_not_grow_with_rounds(monkeypatch):
    monkeypatch.setattr(shard, "keep_freed_memory", lambda: None)

    def peak(rounds):
        tracemalloc.start()
        result_of(experiment(coins(0.1, 0.9), "greedy", rounds=rounds, runs=1))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(500_000) < 1.5 * peak(20_000)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (experiment(coins(0.5)), "no strategies"),
        (experiment([spec("drawn", count=2000)], "ucb", runs=1_000_000), "at most 24,950 runs"),
        (experiment(coins(0.5), "ucb", "ucb", runs=1_000_000, rounds=10_000_000), "limit"),
    ],
)
def test_what_cannot_run_is_refused(setup, cause):
    with pytest.raises(InputError, match=cause):
        result_of(setup)
