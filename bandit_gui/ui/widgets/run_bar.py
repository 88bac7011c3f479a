"""Run, Pause, Step and Stop, with speed and progress, for any job."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.core.progress import Countdown
from bandit_gui.core.words import duration, number, percent
from bandit_gui.ui.widgets.controls import Button, ProgressBar, Slider
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.layouts import column, row
from bandit_gui.ui.widgets.text import label
from bandit_gui.ui.worker import Job, Runner, State

STALE = "The setup has changed, so these results are out of date. Press Run to see the new ones."
SPEEDS = (1, 3, 10, 30, 100, 300, 1000, None)  # steps a second
_OPENING_SPEED = 3
_GEAR_SECONDS = 4  # spent at each speed while it gathers speed
_AIM_SECONDS = 45  # in which a run that gathers speed should end


def cannot_run(why: object) -> str:
    return f"It cannot run yet. {why}"


class RunBar(QWidget):
    """`make_job` returns the job to run, or None after showing why there is none.

    `unit` names one step. Without it the job is not paced, and there is no Step or speed.
    """

    def __init__(self, make_job: Callable[[], Job | None], unit: str = "") -> None:
        super().__init__()
        self.runner = Runner(self)
        self._outdated = False
        self._gathers = False
        self._gears = QTimer(self, interval=_GEAR_SECONDS * 1000)
        self._gears.timeout.connect(self._change_gear)
        self._gear_count, self._gear_share = 0, 0.0  # the gears run through, and the share done by then
        self._is_gathering = False
        self._make_job, self._unit = make_job, unit
        self._countdown, self._position, self._share = Countdown(), "", 0.0
        self.run_button = Button("Run", self.run, icon="play", role="primary", tooltip="Run or resume (F5)")
        self.pause_button = Button("Pause", self.runner.pause, icon="pause", tooltip="Pause (F6)")
        self.step_button = Button("Step", self.step, icon="step", tooltip=f"Play one {unit} (F7)")
        self.stop_button = Button("Stop", self.runner.stop, icon="stop", tooltip="Stop (F8)")
        self.speed = Slider("Speed", len(SPEEDS) - 1)
        self.speed.setFixedWidth(120)
        self._speed_text, self.status = label(role="muted"), label(role="muted")
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar = ProgressBar("Progress")
        buttons = self.run_button, self.pause_button, self.step_button, self.stop_button
        progress = column(self.status, self._bar, spacing=3)
        row(*buttons, self.speed, self._speed_text, (progress, 1), on=self, spacing=6)
        if not unit:
            for widget in (self.step_button, self.speed, self._speed_text):
                widget.hide()
        self.speed.setValue(SPEEDS.index(None))
        self.speed.valueChanged.connect(self._set_speed)
        self.runner.state_changed.connect(self._show_state)
        self.runner.progressed.connect(self._follow)
        self._set_speed()
        self._show_state()

    def gather_speed(self) -> None:
        """Let every run start slowly and speed up to end within a minute, until the user picks a speed."""
        self._shift(SPEEDS.index(_OPENING_SPEED))
        self._gear_count, self._gear_share, self._is_gathering = 0, 0.0, True

    def _shift(self, gear: int) -> None:
        self.speed.setValue(gear)
        self._gathers = True

    def _change_gear(self) -> None:
        self._gear_count += 1
        gained, self._gear_share = self._share - self._gear_share, self._share
        is_late = gained * (_AIM_SECONDS / _GEAR_SECONDS - self._gear_count) < 1 - self._share
        self._is_gathering = is_late and self.speed.value() < self.speed.maximum() - 1
        if is_late and self._gathers:
            self._shift(self.speed.value() + 1)

    def run(self) -> None:
        """Resume if paused, else start afresh."""
        commit_typing()
        if self.runner.state is State.PAUSED and not self._outdated:
            self.runner.resume()
        else:
            self.restart()

    def step(self) -> None:
        commit_typing()
        if self.runner.state is State.IDLE or self._outdated:
            self.restart(one_step=True)
        else:
            self.runner.pause(extra_steps=1)

    def restart(self, one_step: bool = False) -> None:
        commit_typing()
        if job := self._make_job():
            self._countdown, self._position, self._share = Countdown(), "", 0.0
            if self._gathers:
                self.gather_speed()
            self.runner.start(job, one_step)
            self._show_state()

    def set_outdated(self, outdated: bool) -> None:
        """Once the job's settings have changed, Run and Step start afresh instead of going on."""
        self._outdated = outdated
        self._show_state()

    def show_position(self, position: str) -> None:
        """Such as "Round 10 of 1,000"."""
        self._position = position
        self._show_status()

    def show_progress(self, share_done: float, position: str) -> None:
        """For results that no job of its own is working on."""
        self._share = share_done
        self.show_position(position)

    def _follow(self) -> None:
        self._share = self.runner.progress.share
        self._show_status()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_status()

    def _set_speed(self) -> None:
        speed, self._gathers = SPEEDS[self.speed.value()], False
        self.runner.set_speed(speed)
        self._countdown = Countdown()
        self._speed_text.setText("Flat out" if speed is None else f"{number(speed)}/s")
        self._speed_text.setMinimumWidth(self.fontMetrics().horizontalAdvance("Flat out  "))
        self.speed.setToolTip(f"Speed, in {self._unit}s a second")

    def _show_state(self) -> None:
        state = self.runner.state
        self._countdown = Countdown()
        self._gears.stop()
        if self._gathers and state is State.RUNNING:
            self._gears.start()
        texts = {State.IDLE: "Run", State.RUNNING: "Restart", State.PAUSED: "Resume"}
        self.run_button.setText("Run" if self._outdated else texts[state])
        self.run_button.setMinimumWidth(self.fontMetrics().horizontalAdvance("Resume") + 54)
        for button, enabled in (
            (self.pause_button, state is State.RUNNING),
            (self.stop_button, state is not State.IDLE),
        ):
            if button.hasFocus() and not enabled:
                self.run_button.setFocus()
            button.setEnabled(enabled)
        self._show_status()

    def _show_status(self) -> None:
        if self.runner.state is State.RUNNING and self._gathers and self._is_gathering:
            remark = "speeding up"
        elif self.runner.state is State.RUNNING:
            left = self._countdown.seconds_left(self.runner.progress)
            remark = f"{duration(left)} left" if left else "" if self._position else "Starting…"
        elif self.runner.state is State.PAUSED:
            remark = "paused"
        else:
            remark = "" if not self._position else "done" if self._share >= 1 else "stopped"
        texts = [
            " · ".join(filter(None, [start, remark])) for start in (self._position, percent(self._share))
        ]
        fits = (
            self.status.fontMetrics().horizontalAdvance(texts[0]) <= self.status.width()
            or not self.isVisible()
        )
        self.status.setText(texts[0] if fits else texts[1])
        self._bar.advance_to(round(self._share * 1000))
