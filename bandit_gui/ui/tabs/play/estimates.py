"""Each machine's average so far, with the uncertainty around it."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.knowledge import estimates
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.words import letters, number
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines.art import machine_colour
from bandit_gui.ui.widgets.painting import CENTRE, RIGHT, draw_text, fill
from bandit_gui.ui.widgets.picture import Picture

_TIP = 10  # pixels


def _draw_tip(painter: QPainter, end: QPointF, width: float, reach: float) -> None:
    """An arrowhead, on a bar that goes on beyond the picture."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colours.muted))
    side = QPointF(0.7 * width, 0)
    painter.drawPolygon([end - side, end + side, end + QPointF(0, reach)])


class Estimates(Picture):
    def __init__(self) -> None:
        super().__init__("Averages and their uncertainty")
        self.averages = self.margins = np.empty(0)
        self._ends: tuple[float, ...] = ()
        self._end_texts: list[str] = []

    def show_game(self, game: Game, wording: Wording) -> None:
        averages, margins = estimates(game)
        self.averages, self.margins = wording.shown(averages), abs(wording.factor) * margins
        # The scale comes from the payouts seen: it gives nothing away, and holds still as the bars narrow.
        seen = wording.shown(game.you.paid[: game.known])
        self._ends = (float(seen.min()), float(seen.max())) if game.known else ()
        self._end_texts = list(map(wording.figure, self._ends))
        said = zip(map(wording.figure, self.averages), self.margins, strict=True)
        self.redraw(5, "; ".join(f"{letters(i)}: {a} ± {number(m)}" for i, (a, m) in enumerate(said)))

    def _share(self, value: float) -> float:
        """Of the picture's height."""
        low, high = self._ends or (0.0, 1.0)
        return 0.1 + 0.8 * (value - low) / (high - low) if high > low else 0.5 + (value - low)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, line = theme.colours, self.line
        gutter = max(map(painter.fontMetrics().horizontalAdvance, self._end_texts), default=0)
        plot = QRectF(self.rect()).adjusted(gutter + 6, 2 + _TIP, 0, -line - 2 - _TIP)

        def down(value: float) -> float:
            return plot.bottom() - plot.height() * min(max(self._share(value), 0), 1)

        for end, text in zip(self._ends, self._end_texts, strict=True):
            painter.setPen(QColor(colours.line))
            painter.drawLine(QLineF(plot.left(), down(end), plot.right(), down(end)))
            draw_text(painter, QRectF(0, down(end) - line / 2, gutter + 2, line), text, colours.muted, RIGHT)
        slot = plot.width() / len(self.averages)
        width, every = min(0.6 * slot, 1.4 * line), int(0.8 * line / max(slot, 0.1)) + 1
        for place, (average, margin) in enumerate(zip(self.averages, self.margins, strict=True)):
            x, tried = plot.left() + (place + 0.5) * slot, not np.isnan(average)
            top, bottom = (
                (down(average + margin), down(average - margin)) if tried else (plot.top(), plot.bottom())
            )
            bar = QRectF(x - width / 2, top, width, bottom - top)
            fill(painter, bar, machine_colour(place), 0.55 if tried else 0.15)
            if tried:
                if self._share(average + margin) > 1:
                    _draw_tip(painter, QPointF(x, top), width, -_TIP)
                if self._share(average - margin) < 0:
                    _draw_tip(painter, QPointF(x, bottom), width, _TIP)
                painter.setPen(QPen(QColor(colours.surface), 1.2))
                painter.setBrush(QColor(colours.text))
                painter.drawEllipse(QPointF(x, down(average)), 4, 4)
            elif slot > line:
                draw_text(painter, bar, "?", colours.muted, CENTRE)
            if place % every == 0:
                area = QRectF(x - line, plot.bottom() + 2 + _TIP, 2 * line, line)
                draw_text(painter, area, letters(place), colours.text, CENTRE)
