"""Compare: run the setup many times, and watch the curves grow."""

from bandit_gui.ui.documents.tab import Shell, Tab
from bandit_gui.ui.views.comparison import Comparison
from bandit_gui.ui.views.results import ResultsView, results
from bandit_gui.ui.widgets.layouts import column
from bandit_gui.ui.widgets.run_bar import RunBar

_INVITATION = (
    "Which way of choosing earns the most?\n\nPress Run. Every strategy in the setup plays the same machines "
    "with the same luck,\nmany times over, and their payoffs are drawn here as they play."
)


class CompareTab(Tab):
    title = "Compare"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.results = ResultsView(_INVITATION)
        comparison = Comparison(shell.setup, results, self.results, "round")
        self.bar, self.banner = comparison.bar, comparison.banner
        column(comparison, on=self)

    def run_bar(self) -> RunBar:
        return self.bar
