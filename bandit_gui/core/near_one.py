"""`log1p` and `expm1` of finite numbers, to a few units in the last place.

Without AVX-512, numpy's own work through single precision one number at a time, and take four times as long.
"""

import numpy as np

from bandit_gui.core.arrays import Array

_ONE, _HALF = np.array(1, np.float32), np.array(0.5, np.float32)


def log1p(x: Array) -> Array:
    """ln(1 + x), for x above −1."""
    if x.dtype != np.float32:
        return np.log1p(x)
    rounded = x + _ONE
    gained = rounded - _ONE  # by the rounding
    gained -= x
    gained /= rounded
    logs = np.log(rounded, out=rounded)
    logs -= gained
    return logs


def expm1(x: Array) -> Array:
    """eˣ − 1, as tanh(x/2)·(eˣ + 1)."""
    if x.dtype != np.float32:
        return np.expm1(x)
    result = np.exp(x)
    result += _ONE
    result *= np.tanh(x * _HALF)
    return result
