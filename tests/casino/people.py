"""Simple players that play as people do. Each picks a machine from the payouts that it knows."""

import numpy as np

from bandit_gui.casino.game.deal import Deal, Opponent
from bandit_gui.casino.game.game import Game, Pull
from bandit_gui.casino.game.judging.judgement import judging
from bandit_gui.casino.game.review import reviewing
from bandit_gui.core.progress import finish
from tests.helpers import experiment, normals


def _best(seen):
    return int(np.argmax([sum(paid) / len(paid) if paid else -np.inf for paid in seen]))


def never_explores(seen, past, rng):
    return past[0] if past else int(rng.integers(len(seen)))


def commits_early(seen, past, rng):
    """Tries each machine twice, and then stays with the best for good."""
    opening = 2 * len(seen)
    return len(past) % len(seen) if len(past) < opening else _best(seen) if len(past) == opening else past[-1]


def tries_two(seen, past, rng):
    return len(past) % 2 if len(past) < 4 else _best(seen)


def never_settles(seen, past, rng):
    return len(past) % len(seen)


def flees_every_loss(seen, past, rng):
    """Moves on after any payout that is below the average of all so far, or nothing at all."""
    if not past or not (last := seen[past[-1]]):
        return int(rng.integers(len(seen)))
    usual = sum(map(sum, seen)) / sum(map(len, seen))
    is_loss = last[-1] < usual or last[-1] == 0
    return int(past[-1] + rng.integers(1, len(seen))) % len(seen) if is_loss else past[-1]


PEOPLE = (never_explores, tries_two, commits_early, never_settles, flees_every_loss)


def game_of(deal, choices):
    return Game(deal=deal, pulls=tuple(Pull(int(machine)) for machine in choices))


def played_by(person, deal):
    rng, past = np.random.default_rng(deal.setup.seed), []
    seen = {group: [[] for _ in range(deal.machines)] for group in set(deal.groups.which.tolist())}
    for now in range(deal.rounds):
        for then in range(deal.known[max(now - 1, 0)], deal.known[now]):
            seen[deal.groups.which[then]][past[then]].append(deal.payouts[then][past[then]])
        past.append(person(seen[deal.groups.which[now]], past, rng))
    return game_of(deal, past)


def made(means, payouts, choices, rival=None):
    """A game on a table written by hand."""
    deal = Deal(
        setup=experiment(normals(*means), "greedy", rounds=len(payouts)),
        order=tuple(range(len(means))),
        means=(tuple(means),),
        payouts=tuple(map(tuple, payouts)),
        opponents=(Opponent(strategy=0, choices=tuple(rival)),) if rival else (),
    )
    return game_of(deal, choices)


def review_of(game):
    return finish(reviewing(game))


def judged(game):
    return finish(judging(game))
