"""Makes the Tab key follow the layout. Qt's own order is that of creation, which generated forms scramble."""

import itertools
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QSplitter, QWidget


def follow_layout(window: QWidget) -> None:
    """Call just before the focus moves."""
    for first, second in itertools.pairwise(focusable(window)):
        QWidget.setTabOrder(first, second)


def focusable(widget: QWidget) -> Iterator[QWidget]:
    """The visible controls inside a widget that Tab can reach, in reading order."""
    if not widget.isVisible():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    if isinstance(widget, QScrollArea):
        children = list(filter(None, [widget.widget()]))
    elif isinstance(widget, QSplitter):
        children = list(filter(None, map(widget.widget, range(widget.count()))))
    else:
        children = list(_managed(layout)) if (layout := widget.layout()) else []
        # Widgets that are placed by hand, such as the pages of a QTabWidget.
        direct = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        rest = [child for child in direct if child not in children and not child.isWindow()]
        children += sorted(rest, key=lambda child: (child.y(), child.x()))
    for child in children:
        yield from focusable(child)


def _managed(layout: QLayout) -> Iterator[QWidget]:
    places = list(range(layout.count()))
    if isinstance(layout, QGridLayout):
        places.sort(key=lambda place: layout.getItemPosition(place)[:2])  # type: ignore[index]
    for place in places:
        if item := layout.itemAt(place):
            if widget := item.widget():
                yield widget
            elif inner := item.layout():
                yield from _managed(inner)
