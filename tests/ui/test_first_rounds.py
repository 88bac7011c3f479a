"""Plots of a run that has only just begun, when some curves have no point yet."""

from bandit_gui.casino.charts import CHARTS
from bandit_gui.ui.tabs.compare.tab import CompareTab


def test_every_plot_can_be_painted_after_one_step(user):
    tab = user.open_tab(CompareTab)
    user.click(tab.bar.step_button)
    user.wait_until(lambda: tab.results.result)
    for plot in CHARTS:
        user.choose(tab.results.plot_choice, plot)
        assert not tab.results.grab().isNull()
