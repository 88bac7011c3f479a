"""Exact draws from posterior distributions, quicker on a batch than numpy's own.

Each is worked out in the precision and memory order of its argument.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.random import Generator

from bandit_gui.core.arrays import Array

_FEWEST_FOR_A_BATCH = 600  # for fewer, numpy's one call beats the thirty made here


def win_chance(draws: Generator, wins: Array, pulls: Array) -> Array:
    """From Beta(1 + wins, 1 + losses)."""
    if wins.size < _FEWEST_FOR_A_BATCH:
        return draws.beta(1 + wins, 1 + (pulls - wins))
    counts = np.empty((2, wins.size), wins.dtype)
    counts[0] = wins.ravel("K")
    np.subtract(pulls.ravel("K"), counts[0], out=counts[1])
    pairs = _gamma_pairs(draws, counts)
    won = pairs[0]
    won /= won + pairs[1]
    return _shaped_like(wins, won)


def gamma(draws: Generator, counts: Array) -> Array:
    """From Gamma(1 + counts), with scale 1."""
    if counts.size < 2 * _FEWEST_FOR_A_BATCH:
        return draws.standard_gamma(1 + counts)
    pairs = _gamma_pairs(draws, np.resize(counts.ravel("K"), (2, (counts.size + 1) // 2)))
    return _shaped_like(counts, pairs.ravel()[: counts.size])


def student_over_root(draws: Generator, freedom: Array) -> Array:
    """Student's t divided by the root of its degrees of freedom, by Bailey's polar formula (1994)."""
    angle, radius = _angles_and_logs(draws, 1, freedom.size, freedom.dtype)
    radius *= -2
    radius /= freedom.ravel("K")
    np.sqrt(np.expm1(radius, out=radius), out=radius)
    radius *= np.cos(angle, out=angle)
    return _shaped_like(freedom, radius)


def _gamma_pairs(draws: Generator, counts: Array) -> Array:
    """`gamma` for (2, size) counts: one try of Marsaglia and Tsang's method (2000), then numpy's own."""
    rows = _angles_and_logs(draws, 2, counts.shape[1], counts.dtype)
    angle, radius, allowance, constant = rows[0], rows[1], rows[2], _constants(counts.dtype)
    d = counts + constant(2 / 3)
    y = np.empty_like(d)  # becomes normal/√(9d), by the Box-Muller transform
    np.cos(angle, out=y[0])
    np.sin(angle, out=y[1])
    radius *= constant(-2 / 9)
    scale = radius / d
    y *= np.sqrt(scale, out=scale)
    # The log of the chance to accept is d·(3·ln(1 + y) − 3y + 3y²/2 − y³), a form that suits a huge d.
    accept = np.subtract(constant(1.5), y, out=scale)
    accept *= y
    accept -= constant(3)
    accept *= y
    with np.errstate(invalid="ignore", divide="ignore"):  # y ≤ −1 gives NaN or −∞, and so is refused
        logs = np.log1p(y)
    logs *= constant(3)
    accept += logs
    accept *= d
    allowance -= accept[0]
    (refused,) = (~(allowance <= accept[1])).nonzero()
    y += constant(1)
    d *= y
    y *= y
    d *= y
    afresh = draws.standard_gamma(counts.take(refused, axis=1) + constant(1))
    d[0][refused], d[1][refused] = afresh[0], afresh[1]
    return d


def _angles_and_logs(draws: Generator, logs: int, count: int, real: np.dtype) -> Array:
    """A row of uniform angles, then rows of logs of uniform numbers in (0, 1]."""
    size = (1 + logs) * count
    bits = draws.bit_generator.random_raw((size + 1) // 2)
    rows = bits.view(np.int32)[:size].astype(real).reshape(-1, count)
    angle, rest, constant = rows[0], rows[1:], _constants(real)
    angle *= constant(np.pi * 2.0**-31)
    rest += constant(0.5)
    rest *= constant(2.0**-31)
    np.log(np.abs(rest, out=rest), out=rest)
    return rows


@cache
def _constants(real: np.dtype) -> Callable[[float], Array]:
    """Numbers as ready-made arrays; numpy would convert a plain one anew for every operation."""
    return cache(partial(np.array, dtype=real))


def _shaped_like(table: Array, flat: Array) -> Array:
    return flat.reshape(table.shape, order="C" if table.flags.c_contiguous else "F")
