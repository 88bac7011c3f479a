"""How well one game's skill predicts a player's regret over many other games, and what reviewing costs."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.judging.judgement import GOOD_SKILL
from bandit_gui.casino.game.judging.rating import rate
from bandit_gui.files.experiments import preset
from bandit_gui.files.games import difficulties
from bandit_gui.strategies.situation import Feedback
from tests.benchmarks.harness import Figure, cpu_seconds
from tests.casino.people import PEOPLE, flees_every_loss, played_by, review_of
from tests.helpers import experiment, spec, strategy

STRATEGIES = ("gittins", "thompson", "ucb", "boltzmann", "epsilon_greedy", "greedy", "random")
GAMES = 100
OTHERS = {
    "four machines": preset("four-machines"),
    "hard, 5 rounds late": replace(difficulties()["hard"], feedback=Feedback(delay=5)),
    "drifting": preset("restless-four"),
}


class Games(NamedTuple):
    """One player's."""

    skill: np.ndarray  # NaN where there is none
    hindsight: np.ndarray  # version 1.0's skill: 1 − regret ÷ the regret expected from pulling at random
    regret: np.ndarray


def tournament(setup, rounds, seeds):
    setup, rows = replace(setup, strategies=tuple(map(strategy, STRATEGIES))), {}
    for seed in seeds:
        deal = deal_game(setup, rounds, seed).deal
        at_random = (deal.truth.max(axis=1) - deal.truth.mean(axis=1)).sum()
        people = {person.__name__: played_by(person, deal).you for person in PEOPLE}
        for name, player in (dict(zip(STRATEGIES, deal.rivals, strict=True)) | people).items():
            regret = deal.regret(player.choices)
            rows.setdefault(name, []).append((rate(deal, player).skill, 1 - regret / at_random, regret))
    return {name: Games(*np.array(each, dtype=float).T) for name, each in rows.items()}


def predictions(games, other_games):
    """For each measure, the correlation of one rated game with its player's low regret in the other games."""
    skill, hindsight, _ = np.concatenate(list(games.values()), axis=1)
    long_run = np.concatenate([[other_games[name].regret.mean()] * len(games[name].skill) for name in games])
    rated = ~np.isnan(skill)
    return [-np.corrcoef(each[rated], long_run[rated])[0, 1] for each in (skill, hindsight)]


def measure(folder):
    for name, setup in (difficulties() | OTHERS).items():
        for rounds in (20, 100):
            games = tournament(setup, rounds, range(GAMES))
            new, old = predictions(games, tournament(setup, rounds, range(GAMES, 2 * GAMES)))
            unrated = np.isnan([each.skill for each in games.values()]).mean()
            remark = f"by hindsight {old:.2f}; {unrated:.0%} of games unrated"
            yield Figure(f"{name}, {rounds} rounds: correlation", new, "", round(old + 0.1, 2), remark=remark)
            shown = ("gittins", "never_explores", "never_settles")
            remark = "; ".join(
                f"{who} {np.nanmean(games[who].skill):.0%} (good in {(games[who].skill >= GOOD_SKILL).sum()})"
                for who in shown
            )
            blind = np.mean([games[who].skill >= GOOD_SKILL for who in shown[1:]])
            yield Figure("… blind play with a good skill", 100 * blind, "%", at_most=5, remark=remark)
    for machines, rounds in ((8, 100), (100, 10_000)):
        deal = deal_game(experiment([spec("drawn", count=machines)], "ucb"), rounds, 1).deal
        game = played_by(flees_every_loss, deal)
        took = cpu_seconds(lambda game=game: review_of(game), 1)
        yield Figure(f"Review {rounds:,} rounds of {machines} machines", 1000 * took, "ms")
