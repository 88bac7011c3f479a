"""A gridworld snapshot on screen: the plot, the table and the verdict."""

from bandit_gui.files.exports import Rows
from bandit_gui.gridworld import standings
from bandit_gui.gridworld.charts import CHARTS
from bandit_gui.gridworld.simulate import Snapshot
from bandit_gui.ui.plots.results import ResultsPane
from bandit_gui.ui.widgets.table_view import Row


class WorldResultsView(ResultsPane[Snapshot]):
    def __init__(self, empty_text: str) -> None:
        super().__init__(empty_text, CHARTS)

    def show_figures(self, result: Snapshot) -> None:
        plot = self.plot_choice.currentData()
        columns = standings.columns(result, plot)
        lines = [
            Row([each.texts[place] for each in columns], [each.values[place] for each in columns], style)
            for place, style in enumerate(result.setup.learner_styles())
        ]
        self.table.show_rows({each.title: each.meaning for each in columns}, lines)
        self.verdict.setText(standings.verdict(result, plot))

    def rows_to_save(self, result: Snapshot) -> Rows:
        return standings.table_of(result, self.plot_choice.currentData())
