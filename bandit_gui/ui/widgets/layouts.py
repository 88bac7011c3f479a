"""Rows, columns, cards and pages."""

from typing import TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QKeyEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

STRETCH = "stretch"
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | str  # (item, stretch), or STRETCH
Box = TypeVar("Box", bound=QBoxLayout)
AnyWidget = TypeVar("AnyWidget", bound=QWidget)
_IGNORED = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
_PREFERRED = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)


def row(*items: Item, on: QWidget | None = None, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, on, margin, spacing)


def column(*items: Item, on: QWidget | None = None, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, on, margin, spacing)


def _filled(layout: Box, items: tuple[Item, ...], on: QWidget | None, margin: int, spacing: int) -> Box:
    if on:
        on.setLayout(layout)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addStretch(1)
    return layout


def card(*items: Item, margin: int = 10, spacing: int = 6) -> QFrame:
    """A rounded panel with the items in a column."""
    frame = QFrame()
    frame.setProperty("role", "card")
    column(*items, on=frame, margin=margin, spacing=spacing)
    return frame


class _ScrollArea(QScrollArea):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar = self.verticalScrollBar()
            bar.setValue(bar.maximum() if event.key() == Qt.Key.Key_End else 0)
        else:
            super().keyPressEvent(event)


def scrolling(*items: Item, spacing: int = 8) -> QScrollArea:
    """A column that scrolls up and down when it must."""
    content = QWidget()
    content.setObjectName("scrolled")
    column(*items, on=content, spacing=spacing)
    area = _ScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def discard(widget: QWidget) -> None:
    """Take a widget off the screen now, and delete it once its own signal handlers have returned."""
    widget.hide()
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


class Pages(QStackedWidget):
    """A stack that needs only its current page's room; Qt's own is as large as its largest page."""

    def add(self, page: AnyWidget) -> AnyWidget:
        page.setSizePolicy(_IGNORED if self.count() else _PREFERRED)
        self.addWidget(page)
        return page

    def turn_to(self, page: QWidget) -> None:
        if shown := self.currentWidget():
            shown.setSizePolicy(_IGNORED)
        page.setSizePolicy(_PREFERRED)
        self.setCurrentWidget(page)
