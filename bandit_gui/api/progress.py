"""Runs a job to its end, with a progress bar in a terminal or a notebook if it is long."""

import sys
import time
from collections.abc import Generator, Iterable
from typing import Any, TypeVar

from bandit_gui.core.progress import Countdown, Progress
from bandit_gui.core.words import duration, percent

T = TypeVar("T")
_BAR_SECONDS, _REDRAW_SECONDS = 1.0, 0.1
_LONG_SECONDS = 20
_SILENT_SECONDS = 3
_CORRECTED_BEYOND = 2  # times the length that was announced
_BAR_WIDTH, _LINE_WIDTH = 24, 78


def with_progress(reports: Iterable[Progress[T]], shown: bool = True) -> T:
    """Ctrl+C ends its worker processes, frees its memory, and is raised without the simulator's frames."""
    display = _display() if shown and sys.stderr else _Display()
    try:
        for report in reports:
            display.follow(report)
        assert report.result is not None
        return report.result
    except KeyboardInterrupt:
        pass
    finally:
        if isinstance(reports, Generator):
            reports.close()
        display.close()
    raise KeyboardInterrupt


def _display() -> "_Display":
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return _NotebookBar()
    return _TerminalBar() if sys.stderr.isatty() else _Log()


class _Display:
    def __init__(self) -> None:
        self._countdown, self._started = Countdown(), time.monotonic()

    def follow(self, report: Progress[object]) -> None:
        self.show(report.share, self._countdown.seconds_left(report), time.monotonic() - self._started)

    def show(self, share: float, left: float | None, elapsed: float) -> None:
        pass

    def close(self) -> None:
        pass


class _Log(_Display):
    """For a file or a pipe: a long job says how long as soon as that is known, and again if it was wrong."""

    _has_spoken, _promised = False, 0.0

    def show(self, share: float, left: float | None, elapsed: float) -> None:
        if left is None:
            if not self._has_spoken and elapsed > _SILENT_SECONDS and share < elapsed / _LONG_SECONDS:
                self._say("Working. Ctrl+C stops it.")
        elif not self._promised and left > _LONG_SECONDS:
            self._say(
                f"This will take about {duration(left)}." + " Ctrl+C stops it." * (not self._has_spoken)
            )
            self._promised = elapsed + left
        elif (
            self._promised
            and not 1 / _CORRECTED_BEYOND < (elapsed + left) / self._promised < _CORRECTED_BEYOND
        ):
            self._say(f"Its speed has changed: about {duration(left)} left.")
            self._promised = elapsed + left

    def _say(self, text: str) -> None:
        print(text, file=sys.stderr)
        self._has_spoken = True


class _Bar(_Display):
    """Appears only once a job has proved slow, and leaves nothing behind."""

    _drawn_at = 0.0

    def show(self, share: float, left: float | None, elapsed: float) -> None:
        if elapsed > max(_BAR_SECONDS, self._drawn_at + _REDRAW_SECONDS):
            self._drawn_at = elapsed
            self.draw(share, percent(share) + (f", about {duration(left)} left." if left else "."))

    def draw(self, share: float, words: str) -> None:
        raise NotImplementedError


class _TerminalBar(_Bar):
    def draw(self, share: float, words: str) -> None:
        bar = ("#" * round(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, "-")
        self._write(f"[{bar}] {words} Ctrl+C stops it.")

    def close(self) -> None:
        if self._drawn_at:
            self._write("")

    def _write(self, line: str) -> None:
        print(f"\r{line:{_LINE_WIDTH}}", end="\r", file=sys.stderr, flush=True)


class _NotebookBar(_Bar):
    _handle: Any = None

    def draw(self, share: float, words: str) -> None:
        content = {"text/html": f'<progress value="{share:.3f}"></progress> {words}', "text/plain": words}
        if self._handle:
            self._handle.update(content, raw=True)
        else:
            self._handle = sys.modules["IPython.display"].display(content, raw=True, display_id=True)

    def close(self) -> None:
        if self._handle:
            self._handle.update({"text/plain": ""}, raw=True)
