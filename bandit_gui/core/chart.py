"""A plot as plain data, which the window draws and the exports write out."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from bandit_gui.core.arrays import Array

YOU = -1  # the style of a person's own curve; None is the Oracle's, and 0, 1, ... are the strategies'


def styles_for(pinned: Sequence[int | None]) -> list[int]:
    """Each player's pinned style, or else the first that is free."""
    free = (style for style in itertools.count() if style not in pinned)
    return [next(free) if style is None else style for style in pinned]


@dataclass(frozen=True)
class Series:
    name: str
    style: int | None
    x: Array  # ascending
    y: Array
    margin: Array | None = None  # half the width of the 95% band


@dataclass(frozen=True)
class Mark:
    """A point to draw attention to, shown and hidden with the series of that name."""

    series: str
    x: float
    y: float


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    series: tuple[Series, ...] = ()
    caption: str = ""  # one plain sentence on how to read it
    x_range: tuple[float, float] | None = None  # fixed in advance, so that curves grow into it
    y_range: tuple[float, float] | None = None
    percent: bool = False  # y is a share of 1
    categories: tuple[str, ...] = ()  # names for x = 0, 1, ...; a few are drawn as bars
    marks: tuple[Mark, ...] = ()
    settles_after: float = 0.0  # wilder values before this x may be cut off, on a linear axis
