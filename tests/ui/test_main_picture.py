"""What Compare, Sweep and Gridworld show before a run, after another setup, and on a projector."""

import pytest
from PySide6.QtWidgets import QLabel

from bandit_gui.casino.charts import ON_REGRET
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.tabs.sweep.tab import SweepTab
from tests.helpers import coins, experiment


def invited_to_run(user, kind):
    strategies = "explore_then_commit", "ucb", "greedy", "oracle"
    user.window.setup.replace(experiment(coins(0.3, 0.6), *strategies, rounds=30, runs=3), "open")
    tab = user.open_tab(kind)
    view = tab.findChild(ChartView)
    user.click(view.run_button)
    user.wait_until(lambda: tab.bar.runner.succeeded)
    assert view.chart and not view.run_button.isVisible()
    return tab, view


@pytest.mark.parametrize("kind", [CompareTab, SweepTab])
def test_another_setup_takes_the_old_curves_away_and_invites_a_run(user, kind):
    tab, view = invited_to_run(user, kind)
    user.window.setup.replace(experiment(coins(0.1, 0.2, 0.3), "epsilon_greedy"), "choose a preset")
    assert view.chart is None and view.run_button.isVisible()
    assert kind is SweepTab or not tab.think_button.isEnabled()


def test_on_a_projector_the_picture_grows_and_the_rest_is_a_click_away(user, window):
    tab, view = invited_to_run(user, CompareTab)
    user.idle()
    before = view.canvas.size()
    user.press("F9")
    user.idle()
    assert view.canvas.width() > before.width() and view.canvas.height() > before.height()
    assert not user.open_tab(GridworldTab).panel.isVisible()
    user.click(window.details_button)
    assert window.current_tab.panel.isVisible()
    user.open_tab(CompareTab)
    assert window.setup_panel.isVisible() and tab.results.table.isVisible()
    user.press("F9")
    assert not window.details_button.isVisible()


def test_regret_is_defined_once_under_either_plot(user):
    tab, _ = invited_to_run(user, CompareTab)
    for plot in ("regret", "payoff"):
        user.choose(tab.results.plot_choice, plot)
        assert sum(ON_REGRET in each.text() for each in tab.findChildren(QLabel) if each.isVisible()) == 1


def test_on_a_projector_the_maps_do_not_shrink(user):
    board = user.open_tab(GridworldTab).watch.panes[0].board
    user.idle(0.05)
    before = board.height()
    user.press("F9")
    user.idle(0.05)
    assert board.height() >= before
