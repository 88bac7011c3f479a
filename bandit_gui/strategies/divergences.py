"""For each family of payouts, the highest mean m whose divergence kl(q, m) is within a positive budget.

Each is Newton's method on a convex curve from a close start, in a form that survives tiny budgets.
"""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.near_one import expm1_of_negative, log1p
from bandit_gui.strategies.situation import Payouts

_ALMOST_0 = 1e-15


def _steps(q: Array) -> range:
    return range(2 if q.dtype == np.float32 else 4)


def win_or_lose_bound(q: Array, budget: Array) -> Array:
    """kl = q·ln(q/m) + (1 − q)·ln((1 − q)/(1 − m)), solved for y = ln((1 − m)/(1 − q))."""
    win = q + _ALMOST_0
    less_lose = q - 1
    less_lose -= _ALMOST_0
    odds = less_lose / win
    y = np.sqrt(-2 * budget * win * less_lose)
    y += budget
    y /= less_lose
    for _ in _steps(q):
        gain = expm1_of_negative(y)
        gain *= odds  # (m − q)/q
        excess = log1p(gain)
        excess *= win
        excess += budget
        excess -= less_lose * y
        y -= excess
        excess /= gain
        y -= excess
    return q + less_lose * expm1_of_negative(y)


def count_bound(q: Array, budget: Array) -> Array:
    """kl = m − q − q·ln(m/q), solved for m − q."""
    mean = q + _ALMOST_0
    gain = budget + np.sqrt(2 * budget * mean)
    for _ in _steps(q):
        gain -= (gain - mean * log1p(gain / mean) - budget) * (1 + mean / gain)
    return q + gain


def exponential_bound(q: Array, budget: Array) -> Array:
    """kl = q/m − 1 − ln(q/m), solved for y = ln(m/q)."""
    y = budget + np.sqrt(2 * budget)
    for _ in _steps(q):
        fall = expm1_of_negative(-y)
        y += (y + fall - budget) / fall
    return q * np.exp(y)


BOUNDS = {
    Payouts.WIN_OR_LOSE: win_or_lose_bound,
    Payouts.COUNT: count_bound,
    Payouts.EXPONENTIAL: exponential_bound,
}
