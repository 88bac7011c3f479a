"""The machines in their scene, as large as the room allows."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.bars import bar_scale
from bandit_gui.ui.views.machines.machine import (
    RECENT,
    TALLNESS,
    MachineButton,
    Record,
    figures_height,
    keys_of,
)
from bandit_gui.ui.views.machines.signs import ContextSign, Post
from bandit_gui.ui.views.machines.thinking.picture import ThinkingPicture
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import column, discard, scrolling
from bandit_gui.ui.widgets.painting import smooth_painter
from bandit_gui.ui.widgets.text import label

SEVERAL = 10


class _Grid(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.machines: list[MachineButton] = []
        self.thinking = ThinkingPicture()
        self.thinking.setParent(self)
        self.thinking.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        """Use as many columns as give the largest pictures, and scroll rather than make them tiny."""
        count, line = len(self.machines), self.fontMetrics().height()
        if not count or not (content := self.parentWidget()) or not (viewport := content.parentWidget()):
            return
        room, smallest = viewport.height(), 3.4 * line
        if not self.thinking.isHidden():
            self._line_up(room)
            return

        def cell_width(columns: int) -> float:
            return min(self.width() / columns, 17 * line + room / 8)

        def picture_width(columns: int) -> float:
            width = cell_width(columns)
            return min(
                width, (room / math.ceil(count / columns) - figures_height(line, width) - 6) / TALLNESS
            )

        most = min(max(int(self.width() / (4.3 * line)), 1), count)
        columns = max(range(1, most + 1), key=picture_width)
        rows = math.ceil(count / columns)
        columns = math.ceil(count / rows)  # as even as the rows can be
        picture = max(picture_width(columns), smallest)
        width = min(cell_width(columns), max(1.5 * picture, 8 * line))
        height = min(picture, width) * TALLNESS + figures_height(line, width) + 6
        height += min(max(room / rows - height, 0), 2.5 * line)  # spare room goes to the bars
        self.setMinimumHeight(int(rows * height) if rows * height > room + 1 else 0)
        top = max((room - rows * height) * 0.6, 0)
        for place, machine in enumerate(self.machines):
            row, at = divmod(place, columns)
            left = (self.width() - min(columns, count - row * columns) * width) / 2
            machine.bare_height = None
            machine.setGeometry(int(left + at * width), int(top + row * height), int(width), int(height))

    def _line_up(self, room: int) -> None:
        """In one row, each at the foot of its column of the picture, which is all one button."""
        count, height = len(self.machines), max(room, self.thinking.minimumSizeHint().height())
        self.setMinimumHeight(height if height > room else 0)
        self.thinking.setGeometry(0, 0, self.width(), height)
        for place, machine in enumerate(self.machines):
            machine.bare_height = self.thinking.machine_height(count)
            machine.setGeometry(self.thinking.stall(place, count).toRect())


class Stage(QWidget):
    pulled = Signal(int, int)  # the machine, and how many times

    def __init__(self) -> None:
        super().__init__()
        self.message = label(role="heading", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setStyleSheet("color: white")
        self._grid, self._theme_key = _Grid(), "casino"
        self._scroller, self.thinking = scrolling((self._grid, 1)), self._grid.thinking
        self.sign, self.post = ContextSign(), Post()
        self.several = SEVERAL  # pulls at a time, with Shift
        column(self.message, self.sign, (self._scroller, 1), self.post, on=self, margin=10, spacing=2)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The machines")
        self.setAccessibleDescription("Press a machine's letter to pull it, or Tab to go through them.")
        self._scroller.viewport().installEventFilter(self)
        theme.changed.connect(self._grid.arrange)

    @property
    def machines(self) -> list[MachineButton]:
        return self._grid.machines

    def show_game(self, game: Game, wording: Wording) -> None:
        if len(self.machines) != game.deal.machines:
            self._build(game.deal.machines, wording)
        if wording.key != self._theme_key:
            self._theme_key = wording.key
            self.update()
        self.sign.show_game(game)
        self.post.show_game(game)
        self.several = 1 if game.deal.setup.contexts else SEVERAL  # each context must be seen before its pull
        seen = [game.seen_here(place) for place in range(game.deal.machines)]
        shown = wording.shown(np.concatenate([paid[-RECENT:] for paid in seen])).tolist()
        scale = bar_scale(min(shown, default=0.0), max(shown, default=0.0), 4)
        for machine, paid in zip(self.machines, seen, strict=True):
            record = Record(paid, game.awaited_here(machine.place), game.deal.setup.contexts is not None)
            machine.show_record(record, scale, wording)

    def pop(self, place: int, text: str, thrill: float) -> None:
        self.machines[place].pop(text, thrill)

    def work_lever(self, place: int) -> None:
        self._scroller.ensureWidgetVisible(self.machines[place], 0, 0)
        self.machines[place].work_lever()

    def show_thinking(self, shown: bool) -> None:
        """The picture of a thought takes the place of the machines' cards."""
        self.thinking.setVisible(shown)
        self.sign.explain_cards(not shown)
        self._grid.arrange()
        self.update()

    def _build(self, count: int, wording: Wording) -> None:
        for machine in self.machines:
            discard(machine)
        self._grid.machines = [self._machine(place, wording) for place in range(count)]
        self._grid.arrange()
        self.update()

    def _machine(self, place: int, wording: Wording) -> MachineButton:
        machine = MachineButton(self._grid, place, wording)
        machine.clicked.connect(lambda: self.pulled.emit(place, self.several if machine.shift_held else 1))
        for key in keys_of(place):
            bind(key, machine, lambda: self.pulled.emit(place, 1))
            if not key.isdigit():  # some keyboards need Shift for a digit
                bind(f"Shift+{key}", machine, lambda: self.pulled.emit(place, self.several))
        machine.show()
        return machine

    def eventFilter(self, viewport: QObject, event: QEvent) -> bool:
        """The room for the machines changes with the signs as well as with the window."""
        if event.type() == QEvent.Type.Resize:
            self._grid.arrange()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.drawImage(0, 0, art.backdrop(self.size(), self.devicePixelRatioF(), self._theme_key))
            top = self._scroller.y() + 8
            if self.machines and (spare := self.machines[0].y()) > 40:
                art.paint_bunting(painter, QRectF(0, top, self.width(), min(spare - 8, 56)), self._theme_key)
            if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
                painter.setPen(QPen(QColor("white"), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(4, 4, -4, -4), 9, 9)
