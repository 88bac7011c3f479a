"""Keys that work wherever the focus is."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


def bind(key: str, control: QWidget, act: Callable[[], object], repeats: bool = False) -> None:
    """While the control is on screen and enabled. A button's own shortcut would drop quick presses."""
    shortcut = QShortcut(QKeySequence(key), control)
    shortcut.setAutoRepeat(repeats)
    shortcut.activated.connect(act)
