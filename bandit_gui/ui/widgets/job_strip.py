"""A job that is usually too quick to notice, with progress and Stop in place when it is not."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.ui.widgets.controls import Button, ProgressBar
from bandit_gui.ui.widgets.layouts import row
from bandit_gui.ui.widgets.text import label
from bandit_gui.ui.worker import Runner, State


class JobStrip(QWidget):
    """`done` carries its job's last result."""

    done = Signal(object)
    failed = Signal(str)  # why; empty if the user stopped it

    def __init__(self, doing: str) -> None:
        super().__init__()
        self._runner, self._bar = Runner(self), ProgressBar(doing)
        self.stop_button = Button("Stop", self._give_up)
        row(label(doing, role="muted"), (self._bar, 1), self.stop_button, on=self)
        self._noticed = QTimer(self, interval=300, singleShot=True)
        self._noticed.timeout.connect(self.show)
        self._result: object = None
        self._runner.reported.connect(self._take)
        self._runner.progressed.connect(self._show_progress)
        self._runner.ended.connect(self._end)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._runner.state is not State.IDLE

    def start(self, job: Callable[[], Iterable[object]], patience: float = 0.0) -> None:
        """A job that ends within `patience` seconds is done on return."""
        self._bar.advance_to(0)
        self._noticed.start()
        self._runner.start(lambda pace: job())
        self._runner.finish_within(patience)

    def stop(self) -> None:
        self._runner.stop()
        self._noticed.stop()
        self.hide()

    def _take(self, report: object) -> None:
        self._result = report

    def _show_progress(self) -> None:
        self._bar.advance_to(round(1000 * self._runner.progress.share))

    def _give_up(self) -> None:
        self.stop()
        self.failed.emit("")

    def _end(self) -> None:
        self.stop()
        if self._runner.succeeded:
            self.done.emit(self._result)
        else:
            self.failed.emit(self._runner.refusal)
