"""An unexpected error is logged and shown in plain words, and the app carries on."""

import logging
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QThread, QTimer
from PySide6.QtWidgets import QApplication

from bandit_gui import __version__
from bandit_gui.core.errors import OUT_OF_MEMORY
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.widgets.dialogs import tell


class CrashHandler:
    def __init__(self) -> None:
        self.log: Path = data_folder("bandit-gui.log")
        self._telling = False

    def install(self) -> None:
        with suppress(OSError):  # without a log file, logging goes to the terminal
            self.log.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(
                self.log, maxBytes=500_000, backupCount=1, encoding="utf-8", delay=True
            )
            handler.setFormatter(logging.Formatter(f"%(asctime)s {__version__} %(levelname)s %(message)s"))
            logging.getLogger().addHandler(handler)
        sys.excepthook = self.handle

    def handle(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.error("Unexpected error", exc_info=(kind, error, trace))
        if self._telling or not QThread.isMainThread():
            return  # an error that repeats, as one in painting does, gets one dialog
        self._telling = True
        cause = OUT_OF_MEMORY if issubclass(kind, MemoryError) else f"({kind.__name__}: {str(error)[:200]})"
        text = f"Something went wrong, and the last action may not have finished. {cause}"
        QTimer.singleShot(
            0, lambda: self._tell(f"{text}\n\nYour work is still open. Details are in {self.log}")
        )

    def _tell(self, text: str) -> None:
        tell(QApplication.activeWindow(), text)
        self._telling = False
