"""How each kind of picture in a task's question is drawn."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.core.chart import Chart
from bandit_gui.lessons.following import Pondering
from bandit_gui.lessons.tasks.tune import Tuning
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.views.machines.thinking.picture import ThinkingPicture


class Machines(ThinkingPicture):
    """A thought whose machines can be clicked."""

    picked = Signal(int)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        count = len(self.thought.n) if self.thought else 0
        for place in range(count):
            if self.stall(place, count).contains(event.position()):
                self.picked.emit(place)


def _chart(chart: Chart) -> QWidget:
    view = ChartView()
    view.show_chart(chart)
    return view


def _thought(pondering: Pondering) -> QWidget:
    machines = Machines("casino")
    machines.show_thought(pondering.thought, pondering.voice)
    return machines


# If the widget has a signal `picked(int)`, a click on it chooses that option.
PICTURES: dict[type, Callable[[Any], QWidget]] = {
    type(None): lambda nothing: QWidget(),
    Chart: _chart,
    Pondering: _thought,
    Tuning: lambda tuning: _chart(tuning.charts[0]),
}
