"""Asks how long to explore, and takes the answer into the setup."""

from msgspec.structs import replace

from bandit_gui.files.experiments import DEFAULT_PRESET, preset
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.sweep.tab import SweepTab


def check(driver: Driver) -> None:
    setup = driver.window.setup
    setup.replace(replace(preset(DEFAULT_PRESET), runs=1000), "self-test")
    tab = driver.open_tab(SweepTab).view
    driver.click(tab.bar.run_button)
    driver.wait_until(lambda: tab.bar.runner.succeeded, "the sweep ends")
    driver.screenshot("sweep")
    driver.click(tab.apply_button)
    best = getattr(setup.content.strategies[0], "pulls_per_machine", 0)
    driver.expect(5 <= best <= 30, "a middling amount of exploring is found best, and applied")
