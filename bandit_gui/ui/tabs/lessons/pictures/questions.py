"""How each kind of picture in a task's question is drawn."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.core.chart import Chart
from bandit_gui.core.words import counted, number
from bandit_gui.lessons.following import Pondering
from bandit_gui.lessons.records import Diary, Strips
from bandit_gui.lessons.secretary import Cutoffs, Leap
from bandit_gui.lessons.tasks.backup import Footstep
from bandit_gui.lessons.tasks.count_regret import Tally
from bandit_gui.lessons.tasks.tune import Tuning
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.lessons.pictures.candidates import queue_of
from bandit_gui.ui.tabs.lessons.pictures.previews import Showroom
from bandit_gui.ui.tabs.lessons.pictures.records import record_picture
from bandit_gui.ui.views.machines.thinking.picture import ThinkingPicture
from bandit_gui.ui.views.world.board import CellReading, WorldMap
from bandit_gui.ui.views.world.pane import by_move
from bandit_gui.ui.views.world.scene import Scene
from bandit_gui.ui.widgets.layouts import card, row


class Machines(ThinkingPicture):
    """A thought whose machines can be clicked."""

    picked = Signal(int)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        count = len(self.thought.n) if self.thought else 0
        for place in range(count):
            if self.stall(place, count).contains(event.position()):
                self.picked.emit(place)


class TuningPicture(QWidget):
    def __init__(self, tuning: Tuning) -> None:
        super().__init__()
        self.tuning, self.curves = tuning, _chart(tuning.chart([]))
        payouts = _chart(tuning.payouts)
        payouts.legend.hide()
        row((payouts, 2), (self.curves, 3), on=self, spacing=6)


def _chart(chart: Chart) -> ChartView:
    view = ChartView()
    view.offer_toggles(False)
    view.show_chart(chart)
    return view


def _thought(pondering: Pondering) -> QWidget:
    machines = Machines("casino")
    machines.show_thought(pondering.thought, pondering.voice)
    return machines


def _tally(tally: Tally) -> QWidget:
    feet = [counted(each, tally.pull) for each in tally.pulls]
    caption = "Each window shows the true mean."
    if tally.averages:
        feet = [f"{pulls}\naverage {number(seen)}" for pulls, seen in zip(feet, tally.averages, strict=True)]
        caption = "Each window shows the true mean. The player knows only the averages beneath."
    return Showroom(tally.scenery, [number(mean) for mean in tally.means], tally.heading, caption, feet)


def _footstep(step: Footstep) -> QWidget:
    board = WorldMap(
        "The world", step.layout, lambda cell: "" if step.q is None else f"Q  {by_move(step.q[:, cell])}"
    )
    board.show_scene(
        Scene(step.layout, step.q, walker=step.entered, style=0, trail=(step.left, step.entered))
    )
    hint = "" if step.q is None else "Each number is the Q of the move toward that side of its cell."
    return card((board, 1), CellReading(hint, board))


# If the widget has a signal `picked(int)`, a click on it chooses that option.
PICTURES: dict[type, Callable[[Any], QWidget]] = {
    type(None): lambda nothing: QWidget(),
    Chart: _chart,
    Cutoffs: queue_of,
    Diary: record_picture,
    Leap: queue_of,
    Strips: record_picture,
    Footstep: _footstep,
    Pondering: _thought,
    Tally: _tally,
    Tuning: TuningPicture,
}
