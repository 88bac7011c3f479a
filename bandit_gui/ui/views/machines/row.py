"""A game's machines, only to look at."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bandit_gui.core.words import counted
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.picture import Picture


class MachineRow(Picture):
    def __init__(self) -> None:
        super().__init__("The game's machines")
        self._machines = 0

    def show_machines(self, count: int) -> None:
        self._machines = count
        self.redraw(5, counted(count, "machine"))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        art.paint_row(painter, QRectF(self.rect()), "casino", self._machines)
