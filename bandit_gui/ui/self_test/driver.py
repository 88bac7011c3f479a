"""Works the real window as a user would."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from bandit_gui.files.storage import write_bytes
from bandit_gui.ui.documents.tab import AnyTab
from bandit_gui.ui.plots.figure import png
from bandit_gui.ui.window.main_window import MainWindow
from bandit_gui.ui.window.tab_list import TABS


class CheckFailed(Exception):
    pass


class Driver:
    def __init__(self, window: MainWindow, folder: Path, scratch: Path) -> None:
        self.window = window
        self.scratch = scratch  # for files that the check writes; deleted afterwards
        self._folder = folder

    def open_tab(self, kind: type[AnyTab]) -> AnyTab:
        bar = self.window.tab_bar
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(TABS.index(kind)).center())
        self.idle()
        self.expect(isinstance(self.window.current_tab, kind), f"the {kind.title} tab opens")
        return self.window.tab(kind)

    def click(self, widget: QWidget) -> None:
        self.expect(
            widget.isVisible() and widget.isEnabled(), f"{widget.accessibleName() or widget} can be clicked"
        )
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)

    def idle(self, seconds: float = 0.02) -> None:
        """Let the window work. Unlike QTest.qWait, this lets worker threads run Python meanwhile."""
        loop = QEventLoop()
        QTimer.singleShot(round(seconds * 1000), loop.quit)
        loop.exec()

    def wait_until(self, condition: Callable[[], object], what: str, seconds: float = 120) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            self.expect(time.monotonic() < deadline, what)
            self.idle()

    def expect(self, holds: object, what: str) -> None:
        if not holds:
            raise CheckFailed(f"expected that {what}")

    def screenshot(self, name: str) -> None:
        self.idle(0.1)
        write_bytes(self._folder / f"{name}.png", png(self.window.grab().toImage()))
