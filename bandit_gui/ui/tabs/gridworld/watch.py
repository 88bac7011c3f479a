"""Watch: one run of two learners, side by side."""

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
from bandit_gui.ui.views.world.pair import SHADES, Pair, has_insides
from bandit_gui.ui.views.world.pane import OPTIMUM, Explain
from bandit_gui.ui.widgets.controls import Choice
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.run_bar import RunBar
from bandit_gui.ui.widgets.text import announce, label
from bandit_gui.ui.worker import Job, State

_EXPLANATIONS = {Explain.INSIDE: "Its model or tree", Explain.STEP: "Each step", Explain.NOTHING: "Nothing"}


class WatchView(QWidget):
    def __init__(self, document: Document[WorldSetup], solver: Solver) -> None:
        super().__init__()
        self._document, self._solver, self._setup = document, solver, document.content
        self.bar, self.pair = RunBar(self._make_job, unit="step"), Pair(self._setup)
        self.bar.gather_speed()
        self.panes = self.pair.panes
        self.shade, self.explain = Choice("Shade the cells by"), Choice("Explain")
        for choice in (self.shade, self.explain):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.second_box, self.optimum_box = QCheckBox("Side by side"), QCheckBox("The optimum")
        self.optimum_box.setToolTip("Show the exact answer on the right, and work it out sweep by sweep.")
        self.second_box.setChecked(True)
        choices = label("Shade by"), self.shade, label("Explain"), self.explain
        options = row(*choices, STRETCH, self.second_box, self.optimum_box)
        column(self.bar, options, (self.pair, 1), on=self, spacing=5)
        self.bar.runner.reported.connect(self._show)
        self.optimum_box.clicked.connect(self._toggle_optimum)
        chosen = (choice.activated for choice in (self.shade, self.explain, self.panes[1].choice))
        for signal in (*chosen, self.second_box.clicked, solver.changed, theme.changed):
            signal.connect(self._redraw)
        document.changed.connect(self._follow_setup)
        document.replaced.connect(self._forget_choices)
        self._reset()

    @property
    def frame(self) -> Frame | None:
        return self.pair.frame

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
        self.shade.clear()
        self.explain.clear()
        self.pair.forget_choices()

    def _reset(self) -> None:
        self.bar.runner.stop()
        self.bar.show_progress(0, "")
        setup = self._setup
        had_insides = self.explain.findData(Explain.INSIDE) >= 0
        self.pair.seat(setup)
        plans = [isinstance(learner, Uct) for learner in setup.learners]
        shades = [(key, text) for key, (text, _) in SHADES.items() if key != "imagined" or any(plans)]
        self.shade.refill(shades, len(shades) - 1 if plans and all(plans) else 0)
        if has_insides(setup) and not had_insides:  # the first planner is worth a look inside
            self.explain.clear()
        self.explain.refill(list(_EXPLANATIONS.items())[not has_insides(setup) :], 0)
        self._redraw()

    def _toggle_optimum(self, wanted: bool) -> None:
        right = self.panes[1].choice
        right.setCurrentIndex(right.count() - 1 if wanted else int(right.count() > 2))
        self.second_box.setChecked(wanted or self.second_box.isChecked())
        self._redraw()

    def _show(self, frame: Frame) -> None:
        is_next = frame.step == (self.frame.step if self.frame else 0) + 1
        self.pair.frame, rounds = frame, frame.setup.rounds
        changed = ", the world has changed" * frame.setup.world.phase(frame.step)
        self.bar.show_position(f"Step {number(frame.step)} of {number(rounds)}{changed}")
        is_paused = self.bar.runner.state is not State.RUNNING
        if self.isVisible():
            self.pair.draw(glide=is_next and (is_paused or self.bar.speed.value() <= 1), grow=is_paused)
        if is_paused:
            announce(self, f"{self.panes[0].deed.text()} {self.panes[0].why.text()}")

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def _redraw(self) -> None:
        both = self.second_box.isChecked()
        self.optimum_box.setChecked(both and self.panes[1].choice.currentData() == OPTIMUM)
        self.pair.optima = self._solver.optima
        self.pair.arrange(
            self.shade.currentData(), self.explain.currentData(), both, brief=theme.picture_only
        )
