"""`log1p` and `expm1` of finite numbers, to a few units in the last place, by the quicker of two ways.

With AVX2 but no AVX-512, numpy takes them one number at a time, and `log` and `exp` eight at a time.
"""

import numpy as np
from numpy.lib.introspect import opt_func_info

from bandit_gui.core.arrays import Array

_ONE, _HALF = np.array(1, np.float32), np.array(0.5, np.float32)


def _is_vectorised(function: str) -> bool:
    loops = opt_func_info(f"^{function}$", "float32").get(function, {})
    return any(not loop["current"].startswith("baseline") for loop in loops.values())


_DETOUR_PAYS = _is_vectorised("log") and not _is_vectorised("log1p")


def log1p(x: Array) -> Array:
    """ln(1 + x), for x above −1."""
    if not (_DETOUR_PAYS and x.dtype == _ONE.dtype):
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
    if not (_DETOUR_PAYS and x.dtype == _ONE.dtype):
        return np.expm1(x)
    result = np.exp(x)
    result += _ONE
    result *= np.tanh(x * _HALF)
    return result


def expm1_of_negative(x: Array) -> Array:
    """The same with less work, as 2t/(1 − t) for t = tanh(x/2), which would lose digits for a large x."""
    if not (_DETOUR_PAYS and x.dtype == _ONE.dtype):
        return np.expm1(x)
    result = np.tanh(x * _HALF)
    result /= _ONE - result
    result += result
    return result
