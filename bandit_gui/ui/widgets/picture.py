"""The base of a self-painted figure."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.ui.widgets.painting import smooth_painter


class Picture(QWidget):
    """Measured in lines of text, so that it grows with the type. A screen reader gets it in words."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
        self._lines = 0.0

    @property
    def line(self) -> int:
        return self.fontMetrics().height()

    def redraw(self, lines: float, description: str) -> None:
        self.setAccessibleDescription(description)
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(8 * self.line, round(self._lines * self.line))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._lines:
            with smooth_painter(self) as painter:
                self.paint(painter, QRectF(event.rect()))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        raise NotImplementedError
