import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from bandit_gui.files.worlds import WORLD, world_presets
from bandit_gui.gridworld.exploring import Formula
from bandit_gui.gridworld.learners import Sarsa
from bandit_gui.ui.tabs.gridworld.edit import TOOLS
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.theme import LIGHT
from bandit_gui.ui.views.world.scene import Scene, shading
from bandit_gui.ui.widgets.tab_order import focusable
from tests.gridworld.worlds import learner, result_of, setup_of, world
from tests.ui.user import LEFT


@pytest.fixture
def tab(user):
    return user.open_tab(GridworldTab)


def open_view(user, tab, name):
    bar = tab.view_bar
    (place,) = (place for place in range(bar.count()) if bar.tabText(place) == name)
    user.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
    user.idle()
    return getattr(tab, name.lower())


def middle(board, row, column):
    return board.area_of((row, column)).center().toPoint()


def rows(tab):
    return tab.setup.content.world.layout.rows


def test_a_step_shows_its_move_its_reason_and_its_update(user, tab):
    watch = tab.watch
    for step in (1, 2):
        user.press("F7")
        user.wait_until(lambda step=step: watch.frame and watch.frame.step == step)
    left, right = watch.panes
    assert "ε = " in left.why.text() and "not been tried" in right.why.text()
    assert left.lesson.text().endswith("= 0.5×0 + 0.5×(1 + 0.95×0) = 0.5")
    assert left.board.scene.walker == watch.frame.sights[0].cell
    user.choose(watch.shade, "visits")
    assert left.board.scene.heat.sum() == 2
    user.click(watch.optimum_box)
    user.wait_until(lambda: "5.688" in right.score.text())
    right.board.setFocus()
    user.press("Right")
    assert watch.pair.reading.text().startswith("B1") and "→ 1 " in " ".join(
        watch.pair.reading.text().split()
    )
    user.type(tab.panel.world_form.editors["discount"], "0.5")
    assert watch.frame is None
    user.wait_until(lambda: "worth 0.5." in right.score.text())


def test_a_smaller_world_can_arrive_while_a_far_cell_of_the_right_map_is_read(user, tab):
    board = tab.watch.panes[1].board
    board.cursor_cell = 5, 5
    board.setFocus()
    user.wait_until(board.hasFocus)
    tab.setup.replace(world_presets()["wall-opens"], "test")
    assert board.pointed_cell() == (2, 4) and "Q" in board.reading()


def test_uct_shows_where_its_simulations_went(user, tab):
    user.choose(tab.panel.presets.choice, "uct")
    user.click(tab.watch.bar.step_button)
    user.wait_until(lambda: tab.watch.frame)
    pane = tab.watch.panes[0]
    assert pane.board.scene.heat.sum() > 80 and "Of 80 simulations" in pane.lesson.text()


def test_a_reward_that_is_walled_off_is_pointed_out(user, tab):
    edit = open_view(user, tab, "Edit")
    user.qtbot.mouseClick(edit.board, LEFT, pos=middle(edit.board, 5, 6))
    assert not edit.warning.isVisible()
    user.click(edit.tools[TOOLS[3]])  # a cliff bars the way as well as a wall
    user.qtbot.mouseClick(edit.board, LEFT, pos=middle(edit.board, 6, 5))
    assert "G7" in edit.warning.text() and "C1" not in edit.warning.text() and not tab.banner.text()
    user.press("Ctrl+Z")
    assert not edit.warning.isVisible()


def test_a_drag_paints_one_undoable_stroke_and_a_closed_world_says_so(user, tab):
    board = open_view(user, tab, "Edit").board
    user.qtbot.mousePress(board, LEFT, pos=middle(board, 0, 1))
    user.qtbot.mouseMove(board, middle(board, 6, 1))
    user.qtbot.mouseRelease(board, LEFT, pos=middle(board, 6, 1))
    assert [row[1] for row in rows(tab)] == ["#"] * 7 and "no way out" in tab.banner.text()
    user.qtbot.mouseClick(board, Qt.MouseButton.RightButton, pos=middle(board, 0, 1))
    assert rows(tab)[0] == "S.E...." and not tab.banner.text()
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert tab.setup.content == world_presets()["two-treasures"]


def test_the_keyboard_paints_and_the_world_is_saved_and_opened(user, tab, tmp_path):
    edit, path = open_view(user, tab, "Edit"), tmp_path / "Mine.bandit-world"
    user.type(edit.form.editors["height"], "2")
    user.type(edit.form.editors["amount"], "3")
    edit.board.setFocus()
    for key in ("Down", "R", "Right", "C", "Right", "Shift+Right", "Right", "E", "Right", "S"):
        user.press(key)
    assert rows(tab) == ("..E....", ".C##ES.")
    user.wait_until(lambda: "The best trip is worth" in edit.best_value.text())
    user.will_choose_file(path)
    user.press("Ctrl+S")
    user.wait_until(lambda: not tab.setup.modified)
    assert WORLD.load(path).world.layout.tiles()[1, 0] == (".", 3)
    user.choose(tab.panel.presets.choice, "cliff")
    user.will_choose_file(path)
    user.press("Ctrl+O")
    user.wait_until(lambda: rows(tab) == ("..E....", ".C##ES."))
    user.qtbot.mouseClick(edit.board, Qt.MouseButton.RightButton, pos=middle(edit.board, 0, 2))
    user.type(tab.panel.world_form.editors["discount"], "1")
    user.wait_until(lambda: "endless reward" in tab.banner.text())


def test_a_change_is_painted_on_a_second_map(user, tab):
    edit = open_view(user, tab, "Edit")
    user.type(tab.panel.world_form.editors["change_after"], "10")
    user.choose(edit.phase, "after")
    user.qtbot.mouseClick(edit.board, LEFT, pos=middle(edit.board, 0, 1))
    assert [layout.rows[0] for layout in tab.setup.content.world.layouts()] == ["S.E....", "S#E...."]
    assert edit.board.scene.outlined == {(0, 1)}


def test_compare_draws_every_learner_against_the_optimum(user, tab):
    compare = open_view(user, tab, "Compare")
    user.type(tab.panel.size_form.editors["rounds"], "300")
    user.type(tab.panel.size_form.editors["runs"], "5")
    user.will_pick(Sarsa)
    user.click(tab.panel.learners.add_button)
    user.press("F5")
    user.wait_until(lambda: compare.bar.runner.succeeded)
    results = compare.results
    assert [series.name for series in results.chart_view.chart.series][3:] == [
        "SARSA, ε-greedy 0.1",
        "The optimum",
    ]
    assert len(results.table.rows) == 4 and "5.688" in results.verdict.text()
    user.choose(results.plot_choice, "explored")
    assert results.chart_view.chart.percent
    user.click(tab.panel.luck_button)
    assert "out of date" in compare.banner.text()


def test_a_learner_shows_only_settings_that_apply(user, tab):
    card = tab.panel.learners.cards[0]
    user.click(card.header)
    user.idle()
    strategy, backup = card.form.editors["strategy"], card.form.editors["bonus_in_backup"]
    assert {name for name, editor in strategy.form.editors.items() if editor.isVisible()} == {
        "epsilon",
        "schedule",
    }
    assert not backup.isVisible()
    user.choose(strategy, Formula)
    user.type(strategy.form.editors["expression"], "q + noise")
    assert "no meaning" in strategy.form.error.text() and backup.isVisible()
    user.type(strategy.form.editors["expression"], "q + 3/n")
    assert tab.setup.content.learners[0].strategy.expression == "q + 3/n"


def test_a_walk_through_the_fog(user, tab):
    play = open_view(user, tab, "Play")
    assert play.walk.setup.world.layout != tab.setup.content.world.layout
    user.choose(play.world_choice, "own")
    assert set(play.board.scene.known) == {(0, 0)}
    user.press("Down")
    assert set(play.board.scene.known) == {(0, 0), (1, 0)}
    user.choose(play.length_choice, "30")
    user.qtbot.mouseClick(play.board, LEFT, pos=middle(play.board, 1, 5))
    for _ in range(31):
        user.press("Right")
    user.wait_until(lambda: "You collected 15 in 30 steps, more than every learner" in play.news.text())
    assert play.board.scene.known is None and len(play.table.rows) == 4
    user.choose(play.world_choice, "surprise")
    assert play.walk.steps == 0 and play.walk.setup.world != tab.setup.content.world


def test_every_control_has_a_name_and_the_tab_fits(user, tab):
    for name in ("Watch", "Compare", "Play", "Edit"):
        open_view(user, tab, name)
        assert all(each.accessibleName() or each.text() for each in focusable(tab))
        assert tab.minimumSizeHint().width() < 1256 and tab.minimumSizeHint().height() < 650


def test_no_way_of_watching_widens_the_window(user, tab):
    """Qt widens a window for a passing minimum too, and never narrows it again."""
    watch, width = tab.watch, user.window.width()
    tab.setup.replace(world_presets()["uct"], "open")
    user.press("F7")
    user.wait_until(lambda: watch.frame)
    for explain in range(watch.explain.count()):
        user.choose(watch.explain, watch.explain.itemData(explain))
        for box in (watch.second_box, watch.second_box, watch.optimum_box) * 2:
            user.click(box)
            user.idle()
            assert user.window.width() == width and user.window.minimumSizeHint().width() <= 1280
            pane = watch.panes[0]
            if pane.tree.isVisible():
                assert pane.tree.width() > 0.45 * pane.width()
                assert pane.tree.caption.width() >= pane.tree.caption.sizeHint().width()


def test_the_walker_stands_clear_of_a_reward(user, tab):
    board = tab.watch.panes[0].board
    assert board.standing_spot(1) == board.area_of((0, 1)).center()
    exit_ = board.area_of((0, 2))
    assert (
        exit_.contains(spot := board.standing_spot(2)) and spot.y() > exit_.center().y() + exit_.height() / 4
    )


def test_the_divider_is_remembered(user, tab, open_window):
    tab.panel.parentWidget().moveSplitter(420, 1)
    again = open_window().show_tab(GridworldTab)
    user.idle(0.02)
    assert again.panel.width() == tab.panel.width() == 420


def test_a_q_below_zero_is_striped_as_well_as_coloured():
    layout = world_presets()["cliff"].world.layout
    q = np.ones((4, layout.height * layout.width))
    q[:, 1] = -1
    image = shading(Scene(layout, q), 20, LIGHT)
    assert [len({image.pixel(20 * cell + x, 5) for x in range(20)}) for cell in (0, 1)] == [1, 2]


def test_an_axis_title_stays_centred_when_the_plot_changes(user, tab):
    results = open_view(user, tab, "Compare").results
    results.show_result(result_of(setup_of(world("SE", {"B1": 1}), learner())))
    for plot in ("value", "trip_steps", "total"):
        user.choose(results.plot_choice, plot)
        user.idle()
        canvas = results.chart_view.canvas
        for axis, along in ((canvas.x_axis, QPointF.x), (canvas.y_axis, QPointF.y)):
            middle = axis.label.mapRectToParent(axis.label.boundingRect()).center()
            assert along(middle) == pytest.approx(along(axis.rect().center()), abs=2)
