"""The buttons that move a strategy on or back by one pull, or let it play."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import row

_WATCH_MILLISECONDS = 900


class Steps(QWidget):
    backed = Signal()
    stepped = Signal()
    ticked = Signal()  # a step while watching, which may be skipped if the strategy is still thinking

    def __init__(self) -> None:
        super().__init__()
        self.back_button = Button("Back", self._back, icon="step-back", tooltip="One round back (Ctrl+Left)")
        self.watch_button = Button("Watch", icon="play", tooltip="Let it play on, one round at a time")
        self.watch_button.setCheckable(True)
        self.step_button = Button(
            "Next", self.stepped.emit, icon="step", tooltip="Let it make this one move (Ctrl+Right)"
        )
        bind("Ctrl+Right", self.step_button, self.stepped.emit, repeats=True)
        bind("Ctrl+Left", self.back_button, self._back, repeats=True)
        row(self.back_button, self.watch_button, self.step_button, on=self, spacing=6)
        self.timer = QTimer(self, interval=_WATCH_MILLISECONDS)
        self.timer.timeout.connect(self.ticked)
        self.watch_button.toggled.connect(self._watch)

    def pause(self) -> None:
        self.watch_button.setChecked(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    def _back(self) -> None:
        self.pause()
        self.backed.emit()

    def _watch(self, watching: bool) -> None:
        self.watch_button.setText("Pause" if watching else "Watch")
        self.watch_button.set_icon("pause" if watching else "play")
        if watching:
            self.timer.start()
            self.ticked.emit()
        else:
            self.timer.stop()
