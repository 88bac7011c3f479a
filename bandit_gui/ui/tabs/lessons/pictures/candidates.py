"""The candidates for a job, standing in line."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

from bandit_gui.lessons.secretary import Cutoffs, Interviews, Leap
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.painting import draw_fitted, fill
from bandit_gui.ui.widgets.picture import Picture

_PER_ROW = 20


class Queue(Picture):
    """Each one seen has a pillar, as high as their rank among those seen."""

    picked = Signal(int)  # only where the student is to work out whom the rule hires

    def __init__(self) -> None:
        super().__init__("The candidates")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._game: Interviews | None = None
        self._leap: Leap | None = None
        self._count = 0

    def show_waiting(self, count: int) -> None:
        self._game, self._count = None, count
        self.redraw(12, f"{count} are waiting.")

    def show_game(self, game: Interviews) -> None:
        self._game, self._count = game, len(game.ranks)
        self.redraw(12, f"Ranks of those seen, in order: {', '.join(map(str, game.known_ranks()))}.")

    def show_leap(self, leap: Leap) -> None:
        self.show_game(Interviews(leap.ranks, leap.hired, finished=True))
        self._leap = leap

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place in range(self._count if self._leap and not self._leap.is_shown else 0):
            if self._slot(place).contains(event.position()):
                self.picked.emit(place)

    def _slot(self, place: int) -> QRectF:
        width = min(self.width() / self._count, 4 * self.line)
        return QRectF((self.width() - width * self._count) / 2 + place * width, 0, width, self.height())

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self._game:
            self._paint_game(painter, self._game)
            return
        per_row = _PER_ROW if self._count > 2 * _PER_ROW else _PER_ROW // 2
        rows = math.ceil(self._count / per_row)
        width = min(self.width() / per_row, self.height() / rows / 1.6)
        for place in range(self._count):
            down, along = divmod(place, per_row)
            offset = QPointF(along + 0.5 - per_row / 2, 1.6 * (down + 0.9 - rows / 2)) * width
            _paint_person(
                painter, QRectF(self.rect()).center() + offset, width, art.machine_colour(place * 7 + down)
            )

    def _paint_game(self, painter: QPainter, game: Interviews) -> None:
        colours, line, ranks = theme.colours, self.line, game.known_ranks()
        width, ground, leap = self._slot(0).width(), self.height() - 3.8 * line, self._leap
        # Where pillars are held against a bar, people stand under them, or a head would seem to clear it.
        foot = ground - 1.2 * width * bool(leap)
        tallest = ground - 1.3 * width - 2.8 * line
        tops = [foot - 1.5 * line - tallest * (1 - rank / (len(ranks) + 1)) for rank in ranks]
        here, hires = game.place, {"You": game.place, "Rule": game.rule_place} if game.finished else {}
        if leap:
            here, hires = (leap.hired, {"Hired": leap.hired}) if leap.is_shown else (-1, {})
        for place in range(self._count):
            slot = self._slot(place)
            if place == here:
                fill(painter, slot, colours.accent_wash, radius=6)
            _write(painter, slot, ground + 0.2 * line, str(place + 1), colours.muted, line)
            if place >= len(ranks):
                _paint_person(painter, QPointF(slot.center().x(), ground), width, colours.line)
                continue
            pillar = QRectF(slot.left() + 3, tops[place], width - 6, foot - tops[place])
            is_top, is_here = ranks[place] == 1, place == here
            fill(
                painter, pillar, art.GOLD if is_top else colours.accent if is_here else colours.edge, radius=4
            )
            ink = art.INK if is_top else colours.on_accent if is_here else colours.text
            if not leap:  # there a rank would be mistaken for a candidate's number
                _write(painter, pillar, pillar.top() + 3, str(ranks[place]), ink, line)
            shirt = art.machine_colour(place) if is_here or game.finished else colours.edge
            _paint_person(
                painter, QPointF(slot.center().x(), ground if leap else pillar.top() - 2), width, shirt
            )
            if is_top:
                _write(
                    painter,
                    slot,
                    pillar.top() - 1.2 * width * (not leap) - 1.1 * line,
                    "★",
                    colours.text,
                    line,
                )
        for down, (name, place) in enumerate(hires.items()):
            _write(painter, self._slot(place), ground + (1.3 + 1.1 * down) * line, name, colours.accent, line)
        if leap and leap.is_shown and leap.cutoff:
            self._paint_look(painter, leap.cutoff, min(tops[: leap.cutoff]), ground)

    def _paint_look(self, painter: QPainter, cutoff: int, bar: float, ground: float) -> None:
        """Those only looked at are veiled, and the best of them sets a bar for the rest."""
        colours, looked = theme.colours, self._slot(0).united(self._slot(cutoff - 1))
        fill(painter, looked, colours.muted, 0.2, 6)
        _write(painter, looked, ground + 2.4 * self.line, "Look", colours.text, self.line)
        painter.setPen(QPen(QColor(colours.bad), 2, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(looked.left(), bar, self._slot(self._count - 1).right(), bar))


def queue_of(shown: Leap | Cutoffs) -> Queue:
    queue = Queue()
    if isinstance(shown, Leap):
        queue.show_leap(shown)
    else:
        queue.show_waiting(shown.candidates)
    return queue


def _write(painter: QPainter, column: QRectF, top: float, text: str, colour: str, line: float) -> None:
    draw_fitted(painter, QRectF(column.left(), top, column.width(), line), text, colour, 0.8 * line)


def _paint_person(painter: QPainter, feet: QPointF, width: float, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(feet - QPointF(0, 0.86 * width), 0.21 * width, 0.21 * width)
    body = QRectF(feet.x() - 0.33 * width, feet.y() - 0.6 * width, 0.66 * width, 1.2 * width)
    painter.drawChord(body, 0, 180 * 16)
