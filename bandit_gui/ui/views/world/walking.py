"""A map that a person walks on, and the buttons for its four moves."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QGridLayout

from bandit_gui.gridworld.cells import MOVES, Cell
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.world.board import ARROW_KEYS, WorldMap
from bandit_gui.ui.widgets.controls import Button

_PAD = (("up", 0, 1), ("right", 1, 2), ("down", 1, 1), ("left", 1, 0))  # each move's icon, row and column


class WalkingMap(WorldMap):
    """The arrow keys, or a click to one side of the walker, make a move."""

    moved = Signal(int)

    _clicked: Cell | None = None  # the mouse rests there to walk, not to point

    def keyboard_cell(self) -> None:
        return None

    def pointed_cell(self) -> Cell | None:
        cell = super().pointed_cell()
        return None if cell == self._clicked else cell

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := ARROW_KEYS.get(Qt.Key(event.key()))) is None:
            event.ignore()
        else:
            self.moved.emit(move)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._clicked = self.cell_at(event.position())
        if self.scene.walker is not None and cell:
            row, column = divmod(self.scene.walker, self.scene.layout.width)
            leads = [row - cell[0], cell[1] - column, cell[0] - row, column - cell[1]]
            if any(leads):
                self.moved.emit(leads.index(max(leads)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.cell_at(event.position()) != self._clicked:
            self._clicked = None
        super().mouseMoveEvent(event)

    def draw_pointers(self, painter: QPainter, whole: QRectF) -> None:
        super().draw_pointers(painter, whole)
        if self.hasFocus():
            painter.setPen(QPen(QColor(theme.colours.accent), 2))
            painter.drawRoundedRect(whole.adjusted(-1, -1, 1, 1), 2, 2)


def move_pad(make_move: Callable[[int], None]) -> tuple[QGridLayout, list[Button]]:
    pad, buttons = QGridLayout(), []
    pad.setSpacing(4)
    for move, (icon, row, column) in enumerate(_PAD):
        button = Button(action=partial(make_move, move), icon=icon, tooltip=f"Go {MOVES[move].lower()}")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrow keys do the same
        pad.addWidget(button, row, column)
        buttons.append(button)
    return pad, buttons
