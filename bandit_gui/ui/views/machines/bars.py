"""Where bars of amounts start, alike on the machines' cards and in a strategy's thought."""

from typing import NamedTuple


class BarScale(NamedTuple):
    low: float
    high: float
    base: float  # a bar rises from here, or hangs from here if it is a loss


def bar_scale(low: float, high: float, reach: float) -> BarScale:
    """Bars start at 0 if that is within `reach` times their range. Further off, they would all look alike."""
    span = high - low
    if not span or max(low, -high) <= reach * span:
        return BarScale(min(low, 0), max(high, 0), 0)
    if low > 0:
        return BarScale(low - span / 4, high, low - span / 4)
    return BarScale(low, high + span / 4, high + span / 4)
