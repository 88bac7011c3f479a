"""A row of stars, earned and not."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bandit_gui.casino.game.ladder import STAR_SKILLS
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.picture import Picture

MOST = len(STAR_SKILLS)


def stars_in_words(earned: int) -> str:
    return f"{earned} of {MOST} stars."


def draw_stars(painter: QPainter, area: QRectF, earned: int) -> None:
    """As high as the area, and in its middle. Those not earned are hollow."""
    radius = area.height() / 2
    for place in range(MOST):
        centre = area.center() + QPointF((place - (MOST - 1) / 2) * 2.15 * radius, 0.08 * radius)
        corners = [
            centre
            + QPointF(math.sin(at * math.pi / 5), -math.cos(at * math.pi / 5)) * radius * (1, 0.48)[at % 2]
            for at in range(10)
        ]
        edge = QColor("#b9861c" if place < earned else theme.colours.edge)
        painter.setPen(QPen(edge, max(radius / 14, 1), j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(QColor(art.GOLD) if place < earned else Qt.BrushStyle.NoBrush)
        painter.drawPolygon(corners)


class Stars(Picture):
    def __init__(self) -> None:
        super().__init__("Stars")
        self.earned = 0

    def show_stars(self, earned: int) -> None:
        self.earned = earned
        self.redraw(3.2, stars_in_words(earned))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        draw_stars(painter, QRectF(self.rect()).adjusted(0, 2, 0, -2), self.earned)
