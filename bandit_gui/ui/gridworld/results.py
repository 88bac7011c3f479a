"""A gridworld snapshot on screen: the plot, the table and the verdict."""

import time

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.files.exports import save_csv
from bandit_gui.gridworld import standings
from bandit_gui.gridworld.charts import CHARTS
from bandit_gui.gridworld.simulate import Snapshot
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.widgets.basics import Choice, column, label
from bandit_gui.ui.widgets.dialogs import save_as
from bandit_gui.ui.widgets.table import Row, Table

_FIGURES_SECONDS = 0.2  # numbers that change faster cannot be read


class WorldResults(QWidget):
    def __init__(self, empty_text: str) -> None:
        super().__init__()
        self.snapshot: Snapshot | None = None
        self._live, self._figures_due = False, 0.0
        self.plot_choice = Choice("Plot", {key: title for key, (title, _) in CHARTS.items()})
        self.plot_choice.currentIndexChanged.connect(self._draw)
        self.chart_view = ChartView(empty_text, heading=self.plot_choice)
        self.chart_view.export_menu.addAction("Save the results table as CSV…", self._save_table)
        self.table, self.verdict = Table("Results", most_rows=5), label(role="strong", wrap=True)
        column((self.chart_view, 1), self.table, self.verdict, on=self, spacing=6)
        self._draw()

    def show_snapshot(self, snapshot: Snapshot | None, live: bool = False) -> None:
        """`live` says that another is coming at once."""
        self.snapshot, self._live = snapshot, live
        if self.isVisible() or not live:
            self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def _draw(self) -> None:
        snapshot = self.snapshot
        self.table.setVisible(snapshot is not None)
        self.verdict.setVisible(snapshot is not None)
        self.chart_view.show_chart(
            CHARTS[self.plot_choice.currentData()][1](snapshot) if snapshot else None, self._live
        )
        if snapshot and not (self._live and time.monotonic() < self._figures_due):
            self._figures_due = time.monotonic() + _FIGURES_SECONDS
            rows = standings.standings(snapshot)
            lines = zip(rows, standings.written(rows), snapshot.setup.learner_styles(), strict=True)
            self.table.show_rows(
                standings.COLUMNS, [Row(texts, (r.name, *r.figures()), style) for r, texts, style in lines]
            )
            self.verdict.setText(standings.verdict(snapshot))

    def _save_table(self) -> None:
        assert self.snapshot
        rows = standings.table_of(standings.standings(self.snapshot))
        save_as(self, "table", "Results", ".csv", lambda path: save_csv(path, rows))
