"""The one picture of a level's result: what each machine really pays, and who pulled it how often."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from bandit_gui.casino.game.review import Review
from bandit_gui.core.words import counted, number
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.painting import CENTRE, RIGHT, draw_fitted, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture

_MOST_IN_A_ROW, _BAR_LINES, _CAPTION_LINES = 8, 1.15, 2.2


class Revealed(NamedTuple):
    """One machine, in one context if there are any."""

    place: int
    average: str
    is_best: bool
    pulls: dict[str, int]  # by player
    rounds: int


class Reveal(Picture):
    """For machines that do not change over time. Each context has a row."""

    def __init__(self) -> None:
        super().__init__("What each one really gives")
        self.rows: list[tuple[str, list[Revealed]]] = []  # each with its context's name

    def show_review(self, review: Review) -> None:
        self._words, self.rows, said = review.wording, [], []
        for group in review.by_group:
            here = review.deal.groups.which == group.place
            exhibits = []
            for place, mean in enumerate(group.means.tolist()):
                pulls = {p.name: int((p.choices[here] == place).sum()) for p in review.game.contestants()}
                average = self._words.amount(mean)
                exhibits.append(Revealed(place, average, bool(group.is_best[place]), pulls, group.rounds))
                said.append(f"{group.name} {self._words.title(place)} averages {average}.".strip())
                said += [f"{name}: {counted(n, self._words.theme.pull)}." for name, n in pulls.items()]
            length = math.ceil(len(exhibits) / math.ceil(len(exhibits) / _MOST_IN_A_ROW))
            self.rows += [(group.name, exhibits[at : at + length]) for at in range(0, len(exhibits), length)]
        self.redraw(11, " ".join(said))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        scene, line = QRectF(self.rect()), self.line
        art.paint_backdrop(painter, scene, self._words.key)
        caption = f"Each {self._words.theme.machine} now shows its true average, and how often it was chosen."
        draw_text(painter, QRectF(0, 0, scene.width(), _CAPTION_LINES * line), caption, "white", CENTRE)
        floor, columns = scene.adjusted(10, _CAPTION_LINES * line, -10, -8), len(self.rows[0][1])
        width = min(floor.width() / (columns + 2 * bool(self.rows[0][0])), 16 * line)
        for down, (context, exhibits) in enumerate(self.rows):
            cell = QRectF(floor.center().x() - columns * width / 2, floor.top(), width, 0)
            cell.setHeight(floor.height() / len(self.rows))
            cell.translate(0, down * cell.height())
            draw_fitted(painter, cell.translated(-width, 0), context, "white", 1.4 * line)
            for across, exhibit in enumerate(exhibits):
                self._paint_machine(
                    painter, cell.translated(across * width, 0).adjusted(3, 2, -3, -2), exhibit
                )

    def _paint_machine(self, painter: QPainter, cell: QRectF, exhibit: Revealed) -> None:
        line = self.line
        if exhibit.is_best:
            fill(painter, cell, art.GOLD, 0.28, 10)
        bars = cell.adjusted(5, cell.height() - len(exhibit.pulls) * _BAR_LINES * line - 11, -5, -5)
        scale = max(min(cell.width() / 200, (bars.top() - cell.top() - 4) / 220), 0.05)
        foot = QPointF(cell.center().x(), bars.top())
        art.stand_machine(painter, foot, scale, self._words.key, exhibit.place, exhibit.average)
        self._paint_pulls(painter, bars, exhibit)
        if exhibit.is_best:
            tag = QRectF(cell.left() + 4, cell.top() + 4, 2.5 * line, 1.1 * line)
            fill(painter, tag, art.GOLD, radius=0.55 * line)
            draw_fitted(painter, tag, "Best", art.INK, 0.75 * line)

    def _paint_pulls(self, painter: QPainter, area: QRectF, exhibit: Revealed) -> None:
        line = self.line
        fill(painter, area, art.NIGHT, 0.7, 6)
        names = max(map(painter.fontMetrics().horizontalAdvance, exhibit.pulls)) + 6
        for at, (name, pulls) in enumerate(exhibit.pulls.items()):
            row = QRectF(area.left() + 6, area.top() + 3 + at * _BAR_LINES * line, area.width() - 12, line)
            colour = art.PALE if at else art.GOLD
            set_bold(painter, not at)
            draw_text(painter, row, name, colour)
            draw_text(painter, row, number(pulls), colour, RIGHT)
            bar = row.adjusted(names, 0.2 * line, -1.6 * line, -0.2 * line)
            if bar.width() > 2 * line:
                bar.setWidth(bar.width() * pulls / exhibit.rounds)
                fill(painter, bar, colour)
        set_bold(painter, False)
