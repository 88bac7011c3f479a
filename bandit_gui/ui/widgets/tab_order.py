"""Makes the Tab key follow what is on screen. Qt's own order is that of creation, which forms scramble.

It goes by position and not through `QLayout.itemAt`, whose PySide wrappers outlive their items and
corrupt memory.
"""

import itertools
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def follow_layout(window: QWidget) -> None:
    """Call just before the focus moves."""
    for first, second in itertools.pairwise(focusable(window)):
        QWidget.setTabOrder(first, second)


def focusable(widget: QWidget) -> Iterator[QWidget]:
    """The visible controls inside a widget that Tab can reach, in reading order."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in _reading_order([child for child in children if child.isVisible() and not child.isWindow()]):
        yield from focusable(child)


def _reading_order(widgets: list[QWidget]) -> list[QWidget]:
    """Cut into rows where there is a clear gap, else into columns, and so on inside each part."""
    for start, size in ((QWidget.y, QWidget.height), (QWidget.x, QWidget.width)):
        ordered, reached = sorted(widgets, key=start), 0
        for place, widget in enumerate(ordered):
            if place and start(widget) >= reached:
                return _reading_order(ordered[:place]) + _reading_order(ordered[place:])
            reached = max(reached, start(widget) + size(widget)) if place else start(widget) + size(widget)
    return widgets
