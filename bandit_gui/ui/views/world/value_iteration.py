"""Value iteration, one sweep for each click."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.core.words import counted, number
from bandit_gui.gridworld.dynamics import Dynamics
from bandit_gui.gridworld.value_iteration import Iteration
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import announce, label

_RULE = "New Q(cell, move) = reward + discount×best Q there"


class ValueIteration(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sweep: Iteration | None = None  # None while the finished answer is shown
        self._dynamics: Dynamics | None = None
        self.sweep_button = Button("", self._sweep_once, icon="step", role="primary")
        self.again_button = Button("Back to 0", self.begin, icon="undo", role="quiet")
        self.end_button = Button("To the end", lambda: self._take(None), icon="forward", role="quiet")
        self.news, self.working = label(wrap=True), label(role="formula", wrap=True)
        buttons = row(self.sweep_button, self.again_button, self.end_button, STRETCH, spacing=4)
        column(buttons, self.news, self.working, STRETCH, on=self, spacing=4)

    def set_world(self, dynamics: Dynamics) -> None:
        if dynamics is not self._dynamics:
            self._dynamics, self.sweep = dynamics, None

    def begin(self) -> None:
        assert self._dynamics
        self._take(Iteration.blank(self._dynamics))

    def _sweep_once(self) -> None:
        if self.sweep:
            self._take(self.sweep.next())
        else:
            self.begin()

    def _take(self, sweep: Iteration | None) -> None:
        if self.again_button.hasFocus() or self.end_button.hasFocus():
            self.sweep_button.setFocus()
        self.sweep = sweep
        self.changed.emit()
        announce(self, self.news.text())

    def explain(self, pointed: int | None) -> None:
        """With the sum for the cell that is pointed at, or else for the one that changed most."""
        sweep, working = self.sweep, _RULE
        if sweep is None:
            news = "This is what the learners try to find. Value iteration works it out from the whole map."
        elif not sweep.count:
            news = "Every Q starts at 0. A sweep does this sum once for every move in every cell."
        else:
            changed = sweep.changed().tolist()
            news = (
                f"Sweep {number(sweep.count)} changed the worth of {counted(len(changed), 'cell')}, outlined."
                if changed
                else f"Sweep {number(sweep.count)} changed nothing to speak of: the values have settled."
            )
            working = sweep.backup(next(iter(changed), sweep.dynamics.start) if pointed is None else pointed)
        self.sweep_button.setText("One sweep" if sweep else "Work it out")
        self.again_button.setVisible(sweep is not None)
        self.end_button.setVisible(sweep is not None)
        self.news.setText(news)
        self.working.setText(working)
