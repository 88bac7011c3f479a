"""Sweep: try one setting of the machines or their strategies at many values."""

from bandit_gui.casino.sweep.subject import CasinoSubject
from bandit_gui.ui.documents.tab import Shell, Tab
from bandit_gui.ui.views.sweep.view import SweepView
from bandit_gui.ui.widgets.layouts import column
from bandit_gui.ui.widgets.run_bar import RunBar

_INVITATION = "Which value of the setting above works best?"


class SweepTab(Tab):
    title = "Sweep"
    projects_a_picture = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.view = SweepView(shell.setup, CasinoSubject, _INVITATION)
        self.bar = self.view.bar
        column(self.view, on=self)

    def run_bar(self) -> RunBar:
        return self.bar
