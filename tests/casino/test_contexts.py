"""Means that depend on something seen first, and the strategies that use it."""

from dataclasses import replace as with_fields

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import advice, deal_game
from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import last
from bandit_gui.engine.mind import mind_for
from bandit_gui.files.experiments import EXPERIMENT, preset
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.situation import Feedback, Payouts, Situation
from bandit_gui.strategies.turn import Context, Turn
from tests.helpers import coins, experiment, normals, rows_of, spec, strategy


def named(*rows, shares=(1, 1, 1)):
    return {
        "type": "named",
        "rows": [{"means": row, "share": s} for row, s in zip(rows, shares, strict=False)],
    }


def linear(*weights, **settings):
    return {"type": "linear", "features": [{"weights": row} for row in weights], **settings}


def test_two_signs_pay_half_to_the_blind_and_more_to_those_who_look():
    blind, seeing, oracle = rows_of(replace(preset("two-signs"), runs=300))
    assert blind.payoff_per_round == pytest.approx(0.5, abs=0.003) and blind.regret == pytest.approx(
        100, abs=1
    )
    assert oracle.payoff_per_round == pytest.approx(0.55, abs=0.003) and oracle.regret == 0
    assert seeing.payoff_per_round > 0.535


def test_on_the_news_site_sharing_between_readers_beats_learning_each_alone():
    blind, alone, lin_ucb, lin_thompson, _ = rows_of(replace(preset("news-site"), runs=60))
    assert 2 * max(lin_ucb.regret, lin_thompson.regret) < alone.regret < blind.regret


@pytest.mark.parametrize("runs", [3, 400])
def test_contexts_come_by_their_shares_and_regret_is_against_each_ones_best(runs):
    contexts = named([1, 0], [0, 5], [9, 9], shares=(3, 1, 0))
    setup = experiment(normals(0, 0), "random", "oracle", rounds=40_000 // runs, runs=runs, contexts=contexts)
    result = result_of(setup)
    assert result.oracle_payoff == pytest.approx(0.75 + 0.25 * 5, abs=0.04)
    assert result.regrets.mean(axis=1) / setup.rounds == pytest.approx([1, 0], abs=0.04)
    assert result.machine_means.tolist() == [0.75, 1.25]


def test_a_linear_mean_is_the_machines_own_plus_weights_times_features():
    setup = experiment(normals(1, 2, sd=0), "oracle", contexts=linear([1, 0], [0.5, -2]))
    deal = deal_game(setup, 300, 4).deal
    one, x, y = deal.scenes.features[..., 0].T
    assert deal.paid[:, np.argsort(deal.order)] == pytest.approx(np.c_[one + x + y / 2, 2 - 2 * y], abs=1e-5)
    assert -1 <= x.min() < -0.9 < 0.9 < x.max() <= 1 and abs(np.corrcoef(x, y)[0, 1]) < 0.2


SEPARABLE = [kind for kind in STRATEGIES if kind(by_context=True).separates_contexts()]


@pytest.mark.parametrize("kind", SEPARABLE, ids=lambda kind: kind.__name__)
@pytest.mark.parametrize("runs", [3, 12])
def test_learning_separately_is_learning_from_that_contexts_payouts_alone(kind, runs):
    luck, rounds = np.random.default_rng(1), 18
    which, machines, paid = luck.integers(2, size=(3, rounds, runs))
    situation = Situation(2, 40, Payouts.WIN_OR_LOSE, runs, Feedback(delay=2), contexts=2)
    mind = mind_for(kind(by_context=True), situation)
    for t in range(rounds):
        mind.observe(machines[t], paid[t].astype(float), Context(which[t], np.ones((1, runs))))
    assert mind.pulls()[1].tolist() == machines.sum(axis=0).tolist()
    for context in (0, 1):
        mind.attend(Context(np.full(runs, context), np.ones((1, runs))))
        own = (which == context) & (machines == 1)
        assert mind.seen().pulls[1].tolist() == own.sum(axis=0).tolist()
        assert mind.seen().q[1] * mind.seen().n[1] == pytest.approx((own * paid)[:-2].sum(axis=0))


@pytest.mark.parametrize("player", [strategy("exp3"), strategy("gradient"), strategy("constant_step")])
def test_a_strategys_own_state_is_kept_for_each_context_too(player):
    luck, runs = np.random.default_rng(2), 5
    which, machines, paid = luck.integers(2, size=(3, 30, runs))
    situation = Situation(2, 40, Payouts.WIN_OR_LOSE, runs, contexts=2)
    mind, turn = mind_for(replace(player, by_context=True), situation), Turn.alone(1, 1, runs)
    for t in range(30):
        mind.observe(machines[t], paid[t].astype(float), Context(which[t], np.ones((1, runs))))
    turn.context = Context(np.ones(runs, int), np.ones((1, runs)))
    for run, chances in enumerate(mind.decide(turn).chances().T):
        alone = mind_for(player, with_fields(situation, runs=1))
        for t in np.flatnonzero(which[:, run]):
            alone.observe(machines[t, run, None], paid[t, run, None].astype(float))
        assert chances == pytest.approx(alone.decide(Turn.alone(1, 1)).chances()[:, 0])


@pytest.mark.parametrize("contexts", [named([0.2, 0.8], [0.7, 0.3]), linear([0.3, -0.3], visitors=5)])
def test_every_strategy_plays_contexts_alike_at_any_pace_and_survives_a_file(contexts, tmp_path):
    players = [
        spec(kind.__struct_config__.tag, by_context=sees) for kind in STRATEGIES for sees in (False, True)
    ]
    setup = experiment(coins(0.5, 0.5), *players, rounds=25, runs=6, contexts=contexts, feedback={"batch": 2})
    assert np.array_equal(result_of(setup).regrets, last(simulate(setup, pace=lambda: 4)).regrets)
    EXPERIMENT.save(tmp_path / "a.bandit", setup)
    assert EXPERIMENT.load(tmp_path / "a.bandit") == setup


def test_linucb_chooses_as_the_published_rule_solved_afresh_in_every_round():
    contexts = linear([1, 0, -1], [0.5, -1, 0.2], [0, 0.3, 0.3])
    deal = deal_game(
        experiment(normals(0, 0.2, 0.1), spec("lin_ucb", alpha=1.5), contexts=contexts), 200, 1
    ).deal
    a, b = np.tile(np.eye(4), (3, 1, 1)), np.zeros((3, 4))
    for x, choice, paid in zip(
        deal.scenes.features[..., 0], deal.rivals[0].choices, deal.rivals[0].paid, strict=True
    ):
        scores = [
            x @ np.linalg.solve(a[m], b[m]) + 1.5 * np.sqrt(x @ np.linalg.solve(a[m], x)) for m in range(3)
        ]
        assert scores[choice] == pytest.approx(max(scores), abs=1e-10)
        a[choice] += np.outer(x, x)
        b[choice] += paid * x
    assert len(set(deal.rivals[0].choices[100:])) == 3


def test_advice_is_for_the_coming_rounds_context():
    game = deal_game(experiment(normals(0, 0, sd=0), "oracle", contexts=named([1, 0], [0, 1])), 60, 1)
    for played in range(50):
        game = game.pull(played % 2)
        for adviser in (strategy("greedy", by_context=True), strategy("lin_ucb", alpha=0.1)) * (played > 30):
            assert game.deal.truth[game.played, advice(game, adviser, "AB").choice] == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"contexts": named()}, "no contexts"),
        ({"contexts": named([0.5])}, "one for each machine"),
        ({"contexts": named([0.5, 2])}, "machine B a chance of 2"),
        ({"contexts": named([0.5, 0.5], shares=[0])}, "share above 0"),
        ({"contexts": named([0.5, 0.5]), "change": {"type": "switch"}}, "not both"),
        ({"contexts": linear()}, "no features"),
        ({"contexts": linear([0.3, 0], [-0.3, 0])}, "machine A a mean of −0.1"),
        ({"contexts": linear([0.3, 0])}, "none comes twice"),
        ({"contexts": linear([0.3, 0], visitors=1000), "runs": 100_000}, "too much memory"),
    ],
)
def test_impossible_contexts_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        result_of(experiment(coins(0.5, 0.5), spec("ucb", by_context=True), **settings))


def test_a_memory_for_one_of_many_contexts_counts_on_its_share_of_the_rounds():
    situation = Situation(2, 101, contexts=4)
    blind, apart = (mind_for(strategy("gittins", by_context=sees), situation) for sees in (False, True))
    assert (blind.seen().rounds_left, apart.seen().rounds_left) == (100, 25)


def test_every_strategy_can_ignore_visitors_who_never_come_twice():
    players = [kind.__struct_config__.tag for kind in STRATEGIES if not kind().objection(Situation(2, 9))]
    setup = experiment(normals(0, 1), *players, rounds=9, runs=2, contexts=linear([1, -1]))
    assert result_of(setup).pulls.mean.sum(axis=1).tolist() == [9] * len(players)
