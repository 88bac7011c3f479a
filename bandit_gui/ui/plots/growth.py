"""Lets curves grow smoothly when their points arrive in bursts, as they do from other cores."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

from bandit_gui.core.chart import Chart
from bandit_gui.ui.worker import FRAME_SECONDS


class Growth(QObject):
    """Reveals each burst over the time that it took to arrive, calling `draw(x)` once a frame."""

    def __init__(self, parent: QObject, draw: Callable[[float], None]) -> None:
        super().__init__(parent)
        self._draw = draw
        self._start = self._end = math.inf
        self._arrived, self._seconds = 0.0, FRAME_SECONDS
        self._timer = QTimer(self, interval=round(FRAME_SECONDS * 1000), timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def follow(self, chart: Chart | None) -> None:
        """The newest state of a growing chart; None shows everything at once."""
        series = chart.series if chart and chart.x_range else ()
        end, now = (
            max((float(each.x[-1]) for each in series if len(each.x)), default=math.inf),
            time.monotonic(),
        )
        if self._end < end < math.inf:
            self._start, self._seconds = self.position(), min(max(now - self._arrived, FRAME_SECONDS), 5)
            if not self.is_moving:
                self._timer.start()
        elif end != self._end:
            self._start = end
            self._timer.stop()
        else:
            return
        self._end, self._arrived = end, now

    def position(self) -> float:
        share = (time.monotonic() - self._arrived) / self._seconds
        return (
            self._end
            if share >= 1 or self._start == self._end
            else self._start + (self._end - self._start) * share
        )

    def _tick(self) -> None:
        self._draw(self.position())
        if time.monotonic() - self._arrived > 1.5 * self._seconds + FRAME_SECONDS:
            self._timer.stop()
