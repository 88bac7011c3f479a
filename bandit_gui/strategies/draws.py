"""Exact draws from posterior distributions, several times quicker on a batch than numpy's own.

Each is worked out in the precision and memory order of its argument.
"""

import numpy as np
from numpy.random import Generator

from bandit_gui.core.arrays import Array

_FEWEST_FOR_A_BATCH = 400  # for fewer, numpy's one call beats the thirty made here


def beta(draws: Generator, a: Array, b: Array) -> Array:
    """For a and b of at least 1."""
    if a.size < _FEWEST_FOR_A_BATCH:
        return draws.beta(a, b)
    shapes = np.array((a.ravel("K"), b.ravel("K")))
    (wins, losses), refused = _gamma_pairs(draws, shapes)
    losses += wins
    wins /= losses
    wins[refused] = draws.beta(*shapes.take(refused, axis=1))
    return _shaped_like(a, wins)


def gamma(draws: Generator, shape: Array) -> Array:
    """With scale 1, for shapes of at least 1."""
    if shape.size < 2 * _FEWEST_FOR_A_BATCH:
        return draws.standard_gamma(shape)
    shapes = np.resize(shape.ravel("K"), (2, (shape.size + 1) // 2))
    pairs, refused = _gamma_pairs(draws, shapes)
    pairs[:, refused] = draws.standard_gamma(shapes.take(refused, axis=1))
    return _shaped_like(shape, pairs.ravel()[: shape.size])


def student_over_root(draws: Generator, freedom: Array) -> Array:
    """Student's t divided by the root of its degrees of freedom, by Bailey's polar formula (1994)."""
    angle, radius = _angles_and_logs(draws, 1, freedom.size, freedom.dtype)
    radius *= -2
    radius /= freedom.ravel("K")
    np.sqrt(np.expm1(radius, out=radius), out=radius)
    radius *= np.cos(angle, out=angle)
    return _shaped_like(freedom, radius)


def _gamma_pairs(draws: Generator, shapes: Array) -> tuple[Array, Array]:
    """One try of Marsaglia and Tsang's method (2000) on (2, count) shapes, and the columns to draw afresh."""
    angle, radius, allowance = _angles_and_logs(draws, 2, shapes.shape[1], shapes.dtype)
    d = shapes - 1 / 3
    y = np.empty_like(d)  # becomes normal/√(9d), by the Box-Muller transform
    np.cos(angle, out=y[0])
    np.sin(angle, out=y[1])
    radius *= -2 / 9
    scale = radius / d
    y *= np.sqrt(scale, out=scale)
    # The log of the chance to accept is 3d·(ln(1 + y) − y + y²/2 − y³/3); so written, a huge d costs no digits.
    series = np.multiply(y, -1 / 3, out=scale)
    series += 0.5
    series *= y
    series -= 1
    series *= y
    np.maximum(y, -1 + 2.0**-23, out=y)  # which is refused for certain, as anything lower must be
    series += np.log1p(y)
    series *= d
    allowance /= 3
    allowance -= series[0]
    y += 1
    d *= y
    y *= y
    d *= y
    return d, (allowance > series[1]).nonzero()[0]


def _angles_and_logs(draws: Generator, logs: int, count: int, real: np.dtype) -> Array:
    """A row of uniform angles, then rows of logs of uniform numbers in (0, 1]."""
    size = (1 + logs) * count
    bits = draws.bit_generator.random_raw((size + 1) // 2)
    rows = bits.view(np.int32)[:size].astype(real).reshape(-1, count)
    rows += 0.5
    rows *= 2.0**-31
    rows[0] *= np.pi
    rest = rows[1:]
    np.log(np.abs(rest, out=rest), out=rest)
    return rows


def _shaped_like(table: Array, flat: Array) -> Array:
    return flat.reshape(table.shape, order="C" if table.flags.c_contiguous else "F")
