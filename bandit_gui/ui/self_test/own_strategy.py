"""Races a strategy from a Python file, then breaks the file, and then stops it in an endless loop."""

import multiprocessing

from msgspec.structs import replace

from bandit_gui.engine import printout
from bandit_gui.files.experiments import DEFAULT_PRESET, EXPERIMENT, preset
from bandit_gui.strategies.python_file import PythonFile, allow
from bandit_gui.strategies.simple import Random
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.views.setup.python_dialogs import TEMPLATE

# The frozen app has only the modules that were packed into it.
_IMPORTS = "import bisect, collections, heapq, math, random, statistics\n"
_BATCHED = """
import bandit_gui as bg

class Batched(bg.Scoring):
    def score(self, state, seen, turn):
        return seen.q + 2 / seen.n
"""


def check(driver: Driver) -> None:
    tab = driver.open_tab(CompareTab)
    file, saved = driver.scratch / "mine.py", driver.scratch / "Mine.bandit"
    file.write_text(_IMPORTS + TEMPLATE.read_text("utf-8") + _BATCHED, "utf-8")
    own = [PythonFile(file=str(file), class_name=name) for name in ("MyStrategy", "Batched")]
    EXPERIMENT.save(saved, replace(preset(DEFAULT_PRESET), rounds=300, runs=30, strategies=(Random(), *own)))
    driver.window.open_path(saved)
    driver.wait_until(lambda: driver.window.setup.path == saved, "a setup with a Python file opens")

    def run() -> None:
        driver.click(tab.bar.run_button)
        driver.wait_until(lambda: not tab.bar.stop_button.isEnabled(), "the run ends")

    run()
    driver.expect(file.name in tab.banner.text(), "a file that has not been allowed is refused")
    allow(file)
    driver.window.setup.outdate()
    run()
    driver.expect(tab.bar.runner.succeeded, f"it runs once it is allowed ({tab.bar.runner.refusal})")
    assert tab.results.result
    by_lot, *ours = tab.results.result.snapshot.regrets.mean(axis=1)
    driver.expect(max(ours) < 0.7 * by_lot, "both kinds of strategy learn")
    driver.screenshot("own-strategy")

    file.write_text("\n1 / 0\n", "utf-8")
    run()
    driver.expect("mine.py, line 2" in tab.bar.runner.refusal, "an exception is given with its line")

    file.write_text("print('looping')\nwhile True: pass\n", "utf-8")
    driver.click(tab.bar.run_button)
    driver.wait_until(lambda: any("looping" in line for line in printout.lines), "what it prints arrives")
    driver.click(tab.bar.stop_button)
    driver.window.setup.replace(preset(DEFAULT_PRESET), "go back to the preset")
    driver.wait_until(lambda: not multiprocessing.active_children(), "an endless loop can be stopped", 10)
