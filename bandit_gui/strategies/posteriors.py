"""What a machine's true mean could still be, after n payouts that average q."""

import numpy as np
from numpy.random import Generator

from bandit_gui.core.arrays import Array
from bandit_gui.strategies import draws

PRIOR_FREEDOM = 3  # the least for which a Student posterior has a variance


def likely_squares(n: Array, squares: Array, spread: Array) -> tuple[Array, Array]:
    """`squares` and their degrees of freedom, with a prior that a machine varies as all payouts do."""
    return squares + PRIOR_FREEDOM * spread**2, np.maximum(n, 1) + (PRIOR_FREEDOM - 1)


def guess_win_chance(luck: Generator, q: Array, n: Array) -> Array:
    return draws.win_chance(luck, n * q, n)


def guess_exponential_mean(luck: Generator, q: Array, n: Array, pooled: Array) -> Array:
    return (n * q + pooled.astype(q.dtype)) / draws.gamma(luck, n)


def guess_any_mean(luck: Generator, q: Array, n: Array, squares: Array, spread: Array) -> Array:
    squares, freedom = likely_squares(n, squares, spread)
    return q + np.sqrt(squares / n) * draws.student_over_root(luck, freedom)
