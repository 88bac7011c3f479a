import numpy as np
import pytest
from scipy import stats

from bandit_gui.casino.floor import Floor, payer_for, starting_means
from bandit_gui.casino.machines import MACHINES, Drawn, InOrder
from bandit_gui.core.errors import InputError
from bandit_gui.strategies.situation import Payouts
from tests.helpers import coins, experiment, exponentials, normals, spec

JACKPOT = spec("pay_table", prizes=[{"amount": -2, "chance": 0.3}, {"amount": 50, "chance": 0.01}])
LAWS = [
    (spec("exponential", mean=0.4), stats.expon(scale=0.4)),
    (spec("bernoulli", p=0.3), stats.bernoulli(0.3)),
    (spec("normal", mean=-1, sd=2), stats.norm(-1, 2)),
    (spec("normal", mean=3, sd=0.5), stats.norm(3, 0.5)),
    (spec("uniform", low=-1, high=4), stats.uniform(-1, 5)),
    (spec("lognormal", mean=2, sigma=0.5), stats.lognorm(0.5, scale=2 * np.exp(-0.125))),
    (spec("poisson", mean=0.7), stats.poisson(0.7)),
    (spec("poisson", mean=9000), stats.poisson(9000)),
    (JACKPOT, stats.rv_discrete(values=([-2, 0, 50], [0.3, 0.69, 0.01]))),
    (spec("recorded", values=[1, 1, 5, 9]), stats.rv_discrete(values=([1, 5, 9], [0.5, 0.25, 0.25]))),
]


def play_one_machine(setup, machine):
    """Its payouts and true means, as (rounds, runs)."""
    floor = Floor(setup, range(setup.runs), payer_for(setup.each_machine()))
    choice, paid, means = np.full(setup.runs, machine), [], []
    while floor.round < setup.rounds:
        stretch = floor.next_stretch(min(7, setup.rounds - floor.round))
        for row, truth in enumerate(stretch.means):
            means.append(truth[machine])
            paid.append(stretch.pay(row, choice, truth[machine]))
    return np.array(paid), np.array(means)


def test_every_kind_has_a_law_here():
    assert {machine["type"] for machine, _ in LAWS} == {
        k.__struct_config__.tag for k in MACHINES if k not in (Drawn, InOrder)
    }


@pytest.mark.parametrize("place", range(len(LAWS)))
@pytest.mark.parametrize("mixed", [False, True])
def test_payouts_follow_their_law_alone_and_in_a_mixed_casino(place, mixed):
    machine, law = LAWS[place]
    setup = experiment([each for each, _ in LAWS] if mixed else [machine], "random", rounds=50, runs=2000)
    entry = setup.machines[place * mixed]
    assert (entry.expected(), entry.deviation()) == pytest.approx((law.mean(), law.std()))
    paid = np.sort(play_one_machine(setup, place * mixed)[0].ravel())
    points = paid[::500]
    gaps = paid.searchsorted(points, side="right") / len(paid) - law.cdf(points)
    assert np.abs(gaps).max() < 1.95 / np.sqrt(len(paid))  # Kolmogorov's 0.1% point


def test_replayed_data_pays_its_rows_in_order():
    columns = [spec("recorded", values=values, order="replay") for values in ([9, 8], [1, 2, 3])]
    paid, _ = play_one_machine(experiment(columns, "random", rounds=10, runs=2), 1)
    assert paid.T.tolist() == [[1, 2, 3, 1, 2, 3, 1, 2, 3, 1]] * 2


@pytest.mark.parametrize(
    ("kind", "law"), [("exponential", "halfnorm"), ("normal", "norm"), ("bernoulli", "uniform")]
)
def test_each_run_of_a_random_casino_has_its_own_means(kind, law):
    means = starting_means(experiment([spec("drawn", kind=kind, count=4)], "random"), range(5000))
    assert len(np.unique(means[0])) > 4990 and (np.diff(means, axis=0) <= 0).all()
    assert stats.kstest(means.ravel(), law).pvalue > 1e-3


def test_drift_is_a_random_walk_with_its_step():
    setup = experiment(normals(5, 0), "random", rounds=101, runs=4000, change=spec("drift", step=0.1))
    _, means = play_one_machine(setup, 0)
    assert (means[0] == 5).all()
    assert stats.kstest(means[100], stats.norm(5, 1).cdf).pvalue > 1e-3


def test_pull_back_gives_the_stationary_spread():
    setup = experiment(normals(0), "random", runs=4000, change=spec("drift", step=1, pull_back=0.2))
    assert play_one_machine(setup, 0)[1][-1].std() == pytest.approx(1 / np.sqrt(1 - 0.8**2), rel=0.05)


def test_drifting_means_stay_possible():
    setup = experiment(coins(0.9) + exponentials(0.1), "random", change=spec("drift", step=0.7))
    chances, means = (play_one_machine(setup, machine)[1] for machine in (0, 1))
    assert chances.min() >= 0 and chances.max() <= 1 and means.min() >= 0 and means.max() > 1


def test_a_swap_moves_the_payouts_with_the_mean():
    setup = experiment(
        normals(7, sd=0) + coins(0), "random", rounds=9, runs=1, change=spec("switch", every=3)
    )
    paid, means = play_one_machine(setup, 0)
    assert paid.ravel().tolist() == means.ravel().tolist() == [7, 7, 7, 0, 0, 0, 7, 7, 7]


@pytest.mark.parametrize(
    ("machines", "kind"),
    [
        ([*coins(0.1), spec("recorded", values=[0, 1])], Payouts.WIN_OR_LOSE),
        ([*coins(0.1), spec("uniform")], Payouts.FRACTION),
        (exponentials(1, 2), Payouts.EXPONENTIAL),
        (exponentials(1) + coins(0.5), Payouts.ANY),
    ],
)
def test_strategies_are_told_only_the_shared_kind_of_payout(machines, kind):
    assert experiment(machines, "ucb").situation().payouts is kind


def test_impossible_machines_are_refused():
    with pytest.raises(InputError, match=r"add up to 1\.2"):
        experiment([spec("pay_table", prizes=[{"chance": 0.6}] * 2)], "ucb")
    assert "cannot drift" in experiment([JACKPOT], "ucb", change=spec("drift")).problem()
