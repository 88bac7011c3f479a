"""A gridworld snapshot on screen: the plot, the table and the verdict."""

from collections.abc import Sequence

from bandit_gui.files.exports import Cell, Rows
from bandit_gui.gridworld import standings
from bandit_gui.gridworld.charts import CHARTS
from bandit_gui.gridworld.simulate import Snapshot
from bandit_gui.ui.plots.results import ResultsPane
from bandit_gui.ui.widgets.table_view import Row


class WorldResultsView(ResultsPane[Snapshot]):
    def __init__(self, empty_text: str) -> None:
        super().__init__(empty_text, CHARTS)

    def show_figures(self, result: Snapshot) -> None:
        rows = standings.standings(result)
        values: list[Sequence[Cell]] = [(row.name, *row.figures()) for row in rows]
        lines = map(Row, standings.written(rows), values, result.setup.learner_styles())
        self.table.show_rows(standings.COLUMNS, list(lines))
        self.verdict.setText(standings.verdict(result))

    def rows_to_save(self, result: Snapshot) -> Rows:
        return standings.table_of(standings.standings(result))
