"""Cards along a road: the look of both Play's levels and the lessons."""

import itertools
import math
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.keys import ENTER_KEYS
from bandit_gui.ui.widgets.layouts import scrolling
from bandit_gui.ui.widgets.painting import draw_card, smooth_painter

_ARROWS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


class TrailButton(QAbstractButton):
    """Self-painted. Enter presses it too, and the arrow keys are left to the trail."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        elif event.key() in _ARROWS:
            event.ignore()
        else:
            super().keyPressEvent(event)


class Stop(TrailButton):
    """One card."""

    def __init__(self) -> None:
        super().__init__()
        self.is_passed = self.is_next = False

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            self.paint(painter, draw_card(painter, self, self.is_next, self.underMouse()))

    def paint(self, painter: QPainter, area: QRectF) -> None:
        """What is on the card, other than its child widgets."""


class Trail(QWidget):
    """Every row reads from the left. The road is green onward from each stop that is passed.

    A stop takes at least `least` lines of text, across and down. Put `area`, which scrolls, in a layout.
    """

    def __init__(self, stops: Sequence[Stop], most_across: int, least: tuple[float, float]) -> None:
        super().__init__()
        self._stops, self._most_across, self._least = stops, most_across, least
        self._across = 1
        for stop in stops:
            stop.setParent(self)
        self.area = scrolling((self, 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = self.fontMetrics().height()
        gap, (wide, high) = round(1.3 * line), (round(lines * line) for lines in self._least)
        across = min(max((self.width() + gap) // (wide + gap), 1), self._most_across)
        rows = math.ceil(len(self._stops) / across)
        self.setMinimumHeight(rows * (high + gap) - gap)
        width, height = (self.width() + gap) // across, max((self.height() + gap) // rows, high + gap)
        self._across = across
        for place, stop in enumerate(self._stops):
            down, along = divmod(place, across)
            stop.setGeometry(QRect(along * width, down * height, width - gap, height - gap))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.colours, self.fontMetrics().height()
        with smooth_painter(self) as painter:
            for here, there in itertools.pairwise(self._stops):
                start, end = here.geometry().center(), there.geometry().center()
                road = [start, end]
                if start.y() != end.y():  # back along the gap between the rows
                    between = (start.y() + end.y()) // 2
                    road[1:1] = QPoint(start.x(), between), QPoint(end.x(), between)
                ink = QColor(colours.good if here.is_passed else colours.edge)
                painter.setPen(QPen(ink, line / 4, j=Qt.PenJoinStyle.RoundJoin))
                painter.drawPolyline(road)
                if start.y() == end.y():
                    tip, reach = QPoint(there.x() + 1, end.y()), round(0.6 * line)
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(ink)
                    painter.drawPolygon([tip, tip + QPoint(-reach, -reach), tip + QPoint(-reach, reach)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way, focus = _ARROWS.get(Qt.Key(event.key())), self.focusWidget()
        here = next((at for at, stop in enumerate(self._stops) if focus and stop.isAncestorOf(focus)), None)
        if way is None or here is None:
            super().keyPressEvent(event)
        elif 0 <= (there := here + way.x() + way.y() * self._across) < len(self._stops):
            stop = self._stops[there]
            stop.setFocus()
            self.area.ensureWidgetVisible(stop, 0, 0)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._scroll_to_next)  # once it is laid out

    def _scroll_to_next(self) -> None:
        for stop in self._stops:
            if stop.is_next:
                self.area.ensureWidgetVisible(stop, 0, 0)
