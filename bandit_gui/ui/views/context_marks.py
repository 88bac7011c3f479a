"""A colour and a shape for each context, so that colour is not all that tells them apart."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

# Red and green come first, as contexts are so often named after signs and lights.
_COLOURS = ("#f2555a", "#2fbf7f", "#4aa3f0", "#e8b020", "#b287f5", "#f07fb8", "#25c2d1")
# Corners, the turn of the first, and how far every other one is drawn in: with 7 colours, 42 marks.
_SHAPES = ((36, 0, 1.0), (3, 0, 1.0), (4, 0.5, 1.0), (10, 0, 0.48), (4, 0, 1.0), (3, 0.5, 1.0))


def context_colour(place: int) -> str:
    return _COLOURS[place % len(_COLOURS)]


def draw_mark(painter: QPainter, area: QRectF, place: int) -> None:
    corners, turn, inner = _SHAPES[place % len(_SHAPES)]
    radius = min(area.width(), area.height()) / 2
    points = []
    for corner in range(corners):
        angle, reach = math.tau * (corner + turn) / corners, radius * (inner if corner % 2 else 1)
        points.append(area.center() + QPointF(math.sin(angle), -math.cos(angle)) * reach)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(context_colour(place)))
    painter.drawPolygon(points)
