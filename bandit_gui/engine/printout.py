"""What users' Python files printed in the newest job. A worker adds to it, and anyone reads it."""

from collections.abc import Callable

MOST_LINES, LONGEST_LINE = 200, 500  # a print in `choose` is made a million times

lines: list[str] = []
listeners: list[Callable[[str], object]] = []


def clear() -> None:
    lines.clear()


def add(line: str) -> None:
    lines.append(line)
    for listener in listeners:
        listener(line)
