"""The picture of a table's answer: each machine's average with its interval, beside its chances."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bandit_gui.casino.answering.finding import COLUMNS, Conclusion
from bandit_gui.core.words import counted, numbers
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.painting import CENTRE, RIGHT, draw_text, fill, set_bold, tick_step
from bandit_gui.ui.widgets.picture import Picture

_MOST_ROWS = 10
_NAME, _AVERAGE = 0, 2  # among the finding's columns; those that only some findings have are shown too


class Averages(Picture):
    def __init__(self) -> None:
        super().__init__("Each machine's average, with its 95% interval")
        self._finding: Conclusion | None = None
        self._shown: list[int] = []
        self._cells: list[list[str]] = []
        self._contenders: set[int] = set()

    def show_finding(self, finding: Conclusion) -> None:
        contenders = finding.evidence.contenders()
        likeliest = list(dict.fromkeys([*contenders, *finding.ranking]))[:_MOST_ROWS]
        self._finding, self._contenders = finding, set(contenders)
        self._shown = [place for place in finding.ranking if place in likeliest]
        self._cells = [finding.written(finding.rows[place]) for place in self._shown]
        spoken = (", ".join(map(": ".join, zip(finding.columns(), row, strict=True))) for row in self._cells)
        self.redraw(2.6 + len(self._shown) * self._row_lines(), ". ".join(spoken))

    def _row_lines(self) -> float:
        return 1.9 if len(self._shown) <= 4 else 1.5 if len(self._shown) <= 7 else 1.2

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        assert self._finding
        finding, colours, line = self._finding, theme.colours, self.line
        headings, height = list(finding.columns()), self._row_lines() * line
        set_bold(painter, True)  # as the leader is written

        def width_of(column: int) -> float:
            texts = [headings[column], *(cells[column] for cells in self._cells)]
            return max(map(painter.fontMetrics().horizontalAdvance, texts)) + 0.8 * line

        names = min(width_of(_NAME), self.width() / 5)
        widths = {column: width_of(column) for column in (_AVERAGE, *range(len(COLUMNS), len(headings)))}
        while len(widths) > 1 and self.width() - names - sum(widths.values()) < 9 * line:
            widths.popitem()  # in a narrow window the picture comes first
        right = self.width() - sum(widths.values())
        plot = QRectF(names + line, 1.3 * line, right - names - 2 * line, height * len(self._shown))
        set_bold(painter, False)
        self._paint_intervals(painter, plot, height)
        caption = "Where the true mean probably lies"
        draw_text(painter, QRectF(names, 0, right - names, line), caption, colours.muted, CENTRE)
        if hidden := len(finding.rows) - len(self._shown):
            more = f"and {counted(hidden, 'other')}"
            draw_text(painter, QRectF(0, plot.bottom(), names + line, 1.3 * line), more, colours.muted)
        for row, cells in enumerate([headings, *self._cells], -1):
            top, tall = (plot.top() + row * height, height) if row >= 0 else (0.0, float(line))
            is_in = row >= 0 and self._shown[row] in self._contenders
            ink, left = colours.text if is_in else colours.muted, right
            set_bold(painter, row == 0 and finding.evidence.has_winner)
            if row >= 0:
                draw_text(painter, QRectF(0, top, names, tall), cells[_NAME], ink)
            for column, width in widths.items():
                draw_text(painter, QRectF(left, top, width, tall), cells[column], ink, RIGHT)
                left += width

    def _paint_intervals(self, painter: QPainter, plot: QRectF, height: float) -> None:
        assert self._finding
        colours, line, are_coins = theme.colours, self.line, self._finding.evidence.are_coins
        rows = [self._finding.rows[place] for place in self._shown]
        low, high = min(row.mean_low for row in rows), max(row.mean_high for row in rows)
        if low == high:
            low, high = low - 1, high + 1

        def x_of(value: float) -> float:
            return plot.left() + plot.width() * (value - low) / (high - low)

        ticks = _ticks(low, high, max(int(plot.width() / (5 * line)), 3))
        for tick, text in zip(
            ticks, numbers(tick * (100 if are_coins else 1) for tick in ticks), strict=True
        ):
            painter.setPen(QColor(colours.line))
            painter.drawLine(QLineF(x_of(tick), plot.top(), x_of(tick), plot.bottom()))
            area = QRectF(x_of(tick) - 4 * line, plot.bottom(), 8 * line, 1.3 * line)
            draw_text(painter, area, text + "%" * are_coins, colours.muted, CENTRE)
        winner = colours.good if self._finding.evidence.has_winner else colours.accent
        for order, (place, row) in enumerate(zip(self._shown, rows, strict=True)):
            ink, y = (
                winner if place in self._contenders else colours.muted,
                plot.top() + (order + 0.5) * height,
            )
            bar = QRectF(
                QPointF(x_of(row.mean_low), y - 0.3 * line), QPointF(x_of(row.mean_high), y + 0.3 * line)
            )
            fill(painter, bar, ink, 0.35, 0.3 * line)
            painter.setPen(QPen(QColor(colours.surface), 1.5, Qt.PenStyle.SolidLine))
            painter.setBrush(QColor(ink))
            painter.drawEllipse(QPointF(x_of(row.mean), y), 0.3 * line, 0.3 * line)


def _ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers between the two."""
    step = tick_step(high - low, most)
    return [step * each for each in range(math.ceil(low / step), math.floor(high / step) + 1)]
