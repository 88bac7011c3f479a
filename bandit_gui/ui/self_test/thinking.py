"""Follows one run of a comparison, pull by pull, and checks that it is the run that was scored."""

import math

from msgspec.structs import replace

from bandit_gui.files.experiments import DEFAULT_PRESET, preset
from bandit_gui.strategies.optimism import UCB
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.compare.tab import CompareTab

_ROUNDS = 20


def check(driver: Driver) -> None:
    tab, setup = driver.open_tab(CompareTab), driver.window.setup
    before = setup.content
    setup.edit(replace(preset(DEFAULT_PRESET), strategies=(UCB(),), rounds=_ROUNDS, runs=5), "follow UCB")
    driver.click(tab.bar.run_button)
    driver.wait_until(lambda: tab.bar.runner.succeeded, "the run ends")
    driver.click(tab.think_button)
    page, regret = tab.thinking, 0.0
    for _ in range(_ROUNDS):
        driver.wait_until(lambda: page.shown, "a round is drawn")
        assert page.shown
        regret += page.shown.truth.max() - page.shown.truth[page.shown.thought.choice]
        driver.click(page.steps.step_button)
    assert tab.results.result
    scored = tab.results.result.snapshot.regrets[0, 0]
    driver.expect(math.isclose(regret, scored, rel_tol=1e-5), "the pulls drawn cost what the run was scored")
    driver.expect(page.picture.thought and page.picture.thought.has_bonus, "UCB's bonus is drawn")
    driver.idle(0.6)  # for the bars to settle
    driver.screenshot("thinking")
    driver.click(page.leave_button)
    setup.undo()
    driver.expect(setup.content == before, "the setup is as it was")
