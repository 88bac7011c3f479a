"""Keeps the window, with its frame, on the screen."""

from PySide6.QtCore import QMargins, QPoint
from PySide6.QtWidgets import QWidget

_USUAL_FRAME = QMargins(4, 36, 4, 4)  # until the window is shown, nobody knows the real one


def fit_on_screen(window: QWidget) -> None:
    """Shrink and move it as little as will do. A size leaves out the frame, and a position includes it."""
    if window.isMaximized() or window.isFullScreen():
        return
    handle, room = window.windowHandle(), window.screen().availableGeometry()
    frame = handle.frameMargins() if window.isVisible() else _USUAL_FRAME
    window.resize(window.size().boundedTo(room.size().shrunkBy(frame)))
    outer = window.geometry().marginsAdded(frame)
    if not room.contains(outer):
        x = max(room.left(), min(outer.left(), room.right() + 1 - outer.width()))
        y = max(room.top(), min(outer.top(), room.bottom() + 1 - outer.height()))
        window.move(QPoint(x, y))
