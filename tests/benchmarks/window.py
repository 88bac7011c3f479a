"""The live window at 1280×720. Run it on a real display or Xvfb; QT_SCALE_FACTOR=2 doubles the pixels."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, QTimer

from bandit_gui.casino.simulate import result_of
from bandit_gui.core.pool import core_count
from bandit_gui.files.experiments import preset
from bandit_gui.files.exports import chart_rows, delimited
from bandit_gui.ui import worker
from bandit_gui.ui.plots.figure import png
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.sweep.tab import SweepTab
from bandit_gui.ui.window.tab_list import TABS
from tests.benchmarks.harness import Figure, real_window, seconds
from tests.helpers import coins, experiment, spec

START = """
from bandit_gui.ui.app import start_qt
from bandit_gui.ui.window.main_window import MainWindow
import os
app = start_qt()
window = MainWindow()
window.show()
while not window.windowHandle().isExposed():
    app.processEvents()
app.processEvents()
os._exit(0)
"""


class Watch(QObject):
    """Counts a widget's frames, and times how long the event loop is away."""

    def __init__(self, widget):
        super().__init__()
        self.frames, self.ticks = 0, [time.perf_counter()]
        self._widget = widget
        widget.installEventFilter(self)
        self._timer = QTimer(self, interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.ticks.append(time.perf_counter()))
        self._timer.start()

    def eventFilter(self, watched, event):
        self.frames += event.type() == QEvent.Type.Paint
        return False

    def stop(self):
        """Frames a second, and the 99th percentile of the gaps in milliseconds."""
        self._timer.stop()
        self._widget.removeEventFilter(self)
        return self.frames / (self.ticks[-1] - self.ticks[0]), 1000 * np.percentile(np.diff(self.ticks), 99)


def smoothness(driver, tab, name, setup, speed=7):
    driver.window.setup.replace(setup, "benchmark")
    tab.bar.speed.setValue(speed)
    driver.click(tab.bar.run_button)
    driver.idle(0.7)
    watch = Watch(tab.results.chart_view.canvas.viewport())
    driver.wait_until(lambda: tab.bar.runner.succeeded or watch.ticks[-1] - watch.ticks[0] > 4, "it runs")
    frames, gap = watch.stop()
    tab.bar.runner.stop()
    tab.bar.speed.setValue(7)
    yield Figure(f"Frames, {name}", frames, "a second", at_least=30)
    yield Figure(f"Event loop away, {name}", gap, "ms (99th percentile)", at_most=50)


def reaction(driver, tab, setup, button):
    """From the click until the last change on screen, and until the worker has ended if it was stopped."""
    driver.window.setup.replace(setup, "benchmark")
    driver.click(tab.bar.run_button)
    driver.idle(1.5)
    changes = [clicked := time.perf_counter()]
    tab.bar.runner.reported.connect(note := lambda _: changes.append(time.perf_counter()))
    driver.click(button)
    changes.append(time.perf_counter())
    if button is tab.bar.stop_button:
        worker.stop_all_workers()
        changes.append(time.perf_counter())
    driver.idle(1)
    tab.bar.runner.reported.disconnect(note)
    tab.bar.runner.stop()
    return 1000 * (max(changes) - clicked)


def run_to_end(driver, tab):
    driver.click(tab.bar.run_button)
    driver.wait_until(lambda: tab.bar.runner.succeeded, "the run ends")


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def painted(driver, act):
    def act_and_paint():
        act()
        driver.idle(0)
        driver.idle(0)

    return 1000 * seconds(act_and_paint, repeats=1)


def measure(folder):
    yield Figure("Start to first window", seconds(lambda: subprocess.run([sys.executable, "-c", START])), "s")
    four = preset("four-machines")
    endless = replace(four, rounds=1_000_000)
    many = experiment(
        coins(0.3, 0.5, 0.6), *(spec("ucb", c=c / 16) for c in range(32)), rounds=5000, runs=100
    )
    with real_window(folder) as driver:
        window = driver.window
        slowest = max(painted(driver, lambda kind=kind: window.show_tab(kind)) for kind in TABS)
        yield Figure("First opening of the slowest tab", slowest, "ms")
        tab = driver.open_tab(CompareTab)
        yield from smoothness(driver, tab, "four machines, 300 rounds a second", four, speed=5)
        yield from smoothness(driver, tab, "flat out", replace(four, rounds=5000))
        yield from smoothness(driver, tab, "flat out on every core", replace(four, rounds=40_000))
        yield from smoothness(driver, tab, "one run", replace(four, runs=1), speed=5)
        yield from smoothness(driver, tab, "32 strategies", many)
        for button in (tab.bar.pause_button, tab.bar.stop_button):
            yield Figure(
                f"{button.text()} takes hold", reaction(driver, tab, endless, button), "ms", at_most=100
            )
        for setup in (four, replace(four, rounds=4000), replace(four, runs=50_000)):
            window.setup.replace(setup, "benchmark")
            shown = seconds(lambda: run_to_end(driver, tab), repeats=2)
            plain = seconds(lambda setup=setup: result_of(setup, core_count()), repeats=2)
            name = f"In the window, {setup.runs:,} runs of {setup.rounds:,} rounds"
            yield Figure(name, shown / plain, "× the bare simulator", at_most=1.5, remark=f"{shown:.2f} s")

        figure = tab.results.chart_view.figure()
        exports = {"PNG": lambda: png(figure.image()), "SVG": figure.svg, "PDF": figure.pdf}
        for name, export in (exports | {"CSV": lambda: delimited(chart_rows(figure.chart))}).items():
            yield Figure(f"Export as {name}", 1000 * seconds(export), "ms")

        wide, panel = experiment(coins(*np.linspace(0, 1, 1000).tolist()), "ucb"), window.setup_panel
        yield Figure("Show 1,000 machines", painted(driver, lambda: window.setup.replace(wide, "")), "ms")
        yield Figure("Edit with 1,000 machines", painted(driver, panel.luck_button.click), "ms", at_most=50)

        window.setup.replace(replace(four, runs=100, rounds=100), "benchmark")
        sizes = [run_to_end(driver, tab) or resident_megabytes() for _ in range(220)]
        yield Figure("Memory gained over 200 runs", max(sizes[-1] - sizes[19], 0), "MB", at_most=5)

        window.setup.replace(four, "benchmark")
        sweep = driver.open_tab(SweepTab)
        yield Figure("The default sweep", seconds(lambda: run_to_end(driver, sweep), repeats=1), "s")
