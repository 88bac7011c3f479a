import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.game import Pull
from bandit_gui.casino.game.judging.remarks import Hindsight
from bandit_gui.casino.game.judging.sentences import advice, sentence
from bandit_gui.casino.game.knowledge import estimates
from bandit_gui.casino.game.replays import replaying
from bandit_gui.casino.game.themes import THEMES
from bandit_gui.core.progress import finish
from tests.casino.people import made, review_of
from tests.helpers import coins, experiment, exponentials, matches, normals, spec


def test_the_split_of_a_worked_game():
    review = review_of(made((0.9, 0.1), [(1, 0), (1, 1), (0, 0), (1, 0)], (0, 1, 1, 0)))
    split = review.split
    assert (split.oracle, split.regret, split.luck, split.winnings) == pytest.approx((3.6, 1.6, 1.0, 3))


def test_regret_follows_machines_that_swap():
    game = deal_game(experiment(coins(1, 0), change=spec("switch", every=50)), 100, 1)
    review = review_of(game.pull(int(game.deal.truth[0].argmax()), times=100))
    assert review.split.regret == 50
    story = review.judgement.hindsight
    assert (story.kind, story.round, story.rounds, story.count) == (Hindsight.CHANGED, 51, 50, 0)


def test_uncertainty_narrows_and_covers_the_truth():
    game = deal_game(experiment(normals(*range(100), sd=300)), 2000, 1)
    early, late = (replace(game, pulls=tuple(Pull(i % 100) for i in range(count))) for count in (400, 2000))
    (_, wide), (averages, narrow) = estimates(early), estimates(late)
    assert narrow.mean() < wide.mean() / 2
    assert 0.88 <= (np.abs(averages - game.deal.truth[0]) < narrow).mean() < 1
    assert np.isinf(estimates(game.pull(0))[1]).all()


def all_said(review):
    told = review.judgement
    remarks = [
        told.headline,
        told.verdict,
        told.luck,
        told.hindsight,
        *(p.remark for p in told.turning_points),
    ]
    return [*(sentence(each, review.wording) for each in remarks), advice(told.advice, review.wording)]


@settings(max_examples=80)
@given(
    machines=st.sampled_from(
        [coins(0), coins(0.5, 0.5), normals(-3, 1e15, sd=0), normals(1e9, 1e9 + 1), exponentials(0, 1e-7, 2)]
    ),
    change=st.sampled_from([None, spec("drift", step=0.3), spec("switch", every=3)]),
    theme=st.sampled_from(list(THEMES)),
    choices=st.lists(st.integers(0, 5), min_size=1, max_size=15),
)
def test_any_game_can_be_reviewed_and_its_parts_add_up(machines, change, theme, choices):
    game = deal_game(experiment(machines, "ucb", "oracle", change=change), len(choices), len(choices))
    review = review_of(replace(game, theme=theme, pulls=tuple(Pull(c % len(machines)) for c in choices)))
    split, said = review.split, all_said(review)
    size = np.abs(game.deal.paid).sum() + np.abs(game.deal.truth).sum()
    assert split.oracle - split.regret + split.luck == pytest.approx(split.winnings, abs=1e-12 * size)
    assert split.regret >= 0 and not any("–" in each for each in said)
    assert 0 <= (review.judgement.ratings.skill or 0) <= 1
    assert all(heights.max() == 1 for heights in review.shapes.heights)


def test_replays_match_the_exact_regret():
    """On these four machines Explore(4) has a regret of exactly 334.647, by gamma integrals."""
    setup = experiment(
        exponentials(0.4, 0.8, 1.2, 1.6), "oracle", spec("explore_then_commit", pulls_per_machine=1)
    )
    (replayed,) = finish(replaying(deal_game(setup, 1000, 1).deal))
    assert replayed.rival.name == "Explore(4)" and len(replayed.regrets) == 1000
    assert matches(replayed.regrets.mean(), replayed.regrets.std() / 1000**0.5, 334.647)
    assert (replayed.share_beaten(0), replayed.share_beaten(5000)) == (1, 0)
    assert replayed.share_beaten(2.4) == pytest.approx(1 - (replayed.regrets < 3).mean() / 2)


@pytest.mark.parametrize("change", [None, spec("drift", step=0.5), spec("switch", every=7)])
def test_replays_are_on_the_very_machines_of_the_game(change):
    deal = deal_game(experiment([spec("drawn", count=3, kind="normal")], "random", change=change), 40, 2).deal
    (replayed,) = finish(replaying(deal))
    expected = (deal.truth.max(axis=1) - deal.truth.mean(axis=1)).sum()
    assert matches(replayed.regrets.mean(), replayed.regrets.std() / 1000**0.5, expected)
