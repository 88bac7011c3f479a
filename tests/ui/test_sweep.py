import pytest
from msgspec.structs import replace

from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.tabs.sweep.tab import SweepTab
from tests.gridworld.worlds import learner, setup_of, world
from tests.helpers import experiment, normals, spec
from tests.ui.user import LEFT


@pytest.fixture
def tab(user):
    players = "epsilon_greedy", spec("weighted", epsilon=0.5), "ucb"
    user.window.setup.replace(experiment([spec("drawn")], *players, runs=60), "test")
    return user.open_tab(SweepTab).view


def run(user, tab):
    user.click(tab.bar.run_button)
    user.wait_until(lambda: tab.bar.runner.succeeded)


def test_sweep_and_apply_the_best_or_a_selected_row(user, tab, qtbot):
    user.type(tab.controls.range_form.editors["points"], "5")
    run(user, tab)
    chart, setup = tab.chart_view.chart, user.window.setup
    assert [len(series.x) for series in chart.series] == [5, 5] and tab.chart_view.canvas.x_axis.is_log
    best = {series.name: series.x[series.y.argmin()] for series in chart.series}
    assert {mark.series: mark.x for mark in chart.marks} == best
    user.click(tab.apply_button)
    qtbot.mouseClick(
        tab.table.viewport(), LEFT, pos=tab.table.visualRect(tab.table.model().index(1, 0)).center()
    )
    user.click(tab.apply_button)
    assert [strategy.epsilon for strategy in setup.content.strategies[:2]] == list(best.values())
    assert not tab.banner.isVisible()  # applying outdates nothing
    user.click(user.window.setup_panel.luck_button)
    assert tab.banner.isVisible() and not tab.apply_button.isEnabled()


def test_another_setting_and_a_level_line(user, tab):
    user.choose(tab.controls.knob_choice, "c")
    user.pick_from(tab.controls.strategies_menu, "strategy_0")
    run(user, tab)
    level, swept = tab.chart_view.chart.series
    assert len(set(level.y)) == 1 < len(set(swept.y))


def test_a_bad_range_is_explained(user, tab):
    form = tab.controls.range_form
    user.type(form.editors["start"], "0")
    assert "above 0" in form.error.text()
    user.type(form.editors["start"], "0.1")
    user.type(form.editors["stop"], "3")
    user.click(tab.bar.run_button)
    assert "at most 1" in tab.banner.text()


def test_a_sweep_stopped_at_once_does_not_show_the_one_before(user, tab):
    user.type(tab.controls.range_form.editors["points"], "2")
    run(user, tab)
    user.click(tab.bar.run_button)
    user.click(tab.bar.stop_button)
    assert tab.chart_view.chart is None and not tab.table.isVisible()


def test_a_setting_of_the_casino_offers_no_value_to_use(user, tab):
    choice = tab.controls.knob_choice
    user.choose(choice, "stake")
    run(user, tab)
    assert tab.sentence.isVisible() and not tab.chart_view.chart.marks
    assert not tab.apply_button.isVisible() and not tab.table.isVisible()


def test_an_untouched_range_follows_the_payouts_and_a_typed_one_stays(user, tab):
    setup, form = user.window.setup, tab.controls.range_form
    setup.replace(experiment(normals(0, 1), "ucb"), "test")
    small = form.settings
    setup.edit(experiment(normals(0, 1000, sd=1000), "ucb"), "test")
    assert form.settings.stop == pytest.approx(1000 * small.stop)
    user.type(form.editors["stop"], "500")
    setup.edit(experiment(normals(0, 1), "ucb"), "test")
    assert form.settings.stop == 500


@pytest.fixture
def world_tab(user, qtbot):
    tab = user.open_tab(GridworldTab)
    learners = learner("dyna_q", planning_steps=0), learner()
    tab.setup.replace(setup_of(world("S.#E ....", {"D1": 1}), *learners, rounds=150), "test")
    qtbot.mouseClick(tab.view_bar, LEFT, pos=tab.view_bar.tabRect(2).center())
    return tab


def test_a_learners_setting_is_swept_in_the_gridworld_and_applied(user, world_tab):
    view = world_tab.sweep
    user.choose(view.controls.knob_choice, "planning_steps")
    user.type(view.controls.range_form.editors["points"], "2")
    user.pick_from(view.controls.strategies_menu, "strategy_1")
    run(user, view)
    swept, level = view.chart_view.chart.series
    assert world_tab.run_bar() is view.bar and swept.y[1] > swept.y[0] == level.y[0] == level.y[1]
    user.click(view.apply_button)
    assert world_tab.setup.content.learners[0].planning_steps == swept.x[1] and not view.banner.isVisible()


def test_a_world_without_learners_has_nothing_to_sweep_until_one_is_back(user, world_tab):
    view, setup = world_tab.sweep, world_tab.setup
    setup.edit(replace(setup.content, learners=()), "test")
    user.click(view.bar.run_button)
    assert "no learners" in view.banner.text() and not view.controls.isEnabled()
    setup.undo()
    assert view.controls.isEnabled() and len(view.controls.plan().curves) == 2


def test_compare_opens_on_the_plot_that_a_world_names(world_tab):
    choice = world_tab.compare.results.plot_choice
    for plot in ("trip_steps", "value"):
        world_tab.setup.edit(replace(world_tab.setup.content, plot=plot), "test")
        assert choice.currentData() == plot
