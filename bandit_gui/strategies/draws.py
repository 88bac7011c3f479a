"""Exact draws from posterior distributions, quicker on a batch than numpy's own.

Each is worked out in the precision and memory order of its argument.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.random import Generator

from bandit_gui.core.arrays import Array
from bandit_gui.core.near_one import expm1

_FEWEST_FOR_A_BATCH = 600  # for fewer, numpy's one call beats the forty made here
_SLACK = 0.02  # more than single precision can move a chance to accept


def win_chance(draws: Generator, wins: Array, pulls: Array) -> Array:
    """From Beta(1 + wins, 1 + losses)."""
    if not _is_batch(draws, wins.size):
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
    if not _is_batch(draws, counts.size // 2):
        return draws.standard_gamma(1 + counts)
    pairs = _gamma_pairs(draws, np.resize(counts.ravel("K"), (2, (counts.size + 1) // 2)))
    return _shaped_like(counts, pairs.ravel()[: counts.size])


def student_over_root(draws: Generator, freedom: Array) -> Array:
    """Student's t divided by the root of its degrees of freedom, by Bailey's polar formula (1994)."""
    angle, uniforms = _angles_and_uniforms(draws, 1, freedom.size, freedom.dtype)
    radius = np.log(uniforms[0])
    radius *= -2
    radius /= freedom.ravel("K")
    np.sqrt(expm1(radius), out=radius)
    radius *= np.cos(angle, out=angle)
    return _shaped_like(freedom, radius)


def _is_batch(draws: Generator, pairs: int) -> bool:
    """The engine's stand-ins for a generator are asked for whole distributions."""
    return pairs >= _FEWEST_FOR_A_BATCH and isinstance(draws, Generator)


def _gamma_pairs(draws: Generator, counts: Array) -> Array:
    """`gamma` for (2, size) counts: one try of Marsaglia and Tsang's method (2000), then numpy's own."""
    angle, uniforms = _angles_and_uniforms(draws, 2, counts.shape[1], counts.dtype)
    radius, allowance, constant = uniforms[0], uniforms[1], _constants(counts.dtype)
    both = np.empty((2, *counts.shape), counts.dtype)
    y, d = both[0], np.add(counts, constant(2 / 3), out=both[1])
    np.cos(angle, out=y[0])  # y becomes normal/√(9d), by the Box-Muller transform
    np.sin(angle, out=y[1])
    np.log(radius, out=radius)
    radius *= constant(-2 / 9)
    scale = radius / d
    y *= np.sqrt(scale, out=scale)
    # Most pairs pass a stricter test, which needs no logarithm: the chance to refuse is below 4·d·y⁴.
    risk = np.multiply(y, y, out=scale)
    risk *= risk
    risk *= d
    needed = risk[0] + risk[1]
    needed *= constant(4)
    needed += allowance
    (doubted,) = (needed > constant(1 - _SLACK)).nonzero()
    accept = _log_chance(*both.take(doubted, axis=2))
    refused = doubted[np.log(allowance[doubted]) - accept[0] > accept[1]]
    y += constant(1)
    d *= y
    y *= y
    d *= y
    afresh = draws.standard_gamma(counts.take(refused, axis=1) + constant(1)).astype(d.dtype)
    d[0][refused], d[1][refused] = afresh[0], afresh[1]
    return d


def _log_chance(y: Array, d: Array) -> Array:
    """Of accepting a try: d·(3·ln(1 + y) − 3y + 3y²/2 − y³), a form that suits a huge d."""
    constant = _constants(y.dtype)
    y = np.maximum(y, constant(2.0**-24 - 1))  # which no allowance accepts
    return (((constant(1.5) - y) * y - constant(3)) * y + np.log1p(y) * constant(3)) * d


def _angles_and_uniforms(draws: Generator, rows: int, count: int, real: np.dtype) -> tuple[Array, Array]:
    """A row of uniform angles, and `rows` of uniform numbers in (0, 1]."""
    size = (1 + rows) * count
    bits = draws.bit_generator.random_raw((size + 1) // 2)
    numbers = bits.view(np.int32)[:size].astype(real).reshape(-1, count)
    angle, rest, constant = numbers[0], numbers[1:], _constants(real)
    angle *= constant(np.pi * 2.0**-31)
    rest += constant(0.5)
    rest *= constant(2.0**-31)
    return angle, np.abs(rest, out=rest)


@cache
def _constants(real: np.dtype) -> Callable[[float], Array]:
    """Numbers as ready-made arrays; numpy would convert a plain one anew for every operation."""
    return cache(partial(np.array, dtype=real))


def _shaped_like(table: Array, flat: Array) -> Array:
    return flat.reshape(table.shape, order="C" if table.flags.c_contiguous else "F")
