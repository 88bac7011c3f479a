"""Results that others have published or that have an exact form. A match is within four standard errors."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import integrate, stats

from bandit_gui.casino.player import PAID
from bandit_gui.casino.shard import make_shards
from bandit_gui.casino.simulate import result_of
from bandit_gui.core.pacing import last
from bandit_gui.core.statistics import Estimate
from bandit_gui.files.experiments import preset
from bandit_gui.strategies.perfect import Foresight
from tests.helpers import experiment, exponentials, matches, rows_of, spec, strategy

FIXED_MEANS = (0.4, 0.8, 1.2, 1.6)


def playing(name, *players, **settings):
    return replace(preset(name), strategies=players, **settings)


def test_the_four_machine_table():
    """From a separate simulation of 60,000 runs."""
    references = {
        "Explore(4)": (284.4, 1.8),
        "Explore(32)": (100.7, 0.8),
        "Explore(100)": (95.0, 0.4),
        "Eps-Stat": (102.0, 0.3),
        "Eps-Dyn": (336.0, 0.8),
        "Oracle": (0, 0),
    }
    rows = {row.name: row for row in rows_of(replace(preset("four-machines"), runs=8000))}
    for name, reference in references.items():
        assert matches(rows[name].regret, rows[name].regret_se, *reference), name
    assert rows["Explore(4)"].share_of_runs_won == pytest.approx(0.5, abs=0.1)


def test_the_oracle_earns_the_expected_highest_of_four_half_normals():
    exact = integrate.quad(lambda x: 1 - stats.halfnorm.cdf(x) ** 4, 0, 10)[0]
    payoff = result_of(playing("four-machines", strategy("oracle"), runs=50_000, rounds=20)).now[0, PAID]
    assert exact == pytest.approx(1.46473, abs=1e-5) and matches(payoff.mean / 20, payoff.error / 20, exact)


def exact_explore_regret(pulls):
    """A sum of exponential payouts is gamma, which gives each machine's chance to lead."""
    sums = [stats.gamma(pulls, scale=mean) for mean in FIXED_MEANS]
    x = np.linspace(0, 30 + 5 * pulls, 20_001)[1:]
    all_below = np.prod([each.cdf(x) for each in sums], axis=0)
    leads = np.array([integrate.simpson(each.pdf(x) * all_below / each.cdf(x), x=x) for each in sums])
    return (max(FIXED_MEANS) - np.array(FIXED_MEANS)) @ (pulls + (1000 - 4 * pulls) * leads)


def test_fixed_means():
    """Explore's values are gamma integrals; the other two are from a separate simulation."""
    exact = [334.647, 156.146, 117.972]
    assert [exact_explore_regret(pulls) for pulls in (1, 8, 25)] == pytest.approx(exact, abs=1e-3)
    machines = experiment(exponentials(*FIXED_MEANS)).machines
    rows = rows_of(replace(preset("four-machines"), machines=machines, runs=6000))
    for row, reference in zip(rows, [*zip(exact), (116.6, 0.5), (302.2, 0.1), (0,)], strict=True):
        assert matches(row.regret, row.regret_se, *reference), row.name


@pytest.mark.parametrize(("rounds", "runs", "leader"), [(1000, 300, "Eps-Stat"), (10_000, 201, "Eps-Dyn")])
def test_who_leads_the_classic_five_on_a_hundred_machines(rounds, runs, leader):
    classic = preset("four-machines")
    hundred = (replace(classic.machines[0], count=100),)
    rows = rows_of(
        replace(classic, machines=hundred, strategies=classic.strategies[:5], rounds=rounds, runs=runs)
    )
    assert min(rows, key=lambda row: row.regret).name == leader


@pytest.mark.parametrize(
    ("player", "regret", "error", "source"),
    [
        (strategy("ucb", c=2**0.5), 186.74, 0.21, "jkomiyama/banditlib"),
        (strategy("thompson"), 32.79, 0.29, "jkomiyama/banditlib"),
        (strategy("kl_ucb"), 41.80, 0.31, "jkomiyama/banditlib"),
        (strategy("moss"), 57.38, 0.31, "pymab 2.0.1"),
        (strategy("boltzmann", temperature=0.1, start_value=0), 165.3, 4.1, "pymab 2.0.1"),
        (strategy("exp3", gamma=0.1), 267.5, 1.2, "pymab 2.0.1"),
        (strategy("epsilon_greedy", epsilon=0.1, start_value=0), 116.7, 1.5, "pymab 2.0.1"),
    ],
    ids=lambda value: getattr(value, "heading", ""),
)
def test_nine_coins(player, regret, error, source):
    (row,) = rows_of(playing("nine-coins", player, runs=2000))
    assert matches(row.regret, row.regret_se, regret, error), source


@pytest.mark.parametrize(
    ("name", "place", "payoff", "late_best_share"),
    [
        ("testbed", 0, (1.049, 0.014), (0.365, 0.011)),
        ("testbed", 1, (1.186, 0.014), (0.589, 0.011)),
        ("testbed", 2, (1.316, 0.012), (0.804, 0.006)),
        ("testbed-optimistic", 0, (1.307, 0.013), (0.870, 0.007)),
        ("testbed-ucb", 0, (1.407, 0.014), (0.856, 0.005)),
        ("testbed-gradient", 0, (5.359, 0.013), (0.853, 0.007)),
        ("testbed-gradient", 2, (5.092, 0.015), (0.493, 0.011)),
    ],
)
def test_sutton_and_bartos_testbed(name, place, payoff, late_best_share):
    """From ShangtongZhang/reinforcement-learning-an-introduction, 2,000 runs."""
    (shard,) = make_shards(playing(name, preset(name).strategies[place]))
    before, after = (last(shard.advance(until)).players[0].tally.copy() for until in (900, 1000))
    paid, late = Estimate.of(after[PAID] / 1000), Estimate.of((after - before)[-1] / 100)
    assert matches(paid.mean, paid.error, *payoff) and matches(late.mean, late.error, *late_best_share)


def test_ucb1_on_the_testbed():
    """From tor/libbandit, which gives no error; one of 0.3 is assumed, as for its Gittins index."""
    (row,) = rows_of(playing("testbed", strategy("ucb", c=2**0.5), runs=4000))
    assert matches(row.regret, row.regret_se, 90.6, 0.3)


def test_thompson_on_the_testbed_when_told_the_spread():
    """From tor/libbandit, whose Thompson knows that the spread is 1. The built-in one has to learn it."""
    (row,) = rows_of(playing("testbed", strategy("formula", expression="q + noise/sqrt(n)"), runs=4000))
    assert matches(row.regret, row.regret_se, 76.2, 0.3)


@pytest.mark.parametrize(("name", "goal"), [("four-machines", 35), ("testbed", 49.7)])
def test_gittins_beats_its_goals(name, goal):
    """49.7 is tor/libbandit's exact finite-horizon index, which is told the spread.

    Both goals are about four standard errors away.
    """
    (row,) = rows_of(playing(name, strategy("gittins"), runs=8000, seed=2024))
    assert row.regret <= goal


@pytest.mark.parametrize(
    ("machines", "rounds", "wins"),
    [(2, 60, 38.562343246635564), (2, 10, 6.0217857143), (3, 10, 6.4096428571)],
)
def test_perfect_play(machines, rounds, wins):
    """The first is from PeterJacko/BinaryBandit."""
    start = np.zeros((machines, 1))
    assert Foresight(machines, rounds).worth(start, start).max() == pytest.approx(wins, abs=1e-10)
    coins = [spec("drawn", kind="bernoulli", count=machines)]
    paid = result_of(experiment(coins, "perfect", rounds=rounds, runs=40_000)).now[0, PAID]
    assert matches(paid.mean, paid.error, wins)
