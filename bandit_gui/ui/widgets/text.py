"""Labels and tooltips. Text given to them always stays plain text."""

from html import escape
from typing import Literal, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
)
from PySide6.QtWidgets import (
    QLabel,
    QWidget,
)

LabelRole: TypeAlias = Literal["", "muted", "error", "strong", "heading", "title", "formula"]


def label(text: str = "", role: LabelRole = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def say(widget: QLabel, text: str) -> None:
    """Without any text, it takes no room."""
    widget.setText(text)
    widget.setVisible(bool(text))


def tip(text: str) -> str:
    """A tooltip that wraps, and shows `<b>` as typed."""
    return "<qt>" + escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def menu_text(text: str) -> str:
    """A user's text for a menu, tab or button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
