"""Tables whose truth is known, and how often the answer about them is right."""

from dataclasses import dataclass, field

import numpy as np

from bandit_gui.casino.answering.answer import answer_of
from bandit_gui.casino.answering.worth import Pays
from bandit_gui.casino.even_split import even_split
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.machines import Bernoulli, LogNormal, Normal, PayTable, Prize, Recorded
from bandit_gui.casino.simulate import result_of
from bandit_gui.strategies.simple import ExploreThenCommit, Oracle
from bandit_gui.strategies.thompson import Thompson

_BASKETS = {5: 0.5, 20: 0.3, 60: 0.15, 400: 0.05}  # what a buyer spends, and how often


def _shop(mean):
    buys = mean / sum(amount * chance for amount, chance in _BASKETS.items())
    return PayTable(prizes=tuple(Prize(amount=a, chance=buys * chance) for a, chance in _BASKETS.items()))


# For each kind: a machine with a given mean, and the usual mean.
KINDS = {
    "coins": (lambda mean: Bernoulli(p=min(mean, 0.99)), 0.2),
    "rare wins": (lambda mean: Bernoulli(p=mean), 0.015),
    "bell curves": (lambda mean: Normal(mean=mean, sd=4), 10),
    "skewed amounts": (lambda mean: LogNormal(mean=mean, sigma=1.4), 30),
    "many zeros": (_shop, 2),
}


def counted(*wins_and_trials):
    return tuple(Bernoulli(p=wins / trials, trials=trials) for wins, trials in wins_and_trials)


def recorded(*columns, order="resample"):
    return tuple(Recorded(values=tuple(map(float, column)), order=order) for column in columns)


def race(machines, rounds=300, runs=200, **more):
    test = ExploreThenCommit(pulls_per_machine=max(rounds // (10 * len(machines)), 1))
    more.setdefault("strategies", (test, Thompson(), Oracle()))
    return Experiment(machines=machines, rounds=rounds, runs=runs, **more)


def made_up(kind, differ, luck):
    """The true machines, and a table of them. Every other table has sizes that differ up to twentyfold."""
    machine, usual = KINDS[kind]
    count = luck.choice([2, 2, 3, 5, 10])
    sizes = luck.choice([100, 400, 2000]) * 20 ** (luck.uniform(-0.5, 0.5, count) * luck.integers(2))
    # The gaps are spread out, or one machine stands alone; from far too small to see to plain.
    shape = luck.normal(size=count) if luck.integers(2) else 2.0 * (np.arange(count) == 0)
    means = usual * np.exp(differ * shape * luck.choice([0.03, 0.1, 0.2, 0.4]))
    truths = tuple(machine(float(mean)) for mean in means)
    columns = [_rows(truth, int(size), luck) for truth, size in zip(truths, sizes, strict=True)]
    if kind == "rare wins":
        return truths, counted(*((column.sum(), len(column)) for column in columns))
    return truths, recorded(*columns)


def _rows(machine, size, luck):
    if isinstance(machine, Normal):
        return luck.normal(machine.mean, machine.sd, size)
    if isinstance(machine, LogNormal):
        return machine.mean * luck.lognormal(-(machine.sigma**2) / 2, machine.sigma, size)
    amounts, chances = machine.outcomes()
    return luck.choice(amounts, size, p=chances)


@dataclass
class Record:
    """A truth value for each table, or for each machine of each table."""

    said_to_differ: list = field(default_factory=list)
    gain_offered: list = field(default_factory=list)
    wrong_winner: list = field(default_factory=list)
    means_held: list = field(default_factory=list)
    gain_held: list = field(default_factory=list)  # Thompson's
    oracle_held: list = field(default_factory=list)  # which no luck of a strategy's widens


def calibrate(kinds, differ, tables, rounds, runs, seed=0):
    luck, record = np.random.default_rng(seed), Record()
    for table in range(tables):
        truths, machines = made_up(kinds[table % len(kinds)], differ, luck)
        result = result_of(race(machines, rounds, runs, seed=table))
        answer, (_, bandit, oracle) = answer_of(result), even_split(result).ranges
        means, evidence = np.array([truth.expected() for truth in truths]), answer.finding.evidence
        record.said_to_differ.append(evidence.differ)
        claimed = answer.worth.outcome in (Pays.YES, Pays.ON_AVERAGE)
        record.gain_offered.append(claimed or bandit.low > 0 or oracle.low > 0)
        record.wrong_winner.append(evidence.has_winner and means[evidence.leader] < means.max())
        rows = zip(answer.finding.rows, means, strict=True)
        record.means_held += [row.mean_low <= mean <= row.mean_high for row, mean in rows]
        if differ:
            most = rounds * (means.max() - means.mean())
            regret = result_of(race(truths, rounds, runs, strategies=(Thompson(),))).regrets.mean()
            record.gain_held.append(bandit.low <= most - regret <= bandit.high)
            record.oracle_held.append(oracle.low <= most <= oracle.high)
    return record
