import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from bandit_gui.casino.game.charts import payoff_chart
from bandit_gui.casino.game.deal import MAX_GAME_MACHINES, MAX_GAME_ROUNDS
from bandit_gui.casino.game.dealing import advice, advisers, deal_game, handing_over, objections
from bandit_gui.casino.game.payouts import draw_table
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core import luck
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.core.words import ordinal
from bandit_gui.strategies.catalogue import STRATEGIES
from tests.helpers import coins, experiment, exponentials, normals, spec, strategy

EVERY_KIND = [
    *coins(0.3),
    *exponentials(2),
    *normals(-4, sd=2),
    spec("uniform", low=1, high=5),
    spec("lognormal", mean=3, sigma=0.5),
    spec("poisson", mean=4),
    spec("pay_table", prizes=[{"amount": -1, "chance": 0.5}, {"amount": 10.123456789, "chance": 0.1}]),
    spec("recorded", values=[1, 2, 6.123456789]),
]


def table(machines, rounds=50, seed=1, **settings):
    return draw_table(experiment(machines, rounds=rounds, seed=seed, **settings))


def test_every_kind_pays_its_own_mean_and_spread_independently_of_the_others():
    order, means, payouts = table(EVERY_KIND, rounds=10_000)
    machines = [experiment(EVERY_KIND).machines[index] for index in order]
    assert means[0].tolist() == [machine.expected() for machine in machines]
    deviations = np.array([machine.deviation() for machine in machines])
    assert (np.abs(payouts.mean(axis=0) - means[0]) < 4 * deviations / 100).all()
    assert payouts.std(axis=0) == pytest.approx(deviations, rel=0.06)
    assert np.abs(np.corrcoef(payouts.T) - np.eye(8)).max() < 0.04
    assert {10.123456789, 6.123456789} <= set(payouts.ravel())  # listed amounts are not rounded


def test_the_order_is_a_fair_shuffle():
    firsts = [table(coins(0.1, 0.2, 0.3, 0.4), rounds=1, seed=seed)[0][0] for seed in range(200)]
    assert stats.chisquare(np.bincount(firsts)).pvalue > 0.001


def test_the_table_is_pinned():
    """Saved games hold their tables, but a shared seed must go on giving the same one."""
    order, means, payouts = table([spec("drawn", count=2), *normals(1), *coins(0.5)], rounds=2, seed=7)
    assert (order, means[0].tolist(), payouts.tolist()) == (
        [1, 0, 2, 3],
        [0.57187, 1.24166, 1.0, 0.5],
        [[0.514194, 4.22257, 0.93409, 0.0], [0.098597, 0.65605, 2.12364, 0.0]],
    )


@pytest.mark.parametrize("change", [None, spec("drift", step=0.05)])
def test_the_table_ignores_the_last_digit_of_logarithms_and_cosines(monkeypatch, change):
    machines = [spec("drawn", count=3), spec("drawn", count=2, kind="normal"), *EVERY_KIND[:5]]
    before = table(machines, rounds=200, change=change)
    for name in ("normal", "exponential"):
        exact = getattr(luck.Noise, name).func
        monkeypatch.setattr(luck.Noise, name, property(lambda noise, f=exact: f(noise) * (1 + 4e-16)))
    assert all(map(np.array_equal, before, table(machines, rounds=200, change=change)))


def test_replayed_data_follows_the_round():
    machines = [spec("recorded", values=values, order="replay") for values in ([1, 2, 3], [7, 8])]
    order, _, payouts = table(machines, rounds=5)
    assert payouts[:, np.argsort(order)].T.tolist() == [[1, 2, 3, 1, 2], [7, 8, 7, 8, 7]]


def test_swapped_machines_take_their_payouts_with_them():
    _, means, payouts = table([*normals(5, sd=0), *coins(1)], rounds=6, change=spec("switch", every=2))
    assert np.array_equal(means, payouts) and means[:, 0].tolist() in ([5, 5, 1, 1, 5, 5], [1, 1, 5, 5, 1, 1])


def test_huge_means_keep_their_small_differences():
    order, _, payouts = table(normals(1e9, 1e9 + 1), rounds=2000)
    assert (payouts - 1e9).mean(axis=0) == pytest.approx(order, abs=0.1)


@pytest.mark.parametrize("machines", [coins(0.3, 0.6), EVERY_KIND], ids=["coins", "mixed"])
def test_following_any_strategys_advice_gives_exactly_its_score(machines):
    setup = replace(experiment(machines), strategies=tuple(kind() for kind in STRATEGIES))
    start = deal_game(setup, 14, seed=5)
    assert len(start.deal.rivals) + len(objections(start.deal.setup)) == len(STRATEGIES)
    for rival, opponent in zip(start.deal.rivals, start.deal.opponents, strict=True):
        game = start
        while not game.finished:
            hint = advice(game, setup.strategies[opponent.strategy], "ABCDEFGH")
            assert "ABCDEFGH"[hint.choice] in hint.reason and hint.formula and hint.chances[hint.choice] > 0
            game = game.pull(hint.choice)
        assert game.you.choices.tolist() == rival.choices.tolist(), rival.name
        assert game.you.totals[-1] == rival.totals[-1]


def test_an_opponent_plays_the_same_whoever_else_is_there():
    alone = deal_game(experiment(coins(0.4, 0.5), "thompson"), 40, 3).deal
    crowd = deal_game(experiment(coins(0.4, 0.5), "discounted_thompson", "oracle", "thompson"), 40, 3).deal
    assert alone.payouts == crowd.payouts and alone.opponents[0].choices == crowd.opponents[2].choices


def test_a_strategy_takes_over_from_the_persons_history():
    game = deal_game(experiment(normals(1, 2, 3, sd=0)), 10, 1)
    worst, middling, best = np.argsort(game.deal.truth[0]).tolist()
    ended = finish(handing_over(game.pull(worst).pull(middling), "Greedy", strategy("greedy")))
    assert ended.you.choices.tolist() == [worst, middling] + [best] * 8
    assert [pull.by for pull in ended.pulls] == ["", ""] + ["Greedy"] * 8 and ended.practice


def test_undo_and_known_luck_make_a_game_practice():
    game = deal_game(experiment(coins(0.4, 0.5)), 12, 1)
    played = game.pull(0, 0.5, times=10).pull(1, 0.25, times=10)
    assert [pull.seconds for pull in played.pulls] == [0.5, *[None] * 9, 0.25, None]
    assert not played.practice and not game.again().practice and not game.undo().practice
    assert played.undo().practice and played.undo().played == 11 and played.again().practice


def test_the_oracle_stays_out_of_sight_until_the_end():
    game = deal_game(experiment(coins(0.1, 0.9), "oracle", spec("greedy", name="You")), 5, 1).pull(0)
    assert [series.name for series in payoff_chart(game, Wording(game)).series] == ["You", "You (2)"]
    assert "Oracle" not in advisers(game.deal) and len(game.ranking()) == 2
    assert {player.name: place for place, player in game.pull(0, times=4).ranking()}["Oracle"] is None


def test_equal_scores_share_a_place():
    game = deal_game(experiment(normals(0.1, 0.1, sd=0), "random", "ucb"), 5, 1).pull(0, times=5)
    assert [place for place, _ in game.ranking()] == [1, 1, 1]
    assert list(map(ordinal, (1, 2, 3, 4, 11, 12, 21))) == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "12th",
        "21st",
    ]


def test_a_strategy_objects_to_the_games_length_and_not_the_setups():
    setup = experiment(coins(0.4, 0.5, 0.6), "perfect", "ucb", rounds=1_000_000)
    assert [len(deal_game(setup, rounds, 1).deal.rivals) for rounds in (8, 1000)] == [2, 1]


@pytest.mark.parametrize(
    ("machines", "rounds", "words"),
    [
        ([], 10, "no machines"),
        ([spec("drawn", count=MAX_GAME_MACHINES + 1)], 10, "room for 100"),
        (coins(0.5), MAX_GAME_ROUNDS + 1, "10,000 rounds"),
        (coins(0.5), 0, "from 1"),
    ],
)
def test_games_past_the_limits_are_refused(machines, rounds, words):
    with pytest.raises(InputError, match=words):
        deal_game(experiment(machines), rounds, 1)


@pytest.mark.parametrize("machines", [coins(0.2, 0.7), normals(-1e15, 1e12), exponentials(1e-9, 0), coins(0)])
def test_routes_take_a_positive_time_and_better_is_quicker(machines):
    game = replace(deal_game(experiment(machines, stake=0.5), 50, 1), theme="routes")
    minutes = Wording(game).shown(np.sort(game.deal.paid.ravel()))
    assert minutes.min() >= 4.99 and minutes.max() <= 115.01 and (np.diff(minutes) <= 0).all()


def test_the_stake_is_taken_off_every_pull():
    game = deal_game(experiment(coins(1), stake=0.25), 8, 1).pull(0, times=8)
    assert Wording(game).amount(game.you.totals[-1], 8) == "6"
    assert payoff_chart(game, Wording(game)).series[0].y.tolist() == [0.75] * 8
