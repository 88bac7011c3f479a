"""What the command line prints."""

import json
import sys
import time
from collections.abc import Iterable, Sequence
from typing import TypeVar

from bandit_gui.core.progress import Countdown, Progress
from bandit_gui.core.words import duration, percent

T = TypeVar("T")
_LONG_SECONDS = 20
_SILENT_SECONDS = 3
_CORRECTED_BEYOND = 2  # times the length that was announced


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [[printable(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for name, *figures in lines:
        cells = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
        print(name.ljust(widths[0]), *cells, sep="  ")


def print_json(content: object) -> None:
    print(json.dumps(content, indent=2))


def printable(text: str) -> str:
    """A name from a shared file must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def with_progress(reports: Iterable[Progress[T]]) -> T:
    """Run a job to its end. A long one says how long as soon as that is known, and again if it was wrong."""
    countdown, started = Countdown(), time.monotonic()
    has_spoken, promised = False, 0.0
    for report in reports:
        left, elapsed = countdown.seconds_left(report), time.monotonic() - started
        if left is None:
            if not has_spoken and elapsed > _SILENT_SECONDS and report.share < elapsed / _LONG_SECONDS:
                _say("Working. Ctrl+C stops it.")
                has_spoken = True
        elif not promised and left > _LONG_SECONDS:
            _say(f"This will take about {duration(left)}." + " Ctrl+C stops it." * (not has_spoken))
            has_spoken, promised = True, elapsed + left
        elif promised and not 1 / _CORRECTED_BEYOND < (elapsed + left) / promised < _CORRECTED_BEYOND:
            _say(f"Its speed has changed: about {duration(left)} left.")
            promised = elapsed + left
        if has_spoken and sys.stderr.isatty():
            _say(percent(report.share) + (f", {duration(left)} left" if left else ""), end="\r")
    if has_spoken and sys.stderr.isatty():
        _say("", end="\r")
    assert report.result is not None
    return report.result


def _say(text: str, end: str = "\n") -> None:
    """On a terminal, over the line of progress."""
    print(text.ljust(40) if sys.stderr.isatty() else text, end=end, file=sys.stderr)
