"""A plot as plain data, which the window draws and the exports write out."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from bandit_gui.core.arrays import Array

YOU = -1  # the style of a person's own curve; None is the Oracle's, and 0, 1, ... are the strategies'
# On a light ground, after Okabe and Ito's colour-blind-safe set.
SERIES_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#c2629a", "#b98000", "#2b97d3", "#6f52c4")
_DASHES = ((), (6, 2), (6, 1.5, 1.5, 1.5), (3, 1.5), (11, 2), (6, 1.5, 1.5, 1.5, 1.5, 1.5))


def dashes_of(style: int | None) -> tuple[float, ...]:
    """The lengths of a line's dashes and gaps; none for a solid one."""
    return (1, 2) if style is None else () if style == YOU else _DASHES[style % len(_DASHES)]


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
    # For a line of reference: the series that it is shown with. It is dotted, and has that name at its end.
    follows: str = ""


@dataclass(frozen=True)
class Mark:
    """A point to draw attention to, shown and hidden with the series of that name."""

    series: str
    x: float
    y: float


@dataclass(frozen=True)
class Divider:
    """An upright line across the plot, with a few words."""

    x: float
    text: str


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
    divider: Divider | None = None
    settles_after: float = 0.0  # wilder values before this x may be cut off, on a linear axis
