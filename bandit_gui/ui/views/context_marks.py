"""A colour and a shape for each context, so that colour is not all that tells them apart."""

import itertools
import math
import re
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

_USUAL = {
    "red": "#f2555a",
    "green": "#2fbf7f",
    "blue": "#4aa3f0",
    "yellow": "#e8b020",
    "purple": "#b287f5",
    "pink": "#f07fb8",
    "cyan": "#25c2d1",
}
# Black and white are greys, as a mark must show on both.
_BY_WORD = _USUAL | {
    "orange": "#f58a33",
    "amber": "#f58a33",
    "gold": _USUAL["yellow"],
    "violet": _USUAL["purple"],
    "brown": "#a9744a",
    "grey": "#8e97a5",
    "gray": "#8e97a5",
    "black": "#5b6270",
    "white": "#cfd5de",
}
# Corners, the turn of the first, and how far every other one is drawn in: with 7 colours, 42 marks.
_SHAPES = ((36, 0, 1.0), (3, 0, 1.0), (4, 0.5, 1.0), (10, 0, 0.48), (4, 0, 1.0), (3, 0.5, 1.0))


def context_colours(names: Sequence[str]) -> list[str]:
    """A colour word in a name decides. The other contexts take the colours that are left, in turn."""
    named = [next(filter(None, map(_BY_WORD.get, re.findall("[a-z]+", name.lower()))), "") for name in names]
    spare = itertools.cycle([each for each in _USUAL.values() if each not in named] or _USUAL.values())
    return [colour or next(spare) for colour in named]


def draw_mark(painter: QPainter, area: QRectF, place: int, colour: str) -> None:
    corners, turn, inner = _SHAPES[place % len(_SHAPES)]
    radius = min(area.width(), area.height()) / 2
    points = []
    for corner in range(corners):
        angle, reach = math.tau * (corner + turn) / corners, radius * (inner if corner % 2 else 1)
        points.append(area.center() + QPointF(math.sin(angle), -math.cos(angle)) * reach)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(points)
