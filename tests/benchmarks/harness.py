"""What the benchmark's sections share. A section is a module here whose `measure(folder)` yields figures."""

import gc
import json
import os
import resource
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from tests.benchmarks import baseline

# Most laptops lack AVX-512, with which numpy is much quicker.
WITHOUT_AVX512 = {"NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR"}


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    remark: str = ""

    @property
    def missed(self):
        too_low = self.at_least is not None and self.value < self.at_least
        return bool(too_low or (self.at_most is not None and self.value > self.at_most))


def seconds(task, repeats=3, clock=time.perf_counter):
    """The quickest of a few tries, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = clock()
        task()
        times.append(clock() - start)
    return min(times)


def cpu_seconds(task, repeats=3):
    return seconds(task, repeats, time.process_time)


def python_output(*arguments):
    """Of a Python of its own, on an ordinary processor, which keeps its bytecode as an installed app does."""
    settings = os.environ | WITHOUT_AVX512 | {"PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.check_output([sys.executable, *map(str, arguments)], env=settings)


@cache
def unit_seconds():
    """The baseline's CPU time on testbed-epsilon, in which waits are given."""
    name = "testbed-epsilon"
    *_, rounds, runs = baseline.WORKLOADS[name]
    return rounds * runs / max(json.loads(python_output(baseline.__file__, name))[name] for _ in range(3))


def units(*arguments, repeats=2):
    """The CPU time of a whole Python program, with its start and its child processes."""

    def clock():
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime

    return seconds(lambda: python_output(*arguments), repeats, clock) / unit_seconds()


def command_units(*arguments, repeats=2):
    """The same for `bandit-gui` with these arguments."""
    return units("-m", "bandit_gui", *arguments, repeats=repeats)


@contextmanager
def real_window(folder):
    """A `Driver` on the app's own window at 1280×720."""
    from PySide6.QtCore import QEvent

    from bandit_gui.ui.app import start_qt
    from bandit_gui.ui.self_test.driver import Driver
    from bandit_gui.ui.window.main_window import MainWindow

    app = start_qt()
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    driver = Driver(window, folder, folder)
    driver.idle(0.3)
    try:
        yield driver
    finally:
        window.shut_down()
        window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
