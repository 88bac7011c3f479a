import random

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.advice import Voice, advice_in_words, formula_in_times, picture_in_words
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
        assert len({picture_in_words(coaching(each), Voice("ABCD")) for each in (game, other)}) == 1
        game = game.pull(played % 4)


def test_the_coachs_numbers_are_in_payouts():
    game = game_of(experiment(normals(1000, 1100, sd=1), "greedy")).pull(0, times=10).pull(1, times=10)
    assert coaching(game).scores == pytest.approx(game.deal.truth[0], abs=10)


def test_a_game_that_cannot_be_rated_has_no_coach():
    assert can_coach(game_of(SETUPS["jackpot"]).deal) and not can_coach(game_of(presets()["iowa"]).deal)


def test_the_less_a_machine_was_tried_the_larger_its_bonus():
    game = game_of(experiment(normals(5, 6, 9, sd=2), "greedy"))
    for machine in (0, 1, 2, 0, 1):
        game = game.pull(machine)
    thought = coaching(game)
    bonus = thought.scores - thought.estimates
    assert bonus[2] > max(bonus[:2]) > 0


@pytest.mark.parametrize(("name", "most"), [("too-many", 5), ("professor", 10)])
def test_the_coach_hopes_for_no_more_than_can_be_paid(name, most):
    game = replace(game_of(SETUPS[name]), level=name)
    for machine in game.deal.truth[0].argsort()[[0, 5, -2, -1, -1, -1]].tolist():
        game = game.pull(machine)
        assert coaching(game).scores is None or coaching(game).scores.max() <= most


@pytest.mark.parametrize("rounds_off", [True, False])
def test_a_bonus_is_written_so_that_the_sum_is_right(rounds_off):
    voice = Voice("AB", factor=-3, offset=60, rounds_off=rounds_off)
    for start, end in np.random.default_rng(1).uniform(0, 19, (50, 2)):
        texts = voice.figure(start), voice.step_between(start, end), voice.figure(end)
        average, step, score = (float(text.replace("−", "-")) for text in texts)
        assert average + step == pytest.approx(score)


def test_a_formula_is_turned_round_for_times_or_left_alone():
    assert formula_in_times("highest q + c·√(ln t / n)") == "lowest q − c·√(ln t / n)"
    assert formula_in_times("highest λ = E[θ] + K·E[max(θ − λ, 0)]") == "lowest λ = E[θ] − K·E[max(λ − θ, 0)]"
    assert formula_in_times("highest m with n·kl(q, m) ≤ ln t") is None
