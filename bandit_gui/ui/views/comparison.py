"""Runs a document and shows its results growing, for machines and gridworlds alike."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from bandit_gui.core.pacing import Pace
from bandit_gui.core.words import number
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.plots.results import ResultsPane
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.layouts import column
from bandit_gui.ui.widgets.run_bar import STALE, RunBar, cannot_run
from bandit_gui.ui.widgets.text import announce
from bandit_gui.ui.worker import Job, State


class Comparison(QWidget):
    """The document's content has `rounds` and `problem()`; a snapshot has `round` and `finished`."""

    def __init__(
        self,
        document: Document[Any],
        job: Callable[[Any, Pace], Iterable[Any]],
        results: ResultsPane[Any],
        unit: str,
        pages: QWidget | None = None,
    ) -> None:
        """`pages` are shown in place of the results, if those are one page of several."""
        super().__init__()
        self._document, self._job, self._results, self._unit = document, job, results, unit
        self._running: Any = None
        self._revision, self._has_reported = 0, False
        self.bar, self.banner = RunBar(self._make_job, unit), Banner()
        column(self.bar, self.banner, (pages or results, 1), on=self)
        self.bar.runner.reported.connect(self._show)
        self.bar.runner.progressed.connect(self._follow)
        self.bar.runner.state_changed.connect(self._settle)
        self.bar.runner.ended.connect(self._tell_refusal)
        document.changed.connect(self._mark_stale)
        document.replaced.connect(self._forget)
        results.lead_the_page(self.bar)

    def _forget(self) -> None:
        """Another setup's curves would pass for the new one's, whose cards have the same colours."""
        self._running, self._has_reported = None, False
        self.bar.runner.stop()
        self.bar.show_progress(0, "")
        self._results.show_result(None)
        self._results.chart_view.canvas.reset_zoom()

    def _make_job(self) -> Job | None:
        if problem := self._document.content.problem():
            self._refuse(problem)
            return None
        self._running, self._has_reported = self._document.content, False
        self._revision = self._document.revision
        self._mark_stale()
        return partial(self._job, self._running)

    def _show_round(self, reached: int) -> None:
        self.bar.show_position(self._position(reached))

    def _position(self, reached: int) -> str:
        return f"{self._unit.capitalize()} {number(reached)} of {number(self._running.rounds)}"

    def _share_of_rounds(self) -> float:
        return self.bar.runner.progress.share

    def _follow(self) -> None:
        """Snapshots can be many seconds apart, so between them the count keeps up with the bar."""
        if self._has_reported and self.bar.runner.state is State.RUNNING:
            self._show_round(round(self._share_of_rounds() * self._running.rounds))

    def _show(self, result: Any) -> None:
        snapshot = self._results.snapshot_of(result)
        self._results.show_result(
            result, live=self.bar.runner.state is State.RUNNING and not snapshot.finished
        )
        self._show_round(snapshot.round)
        self._has_reported = True
        if snapshot.finished:
            announce(self, self._results.verdict.text())

    def _settle(self) -> None:
        """Once it stands still, draw it in full detail; an earlier run's result must not pass for it."""
        result = self._results.result
        if self.bar.runner.state is not State.RUNNING and not self.bar.runner.succeeded:
            self._results.show_result(result if self._has_reported else None)
            if self._has_reported:
                self._show_round(self._results.snapshot_of(result).round)

    def _tell_refusal(self) -> None:
        if self.bar.runner.refusal:
            self._refuse(self.bar.runner.refusal)

    def _refuse(self, why: str) -> None:
        self.banner.say(cannot_run(why))

    @property
    def is_stale(self) -> bool:
        now = self._document.content, self._document.revision
        return self._running is not None and (self._running, self._revision) != now

    def _mark_stale(self) -> None:
        stale = self.is_stale
        self.bar.set_outdated(stale)
        self.banner.say(STALE if stale else "")
