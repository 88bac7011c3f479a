"""Writes work to the data folder as it changes, and says so when it cannot."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from bandit_gui.core.errors import InputError
from bandit_gui.files.storage import NotWritten

_RETRY_MILLISECONDS = 2000


class Autosave(QObject):
    """Runs the newest write off the GUI thread, and runs it again until it works."""

    written = Signal(object)  # what the write returned
    problem_changed = Signal()
    _ended = Signal()

    def __init__(self, parent: QObject, warning: str) -> None:
        """`warning` is a sentence with a place for the {cause}."""
        super().__init__(parent)
        self.problem = ""  # the warning, while writes fail
        self._warning, self._closed = warning, False
        self._newest: Callable[[], object] | None = None  # until it has begun
        self._running: tuple[Callable[[], object], Future[object]] | None = None
        self._thread = ThreadPoolExecutor(1)
        self._retry = QTimer(self, interval=_RETRY_MILLISECONDS, singleShot=True)
        self._retry.timeout.connect(self._start)
        self._ended.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    def save(self, write: Callable[[], object]) -> None:
        """It takes the place of any write that has not begun."""
        self._newest = write
        self._start()

    def finish(self) -> bool:
        """Wait for what is due, with one more try if it had failed. Says whether all is written."""
        self._start()
        while self._running:
            self._running[1].exception()
            self._collect()
        return not self.problem

    def close(self) -> None:
        self.finish()
        self._closed = True
        self._thread.shutdown()

    def _start(self) -> None:
        if self._newest and not self._running and not self._closed:
            self._running, self._newest = (self._newest, self._thread.submit(self._newest)), None
            self._running[1].add_done_callback(lambda _: self._ended.emit())

    def _collect(self) -> None:
        if not (self._running and self._running[1].done()):
            return
        (write, outcome), self._running = self._running, None
        self._start()
        try:
            result = outcome.result()
        except InputError as error:
            cause = error.cause if isinstance(error, NotWritten) else str(error).rstrip(".")
            self._report(self._warning.format(cause=cause))
            if not self._running:
                self._newest = write
                self._retry.start()
        else:
            self._report("")
            self.written.emit(result)

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self.problem_changed.emit()
