"""A result on screen: one of its plots, over its table and its verdict."""

import time
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.core.chart import Chart
from bandit_gui.files.exports import Rows
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Choice, add_action
from bandit_gui.ui.widgets.layouts import column, row
from bandit_gui.ui.widgets.run_bar import RunBar
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.table_view import TableView
from bandit_gui.ui.widgets.text import label

R = TypeVar("R")
_FIGURES_SECONDS = 0.2  # numbers that change faster cannot be read


class ResultsPane(QWidget, Generic[R]):
    """Subclasses say how to read their kind of result."""

    def __init__(
        self, empty_text: str, charts: Mapping[str, tuple[str, Callable[[Any], Chart]]], footnote: str = ""
    ) -> None:
        super().__init__()
        self.result: R | None = None
        self.plot_choice = Choice("Plot", {key: title for key, (title, _) in charts.items()})
        self.subject_choice, heading = Choice("Whose"), QWidget()  # for a plot of one player
        self.subject_choice.let_shrink(12)
        self.choices, self.remarks = QWidget(), QWidget()
        row(self.plot_choice, self.subject_choice, on=self.choices, spacing=4)
        self.heading = row(self.choices, on=heading, spacing=4)
        self.chart_view = ChartView(empty_text, heading=heading)
        self.table, self.verdict = TableView("Results", most_rows=7), label(role="strong", wrap=True)
        self._footnote = label(footnote, role="muted", wrap=True)
        self._charts, self._live, self._figures_due = charts, False, 0.0
        self._leads = False
        column(self.verdict, self._footnote, on=self.remarks, spacing=1)
        column((self.chart_view, 1), self.table, self.remarks, on=self, spacing=6)
        self.chart_view.export_menu.addSeparator()
        add_action(self.chart_view.export_menu, "table", "Save the results table…", self._save_table)
        self.plot_choice.currentIndexChanged.connect(self._draw)
        self.subject_choice.activated.connect(self._draw)
        self._draw()

    def lead_the_page(self, bar: RunBar) -> None:
        """As a tab's main picture, it invites a run, and on a projector it takes the table's room."""
        self._leads = True
        self.chart_view.invite(bar)
        theme.changed.connect(self._draw)

    def snapshot_of(self, result: R) -> Any:
        """What the charts are made from."""
        return result

    def subjects(self, plot: str, result: R) -> dict[str, Any]:
        """For a plot of one player: the players to choose from, each with what its chart is made from."""
        return {}

    def show_figures(self, result: R) -> None:
        """Fill the table and the verdict."""
        raise NotImplementedError

    def rows_to_save(self, result: R) -> Rows:
        raise NotImplementedError

    def show_result(self, result: R | None, live: bool = False) -> None:
        """`live` says that another is coming at once."""
        self.result, self._live = result, live
        if self.isVisible() or not live:
            self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def _draw(self) -> None:
        result = self.result
        has_figures = result is not None and not (self._leads and theme.picture_only)
        self.table.setVisible(has_figures)
        self.verdict.setVisible(result is not None)
        self._footnote.setVisible(has_figures and bool(self._footnote.text()))
        subjects = {} if result is None else self.subjects(self.plot_choice.currentData(), result)
        self._offer(list(subjects))
        if result is None:
            self.chart_view.show_chart(None)
            return
        source = subjects[self.subject_choice.currentText()] if subjects else self.snapshot_of(result)
        _, chart_of = self._charts[self.plot_choice.currentData()]
        self.chart_view.show_chart(chart_of(source), self._live)
        if not self._live or time.monotonic() > self._figures_due:
            self._figures_due = time.monotonic() + _FIGURES_SECONDS
            self.show_figures(result)

    def _offer(self, names: list[str]) -> None:
        choice = self.subject_choice
        choice.setVisible(bool(names))
        if names and names != [choice.itemText(place) for place in range(choice.count())]:
            chosen = choice.currentText()
            choice.clear()
            choice.addItems(names)
            choice.setCurrentText(chosen)

    def _save_table(self) -> None:
        assert self.result is not None
        rows = self.rows_to_save(self.result)
        save_rows(self, "Results", lambda: rows)
