"""Watches, compares and walks the two-treasures world, and looks inside two planners."""

import math

from msgspec.structs import replace

from bandit_gui.files.worlds import DEFAULT_WORLD, WORLD, world_presets
from bandit_gui.gridworld.exploring import Random
from bandit_gui.gridworld.learners import ModelBased, Uct
from bandit_gui.gridworld.standings import standings
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab


def check(driver: Driver) -> None:
    tab, path = driver.open_tab(GridworldTab), driver.scratch / f"Two treasures{WORLD.suffix}"
    WORLD.save(path, replace(world_presets()[DEFAULT_WORLD], rounds=8000, runs=30))
    driver.window.open_path(path)
    driver.wait_until(lambda: tab.setup.path == path, "a saved world opens")

    tab.show_view(tab.compare)
    driver.click(tab.compare.bar.run_button)
    driver.wait_until(lambda: tab.compare.bar.runner.succeeded, "the learners are compared")
    result = tab.compare.results.result
    assert result
    driver.expect(math.isclose(result.optimum.value, 10 * 0.95**11), "the optimum is 10 × 0.95¹¹")
    near, far, _ = standings(result)
    driver.expect(
        near.policy_value < 1 and far.policy_value > 5, "the bonus in the backup finds the far treasure"
    )

    tab.show_view(tab.play)
    tab.play.world_choice.select("own")
    driver.click(tab.play.new_button)
    for _ in range(2):
        driver.click(tab.play.move_buttons[1])
    driver.expect(tab.play.walk and tab.play.walk.totals[-1] == 1, "two steps right reach the near treasure")

    tab.show_view(tab.watch)
    tab.watch.bar.speed.setValue(tab.watch.bar.speed.maximum())
    driver.click(tab.watch.bar.run_button)
    driver.wait_until(lambda: tab.watch.bar.runner.succeeded, "the watched run ends")
    assert tab.watch.frame
    watched = [sight.policy_value for sight in tab.watch.frame.sights]
    driver.expect(all(map(math.isclose, watched, result.values[:, 0])), "it is the comparison's first run")
    driver.screenshot("gridworld")
    _look_inside(driver, tab)


def _look_inside(driver: Driver, tab: GridworldTab) -> None:
    learners = ModelBased(strategy=Random()), Uct(simulations=60, depth=5, c=3)
    setup = replace(world_presets()["uct"], learners=learners, rounds=42, title="", description="")
    tab.setup.edit(setup, "look inside")
    driver.click(tab.watch.bar.run_button)
    driver.wait_until(lambda: tab.watch.frame and tab.watch.bar.runner.succeeded, "the planners walk")
    model, tree = tab.watch.panes[0].model, tab.watch.panes[1].tree
    driver.wait_until(lambda: tree.picture.tree.visits == 60, "UCT's tree holds every simulation")
    tab.watch.panes[0].board.cursor_cell = setup.world.layout.start  # the one cell that is sure to be tried
    tab.watch.panes[0].board.setFocus()
    sums = [sum(each.leads.values()) for each in (*model.believed, *model.true) if each.leads]
    driver.expect(model.isVisible() and len(sums) > 4, "a learned model is drawn above the truth")
    driver.expect(all(math.isclose(each, 1) for each in sums), "the chances of each move add up to 1")
    driver.screenshot("model")
    tab.setup.undo()
