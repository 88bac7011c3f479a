"""What the command line prints."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bandit_gui.core.pacing import Countdown
from bandit_gui.core.words import duration, percent

T = TypeVar("T")
_LONG_SECONDS = 20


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


def with_progress(reports: Iterable[T], share_done: Callable[[T], float]) -> T:
    """Run a job to its end. A long one says so at once, and shows its progress on a terminal."""
    countdown, started, announced = Countdown(), time.monotonic(), False
    for report in reports:
        left = countdown.seconds_left(share := share_done(report))
        if left is None or time.monotonic() - started < 0.5:
            continue
        if not announced and left > _LONG_SECONDS:
            print(f"This will take about {duration(left)}. Ctrl+C stops it.", file=sys.stderr)
            announced = True
        if announced and sys.stderr.isatty():
            print(f"{percent(share)}, {duration(left)} left".ljust(40), end="\r", file=sys.stderr)
    if announced and sys.stderr.isatty():
        print(" " * 40, end="\r", file=sys.stderr)
    return report
