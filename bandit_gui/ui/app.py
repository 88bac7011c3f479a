"""Starts Qt and opens the window."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QObject,
    Qt,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from bandit_gui import APP_NAME, __version__
from bandit_gui.core import words
from bandit_gui.files.home.inbox import Inbox
from bandit_gui.files.home.locks import remove_leftovers
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.system import why_no_window
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import icon_pixmap
from bandit_gui.ui.window.crash import CrashHandler
from bandit_gui.ui.window.main_window import MainWindow
from bandit_gui.ui.window.placing import fit_on_screen


def start_qt() -> QApplication:
    """Make the application, or exit with advice where Qt would abort."""
    qInstallMessageHandler(_advise_instead_of_aborting)
    # macOS sends each argument that Qt was not given, the script's own path too, as a file to open.
    app = QApplication.instance() or QApplication(sys.argv)
    qInstallMessageHandler(None)
    assert isinstance(app, QApplication)
    app.setApplicationName(APP_NAME)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("bandit-gui")
    app.setWindowIcon(QIcon(icon_pixmap("app", "", 256)))
    locale = QLocale()
    words.MARKS.decimal, words.MARKS.thousands = locale.decimalPoint(), locale.groupSeparator()
    theme.apply()
    collect_garbage_on_gui_thread(app)
    return app


def _advise_instead_of_aborting(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        print(why_no_window(plugins, message), file=sys.stderr, flush=True)
        os._exit(2)  # returning would abort
    logging.getLogger("qt").debug(message)


def collect_garbage_on_gui_thread(app: QApplication) -> None:
    """Left to itself, Python collects on any thread, and could destroy widgets on a worker."""

    def collect() -> None:
        due = [count > limit for count, limit in zip(gc.get_count(), (2000, 10, 10), strict=True)]
        if due[0]:
            gc.collect(2 if due[2] else 1 if due[1] else 0)

    gc.disable()
    gc.freeze()  # the imported modules are never garbage, and scanning them would stall a frame
    timer = QTimer(app, interval=500)
    timer.timeout.connect(collect)
    timer.start()


class Reception(QObject):
    """Takes the files that the user opens from the desktop while this window is running."""

    def __init__(self, window: MainWindow, inbox: Inbox) -> None:
        super().__init__(window)
        self._window, self._inbox = window, inbox
        timer = QTimer(self, interval=200)  # watching a folder fails on some network disks
        timer.timeout.connect(self._collect)
        timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS announces a double-clicked file by an event, and starts no second program."""
        if isinstance(event, QFileOpenEvent):
            self._window.open_soon(Path(event.file()))
        return False

    def _collect(self) -> None:
        window = self._window
        for path in self._inbox.collect() if window.isVisible() else ():
            window.open_soon(path)
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()


def open_window(file: Path | None, then: Callable[[MainWindow], None] | None = None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in the terminal ends it; unsaved work is recovered
    inbox = Inbox(data_folder())
    if file and inbox.hand_over(file):
        print(f"{file.name} was sent to the window that is already open.")
        return 0
    inbox.listen()
    remove_leftovers(data_folder())
    app = start_qt()
    CrashHandler().install()
    window = MainWindow()
    reception = Reception(window, inbox)
    if sys.platform == "darwin":
        app.installEventFilter(reception)
    window.show()
    QTimer.singleShot(300, window, lambda: fit_on_screen(window))  # by now it has its real frame
    if file:
        window.open_soon(file)
    if then:
        QTimer.singleShot(0, window, lambda: then(window))
    status = app.exec()
    inbox.close()
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # before Python tears down in an order of its own
    return status
