"""Compare's results, cut down to what a lesson has explained."""

from bandit_gui.casino.charts import OF_ONE_STRATEGY
from bandit_gui.casino.standings import COLUMNS
from bandit_gui.core.words import number, percent
from bandit_gui.ui.tabs.lessons.exhibits.base import STARTING
from bandit_gui.ui.views.results import Compared, ResultsView
from bandit_gui.ui.widgets.table_view import NO_LINE, Row
from bandit_gui.ui.widgets.text import label

_REGRET = "What the choices cost against always pulling the best machine, in an average run."


class TaughtResults(ResultsView):
    """One plot, and each strategy's regret as the text quotes it. Whoever tinkers gets all the rest."""

    def __init__(self) -> None:
        self._is_whole = self._margins = self._wins = False
        super().__init__(STARTING)
        self._title = label(role="heading")
        self.heading.addWidget(self._title)

    def offer(self, is_whole: bool, margins: bool, wins: bool) -> None:
        self._is_whole, self._margins, self._wins = is_whole, margins, wins
        self._title.setText(self.plot_choice.currentText())
        self._title.setVisible(not is_whole)
        self.choices.setVisible(is_whole)
        self.remarks.setVisible(is_whole)
        if self.result:
            self.show_figures(self.result)

    def show_figures(self, result: Compared) -> None:
        if self._is_whole:
            super().show_figures(result)
            return
        columns = {"Strategy": COLUMNS["Strategy"], "Regret": _REGRET}
        columns |= {"Runs won": COLUMNS["Runs won"]} if self._wins else {}
        rows, is_of_machines = [], self.plot_choice.currentData() in OF_ONE_STRATEGY
        for each, style in zip(result.standings, result.snapshot.experiment.strategy_styles(), strict=True):
            margin = f" ± {number(each.regret_margin, 2)}" if self._margins and each.regret_margin else ""
            won = each.share_of_runs_won or 0
            texts, values = (
                (each.name, number(each.regret) + margin, percent(won)),
                (each.name, each.regret, won),
            )
            rows.append(
                Row(texts[: len(columns)], values[: len(columns)], NO_LINE if is_of_machines else style)
            )
        self.table.show_rows(columns, rows)
