import random

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.advice import Voice, advice_in_words, picture_in_words
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.judging.coaching import can_coach, coaching
from bandit_gui.casino.game.judging.rating import Grade, rate_person
from bandit_gui.casino.game.ladder import ladder
from bandit_gui.core.words import letters
from bandit_gui.files.experiments import presets
from tests.helpers import experiment, normals

SETUPS = {name: level.setup for name, level in ladder().items()} | {
    name: presets()[name] for name in ("four-machines", "restless-four", "two-signs")
}


def game_of(setup, seed=3):
    return deal_game(replace(setup, strategies=()), min(setup.rounds, 30), seed)


@pytest.mark.parametrize("name", SETUPS)
def test_a_pull_that_follows_the_coach_is_never_faulted_whatever_came_before(name):
    game, dice, followed = game_of(SETUPS[name]), random.Random(1), []
    voice = Voice([letters(place) for place in range(game.deal.machines)])
    while not game.finished:
        thought = coaching(game)
        assert voice.names[thought.choice] in advice_in_words(thought, voice)
        assert "nan" not in advice_in_words(thought, voice) + picture_in_words(thought, voice)
        assert thought.scores is None or thought.scores[thought.choice] == thought.scores.max()
        followed.append(dice.random() < 0.7)
        game = game.pull(thought.choice if followed[-1] else dice.randrange(game.deal.machines))
    assert set(rate_person(game).grades[followed]) - {Grade.UNRATED} == {Grade.SOUND}


def test_with_too_many_to_try_the_coach_settles_before_it_has_tried_them_all():
    game = game_of(SETUPS["too-many"])
    while not game.finished:
        game = game.pull(coaching(game).choice)
    assert len(set(game.you.choices)) < game.deal.machines / 2


def test_the_coach_knows_no_payout_that_the_person_does_not():
    game = game_of(SETUPS["in-the-post"])
    for played in range(12):
        unseen = np.where(np.arange(30)[:, None] < game.known, game.deal.paid, 10 - game.deal.paid)
        other = replace(game, deal=replace(game.deal, payouts=tuple(map(tuple, unseen.tolist()))))
        assert len({picture_in_words(coaching(each), Voice("ABCDE")) for each in (game, other)}) == 1
        game = game.pull(played % 5)


def test_the_coachs_numbers_are_in_payouts():
    game = game_of(experiment(normals(1000, 1100, sd=1), "greedy")).pull(0, times=10).pull(1, times=10)
    assert coaching(game).scores == pytest.approx(game.deal.truth[0], abs=10)


def test_a_game_that_cannot_be_rated_has_no_coach():
    assert can_coach(game_of(SETUPS["jackpot"]).deal) and not can_coach(game_of(presets()["iowa"]).deal)
