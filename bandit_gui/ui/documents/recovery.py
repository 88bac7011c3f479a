"""Copies of work in progress, which outlive a crash."""

import logging
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QLockFile, QObject, QTimer

from bandit_gui.core.errors import InputError
from bandit_gui.files.storage import FileFormat
from bandit_gui.ui.preferences import data_folder

T = TypeVar("T")
_DELAY_MILLISECONDS = 300


class Recovery(QObject, Generic[T]):
    """Keeps a copy of `current()` shortly after each `touch`, or none while that gives None.

    Each window locks its own copy, so a copy without a living lock was left behind and can be adopted.
    """

    def __init__(self, parent: QObject, file_format: FileFormat[T], current: Callable[[], T | None]) -> None:
        super().__init__(parent)
        self._format, self._current = file_format, current
        self._folder = data_folder("recovery")
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        self._claim(self._folder / (secrets.token_hex(8) + file_format.suffix))
        self._writer = ThreadPoolExecutor(1)  # one thread keeps the writes in order
        self._closed = False
        self._timer = QTimer(self, interval=_DELAY_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self._keep)

    def adopt(self) -> T | None:
        """Take over the newest copy that was left behind, if there is one. Call before any `touch`."""
        copies = []
        with suppress(OSError):
            copies = sorted(
                self._folder.glob(f"*{self._format.suffix}"), key=lambda path: -path.stat().st_mtime
            )
        for path in copies:
            if self._claim(path):
                try:
                    return self._format.load(path)
                except InputError as error:  # perhaps a newer version's: leave it for that one
                    logging.warning("Could not recover: %s", error)
                    self._claim(self._folder / (secrets.token_hex(8) + self._format.suffix))
        return None

    def touch(self) -> None:
        if not self._timer.isActive() and not self._closed:
            self._timer.start()

    def close(self, keep: bool = False) -> None:
        """With `keep`, the copy is brought up to date and left for the next launch."""
        if not self._closed:
            self._closed = True
            self._timer.stop()
            self._writer.submit(self._write, self._current() if keep else None)
            self._writer.shutdown()
            self._lock.unlock()

    def _claim(self, path: Path) -> bool:
        lock = QLockFile(f"{path}.lock")
        lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
        if not lock.tryLock(0) and path.exists():
            return False
        self._path, self._lock = path, lock
        return True

    def _keep(self) -> None:
        self._writer.submit(self._write, self._current())

    def _write(self, content: T | None) -> None:
        try:
            if content is None:
                self._path.unlink(missing_ok=True)
            else:
                self._format.save(self._path, content)
        except (InputError, OSError) as error:
            logging.warning("Could not keep a recovery copy: %s", error)
