"""Runs a job that plays users' Python files in a child process, which Stop can always kill.

Each job gets a new process, so it reads the files as they are now. This is no sandbox: an allowed file can do
whatever its user can.
"""

import io
import multiprocessing
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from multiprocessing.connection import Connection
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.core.pool import HEARTBEAT_SECONDS, follow_parent, script_hidden
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.words import listed, number
from bandit_gui.engine import printout
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.faults import CodeError, fault, now_playing, place
from bandit_gui.strategies.python_file import (
    PythonFile,
    allow,
    is_allowed,
    python_files,
    runs_here,
    strategies_in,
)

T = TypeVar("T")
_STUCK_SECONDS = 3


class _Says(Enum):
    REPORT = auto()
    PROGRESS = auto()  # without the result, which is that of the report before
    PACE = auto()  # a question
    PRINTED = auto()
    FAULT = auto()
    DONE = auto()


def files_for_child(strategies: Iterable[Strategy]) -> list[Path]:
    """If there are any, a job for these strategies hands itself to `in_child`, where there are none."""
    return [path for path in python_files(strategies) if is_allowed(path) and not runs_here(path)]


def holds_users_code(strategies: Iterable[Strategy]) -> bool:
    """If so, no pool can play them: its workers know no class of a script or notebook, and run no file."""
    return any(type(each) not in STRATEGIES for each in strategies)


def in_child(
    files: Sequence[Path],
    job: Callable[..., Iterable[Progress[T]]],
    *arguments: Any,
    pace: Pace | None = None,
) -> Reports[T]:
    """The reports of `job(*arguments)`, which is also given any `pace`.

    While the child is silent the last report is repeated, as a chance to stop.
    """
    names = listed([path.name for path in files])
    if not all(map(is_allowed, files)):
        raise CodeError(f"{names} has not been allowed to run.")
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_serve, args=(theirs, files, job, arguments, bool(pace)), daemon=True)
    report: Progress[T] = Progress(0.0)
    yield report
    printout.clear()
    with ours:
        with theirs, script_hidden():
            child.start()
        try:
            while True:
                heard: Any = ours.recv() if ours.poll(HEARTBEAT_SECONDS) else (_Says.REPORT, report)
                says, content = heard
                if says is _Says.DONE:
                    return
                if says is _Says.FAULT:
                    raise CodeError(content)
                if says is _Says.PACE and pace:
                    ours.send(pace())
                    continue
                if says is _Says.PRINTED:
                    printout.add(content)
                else:
                    report = content if says is _Says.REPORT else content.holding(report.result)
                yield report
        except (EOFError, ConnectionError):
            raise CodeError(f"Python crashed, or was ended, while it ran {names}.") from None
        finally:
            child.kill()
            child.join()


def finding_strategies(path: Path) -> Reports[list[PythonFile]]:
    """Run an allowed file, to see which strategies it holds."""
    if runs_here(path):
        yield Progress(1.0, strategies_in(path))
    else:
        yield from in_child([path], finding_strategies, path)


# All that follows runs in the child.


def _serve(
    pipe: Connection, files: Sequence[Path], job: Callable[..., Iterable[Any]], arguments: Any, paced: bool
) -> None:
    follow_parent()
    for path in files:
        allow(path, here=True)
    voice = sys.stdout = sys.stderr = _Voice(pipe, files)
    threading.Thread(target=voice.watch_for_loops, daemon=True).start()
    ending: tuple[_Says, object] = _Says.DONE, None
    try:
        result = None
        for report in job(*arguments, *[voice.ask_pace] * paced):
            voice.last_report = time.monotonic()
            if isinstance(report, Progress) and result is not None and report.result is result:
                voice.say(_Says.PROGRESS, report.holding(None))
            else:
                voice.say(_Says.REPORT, report)
                result = report.result if isinstance(report, Progress) else None
    except InputError as error:
        ending = _Says.FAULT, str(error)
    except BaseException as error:  # what a file hands to the engine can also fail there
        ending = _Says.FAULT, str(fault(error, voice.files, listed([path.name for path in files]), None))
    voice.end_line()
    voice.say(*ending)


class _Voice(io.TextIOBase):
    """The child's end of the pipe. As its standard output, it sends the first run's lines and places."""

    def __init__(self, pipe: Connection, files: Sequence[Path]) -> None:
        self.files, self.last_report = set(map(str, files)), time.monotonic()
        self._pipe, self._lock = pipe, threading.Lock()
        self._line, self._place, self._lines = "", "", 0

    def say(self, says: _Says, content: object = None) -> None:
        with self._lock:
            self._pipe.send((says, content))

    def ask_pace(self) -> int | None:
        self.say(_Says.PACE)
        steps = self._pipe.recv()
        self.last_report = time.monotonic()  # a pause is no loop
        return steps

    def write(self, text: str) -> int:
        is_shown = now_playing.run == 0 and self._lines <= printout.MOST_LINES
        for part in text.splitlines(keepends=True) if is_shown else ():
            if not self._line:
                self._place = self._place_in(sys._getframe())
            self._line = (self._line + part)[: printout.LONGEST_LINE]
            if part.endswith("\n"):
                self.end_line()
        return len(text)

    def end_line(self) -> None:
        line, self._line = self._line, ""
        self._lines += bool(line)
        if line and self._lines <= printout.MOST_LINES:
            self.say(_Says.PRINTED, ": ".join(filter(None, [self._place, line.rstrip()])))
        elif line and self._lines == printout.MOST_LINES + 1:
            self.say(_Says.PRINTED, f"Only the first {number(printout.MOST_LINES)} printed lines are shown.")

    def watch_for_loops(self) -> None:
        while True:
            time.sleep(_STUCK_SECONDS / 10)
            busy_at = self._place_in(sys._current_frames().get(threading.main_thread().ident or 0))
            if busy_at and time.monotonic() - self.last_report > _STUCK_SECONDS:
                self.say(_Says.PRINTED, f"{busy_at}: It has been busy for seconds. Is this an endless loop?")
                return

    def _place_in(self, innermost: FrameType | None) -> str:
        for frame, line in traceback.walk_stack(innermost) if innermost else ():
            if frame.f_code.co_filename in self.files:
                return place(frame.f_code.co_filename, line, now_playing.round)
        return ""
