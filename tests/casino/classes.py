"""Made-up classes, whose way of playing is known."""

import functools

import numpy as np

from bandit_gui.casino.classroom.challenge import Challenge, Result
from bandit_gui.casino.classroom.marking import HandedIn, marking
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.core.progress import finish
from tests.helpers import experiment


def challenge_of(machines, *strategies, rounds=40, sealed=False, **settings):
    return Challenge(setup=experiment(machines, *strategies, rounds=rounds, **settings), sealed=sealed)


@functools.cache
def deal_of(challenge):
    setup = challenge.game_setup
    return deal_game(setup, setup.rounds, setup.seed).deal


def result_of(challenge, nickname, game, choices, **more):
    choices, more = tuple(map(int, choices)), {"practice": False} | more
    return Result(nickname=nickname, game=f"{game:016x}", challenge=challenge, choices=choices, **more)


def marks_of(challenge, games):
    """The students are S0, S1 and so on."""
    results = [result_of(challenge, f"S{seat}", seat, choices) for seat, choices in enumerate(games)]
    return finish(marking(challenge, [HandedIn(each.nickname, each) for each in results]))


def wanderers(deal, students, dice):
    return dice.integers(deal.machines, size=(students, deal.rounds))


def stickers(deal, students, dice):
    """Each guesses once, and stays put."""
    return dice.integers(deal.machines, size=(students, 1)).repeat(deal.rounds, axis=1)


def learners(deal, students, dice):
    """Each tries every machine, and then takes the best average with a fading whim."""
    shape, everyone = (students, deal.machines), np.arange(students)
    totals, pulls, choices, whims = np.zeros(shape), np.zeros(shape), [], dice.random((students, 1))
    for played in range(deal.rounds):
        noise = dice.normal(size=shape) * whims * deal.paid.std() / np.sqrt(pulls + 0.5)
        choice = np.where(pulls, totals / np.maximum(pulls, 1) + noise, 1e9 + dice.random(shape)).argmax(
            axis=1
        )
        totals[everyone, choice] += deal.paid[played, choice]
        pulls[everyone, choice] += 1
        choices.append(choice)
    return np.stack(choices, axis=1)
