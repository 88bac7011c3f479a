import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.game import Deal, Game, Opponent, Pull
from bandit_gui.casino.game.knowledge import estimates, exploring
from bandit_gui.casino.game.remarks import remarks
from bandit_gui.casino.game.replays import replaying
from bandit_gui.casino.game.review import Review
from bandit_gui.casino.game.themes import THEMES
from bandit_gui.core.progress import finish
from tests.helpers import coins, experiment, exponentials, matches, normals, spec


def made(means, payouts, choices, rival=None):
    """A game on a table written by hand."""
    deal = Deal(
        setup=experiment(normals(*means), "greedy", rounds=len(payouts)),
        order=tuple(range(len(means))),
        means=(tuple(means),),
        payouts=tuple(map(tuple, payouts)),
        opponents=(Opponent(strategy=0, choices=tuple(rival)),) if rival else (),
    )
    return Game(deal=deal, pulls=tuple(map(Pull, choices)))


def test_the_split_of_a_worked_game():
    review = Review(made((0.9, 0.1), [(1, 0), (1, 1), (0, 0), (1, 0)], (0, 1, 1, 0)))
    split = review.split
    assert (split.oracle, split.regret, split.luck, split.winnings) == pytest.approx((3.6, 1.6, 1.0, 3))
    assert review.skill == pytest.approx(0)  # half the pulls on each, as at random


def test_regret_follows_machines_that_swap():
    game = deal_game(experiment(coins(1, 0), change=spec("switch", every=50)), 100, 1)
    review = Review(game.pull(int(game.deal.truth[0].argmax()), times=100))
    assert review.split.regret == 50
    assert "From round 51" in remarks(review)[0] and "you chose it in 0" in remarks(review)[0]


def test_a_pull_is_judged_by_what_was_known_then():
    payouts = [(-5, 0), (-1, 0), (0, -2), (0, -4), (-9, 0), (-9, 0), (0, 0)]
    # Untried; the only one known; untried; −2 beats −3; a tie at −3; −5 is behind −3; −3 leads.
    marks = exploring(made((0, 0), payouts, (0, 0, 1, 1, 0, 0, 1)))
    assert marks.tolist() == [True, False, True, False, False, True, False]


def test_uncertainty_narrows_and_covers_the_truth():
    game = deal_game(experiment(normals(*range(100), sd=300)), 2000, 1)
    early, late = (replace(game, pulls=tuple(Pull(i % 100) for i in range(count))) for count in (400, 2000))
    (_, wide), (averages, narrow) = estimates(early), estimates(late)
    assert narrow.mean() < wide.mean() / 2
    assert 0.88 <= (np.abs(averages - game.deal.truth[0]) < narrow).mean() < 1
    assert np.isinf(estimates(game.pull(0))[1]).all()


@pytest.mark.parametrize(
    ("choices", "sentence"),
    [
        ([2] + [0] * 19, "You left machine C after one poor payout (0); it was the best, averaging 3."),
        ([0] * 20, "You never tried machine C; it was the best, averaging 3."),
        ([0] * 20, "You spent 20 pulls on machine A, which truly averages 1. That cost you 40."),
        (
            [0, 1] + [2] * 18,
            "You found the best, machine C, and stayed from round 3 on: it got 18 of your 20",
        ),
        ([0, 1, 2] * 6 + [0, 1], "You were still exploring in 4 of the last 5 rounds"),
        (
            [1] + [0] * 19,
            "You stayed with machine A for the last 19 rounds. In 18 of them you had seen a better average "
            "elsewhere, and staying cost you 36.",
        ),
        ([2] * 20, "You outplayed Greedy: your choices cost 0, and its choices 20."),
        ([0] * 20, "Greedy outplayed you: your choices cost 40, and its choices 20."),
    ],
)
def test_remarks_tell_what_happened(choices, sentence):
    said = remarks(Review(made((1, 2, 3), [(1, 2, 0)] + [(1, 2, 3)] * 19, choices, rival=[1] * 20)))
    assert any(each.startswith(sentence) for each in said), said


def test_a_lucky_winner_is_called_lucky():
    payouts = [(9, 0)] * 4
    assert "Greedy beat you by luck" in remarks(Review(made((1, 2), payouts, [1] * 4, [0] * 4)))[-1]
    assert "You beat Greedy by luck" in remarks(Review(made((1, 2), payouts, [0] * 4, [1] * 4)))[-1]
    assert "You beat Greedy mostly by luck" in remarks(Review(made((2, 1), payouts, [0] * 4, [1] * 4)))[-1]


@settings(max_examples=40)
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
    review = Review(replace(game, theme=theme, pulls=tuple(Pull(c % len(machines)) for c in choices)))
    split, said = review.split, remarks(review)
    size = np.abs(game.deal.paid).sum() + np.abs(game.deal.truth).sum()
    assert split.oracle - split.regret + split.luck == pytest.approx(split.winnings, abs=1e-12 * size)
    assert split.regret >= 0 and 2 <= len(said) <= 3 and not any("–" in each for each in said)
    assert review.headline() and all(heights.max() == 1 for heights in review.shapes.heights)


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
