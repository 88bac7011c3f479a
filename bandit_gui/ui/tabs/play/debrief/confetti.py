"""A shower of confetti, for a win."""

import math

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.ui.views.machines.art import machine_colour
from bandit_gui.ui.widgets.painting import smooth_painter

_PIECES, _LINES = 70, 9


class Confetti(QWidget):
    """Falls over the top of its parent, or behind what is there to read, and lets clicks through."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fall = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=2200)
        self._fall.valueChanged.connect(lambda: self.update())
        self._fall.finished.connect(self.hide)
        self.hide()

    def throw(self, behind: bool = False) -> None:
        self.setGeometry(0, 0, (self.parentWidget() or self).width(), _LINES * self.fontMetrics().height())
        self.show()
        (self.lower if behind else self.raise_)()
        self._fall.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            for piece in range(_PIECES):
                # Irrational steps scatter the pieces evenly, without any random numbers.
                across, delay = piece * 0.618034 % 1, piece * 0.414214 % 1
                fallen = 2 * self._fall.currentValue() - delay
                painter.resetTransform()
                painter.setOpacity(min(max(3 * (1 - fallen), 0), 1))
                painter.translate(
                    across * self.width() + 14 * math.sin(7 * fallen + piece), fallen * self.height()
                )
                painter.rotate(500 * fallen + 47 * piece)
                painter.fillRect(QRectF(-5, -3, 10, 6), QColor(machine_colour(piece)))
