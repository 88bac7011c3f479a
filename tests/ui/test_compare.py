import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from bandit_gui.casino.charts import CHARTS
from bandit_gui.casino.simulate import result_of
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.widgets.run_bar import SPEEDS, STALE
from bandit_gui.ui.worker import State
from tests.helpers import coins, experiment, matches, normals, spec
from tests.ui.user import LEFT

SMALL = experiment(coins(0.2, 0.5, 0.7), "random", "ucb", "greedy", "oracle", rounds=200, runs=30)
ENDLESS = experiment(coins(0.2, 0.7), "ucb", "random", rounds=5_000_000, runs=2000)


@pytest.fixture
def tab(user):
    return user.open_tab(CompareTab)


def run(user, tab, setup=None):
    if setup:
        user.window.setup.replace(setup, "test")
    user.click(tab.bar.run_button)
    user.wait_until(lambda: tab.bar.runner.succeeded)
    return tab.results.result


def played(tab):
    return tab.results.result.snapshot.round if tab.results.result else 0


def test_the_default_preset_draws_six_growing_curves_that_match_the_reference(user, tab):
    lengths = []
    tab.bar.runner.reported.connect(lambda _: lengths.append(len(tab.results.chart_view.chart.series[0].x)))
    rows = run(user, tab).standings
    assert len(tab.results.chart_view.canvas.visible_series()) == 6
    assert lengths == sorted(lengths) and lengths[0] < lengths[-1] == 1000
    reference = [(284.4, 1.8), (100.7, 0.8), (95.0, 0.4), (102.0, 0.3), (336.0, 0.8), (0, 0)]
    assert all(matches(row.regret, row.regret_se, *known) for row, known in zip(rows, reference, strict=True))
    assert "luck" in tab.results.verdict.text()


def test_stepping_pausing_and_changing_speed_give_the_batch_result_to_the_bit(user, tab):
    user.window.setup.replace(SMALL, "test")
    for round_number in (1, 2, 3):
        user.click(tab.bar.step_button)
        user.wait_until(lambda round_number=round_number: played(tab) == round_number)
    tab.bar.speed.setFocus()
    for key in ("Home", "Right", "Right", "Right", "Right"):
        user.press(key)
    user.press("F5")
    user.wait_until(lambda: played(tab) > 10)
    user.press("F6")
    user.idle(0.1)
    paused_at = played(tab)
    user.idle(0.1)
    assert played(tab) == paused_at < 200 and tab.bar.run_button.text() == "Resume"
    tab.bar.speed.setFocus()
    user.press("End")
    live, batch = run(user, tab).snapshot, result_of(SMALL)
    assert np.array_equal(live.history.mean, batch.history.mean)
    assert np.array_equal(live.history.squares, batch.history.squares)


def test_stop_keeps_what_was_drawn(user, tab):
    user.window.setup.replace(ENDLESS, "test")
    user.click(tab.bar.run_button)
    user.wait_until(lambda: played(tab) > 50)
    user.click(tab.bar.stop_button)
    assert tab.bar.runner.state is State.IDLE and "stopped" in tab.bar.status.text()
    assert 0 < played(tab) < ENDLESS.rounds


def test_a_steady_run_says_how_long_is_left(user, tab):
    user.window.setup.replace(experiment(coins(0.2, 0.7), "ucb", rounds=1000, runs=2), "test")
    tab.bar.speed.setValue(SPEEDS.index(10))
    user.click(tab.bar.run_button)
    user.wait_until(lambda: "left" in tab.bar.status.text())


def test_closing_in_mid_run_is_clean(user, tab):
    user.window.setup.replace(ENDLESS, "test")
    user.click(tab.bar.run_button)
    user.wait_until(lambda: played(tab) > 50)
    assert user.window.close()
    assert tab.bar.runner.state is State.IDLE  # and the fixture finds no thread or process


def test_an_edit_marks_the_results_stale_until_it_is_undone(user, tab):
    run(user, tab, SMALL)
    user.type(user.window.setup_panel.size_form.editors["runs"], "31")
    assert tab.banner.isVisible() and tab.banner.text() == STALE
    user.click(user.window.setup_panel.presets.undo_button)
    assert not tab.banner.isVisible()


def test_run_uses_a_value_that_is_still_being_typed(user, tab):
    user.window.setup.replace(SMALL, "test")
    user.type(user.window.setup_panel.size_form.editors["rounds"], "17", enter=False)
    user.press("F5")
    user.wait_until(lambda: tab.bar.runner.succeeded)
    assert played(tab) == 17


def test_a_setup_that_cannot_run_says_why(user, tab):
    user.window.setup.replace(experiment([], "ucb"), "test")
    user.click(tab.bar.run_button)
    assert "no machines" in tab.banner.text() and tab.bar.runner.state is State.IDLE


@pytest.mark.parametrize(
    "setup",
    [
        experiment(coins(0.5), "greedy", rounds=1, runs=1),
        experiment(coins(0.5, 0.501, 0.2), "greedy", rounds=2, runs=1),  # leaves some curves without a point
        experiment(normals(1e9, 1e9 + 1), "ucb", "oracle", runs=2),
        experiment([spec("drawn", count=300)], "ucb", "random", rounds=3000, runs=3),
    ],
)
def test_every_plot_shows_its_last_values_inside_the_axes(user, tab, setup):
    run(user, tab, setup)
    view = tab.results.chart_view
    for key, (title, _) in CHARTS.items():
        user.choose(tab.results.plot_choice, key)
        for _ in range(2):
            view.grab()
            (left, right), (low, high) = view.canvas.view.viewRange()
            assert view.chart.title == title
            for series in view.chart.series:
                is_blank = key in ("estimates", "bound") and np.isnan(series.y).all()  # untried, or too early
                assert is_blank or low <= series.y[-1] <= high
                assert left <= view.canvas.to_view(series.x[-1]) <= right + 1e-9
            if view.log_button.isVisible():
                user.click(view.log_button)


def test_legend_hover_and_zoom(user, tab, qtbot):
    result = run(user, tab, SMALL)
    view = tab.results.chart_view
    canvas = view.canvas
    user.click(view.legend.entries[0])
    assert [series.name for series in canvas.visible_series()] == ["UCB", "Greedy", "Oracle"]

    user.idle(0.05)  # the table has just taken its room from the plot
    spot = canvas.view.mapViewToScene(QPointF(100, canvas.view.viewRect().center().y()))
    qtbot.mouseMove(canvas.viewport(), spot.toPoint())
    user.wait_until(view.readout.reading)
    _, heading, values = view.readout.reading()
    shown = {series.name: float(text.split(" ±")[0]) for series, text in values}
    assert heading == "Round 100"
    assert shown["UCB"] == pytest.approx(result.snapshot.payoff_curves().mean[1, 99], abs=1e-4)

    whole = canvas.view.viewRange()
    buttons, modifiers, phase = (
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
    )
    place = QPointF(canvas.viewport().mapToGlobal(spot.toPoint()))
    QApplication.sendEvent(
        canvas.viewport(),
        QWheelEvent(spot, place, QPoint(), QPoint(0, 480), buttons, modifiers, phase, False),
    )
    assert np.ptp(canvas.view.viewRange()[0]) < np.ptp(whole[0])
    user.click(view.reset_button)
    assert canvas.view.viewRange() == whole


def test_a_plot_is_read_and_zoomed_by_keyboard(user, tab):
    run(user, tab, SMALL)
    view = tab.results.chart_view
    view.canvas.setFocus()
    user.press("Left")
    assert view.readout.reading()[1] == "Round 198"
    user.press("+")
    assert view.reset_button.isVisible()
    user.press("0")
    assert not view.reset_button.isVisible()


def test_clicking_a_heading_sorts_by_value(user, tab, qtbot):
    run(user, tab, SMALL)
    table = tab.results.table
    header = table.horizontalHeader()
    for descending in (False, True):
        qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(3) + 20, 8))
        regrets = [row.values[3] for row in table.rows]
        assert regrets == sorted(regrets, reverse=descending)


@pytest.mark.parametrize("key", ["F5", "F7"])
def test_a_paused_run_does_not_go_on_with_an_outdated_setup(user, tab, key):
    user.window.setup.replace(SMALL, "test")
    user.press("F7")
    user.wait_until(lambda: played(tab) == 1)
    user.type(user.window.setup_panel.size_form.editors["runs"], "7", enter=False)
    user.press(key)
    user.wait_until(lambda: tab.results.result and tab.results.result.snapshot.experiment.runs == 7)
    assert not tab.banner.isVisible()


def test_long_names_leave_room_for_the_figures_and_another_setup_is_not_zoomed(user, tab):
    run(user, tab, experiment(coins(0.2, 0.7), spec("ucb", name="WM" * 20), rounds=20, runs=3))
    table, canvas = tab.results.table, tab.results.chart_view.canvas
    assert table.horizontalHeader().length() <= table.viewport().width()
    canvas.setFocus()
    user.press("+")
    assert canvas.zoomed
    user.choose(user.window.setup_panel.presets.choice, "nine-coins")
    assert not canvas.zoomed
