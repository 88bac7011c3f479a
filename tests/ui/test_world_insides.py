"""The pictures of what a gridworld's learners have in mind, and the pace at which they are watched."""

import numpy as np
import pytest
from PySide6.QtCore import QTimer

from bandit_gui.core.progress import Progress
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.theme import LIGHT
from bandit_gui.ui.views.world.pane import Explain
from bandit_gui.ui.views.world.scale import Scale
from bandit_gui.ui.widgets.run_bar import SPEEDS, RunBar
from tests.gridworld.worlds import learner, setup_of, world
from tests.ui.user import LEFT

HALL = world("S..E ....", {"D1": 8}, discount=0.5, slip=0.2)


def watched(user, place, *learners, rounds):
    watch = user.open_tab(GridworldTab).watch
    user.window.current_tab.setup.replace(setup_of(place, *learners, rounds=rounds), "test")
    watch.bar.speed.setValue(watch.bar.speed.maximum())
    user.click(watch.bar.run_button)
    user.wait_until(lambda: watch.bar.runner.succeeded)
    return watch


def test_the_model_follows_the_mouse_and_the_keyboard_and_has_words(user):
    watch = watched(user, HALL, learner("model_based", told_moves="A1"), rounds=1)
    pane = watch.panes[0]
    assert pane.model.isVisible() and pane.model.cell == 0 and pane.model.believed == pane.model.true
    user.qtbot.mouseClick(pane.board, LEFT, pos=pane.board.area_of((0, 1)).center().toPoint())
    assert pane.model.cell == 1
    user.press("Right")
    assert not any(each.leads for each in pane.model.believed)
    assert pane.model.true[1].pays == pytest.approx(6.4) and "D1 (80%)" in pane.model.accessibleDescription()
    pane.model.grab()
    user.press("Right")  # nobody ever stands on an exit
    assert pane.model.cell == 0
    user.choose(watch.explain, Explain.STEP)
    assert pane.deed.isVisible() and not pane.model.isVisible()


def test_the_tree_is_wound_back_and_read_by_keyboard(user):
    tree = watched(user, HALL, learner("uct", simulations=30, depth=4), rounds=1).panes[0].tree
    tree.slider.setFocus()
    user.press("Home")
    assert [each.visits for each in tree.picture.tree.walk()] == [1, 1]
    user.press("End")
    firsts = tree.picture.tree.branches
    assert sum(each.visits for each in firsts) == 30
    tree.picture.setFocus()
    user.press("Down")
    assert f" {max(each.visits for each in firsts)} " in tree.caption.text()
    tree.grab()


def test_value_iteration_takes_one_sweep_a_click_on_the_scale_of_its_neighbour(user):
    watch = watched(user, world("S..E", {"D1": 8}, discount=0.5), learner("q_learning"), rounds=1)
    left, right = watch.panes
    worths = []
    for _ in range(4):
        user.click(right.sweeper.sweep_button)
        worths.append(right.board.scene.q.max(axis=0)[:3].tolist())
    assert worths == [[0, 0, 0], [0, 0, 8], [0, 4, 8], [2, 4, 8]] and (0, 0) in right.board.scene.outlined
    assert left.board.scene.scale == right.board.scene.scale == watch.pair.key.scale == Scale(0, 8)
    user.click(right.sweeper.end_button)
    assert right.board.scene.q[3, 0] == pytest.approx(1) and not right.board.scene.outlined


def test_one_scale_tells_a_small_q_from_a_large_one_and_survives_a_cliff():
    scale = Scale.of([np.full(3, 0.9), np.array([5.5, -100, *[-2] * 20])])
    assert (scale.low, scale.high) == (-2, 6)
    pale, deep = 255 - scale.rgb(np.array([0.9, 5.5]), LIGHT)[:, 0]
    assert deep > 3 * pale


@pytest.mark.parametrize("steps", [60, 1500, 20_000, 30_000])
def test_a_run_starts_slowly_and_ends_within_a_minute(qtbot, steps):
    """On a clock of the test's own, with a job that keeps up with any speed."""
    bar = RunBar(lambda: None, "step")
    qtbot.addWidget(bar)
    bar.gather_speed()
    (gears,) = (timer for timer in bar.findChildren(QTimer) if timer.parent() is bar)
    speeds = []
    while (done := sum(speeds)) < steps:
        if speeds and len(speeds) % (gears.interval() // 1000) == 0:
            bar.runner.progress = Progress(done / steps)
            bar.runner.progressed.emit()
            gears.timeout.emit()
        speeds.append(SPEEDS[bar.speed.value()] or steps)
    assert speeds[:4] == [3] * 4 and speeds == sorted(speeds) and 15 < len(speeds) < 60
    bar.speed.setValue(0)  # the user's own choice stays
    gears.timeout.emit()
    assert bar.speed.value() == 0
