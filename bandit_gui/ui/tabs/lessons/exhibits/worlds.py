"""Gridworld exhibits that the student works by hand: steering a learner, and sweeping a map."""

from bandit_gui.core.words import counted
from bandit_gui.files.worlds import DEFAULT_WORLD, world_presets
from bandit_gui.gridworld.optimum import solve
from bandit_gui.gridworld.steering import Steering
from bandit_gui.gridworld.value_iteration import Iteration
from bandit_gui.lessons.activities.worlds import Iterate, Steer
from bandit_gui.ui.tabs.lessons.exhibits.base import Exhibit
from bandit_gui.ui.views.world.pair import Pair
from bandit_gui.ui.views.world.pane import Explain
from bandit_gui.ui.views.world.walking import WalkingMap, move_pad
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import announce, label

_HOW_TO_WALK = "Click these arrows, or click beside the walker. Then the arrow keys work too."


class SteeringRun(Exhibit):
    def __init__(self) -> None:
        super().__init__()
        self.pair = Pair(world_presets()[DEFAULT_WORLD], WalkingMap)
        self.pane = self.pair.panes[0]
        self.pane.choice.hide()
        self.pane.score.hide()
        self.pane.invitation = "It waits for you to pick its first move."
        pad, self.move_buttons = move_pad(self._move)
        column((self.pair, 1), row(STRETCH, pad, label(_HOW_TO_WALK, "muted"), STRETCH, spacing=14), on=self)
        assert isinstance(self.pane.board, WalkingMap)
        self.pane.board.moved.connect(self._move)

    def prepare(self, activity: Steer, ending: Steering | None) -> None:
        self._trips, self.steering = activity.trips, ending or Steering(activity.setup)
        self.pair.seat(activity.setup, optimum=False)
        self.pair.frame = self.steering.frame
        self.pair.arrange("q", Explain.INSIDE, both=False, beside=False)

    def invitation(self) -> str:
        return f"Walk to the exit: {counted(self._trips - self.steering.trips, 'more trip')} to go."

    def unlock(self, unlocked: bool) -> None:
        for control in (self.pane.board, *self.move_buttons):
            control.setEnabled(unlocked)

    def _move(self, move: int) -> None:
        is_open = self.steering.trips < self._trips
        self.steering.move(move)
        self.pair.frame = self.steering.frame
        self.pair.draw(glide=True, grow=False)
        self.pane.board.setFocus()
        announce(self, f"{self.pane.deed.text()} {self.pane.lesson.text()}")
        if is_open:
            self.began.emit()
            if self.steering.trips == self._trips:
                self.ended.emit(self.steering)


class IteratingRun(Exhibit):
    def __init__(self) -> None:
        super().__init__()
        self.pair = Pair(world_presets()[DEFAULT_WORLD])
        self.pair.panes[0].choice.hide()
        self.sweeper = self.pair.panes[0].sweeper
        self._is_open = False
        column(self.pair, on=self)
        self.sweeper.changed.connect(self._follow)

    def prepare(self, activity: Iterate, ending: Iteration | None) -> None:
        self._activity, self._is_open = activity, ending is None
        self.pair.optima = solve(activity.setup.world)
        self.pair.seat(activity.setup)
        self.pair.arrange("q", Explain.INSIDE, both=False, beside=False)
        self.sweeper.sweep = ending or activity.blank()
        self.pair.redraw()

    def invitation(self) -> str:
        return "Press One sweep until the news reaches the flag."

    def unlock(self, unlocked: bool) -> None:
        for button in (self.sweeper.sweep_button, self.sweeper.again_button, self.sweeper.end_button):
            button.setEnabled(unlocked)

    def _follow(self) -> None:
        if self._is_open:
            self.began.emit()
            ending, sweep = self._activity.ending(), self.sweeper.sweep
            if sweep is None or sweep.count == ending.count:
                self._is_open = False
                self.ended.emit(ending)
