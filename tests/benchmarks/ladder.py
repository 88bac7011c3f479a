"""The ladder: how often each kind of player earns three stars.

The players are rules of thumb that a person could follow. They share no code with the rating.
"""

import itertools
import math
import random
import statistics

from msgspec.structs import replace

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.judging.rating import rate_person
from bandit_gui.casino.game.ladder import ladder
from tests.benchmarks.harness import Figure

GAMES = 200  # from seed 0; the levels were tuned on seeds from 1,000


def careful(benefit, good_enough=math.inf):
    """Tries each, or three if one is good enough. Then the best average, with a benefit of the doubt.

    That benefit is in payouts, and shrinks with a machine's pulls and as the end nears.
    """

    def choose(game, dice):
        machines = range(game.deal.machines)
        seen = [game.seen_here(machine) for machine in machines]
        pulls = [len(seen[machine]) + len(game.awaited_here(machine)) for machine in machines]
        averages = [paid.mean() if len(paid) else -math.inf for paid in seen]
        if 0 in pulls and (max(averages) < good_enough or game.played < 3):
            return pulls.index(0)
        if max(averages) == -math.inf:
            return pulls.index(min(pulls))
        doubt = benefit * math.sqrt(1 - game.played / game.deal.rounds)
        hopes = [average + doubt / math.sqrt(n or 1) for average, n in zip(averages, pulls, strict=True)]
        return _any_highest(hopes, dice)

    return choose


def _any_highest(values, dice):
    highest = [place for place, value in enumerate(values) if value == max(values)]
    return dice.choice(highest) if dice else highest[0]


def one_try_each(game, dice):
    """The rule that most people start with: each once, and then the best average. It reads no sign."""
    if game.played < game.deal.machines:
        return game.played
    seen = map(game.seen, range(game.deal.machines))
    return _any_highest([paid.mean() if len(paid) else -math.inf for paid in seen], dice)


def tries_each(times, stays=False):
    """Then the best average: in each round anew, or for good, as "Stay here to the end" does."""

    def choose(game, dice):
        opening = times * game.deal.machines
        if game.played < opening:
            return game.played % game.deal.machines
        return game.pulls[-1].machine if stays and game.played > opening else one_try_each(game, dice)

    return choose


def stays_with_a_winner(game, dice):
    """The knack of the last level. Among those with as many wins as losses, a new one comes first."""
    seen = map(game.seen, range(game.deal.machines))
    return _any_highest([(2 * (paid > 0).sum() - len(paid), -len(paid)) for paid in seen], dice)


def watchful(game, dice):
    """Starts afresh when the last two payouts of its favourite are far below what it used to pay."""
    seen = [[] for _ in range(game.deal.machines)]
    for machine, paid in zip(game.you.choices, game.you.paid, strict=True):
        own = seen[machine]
        own.append(paid)
        if len(own) > 4 and statistics.mean(own[-2:]) < 0.55 * statistics.mean(own[:-2]):
            seen = [own[-2:] if each is own else [] for each in seen]
    hopes = [statistics.mean(own) + 4 / math.sqrt(len(own)) if own else math.inf for own in seen]
    return hopes.index(max(hopes))


GRASPED = {
    "first-coins": careful(0),
    "one-bad-meal": tries_each(2),
    "neck-and-neck": careful(4),
    "jackpot": tries_each(2),
    "too-many": careful(0, good_enough=4),
    "last-orders": careful(0, good_enough=7),
    "long-haul": tries_each(3),
    "pay-to-play": careful(1, good_enough=6.5),
    "roadworks": watchful,
    "in-the-post": careful(10),
    "rain-or-shine": careful(3),
    "professor": stays_with_a_winner,
}
NOISY = ("one-bad-meal", "jackpot", "long-haul", "in-the-post")  # where common sense must be rewarded
PLAIN_RULE_WILL_DO = ("first-coins", "neck-and-neck", *NOISY)


def never_explores(game, dice):
    return 0


def never_settles(game, dice):
    return dice.randrange(game.deal.machines)


def tours(game, dice):
    return game.played % game.deal.machines


def star_share(name, player, games, least=3):
    level, earned = ladder()[name], 0
    for seed in range(games):
        setup = replace(level.setup_for(seed), strategies=())
        game, dice = deal_game(setup, setup.rounds, seed), random.Random(seed)
        while not game.finished:
            game = game.pull(player(game, dice))
        earned += level.stars_for(rate_person(game).skill) >= least
    return earned / games


def measure(folder):
    for name in ladder():
        grasped, stuck, wandering, touring, plain = (
            100 * star_share(name, player, GAMES)
            for player in (GRASPED[name], never_explores, never_settles, tours, one_try_each)
        )
        yield Figure(f"{name}: three stars, twist grasped", grasped, "%", at_least=60)
        most = None if name in PLAIN_RULE_WILL_DO else 30
        yield Figure("… one try of each, then the best average", plain, "%", at_most=most)
        yield Figure("… never exploring", stuck, "%", at_most=15)
        yield Figure("… never settling", max(wandering, touring), "%", at_most=15, remark="random or in turn")
        for times, stays in itertools.product((2, 3), (False, True)) if name in NOISY else ():
            share = 100 * star_share(name, tries_each(times, stays), GAMES, least=2)
            then = "stays for good" if stays else "follows the leader"
            yield Figure(f"… two stars or more: {times} tries each, then {then}", share, "%", at_least=60)
