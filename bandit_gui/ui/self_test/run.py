"""Runs every tab's check in one real window, away from the user's own files and preferences."""

import os
import sys
import tempfile
import traceback
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from bandit_gui.core.errors import InputError
from bandit_gui.files.home.folder import HOME_VARIABLE
from bandit_gui.ui.app import start_qt
from bandit_gui.ui.self_test import (
    answer,
    classroom,
    compare,
    gridworld,
    importing,
    lessons,
    own_strategy,
    play,
    sweep,
    thinking,
)
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.window.main_window import MainWindow

CHECKS = (play, compare, thinking, sweep, gridworld, importing, answer, lessons, classroom, own_strategy)


def self_test(folder: Path) -> int:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    failures: list[str] = []
    sys.excepthook = lambda *error: failures.append("".join(traceback.format_exception(*error)))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ[HOME_VARIABLE] = scratch
        app = start_qt()
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        watchdog = QTimer(window, interval=2000)
        watchdog.timeout.connect(lambda: _dismiss_message(failures))
        watchdog.start()
        driver, lines = Driver(window, folder, Path(scratch)), []
        for module in CHECKS:
            before = len(failures)
            try:
                module.check(driver)
            except Exception:
                failures.append(traceback.format_exc())
            lines.append(f"{module.__name__.rpartition('.')[2]}: {'FAILED' if failures[before:] else 'ok'}")
        window.shut_down()
        window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    summary = "\n".join([*lines, *failures])
    (folder / "self-test.txt").write_text(summary + "\n", encoding="utf-8")  # a Windows build has no console
    print(summary)
    return 1 if failures else 0


def _dismiss_message(failures: list[str]) -> None:
    """No check expects a message, and nobody is there to close one."""
    if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
        failures.append(f"Unexpected message: {box.text()}")
        box.reject()
