"""Strategies as students write them. A mistake is a subclass that changes one step."""

import math
import random

import numpy as np

import bandit_gui as bg


class Averages:
    def __init__(self, machines, rounds, rng):
        self.rng, self.rounds, self.machines, self.t = rng, rounds, range(machines), 0
        self.n, self.total = [0] * machines, [0.0] * machines

    def update(self, machine, payout):
        self.n[machine] += 1
        self.total[machine] += payout

    def choose(self):
        self.t += 1
        return self.n.index(0) if 0 in self.n else self.pick()

    def pick(self):
        return self.best([self.score(machine) for machine in self.machines])

    def best(self, scores):
        return scores.index(max(scores))

    def score(self, machine):
        return self.value(machine)

    def value(self, machine):
        return self.total[machine] / self.n[machine]


class UCB1(Averages):
    def score(self, machine):
        return self.value(machine) + math.sqrt(2 * self.log() / self.n[machine])

    def log(self):
        return math.log(self.t)


class NumpyUCB:
    """Running averages in single precision, no opening, a smoothed n, a rounded c, and ties by lot."""

    def __init__(self, machines, rounds, rng):
        self.rng, self.n, self.q = rng, np.zeros(machines), np.zeros(machines, np.float32)

    def choose(self):
        scores = self.q + 1.4142 * np.sqrt(np.log(self.n.sum() + 1) / (self.n + 1e-5))
        best = np.flatnonzero(scores == scores.max())
        return best[self.rng.integers(len(best))]

    def update(self, machine, payout):
        self.n[machine] += 1
        self.q[machine] += (payout - self.q[machine]) / self.n[machine]


class BatchedUCB(bg.Scoring):
    def score(self, state, seen, turn):
        return seen.q + np.sqrt(2 * np.log(seen.t) / seen.n)


class Epsilon(Averages):
    def explores(self):
        return self.rng.random() < 0.1

    def any_machine(self):
        return int(self.rng.integers(len(self.n)))

    def pick(self):
        return self.any_machine() if self.explores() else super().pick()


class TextbookEpsilon(Epsilon):
    """As in Sutton and Barto: no opening pulls, and estimates start at 0."""

    def choose(self):
        return self.pick()

    def value(self, machine):
        return self.total[machine] / max(self.n[machine], 1)


class InfiniteEpsilon(TextbookEpsilon):
    def value(self, machine):
        return super().value(machine) if self.n[machine] else math.inf


class GlobalEpsilon(Epsilon):
    def explores(self):
        return random.random() < 0.1


class BatchedEpsilon(bg.Strategy):
    def rule(self, state, seen, turn):
        return bg.Sometimes(0.1, bg.Evenly(seen.q.shape), bg.Best(seen.q))


class Softmax(Averages):
    temperature = 0.2

    def pick(self):
        weights = [math.exp(self.value(machine) / self.temperature) for machine in self.machines]
        luck = self.rng.random() * sum(weights)
        return next(machine for machine in self.machines if luck <= sum(weights[: machine + 1]))


class OpeningThompson(Averages):
    def score(self, machine):
        return self.rng.beta(1 + self.total[machine], 1 + self.losses(machine))

    def losses(self, machine):
        return self.n[machine] - self.total[machine]


class Thompson(OpeningThompson):
    def choose(self):
        return self.pick()


class CommitInTurns(Averages):
    favourite = None

    def choose(self):
        if min(self.n) < 5:
            return self.explore()
        if self.favourite is None:
            self.favourite = self.pick()
        return self.favourite

    def explore(self):
        return self.n.index(min(self.n))


def but(base, **changes):
    return type(base.__name__, (base,), changes)


def last_of_the_best(self, scores):
    return max(self.machines, key=lambda machine: (scores[machine], machine))


def place_among_the_best(self, scores):
    """The lot among the tied machines is taken for the machine itself, where there is a tie."""
    tied = scores.count(max(scores))
    return int(self.rng.integers(tied)) if tied > 1 else scores.index(max(scores))


def best_above_0(self, scores):
    return scores.index(max(scores)) if max(scores) > 0 else 0


def total(self, machine):
    return self.total[machine]
