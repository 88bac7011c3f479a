"""A game's machines, only to look at."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bandit_gui.core.words import counted
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.picture import Picture


class MachineRow(Picture):
    def __init__(self) -> None:
        super().__init__("The game's machines")
        self._machines, self._theme_key = 0, "casino"

    def show_machines(self, count: int, theme_key: str = "casino") -> None:
        self._machines, self._theme_key = count, theme_key
        self.redraw(5, counted(count, "machine"))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        art.paint_row(painter, QRectF(self.rect()), self._theme_key, self._machines)
