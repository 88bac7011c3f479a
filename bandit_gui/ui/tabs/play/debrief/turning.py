"""A turning point: the board as it stood, and the better move."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bandit_gui.casino.game.judging.boards import LATELY
from bandit_gui.casino.game.judging.rating import Grade
from bandit_gui.casino.game.judging.sentences import TURNING_TITLES, sentence
from bandit_gui.casino.game.judging.turning import TurningPoint
from bandit_gui.casino.game.review import Review
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.words import counted, letters, number
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.tabs.play.debrief.verdict import draw_flag, grade_colour
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.painting import CENTRE, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import label

_TITLE_LINES, _TILE_LINES, _WIDEST_LINES = 1.7, 3.7, 6
_MOST_TILES = 10


class _Board(Picture):
    def __init__(self) -> None:
        super().__init__("The board as it stood")

    def show_point(
        self, place: int, point: TurningPoint, title: str, words: Wording, may_change: bool
    ) -> None:
        self._may_change = may_change
        self._place, self._point, self._title, self._words = place, point, title, words
        by_average = np.argsort(-point.averages, kind="stable").tolist()
        telling = list(dict.fromkeys([point.chosen, point.remark.machine, *by_average]))[:_MOST_TILES]
        self.averages = dict(zip(telling, words.figures(point.averages[telling].tolist()), strict=True))
        said = (f"{words.title(at)}: {self.averages[at]}, {self._pulls(at)}" for at in telling)
        self.redraw(_TITLE_LINES + _TILE_LINES + 1.2, f"{title}. {'; '.join(said)}")

    def _pulls(self, machine: int) -> str:
        pulls = int(self._point.pulls[machine])
        if self._may_change and pulls > LATELY:
            return f"last {LATELY}"
        return counted(pulls, self._words.theme.pull) if pulls else "untried"

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, line, point = theme.colours, self.line, self._point
        draw_flag(painter, QPointF(0.65 * line, 0.65 * line), self._place, point.grade)
        set_bold(painter, True)
        draw_text(
            painter, QRectF(1.7 * line, 0, self.width() - 1.7 * line, 1.3 * line), self._title, colours.text
        )
        width_of = painter.fontMetrics().horizontalAdvance
        least = max(2.8 * line, max(map(width_of, self.averages.values())) + 8)
        room, count = int(self.width() / least), len(point.pulls)
        shown = sorted(list(self.averages)[: room if room >= count else max(room - 1, 2)])
        step = min(self.width() / (len(shown) + (len(shown) < count)), max(_WIDEST_LINES * line, least))
        set_bold(painter, False)
        fits = all(painter.fontMetrics().horizontalAdvance(self._pulls(at)) < step - 8 for at in shown)
        for at, machine in enumerate(shown):
            pulls = self._pulls(machine) if fits else f"{number(point.pulls[machine])}×"
            self._paint_tile(
                painter,
                machine,
                pulls,
                QRectF(at * step + 1, _TITLE_LINES * line, step - 4, _TILE_LINES * line),
            )
        if len(shown) < count:
            rest = QRectF(len(shown) * step, _TITLE_LINES * line, step, _TILE_LINES * line)
            draw_text(painter, rest, f"+{count - len(shown)}", colours.muted, CENTRE)

    def _paint_tile(self, painter: QPainter, machine: int, pulls: str, tile: QRectF) -> None:
        colours, line, point = theme.colours, self.line, self._point
        fill(painter, tile, colours.window, radius=5)
        text = QRectF(tile.left(), tile.top() + 0.25 * line, tile.width(), line)
        draw_text(painter, text.translated(0, 1.1 * line), self.averages[machine], colours.text, CENTRE)
        draw_text(painter, text.translated(0, 2.2 * line), pulls, colours.muted, CENTRE)
        tags = dict.fromkeys(point.remark.alike, ("", Grade.SOUND))  # a word under each would crowd
        tags[point.remark.machine] = "Better", Grade.SOUND
        tags[point.chosen] = "You", point.grade
        if machine in tags:
            tag, grade = tags[machine]
            painter.setPen(QPen(QColor(grade_colour(grade)), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(tile, 5, 5)
            draw_text(
                painter,
                QRectF(tile.left() - 4, tile.bottom() + 2, tile.width() + 8, line),
                tag,
                colours.text,
                CENTRE,
            )
        set_bold(painter, True)
        draw_text(painter, text, letters(machine), colours.text, CENTRE)
        set_bold(painter, False)


class Turning(Section):
    """The card for the turning point at this place, hidden if the game has fewer."""

    def __init__(self, place: int) -> None:
        self._place, self.board, self.better = place, _Board(), label(wrap=True)
        super().__init__("", self.board, self.better)
        self.heading.hide()
        self.caption.hide()

    def show_review(self, review: Review) -> None:
        points = review.judgement.turning_points[self._place :]
        self.setVisible(bool(points))
        for point in points[:1]:
            context = f" ({review.deal.context_name(point.played)})" * review.has_contexts
            title = TURNING_TITLES[point.grade].format(round=number(point.played + 1) + context)
            self.board.show_point(
                self._place + 1, point, title, review.wording, bool(review.deal.setup.change)
            )
            self.better.setText(sentence(point.remark, review.wording))
