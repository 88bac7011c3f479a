"""What a strong learner makes of a board, and how much each possible pull would give away.

docs/skill.md has the method. Tables are (pulls, machines). A belief about a true mean is a logistic curve:
like a bell curve, with the longer tails that an unknown spread calls for, and integrals in closed form.
"""

import math
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.game.judging.boards import Boards
from bandit_gui.core.arrays import Array

_WIDTH_PER_DEVIATION = math.sqrt(3) / math.pi
_NOISE_PRIOR = 1  # before repeats say otherwise, half of all variance is noise; this counts as so many
_OWN_NOISE_PRIOR = 6  # a machine is as noisy as the others, until it has about so many payouts
_VARIETY_PRIOR = 1  # machines differ by about the noise; this counts as so many machines
_LEAST_STAKES = 0.3  # of the doubt about a mean: among machines that look alike, no pull is a blunder
_ROUNDING = 1e-9
_CONTENDERS, _STEPS = 12, 16  # of the integral for the going rate
_CACHED_CELLS = 15_000  # a short game takes all those steps at once; a long one would be slower for it


class Beliefs(NamedTuple):
    mean: Array
    doubt: Array  # the variance of that
    noise: Array  # the variance of one payout
    expected: Array  # the mean again, in payout units from the origin
    unit: Array  # for each pull, how many payout units make one of the others


class Appraisal(NamedTuple):
    promise: Array  # the likely mean, plus the worth of learning more; the highest is the learner's own pull
    given_away: Array  # as a share of what a blind pull would


def win_or_lose_beliefs(boards: Boards, low: float, high: float) -> Beliefs:
    """Any chance of the higher payout is as likely as any other."""
    origin_won = boards.origin[:, None] == high
    wins = boards.totals / (high - low) + boards.known * origin_won
    mean = (wins + 1) / (boards.known + 2)
    doubt = mean * (1 - mean) / (boards.known + 3)
    unit = np.full(origin_won.shape, high - low)
    return Beliefs(mean, doubt, doubt * (boards.known + 2), (mean - origin_won) * unit, unit)


def amount_beliefs(boards: Boards) -> Beliefs:
    """The noise and the variety of the machines are learned from the payouts, in units of their spread."""
    n, tried = boards.known, np.minimum(boards.known, 1)
    count, machines = np.maximum(_total(n), 1), np.maximum(_total(tried), 1)
    variance = (1 + _ROUNDING) * _total(boards.squared) / count - (_total(boards.totals) / count) ** 2
    variance = np.where(variance > 0, variance, 1)  # until payouts vary, any unit gives the same shares
    q, freedom = boards.above_origin / np.sqrt(variance), n - tried
    squares = np.maximum(boards.squared / variance - n * q * q, 0)
    shared = (_total(squares) + _NOISE_PRIOR / 2) / (_total(freedom) + _NOISE_PRIOR)
    noise = (squares + _OWN_NOISE_PRIOR * shared) / (freedom + _OWN_NOISE_PRIOR)
    apart = _total(tried * (q - _total(tried * q) / machines) ** 2)
    variety = (apart + _VARIETY_PRIOR * shared) / (machines - 1 + _VARIETY_PRIOR)
    trust = n * variety / (n * variety + noise)  # in a machine's own average, against that of a typical one
    say = np.where(_total(tried) > 0, _total(trust), 1)
    typical = _total(trust * q) / say
    doubt = (1 - trust) * variety * (1 + (1 - trust) / say)
    mean = typical + trust * (q - typical)
    return Beliefs(mean, doubt, noise, mean * np.sqrt(variance), np.sqrt(variance))


def promises(boards: Boards, beliefs: Beliefs, rounds_left: Array) -> Array:
    """`rounds_left` are those that can use what a pull teaches."""
    width, patience = _prospects(boards, beliefs, rounds_left)
    return beliefs.mean + width * _standard_index(patience)


def _prospects(boards: Boards, beliefs: Beliefs, rounds_left: Array) -> tuple[Array, Array]:
    """The width of each belief, and the weight of what a pull may teach."""
    evidence = beliefs.noise / beliefs.doubt + boards.pulls - boards.known  # in payouts, with those to come
    return _WIDTH_PER_DEVIATION * np.sqrt(beliefs.noise / evidence), rounds_left[:, None] / (1 + evidence)


def appraise(boards: Boards, beliefs: Beliefs, rounds_left: Array) -> Appraisal:
    mean, promise = beliefs.mean, promises(boards, beliefs, rounds_left)
    width, patience = _prospects(boards, beliefs, rounds_left)
    rate = _going_rate(mean, width, promise)
    shortfall = rate - mean
    loss = np.maximum(shortfall - patience * width * _excess(shortfall / width), 0)
    least_stakes = _LEAST_STAKES * np.sqrt(beliefs.doubt).mean(axis=1, keepdims=True)
    return Appraisal(promise, loss / np.maximum(_blind_loss(boards, shortfall, loss), least_stakes))


def _blind_loss(boards: Boards, shortfall: Array, loss: Array) -> Array:
    """Staying is measured against sticking to a machine picked blind, and moving against wandering blind."""
    sticking = shortfall.mean(axis=1, keepdims=True)
    wandering = np.where(boards.pulls > 0, loss, shortfall).mean(axis=1, keepdims=True)
    return np.where(np.arange(loss.shape[1]) == boards.last_choices[:, None], sticking, wandering)


def _going_rate(mean: Array, width: Array, promise: Array) -> Array:
    """What a round is worth with good play: the best likely mean, plus what looking at the others may add."""
    rows = np.arange(len(mean))[:, None]
    leader = (mean - _ROUNDING * width).argmax(axis=1)[:, None]  # of equals, the best known
    best, promise = mean[rows, leader], promise.copy()
    promise[rows, leader] = best
    near = rows, promise.argsort(axis=1, kind="stable")[:, -_CONTENDERS:]
    # From here tables are (steps, contenders, pulls): numpy is slow along a short last axis.
    mean, width, promise, best = (each.T.copy() for each in (mean[near], width[near], promise[near], best))
    step, rate = (promise[-1:] - best) / _STEPS, best.copy()
    at_once = max(_CACHED_CELLS // max(mean.size, 1), 1)
    for first in range(0, _STEPS, at_once):
        level = best + (np.arange(_STEPS)[first : first + at_once, None, None] + 0.5) * step
        # Nobody is counted on for more than its promise, which is how the cost of looking comes in.
        in_reach = np.clip((promise - level) / np.where(step > 0, step, 1) + 0.5, 0, 1)
        above = in_reach * (1 + np.tanh((mean - level) / (2 * width))) / 2
        rate += step * (1 - (1 - above).prod(axis=1)).sum(axis=0)
    return rate.T


def _excess(z: Array) -> Array:
    """E[(Z − z)⁺] for a standard logistic Z and z ≥ 0."""
    return np.log1p(np.exp(-z))


def _standard_index(patience: Array) -> Array:
    """The z that solves z = patience × `_excess`(z), by Newton's method."""
    z = 0.7 * np.log1p(patience)
    for _ in range(3):
        z -= (z - patience * _excess(z)) / (1 + patience / (1 + np.exp(z)))
    return z


def _total(table: Array) -> Array:
    return table.sum(axis=1, keepdims=True)
