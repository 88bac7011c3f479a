"""Runs a generator on a worker thread, and hands its newest report to the GUI thread."""

import threading
import time
from collections.abc import Callable, Generator, Iterable
from enum import Enum, auto
from typing import Any, TypeAlias

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal

from bandit_gui.core.arrays import return_freed_memory
from bandit_gui.core.errors import OUT_OF_MEMORY, InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.core.progress import Progress

# A job is called on the worker. It must not touch Qt objects, and must not change a result once yielded.
# It yields `Progress`, or, if it is too quick to measure, just its results.
Job: TypeAlias = Callable[[Pace], Iterable[Any]]
FRAME_SECONDS = 0.03
_WORTH_TIDYING_SECONDS = 0.2  # a shorter job has had no time to take much memory


class State(Enum):
    IDLE = auto()
    RUNNING = auto()
    PAUSED = auto()


class _Stopped(Exception):
    pass


class _Worker(QThread):
    def __init__(self, job: Job, speed: float | None, steps: int | None) -> None:
        super().__init__()
        self.newest: Progress[Any] = Progress(0.0)
        self.refusal = ""
        self.error: Exception | None = None
        self.completed = False
        self._job = job
        self._wake = threading.Condition()
        self._stopped = False
        self._speed = speed
        self._steps = steps  # None while running freely; while paused, the steps still allowed
        self._stepping = bool(steps)
        self._paid_until = 0.0  # the time that the steps so far have used up

    def steer(self, speed: float | None, paused: bool, extra_steps: int = 0) -> None:
        with self._wake:
            self._speed, self._paid_until = speed, 0.0
            self._steps = (self._steps or 0) + extra_steps if paused else None
            self._stepping = bool(self._steps)
            self._wake.notify()

    def stop(self) -> None:
        with self._wake:
            self._stopped = True
            self._wake.notify()

    def run(self) -> None:
        reports, began = None, time.monotonic()
        try:
            reports = self._job(self._pace)
            for report in reports:
                with self._wake:
                    self._wake.wait_for(lambda: self._stopped or self._steps is None or self._stepping)
                    if self._stopped:
                        return
                self.newest = report if isinstance(report, Progress) else Progress(0.0, report)
            self.completed = True
        except _Stopped:
            pass
        except InputError as error:
            self.refusal = str(error)
        except MemoryError:
            self.refusal = OUT_OF_MEMORY
        except Exception as error:
            self.error = error
        finally:
            if isinstance(reports, Generator):
                reports.close()
            if time.monotonic() - began > _WORTH_TIDYING_SECONDS:
                return_freed_memory()

    def _pace(self) -> int | None:
        """Wait until at least one step is due, and say how many are."""
        with self._wake:
            while not self._stopped:
                if self._steps:
                    self._steps -= 1
                    return 1
                if self._steps == 0:
                    self._wake.wait()
                    continue
                if self._speed is None:
                    return None
                steps, now = max(round(self._speed * FRAME_SECONDS), 1), time.monotonic()
                if now >= self._paid_until:
                    self._paid_until = max(self._paid_until, now - FRAME_SECONDS) + steps / self._speed
                    return steps
                self._wake.wait(self._paid_until - now)
        raise _Stopped


# Qt aborts if a running thread is destroyed, so each is held here until it has ended.
_workers: set[_Worker] = set()


def stop_all_workers() -> None:
    """Call before quitting."""
    for worker in _workers:
        worker.stop()
    while _workers:
        _workers.pop().wait()


class Runner(QObject):
    """Runs one job at a time. Reports of a stopped or replaced job are dropped."""

    reported = Signal(object)  # a new result: at most about 30 times a second, and always the last
    progressed = Signal()  # see `progress`
    state_changed = Signal()
    ended = Signal()  # by itself; see `succeeded` and `refusal`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.state = State.IDLE
        self.succeeded = False
        self.refusal = ""  # the message, if the job raised InputError or ran out of memory
        self.progress: Progress[None] = Progress(0.0)
        self._speed: float | None = None
        self._worker: _Worker | None = None
        self._delivered: Any = None
        self._timer = QTimer(self, interval=round(FRAME_SECONDS * 1000), timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._deliver)

    def start(self, job: Job, one_step: bool = False) -> None:
        self._let_go()
        _workers.difference_update([worker for worker in _workers if worker.wait(0)])
        self.succeeded, self.refusal, self.progress = False, "", Progress(0.0)
        self._worker = _Worker(job, self._speed, 1 if one_step else None)
        self._worker.finished.connect(self._deliver)
        _workers.add(self._worker)
        self._worker.start()
        self._timer.start()
        self.state = State.PAUSED if one_step else State.RUNNING
        self.state_changed.emit()  # even if it was running: it is another job now

    def set_speed(self, steps_per_second: float | None) -> None:
        """None is flat out."""
        self._speed = steps_per_second
        if self._worker and self.state is State.RUNNING:
            self._worker.steer(self._speed, paused=False)

    def pause(self, extra_steps: int = 0) -> None:
        if self._worker:
            self._worker.steer(self._speed, paused=True, extra_steps=extra_steps)
            self._enter(State.PAUSED)

    def resume(self) -> None:
        if self._worker:
            self._worker.steer(self._speed, paused=False)
            self._enter(State.RUNNING)

    def stop(self) -> None:
        self._let_go()
        self._enter(State.IDLE)

    def finish_within(self, seconds: float) -> bool:
        """Wait a moment for a quick job; if it ends, its signals have been sent on return."""
        if self._worker and self._worker.wait(round(seconds * 1000)):
            self._deliver()
        return self.state is State.IDLE

    def _let_go(self) -> None:
        self._timer.stop()
        if self._worker:
            self._worker.stop()
        self._worker = self._delivered = None

    def _enter(self, state: State) -> None:
        if state is not self.state:
            self.state = state
            self.state_changed.emit()

    def _deliver(self) -> None:
        if (worker := self._worker) is None:
            return
        finished = worker.wait(0)  # asked first, so that the last report is never missed
        report = worker.newest
        self.progress = report.holding(None)
        self.progressed.emit()
        if report.result is not None and report.result is not self._delivered:
            self._delivered = report.result
            self.reported.emit(report.result)
        if finished and worker is self._worker:
            self.succeeded = worker.completed
            self.refusal = worker.refusal
            _workers.discard(worker)
            self.stop()
            self.ended.emit()
            if worker.error:
                raise worker.error
