"""A colour and a shape for each context, so that colour is not all that tells them apart."""

import itertools
import math
import re
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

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
    "sun": _USUAL["yellow"],
    "sunny": _USUAL["yellow"],
    "rain": _USUAL["blue"],
    "rainy": _USUAL["blue"],
}
# Corners, the turn of the first, and how far every other one is drawn in: with 7 colours, 42 marks.
_SHAPES = ((36, 0, 1.0), (3, 0, 1.0), (4, 0.5, 1.0), (10, 0, 0.48), (4, 0, 1.0), (3, 0.5, 1.0))


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+", name.lower())


def context_colours(names: Sequence[str]) -> list[str]:
    """A colour or weather word in a name decides. The others take the colours that are left, in turn."""
    named = [next(filter(None, map(_BY_WORD.get, _words(name))), "") for name in names]
    spare = itertools.cycle([each for each in _USUAL.values() if each not in named] or _USUAL.values())
    return [colour or next(spare) for colour in named]


def draw_mark(painter: QPainter, area: QRectF, place: int, colour: str, name: str = "") -> None:
    """Sun and rain are drawn as themselves, and any other context gets the shape of its place."""
    picture = next(filter(None, map(_PICTURES.get, _words(name))), None)
    if picture is None:
        _draw_shape(painter, area, place, colour)
        return
    painter.save()
    painter.translate(area.center())
    radius = min(area.width(), area.height()) / 2
    painter.scale(radius, radius)
    painter.setPen(QPen(QColor(colour), 0.16, c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(QColor(colour))
    picture(painter)
    painter.restore()


def _draw_sun(painter: QPainter) -> None:
    painter.drawEllipse(QPointF(0, 0), 0.4, 0.4)
    for _ in range(8):
        painter.drawLine(QPointF(0, 0.7), QPointF(0, 0.92))
        painter.rotate(45)


def _draw_rain(painter: QPainter) -> None:
    for x, y, radius in ((-0.55, -0.15, 0.3), (-0.05, -0.38, 0.45), (0.52, -0.2, 0.35)):
        painter.drawEllipse(QPointF(x, y), radius, radius)
    painter.drawRect(QRectF(-0.55, -0.2, 1.07, 0.35))
    for x in (-0.4, 0.05, 0.5):
        painter.drawLine(QPointF(x, 0.5), QPointF(x - 0.15, 0.88))


_PICTURES = {"sun": _draw_sun, "sunny": _draw_sun, "rain": _draw_rain, "rainy": _draw_rain}


def _draw_shape(painter: QPainter, area: QRectF, place: int, colour: str) -> None:
    corners, turn, inner = _SHAPES[place % len(_SHAPES)]
    radius = min(area.width(), area.height()) / 2
    points = []
    for corner in range(corners):
        angle, reach = math.tau * (corner + turn) / corners, radius * (inner if corner % 2 else 1)
        points.append(area.center() + QPointF(math.sin(angle), -math.cos(angle)) * reach)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(points)
