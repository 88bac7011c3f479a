"""An exception that leaves a plot item's `paint` ends the process in PySide 6.12, so none may leave it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QPainter


def guarded(paint: Callable[[Any, QPainter], None]) -> Callable[..., None]:
    """For the `paint` of every item of ours. What it raises goes to its canvas's `on_failure`."""

    def safely(item: Any, painter: QPainter, *_: object) -> None:
        try:
            paint(item, painter)
        except Exception as error:
            item.getViewWidget().on_failure(error)

    return safely
