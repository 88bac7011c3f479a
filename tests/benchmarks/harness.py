"""What the benchmark's sections share. A section is a module here whose `measure(folder)` yields figures."""

import gc
import time
from contextlib import contextmanager
from dataclasses import dataclass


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
