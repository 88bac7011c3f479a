"""A seeded collection of casinos of every sort, on which a default is judged.

Half are for tuning and half only for checking. The collection was fixed before anything was tuned on it.
"""

import csv
import math
import random
from dataclasses import dataclass
from pathlib import Path

SEED = 2718
EACH = 12  # casinos of each sort
COUNTS = (2, 2, 3, 4, 5, 8, 12, 20)
LENGTHS = (200, 500, 1000, 2000, 5000)


@dataclass(frozen=True)
class Casino:
    name: str
    sort: str
    machines: list[dict]
    rounds: int
    for_tuning: bool


class Dice:
    """Built on `random()` alone, the one stream that Python promises never to change."""

    def __init__(self, seed):
        self._next = random.Random(seed).random

    def between(self, low, high):
        return low + (high - low) * self._next()

    def size(self, low, high):
        """Even on a logarithmic scale."""
        return math.exp(self.between(math.log(low), math.log(high)))

    def one_of(self, options):
        return options[int(self._next() * len(options))]


def _rounded(**numbers):
    return {name: round(value, 4) for name, value in numbers.items()}


def coin(mean):
    return {"type": "bernoulli", **_rounded(p=mean)}


def normal(mean, sd):
    return {"type": "normal", **_rounded(mean=mean, sd=sd)}


def flat(mean, width):
    return {"type": "uniform", **_rounded(low=mean - width / 2, high=mean + width / 2)}


def exponential(mean):
    return {"type": "exponential", **_rounded(mean=mean)}


def poisson(mean):
    return {"type": "poisson", **_rounded(mean=mean)}


def long_tail(mean, sigma):
    return {"type": "lognormal", **_rounded(mean=mean, sigma=sigma)}


def lottery(mean, chance):
    return {"type": "pay_table", "prizes": [_rounded(amount=mean / chance, chance=chance)]}


def disaster(mean, chance, loss):
    """Pays a steady amount, but now and then `loss` less."""
    usual, chance = mean + chance * loss, round(chance, 4)
    prizes = [_rounded(amount=usual, chance=1 - chance), _rounded(amount=usual - loss, chance=chance)]
    return {"type": "pay_table", "prizes": prizes}


# Each sort turns means, the best first and equal to 1, into machines.


def alike_coins(dice, means):
    top = dice.one_of((0.05, 0.2, 0.5, 0.8, 0.95))
    return [coin(top * mean) for mean in means]


def alike_and_even(dice, means):
    sd, is_flat = dice.size(0.15, 2), dice.one_of((False, False, True))
    return [flat(mean, sd * math.sqrt(12)) if is_flat else normal(mean, sd) for mean in means]


def alike_waits_or_counts(dice, means):
    top, machine = dice.size(0.5, 10), dice.one_of((exponential, poisson))
    return [machine(top * mean) for mean in means]


def alike_and_skewed(dice, means):
    sigma, prize = dice.between(0.5, 1.5), dice.size(4, 40)
    if dice.one_of((False, True)):
        return [lottery(mean, mean / prize) for mean in means]
    return [long_tail(mean, sigma) for mean in means]


def _two_camps(dice, means, first, second):
    """The best machine is of the first camp, the next of the second, and the others of either."""
    camps = [first, second] + [dice.one_of((first, second)) for _ in means[2:]]
    return [camp(mean) for camp, mean in zip(camps, means, strict=True)]


def _safe_and_risky(dice):
    return (lambda mean: normal(mean, dice.size(0.02, 0.3)), lambda mean: normal(mean, dice.size(0.7, 3)))


def _sure_and_lottery(dice):
    return (lambda mean: normal(mean, 0), lambda mean: lottery(mean, dice.size(0.02, 0.3)))


def _safe_and_disaster(dice):
    return (
        lambda mean: normal(mean, dice.size(0.05, 0.5)),
        lambda mean: disaster(mean, dice.size(0.01, 0.1), dice.size(5, 30)),
    )


def safe_beats_risky(dice, means):
    return _two_camps(dice, means, *_safe_and_risky(dice))


def risky_beats_safe(dice, means):
    return _two_camps(dice, means, *reversed(_safe_and_risky(dice)))


def sure_thing_beats_lottery(dice, means):
    return _two_camps(dice, means, *_sure_and_lottery(dice))


def lottery_beats_sure_thing(dice, means):
    return _two_camps(dice, means, *reversed(_sure_and_lottery(dice)))


def rare_disaster(dice, means):
    camps = _safe_and_disaster(dice)
    return _two_camps(dice, means, *dice.one_of((camps, camps[::-1])))


def flat_of_different_widths(dice, means):
    return [flat(mean, dice.size(0.2, 6)) for mean in means]


def different_skews(dice, means):
    return [long_tail(mean, dice.between(0.1, 1.6)) for mean in means]


def mixed_kinds(dice, means):
    kinds = (
        lambda mean: coin(0.9 * mean),
        lambda mean: normal(0.9 * mean, dice.size(0.1, 2)),
        lambda mean: flat(0.9 * mean, dice.size(0.3, 4)),
        lambda mean: exponential(0.9 * mean),
        lambda mean: poisson(0.9 * mean),
        lambda mean: long_tail(0.9 * mean, dice.between(0.3, 1.3)),
        lambda mean: lottery(0.9 * mean, dice.size(0.05, 0.4)),
    )
    return [dice.one_of(kinds)(mean) for mean in means]


ALIKE = (alike_coins, alike_and_even, alike_waits_or_counts, alike_and_skewed)
UNLIKE = (
    safe_beats_risky,
    risky_beats_safe,
    sure_thing_beats_lottery,
    lottery_beats_sure_thing,
    rare_disaster,
    flat_of_different_widths,
    different_skews,
    mixed_kinds,
)


def _casino(sort, index):
    name = f"{sort.__name__} {index + 1}"
    dice = Dice(f"{SEED} {name}")
    count, rounds, second = dice.one_of(COUNTS), dice.one_of(LENGTHS), 1 - dice.size(0.1, 0.5)
    means = [1.0, second] + [dice.between(0.1, second) for _ in range(count - 2)]
    return Casino(name, sort.__name__, sort(dice, means), rounds, for_tuning=index % 2 == 0)


CASINOS = [_casino(sort, index) for sort in ALIKE + UNLIKE for index in range(EACH)]
RIVALS = ("thompson", "ucb", "kl_ucb", "moss", "ucb_tuned", "epsilon_greedy")
RUNS, LUCK = 2000, 4242  # as the stored regrets were made


def stored_regrets():
    """For each casino's name, the regret of each rival and of Gittins at commit 0d40b87."""
    _, *lines = Path(__file__).with_suffix(".csv").read_text(encoding="utf-8").splitlines()
    return {row.pop("casino"): {key: float(row[key]) for key in row} for row in csv.DictReader(lines)}
