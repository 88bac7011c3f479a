"""A snapshot on screen: the plot, the table and the verdict."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from PySide6.QtCore import QEventLoop
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from bandit_gui.casino import standings
from bandit_gui.casino.charts import CHARTS
from bandit_gui.casino.even_split import EvenSplit, even_split, with_gains
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.simulate import simulate
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.pacing import Pace
from bandit_gui.core.pool import core_count
from bandit_gui.files.exports import save_csv, standings_rows
from bandit_gui.files.report import report
from bandit_gui.files.storage import write_bytes
from bandit_gui.ui.plots.figure import Figure, png
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.widgets.basics import Choice, column, label
from bandit_gui.ui.widgets.dialogs import pick_destination, save_as, save_to
from bandit_gui.ui.widgets.table import Row, Table

_REPORTED_CHARTS = ("payoff", "regret", "best", "pulls", "distribution")
_FIGURES_SECONDS = 0.2  # numbers that change faster cannot be read


@dataclass(frozen=True)
class Result:
    snapshot: Snapshot
    standings: list[standings.Standing]
    verdict: str
    even_split: EvenSplit | None = None


def results(experiment: Experiment, pace: Pace) -> Iterator[Result]:
    """The job for a worker, which also does the sums over runs that the table needs."""
    result = None
    with closing(simulate(experiment, pace, core_count())) as snapshots:
        for snapshot in snapshots:
            if result is None or snapshot is not result.snapshot:
                result = Result(
                    snapshot, standings.standings(snapshot), standings.verdict(snapshot), even_split(snapshot)
                )
            yield result


class ResultsView(QWidget):
    def __init__(self, empty_text: str) -> None:
        super().__init__()
        self.result: Result | None = None
        self.plot_choice = Choice("Plot", {key: title for key, (title, _) in CHARTS.items()})
        self.chart_view = ChartView(empty_text, heading=self.plot_choice)
        self.table = Table("Results", most_rows=7)
        self.verdict = label(role="strong", wrap=True)
        self._live, self._figures_shown = False, 0.0
        self._regret = label(f"Regret: {standings.COLUMNS['Regret'].lower()}", role="muted", wrap=True)
        column(
            (self.chart_view, 1),
            self.table,
            column(self.verdict, self._regret, spacing=1),
            on=self,
            spacing=6,
        )
        self.chart_view.export_menu.addSeparator()
        self.chart_view.export_menu.addAction("Save the results table as CSV…", self._save_table)
        self.chart_view.export_menu.addAction("Save a report…", self._save_report)
        self.plot_choice.currentIndexChanged.connect(self._draw)
        self.show_result(None)

    def show_result(self, result: Result | None, live: bool = False) -> None:
        self.result, self._live = result, live
        self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def _draw(self) -> None:
        for widget in (self.table, self.verdict, self._regret):
            widget.setVisible(self.result is not None)
        if self.result is None:
            self.chart_view.show_chart(None)
            return
        if self._live and not self.isVisible():
            return
        snapshot, rows = self.result.snapshot, self.result.standings
        self.chart_view.show_chart(CHARTS[self.plot_choice.currentData()][1](snapshot), self._live)
        if self._live and time.monotonic() - self._figures_shown < _FIGURES_SECONDS:
            return
        self._figures_shown = time.monotonic()
        split = self.result.even_split
        gains = [gain.gain_over_even_split for gain in split.gains] if split else []
        values = [(row.name, *row.figures(), *gains[place : place + 1]) for place, row in enumerate(rows)]
        lines = map(Row, standings.written(rows, split), values, snapshot.experiment.strategy_styles())
        self.table.show_rows(standings.columns(split), list(lines))
        self.verdict.setText(self.result.verdict)

    def _save_table(self) -> None:
        assert self.result
        rows = with_gains(standings_rows(self.result.standings), self.result.even_split)
        save_as(self, "table", "Results", ".csv", lambda path: save_csv(path, rows))

    def _save_report(self) -> None:
        assert self.result
        snapshot = self.result.snapshot
        path = pick_destination(self, "report", snapshot.experiment.title or "Report", ".html")
        if path is None:
            return
        figures = []
        for key in _REPORTED_CHARTS:
            chart = CHARTS[key][1](snapshot)
            figures.append((chart, Figure(chart).image()))
            # Only this thread may draw them, so let the window breathe between two.
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        save_to(
            self,
            path,
            lambda path: write_bytes(path, report(snapshot, [(c, png(image)) for c, image in figures])),
        )
