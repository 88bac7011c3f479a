"""Compare: let every learner learn many times over, and watch the curves grow."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bandit_gui.core.pool import core_count
from bandit_gui.core.words import number
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import Snapshot, simulate
from bandit_gui.ui.gridworld.results import WorldResults
from bandit_gui.ui.shell.document import Document
from bandit_gui.ui.widgets.basics import Banner, announce, column
from bandit_gui.ui.widgets.run_bar import STALE, RunBar
from bandit_gui.ui.worker import Job, State

_INVITATION = (
    "Who learns the best way through this world?\n\nPress Run. Every learner starts from nothing, many times "
    "over,\nand the worth of what it has learned is drawn here as it walks."
)


class CompareView(QWidget):
    def __init__(self, document: Document[WorldSetup]) -> None:
        super().__init__()
        self._document = document
        self._running: WorldSetup | None = None
        self.bar, self.banner, self.results = (
            RunBar(self._make_job, unit="step"),
            Banner(),
            WorldResults(_INVITATION),
        )
        column(self.bar, self.banner, (self.results, 1), on=self)
        self.bar.runner.reported.connect(self._show)
        self.bar.runner.state_changed.connect(self._draw_in_full)
        document.changed.connect(self._mark_stale)

    def _make_job(self) -> Job | None:
        if self._document.content.problem():
            return None  # the tab's banner says why
        self._running = self._document.content
        self.results.show_snapshot(None)
        self._mark_stale()
        return partial(simulate, self._running, cores=core_count())

    def _show(self, snapshot: Snapshot) -> None:
        steps = snapshot.setup.rounds
        self.bar.show_progress(snapshot.round / steps, f"Step {number(snapshot.round)} of {number(steps)}")
        self.results.show_snapshot(snapshot, self.bar.runner.state is State.RUNNING and not snapshot.finished)
        if snapshot.finished:
            announce(self, self.results.verdict.text())

    def _draw_in_full(self) -> None:
        if self.bar.runner.state is not State.RUNNING:
            self.results.show_snapshot(self.results.snapshot)

    def _mark_stale(self) -> None:
        is_stale = self._running not in (None, self._document.content)
        self.banner.say(STALE * is_stale)
        self.bar.set_outdated(is_stale)
