"""True means that were not the same in every round: over time, and by context."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent

from bandit_gui.casino.game.review import GroupTruth, Review
from bandit_gui.core.words import counted, decimals_apart, letters, number
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.context_marks import context_colours, draw_mark
from bandit_gui.ui.views.machines.art import machine_colour
from bandit_gui.ui.widgets.painting import CENTRE, RIGHT, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture

_MOST_POINTS, _MOST_SPOKEN = 600, 6
_NAME_LINES, _CELL_LINES, _ROW_LINES = 13, 13, 2.7


class MeansOverTime(Picture):
    """A line for each machine, with a dot on it wherever the person pulled it."""

    def __init__(self) -> None:
        super().__init__("True means over time")

    def show_review(self, review: Review) -> None:
        self._review, truth, words = review, review.deal.truth, review.wording
        # Both ends of every level stretch, so that a jump is drawn as one.
        jumps = np.flatnonzero(np.diff(truth, axis=0).any(axis=1))
        jumps = jumps[:: len(jumps) // _MOST_POINTS + 1]
        self._corners = np.unique([0, *jumps, *(jumps + 1), len(truth) - 1])
        said = (
            f"In round {number(at + 1)}: "
            + ", ".join(f"{letters(place)} {words.amount(mean)}" for place, mean in enumerate(truth[at]))
            for at in [0, *(jumps + 1)[:: len(jumps) // _MOST_SPOKEN + 1].tolist()]
        )
        self.redraw(11, "; ".join(said))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, line, review = theme.colours, self.line, self._review
        means, rounds = review.wording.shown(review.deal.truth), review.deal.rounds
        words, low, high = review.wording, float(means.min()), float(means.max())
        ends = {end: words.with_unit(words.figure(end)) for end in (low, high)}
        gutter = max(map(self.fontMetrics().horizontalAdvance, ends.values())) + 8
        plot = QRectF(self.rect()).adjusted(gutter, 0.7 * line, -4 * line, -1.7 * line)

        def spot(played: float, mean: float) -> QPointF:
            height = (mean - min(ends)) / (max(ends) - min(ends) or 1)
            return plot.bottomLeft() + QPointF(plot.width() * played / (rounds - 1), -plot.height() * height)

        for end, text in ends.items():
            painter.setPen(QColor(colours.line))
            painter.drawLine(QLineF(spot(0, end), spot(rounds - 1, end)))
            draw_text(
                painter, QRectF(0, spot(0, end).y() - line / 2, gutter - 6, line), text, colours.muted, RIGHT
            )
        axis = QRectF(plot.left(), plot.bottom() + 0.6 * line, plot.width(), line)
        draw_text(painter, axis, "Round 1", colours.muted)
        direction = "Lower is quicker" if words.theme.lower_is_better else "Higher is better"
        draw_text(painter, axis, direction, colours.muted, CENTRE)
        draw_text(painter, axis, number(rounds), colours.muted, RIGHT)
        set_bold(painter, True)
        labels: list[QRectF] = []
        for place, curve in enumerate(means.T):
            painter.setPen(QPen(QColor(machine_colour(place)), 2))
            painter.drawPolyline([spot(at, curve[at]) for at in self._corners.tolist()])
            area = QRectF(plot.right() + 8, spot(0, curve[-1]).y() - 0.4 * line, 1.2 * line, 0.8 * line)
            while any(area.intersects(other) for other in labels):
                area.translate(1.25 * line, 0)
            labels.append(area)
            draw_text(painter, area.adjusted(0, -4, line, 4), letters(place), machine_colour(place))
        for at in range(0, rounds, rounds // _MOST_POINTS + 1):
            place = review.game.pulls[at].machine
            centre, corner = spot(at, means[at, place]), QPointF(3.5, 3.5)
            fill(painter, QRectF(centre - corner, centre + corner), machine_colour(place), radius=3.5)


class MeansByContext(Picture):
    """For each context, a cell for each machine: its true mean there, and what the person saw."""

    def __init__(self) -> None:
        super().__init__("True means by context")
        self.groups: list[GroupTruth] = []
        self._inks: list[str] = []  # by a context's place
        self.texts: list[list[tuple[str, str]]] = []

    def show_review(self, review: Review) -> None:
        words, self.groups, self.texts = review.wording, review.by_group, []
        self._inks = context_colours(review.deal.groups.names)
        machines = enumerate(review.deal.casino().each_machine())
        names = [
            f"{letters(place)} ({each.name})" if each.name else letters(place) for place, each in machines
        ]
        for group in self.groups:
            means = words.shown(group.means).tolist()
            decimals = decimals_apart(means, 2)
            truths = (
                f"{name}: truly {number(mean, 2, decimals)}{words.unit}"
                for name, mean in zip(names, means, strict=True)
            )
            sights = (
                f"{counted(len(seen), words.theme.pull)} averaged {words.amount(seen.mean())}"
                if len(seen)
                else "You never tried it here"
                for seen in group.seen
            )
            self.texts.append(list(zip(truths, sights, strict=True)))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _grid(self) -> tuple[int, int]:
        """The rows and columns of one context's cells."""
        machines, room = len(self.texts[0]), int((self.width() / self.line - _NAME_LINES) / _CELL_LINES)
        rows = math.ceil(machines / max(room, 1))
        return rows, math.ceil(machines / rows)

    def _fit(self) -> None:
        if self.groups:
            said = (
                f"{group.name}. " + ". ".join(". ".join(cell) for cell in cells)
                for group, cells in zip(self.groups, self.texts, strict=True)
            )
            self.redraw(len(self.groups) * (self._grid()[0] * _ROW_LINES + 0.2), "; ".join(said))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, line, (rows, columns) = theme.colours, self.line, self._grid()
        left, height = _NAME_LINES * line, _ROW_LINES * line
        width = (self.width() - left + 6) / columns
        for at, (group, cells) in enumerate(zip(self.groups, self.texts, strict=True)):
            top = at * (rows * height + 0.2 * line)
            draw_mark(
                painter,
                QRectF(0, top + 0.45 * line, 1.5 * line, 1.5 * line),
                group.place,
                self._inks[group.place],
                group.name,
            )
            name = QRectF(2 * line, top + 0.2 * line, left - 2.3 * line, line)
            draw_text(painter, name.translated(0, line), counted(group.rounds, "round"), colours.muted)
            set_bold(painter, True)
            draw_text(painter, name, group.name, colours.text)
            for place, (truth, saw) in enumerate(cells):
                down, across = divmod(place, columns)
                cell = QRectF(left + across * width, top + down * height, width - 6, height - 4)
                if cell.intersects(exposed):
                    is_best = group.is_best[place]
                    fill(painter, cell, colours.notice if is_best else colours.window, radius=6)
                    fill(painter, QRectF(cell.left(), cell.top(), 5, cell.height()), machine_colour(place))
                    row = QRectF(cell.left() + 12, cell.top() + 0.2 * line, cell.width() - 20, line)
                    set_bold(painter, True)
                    fitted = painter.fontMetrics().elidedText(
                        truth, Qt.TextElideMode.ElideMiddle, int(row.width() - line)
                    )
                    draw_text(painter, row, fitted, colours.text)
                    draw_text(painter, row, "★" if is_best else "", colours.text, RIGHT)
                    set_bold(painter, False)
                    draw_text(painter, row.translated(0, line), saw, colours.muted)
            set_bold(painter, False)
