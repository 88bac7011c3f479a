"""A game's record as a picture: strips of pulls between deliveries, or a diary of payouts by context."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from bandit_gui.core.words import fixed, letters, number
from bandit_gui.lessons.records import Diary, DiaryEntry, Strips
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.context_marks import context_colours, draw_mark
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.painting import CENTRE, draw_fitted, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture

_NAME_LINES = 7  # across


class StripsPicture(Picture):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("Each player's pulls")

    def show_strips(self, strips: Strips) -> None:
        self._strips = strips
        rows = (f"{name}: {' '.join(map(letters, pulls))}." for name, pulls in strips.pulls.items())
        self.redraw(1.2 + 1.6 * len(strips.pulls), " ".join(rows))

    def _row(self, place: int) -> QRectF:
        count, head = len(self._strips.pulls), 1.2 * self.line
        height = min((self.height() - head) / count, 4.5 * self.line)
        return QRectF(0, (self.height() + head - count * height) / 2 + place * height, self.width(), height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place in range(len(self._strips.pulls)):
            if self._row(place).contains(event.position()):
                self.picked.emit(place)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        strips, colours, line = self._strips, theme.colours, self.line
        batches, gap, left = math.ceil(strips.rounds / strips.batch), 0.8 * line, _NAME_LINES * line
        width = (self.width() - left - gap * (batches - 1)) / strips.rounds
        for batch in range(batches):
            across = strips.batch * width
            head = QRectF(left + batch * (across + gap), self._row(0).top() - 1.2 * line, across, line)
            draw_text(painter, head, f"Day {batch + 1}", colours.muted, CENTRE)
        set_bold(painter, True)
        for place, (name, pulls) in enumerate(strips.pulls.items()):
            row = self._row(place)
            row.adjust(0, 0.12 * row.height(), 0, -0.12 * row.height())
            draw_text(painter, row.adjusted(0, 0, left - row.width() - 4, 0), name, colours.text)
            for at in range(strips.rounds):
                cell = QRectF(
                    left + at * width + at // strips.batch * gap, row.top(), width - 1, row.height()
                )
                fill(painter, cell, art.machine_colour(pulls[at]) if at < len(pulls) else colours.hover)
                if at < len(pulls):
                    draw_fitted(painter, cell, letters(pulls[at]), "white", 0.75 * line)


class DiaryPicture(Picture):
    """A column for each machine, and a row for each page. A page's best average is in gold."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("The diary")

    def show_diary(self, diary: Diary) -> None:
        self._diary, self._colours = diary, context_colours(diary.contexts)
        self._pages: list[int | None] = [None, *range(len(diary.contexts) * diary.is_sorted)]
        told = (
            f"{letters(e.machine)}, {diary.contexts[e.context]}: {number(e.payout)}." for e in diary.entries
        )
        self.redraw(1.2 + 2.9 * len(self._pages), " ".join(told))

    def _column(self, machine: int) -> QRectF:
        left = 0.75 * _NAME_LINES * self.line
        width = (self.width() - left) / self._diary.machines
        return QRectF(left + machine * width, 0, width - 4, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for machine in range(self._diary.machines):
            if self._column(machine).contains(event.position()):
                self.picked.emit(machine)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        diary, colours, line = self._diary, theme.colours, self.line
        head = min(max(self.height() - 16 * line, 1.2 * line), 7 * line)
        height = min((self.height() - head) / len(self._pages), 12 * line)
        start = (self.height() - head - height * len(self._pages)) / 2
        set_bold(painter, True)
        for machine in range(diary.machines):
            self._paint_head(painter, machine, start, head)
        for down, context in enumerate(self._pages):
            top, averages = start + head + down * height, diary.averages(context)
            name = "All days" if context is None else diary.contexts[context]
            draw_text(painter, QRectF(0, top, self._column(0).left(), height), name, colours.text)
            for machine, entries in enumerate(diary.page(context)):
                cell = QRectF(self._column(machine).left(), top, self._column(0).width(), height - 4)
                fill(painter, cell, colours.hover, radius=6)
                if entries:
                    self._paint_cell(painter, cell, entries, averages[machine], np.nanmax(averages))

    def _paint_head(self, painter: QPainter, machine: int, top: float, height: float) -> None:
        head = QRectF(self._column(machine).left(), top, self._column(0).width(), height)
        if height < 3 * self.line:
            draw_text(painter, head, letters(machine), theme.colours.text, CENTRE)
            return
        scale = height / art.SIZE.height()
        foot = QPointF(head.center().x(), head.bottom())
        art.stand_machine(painter, foot, scale, "casino", machine, "")

    def _paint_cell(
        self, painter: QPainter, cell: QRectF, entries: list[DiaryEntry], average: float, best: float
    ) -> None:
        """The payouts, each with its context's mark and as large as fits, and their average beneath."""
        line = self.line
        foot = QRectF(cell.left(), cell.bottom() - 1.1 * line, cell.width(), 1.1 * line)
        if average == best:
            fill(painter, foot, art.GOLD, radius=6)
        ink = art.INK if average == best else theme.colours.text
        draw_fitted(painter, foot, f"Average {fixed(average, 1)}", ink, 0.75 * line)
        room = cell.adjusted(3, 2, -3, -1.1 * line - 1)

        def size_for(across: int) -> float:
            return min(
                room.width() / across / 2, room.height() / math.ceil(len(entries) / across), 2.2 * line
            )

        across = max(range(len(entries), 0, -1), key=size_for)
        size, rows = size_for(across), math.ceil(len(entries) / across)
        for place, entry in enumerate(entries):
            down, along = divmod(place, across)
            chip = QRectF((2 * along - across) * size, (down - rows / 2) * size, 2 * size, size)
            chip = chip.translated(room.center()).adjusted(1, 1, -1, -1)
            fill(painter, chip, art.INK, radius=size / 4)
            mark = QRectF(chip.left() + 0.12 * size, chip.top(), 0.7 * size, chip.height())
            name = self._diary.contexts[entry.context]
            draw_mark(painter, mark, entry.context, self._colours[entry.context], name)
            draw_fitted(
                painter, chip.adjusted(0.8 * size, 0, 0, 0), number(entry.payout, 2), "white", 0.62 * size
            )


def record_picture(record: Strips | Diary) -> Picture:
    """As large as there is room for."""
    picture: StripsPicture | DiaryPicture
    if isinstance(record, Strips):
        (picture := StripsPicture()).show_strips(record)
    else:
        (picture := DiaryPicture()).show_diary(record)
    picture.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    return picture
