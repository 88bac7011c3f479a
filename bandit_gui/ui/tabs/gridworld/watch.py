"""Watch: one run of two learners, side by side."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from bandit_gui.core.words import number
from bandit_gui.gridworld.learners import Uct
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.watch import Frame, watch
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.tabs.gridworld.solver import Solver
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.world.board import Reading
from bandit_gui.ui.views.world.pane import OPTIMUM, Pane
from bandit_gui.ui.widgets.controls import Choice
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.run_bar import RunBar
from bandit_gui.ui.widgets.text import announce, label
from bandit_gui.ui.worker import Job, State

# Each way of shading the cells, and its key.
_SHADES = {
    "q": (
        "Q values",
        "A triangle is Q, the worth of that move: green above 0, striped below. Point at a cell.",
    ),
    "visits": ("Visits", "The deeper the orange, the more often it has stood there. Point at a cell."),
    "imagined": (
        "UCT's simulations",
        "The deeper the orange, the more of UCT's latest simulations passed there.",
    ),
}


class WatchView(QWidget):
    def __init__(self, document: Document[WorldSetup], solver: Solver) -> None:
        super().__init__()
        self._document, self._solver, self._setup = document, solver, document.content
        self.frame: Frame | None = None
        self.bar = RunBar(self._make_job, unit="step", speed=10)
        self.panes = Pane("left", self._setup), Pane("right", self._setup)
        self.shade = Choice("Shade the cells by")
        self.arrows_box, self.optimum_box = QCheckBox("Arrows"), QCheckBox("The optimum")
        self.arrows_box.setToolTip("Its policy: the move with the highest Q in each cell.")
        self.optimum_box.setToolTip("Show the exact answer on the right.")
        self.second_box = QCheckBox("Side by side")
        self.explain_box = QCheckBox("Explain")
        self.explain_box.setToolTip("Tell the story of each step. Without it the world has more room.")
        boxes = self.arrows_box, self.explain_box, self.second_box
        for box in boxes:
            box.setChecked(True)
            box.clicked.connect(self._redraw)
        self.reading = Reading("", *(pane.board for pane in self.panes))
        options = row(label("Shade by"), self.shade, *boxes, self.optimum_box, STRETCH)
        column(
            self.bar, options, (row(*((pane, 1) for pane in self.panes)), 1), self.reading, on=self, spacing=5
        )
        self.bar.runner.reported.connect(self._show)
        self.optimum_box.clicked.connect(self._toggle_optimum)
        choices = (choice.activated for choice in (self.shade, *(pane.choice for pane in self.panes)))
        for signal in (*choices, solver.changed, theme.changed):
            signal.connect(self._redraw)
        document.changed.connect(self._follow_setup)
        document.replaced.connect(self._forget_choices)
        self._reset()

    def _make_job(self) -> Job | None:
        if replace(self._setup, runs=1).problem():
            return None  # the tab's banner says why
        return partial(watch, self._setup)

    def _follow_setup(self) -> None:
        """A run of other settings would be a picture of nothing; but the number of runs is Compare's."""
        old, self._setup = self._setup, self._document.content
        if replace(old, runs=self._setup.runs) != self._setup or not self.shade.count():
            self._reset()

    def _forget_choices(self) -> None:
        for choice in (self.shade, *(pane.choice for pane in self.panes)):
            choice.clear()

    def _reset(self) -> None:
        self.bar.runner.stop()
        self.bar.show_progress(0, "")
        self.frame, setup = None, self._setup
        entries = [*enumerate(setup.learner_names()), (OPTIMUM, "The optimum")]
        for side, pane in enumerate(self.panes):
            _refill(pane.choice, entries, min(side, len(entries) - 1))
        plans = [isinstance(learner, Uct) for learner in setup.learners]
        shades = [(key, text) for key, (text, _) in _SHADES.items() if key != "imagined" or any(plans)]
        _refill(self.shade, shades, len(shades) - 1 if plans and all(plans) else 0)
        self._redraw()

    def _toggle_optimum(self, wanted: bool) -> None:
        right = self.panes[1].choice
        right.setCurrentIndex(right.count() - 1 if wanted else int(right.count() > 2))
        self.second_box.setChecked(wanted or self.second_box.isChecked())
        self._redraw()

    def _show(self, frame: Frame) -> None:
        is_next = frame.step == (self.frame.step if self.frame else 0) + 1
        self.frame, rounds = frame, frame.setup.rounds
        changed = ", the world has changed" * frame.setup.world.phase(frame.step)
        self.bar.show_position(f"Step {number(frame.step)} of {number(rounds)}{changed}")
        is_paused = self.bar.runner.state is not State.RUNNING
        if self.isVisible():
            self._draw(glide=is_next and (is_paused or self.bar.speed.value() <= 1))
        if is_paused:
            announce(self, f"{self.panes[0].deed.text()} {self.panes[0].why.text()}")

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def _redraw(self) -> None:
        both = self.second_box.isChecked()
        self.panes[1].setVisible(both)
        self.optimum_box.setChecked(both and self.panes[1].choice.currentData() == OPTIMUM)
        self.reading.hint = _SHADES[self.shade.currentData()][1]
        for pane in self.panes:
            pane.arrange(self.explain_box.isChecked(), alone=not both)
        self._draw(glide=False)

    def _draw(self, glide: bool) -> None:
        setup, optima = self._setup, self._solver.optima
        arrows, shade = self.arrows_box.isChecked(), self.shade.currentData()
        phase = setup.world.phase(self.frame.step if self.frame else 0)
        for pane in self.panes[: 1 + self.second_box.isChecked()]:
            if pane.choice.currentData() == OPTIMUM:
                pane.show_optimum(setup, phase, optima[phase] if optima else None, arrows)
            elif self.frame:
                pane.show_frame(self.frame, shade, arrows, glide)
            else:
                pane.show_beginning(setup)


def _refill(choice: Choice, entries: Sequence[tuple[object, str]], default: int) -> None:
    """Keep what was chosen, if it is still there."""
    chosen = choice.currentData()
    choice.clear()
    for value, text in entries:
        choice.addItem(text, value)
    choice.setCurrentIndex(default if (kept := choice.findData(chosen)) < 0 else kept)
