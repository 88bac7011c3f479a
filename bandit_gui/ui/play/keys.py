"""The game's keys. They are shortcuts, so that they work wherever the focus is."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from bandit_gui.core.words import letters


def keys_of(place: int) -> list[str]:
    """1 to 9 and 0 for the first ten machines, and its letter for the first 26."""
    return [str((place + 1) % 10)] * (place < 10) + [letters(place)] * (place < 26)


def bind(key: str, control: QWidget, act: Callable[[], object], repeats: bool = False) -> None:
    """While the control is on screen and enabled. A button's own shortcut would drop quick presses."""
    shortcut = QShortcut(QKeySequence(key), control)
    shortcut.setAutoRepeat(repeats)
    shortcut.activated.connect(act)
