"""Makes the Tab key follow what is on screen. Qt's own order is that of creation, which forms scramble.

It goes by position and not through `QLayout.itemAt`, whose PySide wrappers outlive their items and
corrupt memory.
"""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget


def move_focus(window: QWidget, forward: bool) -> bool:
    """For `focusNextPrevChild`. False leaves it to Qt, when the focus is on something that Tab skips."""
    current = window.focusWidget()
    stops = [widget for widget in focusable(window) if widget.isEnabled() or widget is current]
    if current not in stops:
        return False
    target = stops[(stops.index(current) + (1 if forward else -1)) % len(stops)]
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    scroll_to(target)  # Qt does this only for a move that starts inside the same area
    return True


def scroll_to(widget: QWidget) -> None:
    """Bring it into view, if it is in something that scrolls."""
    if area := scroll_area_of(widget):
        area.ensureWidgetVisible(widget, 0, 4)


def scroll_area_of(widget: QWidget) -> QScrollArea | None:
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    return area if isinstance(area, QScrollArea) else None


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
