"""Shows a setup that came from Python."""

from bandit_gui.casino.experiment import Experiment
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.window.main_window import MainWindow


def show_and_run(window: MainWindow, setup: Experiment | WorldSetup) -> None:
    """The same seed gives the same result, so only the setup need travel."""
    if not window.open_setup(setup, "open the result from Python"):
        return
    if isinstance(tab := window.current_tab, GridworldTab):
        tab.show_view(tab.compare)
    if bar := tab.run_bar():
        bar.run()
