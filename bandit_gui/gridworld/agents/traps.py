"""Finds where a plan promises a reward that its own moves never collect.

Without discount, a move that leads round in a circle for free is worth whatever its cell is worth. So a value
that was once too high supports itself for ever, and beats the honest way out.
"""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.gridworld.evaluation import best_moves

_OVERSHOOT = 2  # too low a value is mended by the next sweeps; too high a value is not


def overvaluation(q: Array, rewards: Array, chances: Array, following: Array) -> Array:
    """By how much to lower each cell, as (cells, runs), for a way out of the traps to come out on top.

    `q` and `rewards` are (moves, cells, runs). `following` (results, moves, cells) is the cell that each
    result leads to, or the number of cells after an exit, and `chances` has the runs as a further axis.
    """
    values, best = q.max(axis=0), best_moves(q)
    links = (chances > 0) & best
    is_untried = ~chances.any(axis=0)
    sound = np.ones((len(values) + 1, values.shape[1]), bool)
    sound[:-1] = (values <= 0) | (best & ((rewards > 0) | is_untried)).any(axis=0)
    while (found := ~sound[:-1] & (links & sound.take(following, 0)).any(axis=(0, 1))).any():
        sound[:-1] |= found
    if sound.all():
        return np.zeros(values.shape)
    trapped = ~sound[:-1]
    leaving = (chances * sound.take(following, 0)).sum(axis=0) + is_untried
    gaps = np.divide(values - q, leaving, out=np.full(q.shape, np.inf), where=trapped & (leaving > 0))
    return np.where(trapped, np.minimum(_OVERSHOOT * gaps.min(axis=(0, 1)), values), 0)
