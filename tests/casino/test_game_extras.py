"""Games with late payouts, contexts and scripts."""

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import advice, advisers, deal_game, first_adviser, objections
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.boards import Move, boards_of
from bandit_gui.casino.game.judging.rating import Unrated
from bandit_gui.casino.game.judging.remarks import Hindsight, Remark
from bandit_gui.casino.game.knowledge import estimates
from bandit_gui.files.experiments import preset
from bandit_gui.files.games import pull_rows
from tests.casino.people import review_of
from tests.helpers import experiment, normals, spec

WEATHER = spec("named", rows=[{"name": "Sun", "means": [9, 1, 2]}, {"name": "Rain", "means": [1, 5, 2]}])


def played(setup, choices, rounds=None):
    game = deal_game(setup, rounds or len(choices), 5)
    for machine in choices:
        game = game.pull(int(machine))
    return game


def test_a_payout_waits_out_its_delay_and_then_for_a_batch_or_the_end():
    game = played(experiment(normals(1, 2), "ucb", feedback={"delay": 2, "batch": 4}), [0] * 7, 10)
    assert game.deal.due.tolist() == [4, 4, 8, 8, 8, 8, 10, 10, 10, 10]
    assert game.seen(0).tolist() == game.deal.paid[:2, 0].tolist()
    assert game.awaited_here(0).tolist() == [8, 8, 8, 8, 10]
    assert [row[2] is None for row in pull_rows(game)[1:]] == [False] * 2 + [True] * 5
    assert len(game.pull(0).seen(0)) == 6 and len(game.pull(0).undo().seen(0)) == 2
    assert len(game.pull(0, times=3).seen(0)) == 10


@pytest.mark.parametrize("contexts", [None, WEATHER])
@pytest.mark.parametrize("feedback", [None, {"delay": 3}, {"batch": 7, "delay": 1}])
def test_exploring_goes_by_what_was_known_in_that_context(feedback, contexts):
    setup = experiment(normals(1, 2, 3, sd=4), "ucb", feedback=feedback, contexts=contexts)
    game = played(setup, np.random.default_rng(1).integers(3, size=60))
    deal, expected = game.deal, []
    for now, pull in enumerate(game.pulls):
        seen = {}
        for past in range(deal.feedback.known(now)):
            if deal.context_name(past) == deal.context_name(now):
                seen.setdefault(game.pulls[past].machine, []).append(game.you.paid[past])
        averages = {machine: np.mean(paid) for machine, paid in seen.items()}
        expected.append(pull.machine not in averages or averages[pull.machine] < max(averages.values()))
        shown = estimates(replace(game, pulls=game.pulls[:now]))[0]
        assert {at: mean for at, mean in enumerate(shown) if not np.isnan(mean)} == pytest.approx(averages)
    assert (boards_of(deal, game.you).moves != Move.EXPLOIT).tolist() == expected and 0 < sum(expected) < 60


def test_the_debrief_names_no_best_machine_where_it_depends_on_the_context():
    deal = deal_game(experiment(normals(0, 0, 99, sd=0), "oracle", contexts=WEATHER), 40, 5).deal
    best = review_of(played(deal.setup, deal.rivals[0].choices))
    assert best.split.regret == 0 and best.judgement.hindsight.count == 40
    assert {g.name: sorted(g.means) for g in best.by_group} == {"Sun": [1, 2, 9], "Rain": [1, 2, 5]}
    sunny = sum(deal.context_name(at) == "Sun" for at in range(40))
    stubborn = review_of(played(deal.setup, [deal.order.index(0)] * 40))
    assert stubborn.split.regret == 4 * (40 - sunny)
    assert stubborn.judgement.hindsight == Remark(Hindsight.BY_CONTEXT, count=sunny, out_of=40)


def test_nobody_is_blamed_for_payouts_that_they_had_not_seen():
    review = review_of(played(experiment(normals(1, 2, 3), "ucb", feedback={"batch": 50}), [0, 1, 2] * 10))
    assert review.judgement.verdict.kind is Unrated.NO_NEWS and not review.judgement.turning_points


def test_a_script_from_round_1_replaces_the_machines_own_shapes():
    script = spec("schedule", steps=[{"round": 1, "means": [100, 101]}])
    assert review_of(played(experiment(normals(0, 1), "ucb", change=script), [0] * 20)).shapes.low > 90


@pytest.mark.parametrize("name", ["two-signs", "news-site"])
def test_hints_come_from_strategies_that_see_the_context(name):
    deal = deal_game(replace(preset(name), strategies=()), 30, 5).deal
    offered = advisers(deal)
    assert first_adviser(deal) in offered
    assert all(each.separates_contexts() or "Lin" in type(each).__name__ for each in offered.values())
    rival = deal_game(replace(deal.setup, strategies=(offered[first_adviser(deal)],)), 30, 5).deal.rivals[0]
    game = Game(deal=deal)
    for choice in rival.choices.tolist():
        assert advice(game, offered[first_adviser(deal)], "ABCD").choice == choice
        game = game.pull(choice)


def test_visitors_are_grouped_by_their_strongest_feature_and_exported_whole():
    game = played(preset("news-site"), [0] * 30)
    header, *rows = pull_rows(game)
    for group, row in zip(game.deal.groups.which, rows, strict=True):
        name, value = max(zip(header[-3:], row[-3:], strict=True), key=lambda pair: abs(pair[1]))
        side = "Low" if value < 0 else "High"
        assert game.deal.groups.names[group] == f"{side}: {name.removeprefix('feature ')}"


def test_learning_each_visitor_sits_out_where_none_comes_twice():
    setup = preset("news-site")
    setup = replace(setup, contexts=replace(setup.contexts, visitors=None))
    assert len(objections(setup)) == 1 and len(deal_game(setup, 5, 1).deal.rivals) == 4
