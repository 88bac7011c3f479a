"""Labels, buttons and layouts in the app's style. Text given to them always stays plain text."""

from collections.abc import Callable
from functools import cache
from html import escape
from typing import Literal, TypeAlias, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QIcon,
    QKeyEvent,
    QPainter,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from bandit_gui.core.bundled import RESOURCES
from bandit_gui.ui.theme import theme

STRETCH = "stretch"
Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | str  # (item, stretch), or STRETCH
Box = TypeVar("Box", bound=QBoxLayout)
AnyWidget = TypeVar("AnyWidget", bound=QWidget)
_IGNORED = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
_PREFERRED = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
LabelRole: TypeAlias = Literal["", "muted", "error", "strong", "heading", "title", "formula"]


def label(text: str = "", role: LabelRole = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def tip(text: str) -> str:
    """A tooltip that wraps, and shows `<b>` as typed."""
    return "<qt>" + escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def menu_text(text: str) -> str:
    """A user's text for a menu, tab or button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


@cache
def icon_pixmap(name: str, colour: str, size: int = 64) -> QPixmap:
    """`resources/icons/<name>.svg` in a colour."""
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    return pixmap


class Button(QPushButton):
    """A button whose icon follows the theme. Without text, its tooltip names it to screen readers."""

    def __init__(
        self,
        text: str = "",
        action: Callable[[], object] | None = None,
        *,
        icon: str = "",
        role: Literal["", "primary", "quiet"] = "",
        tooltip: str = "",
    ) -> None:
        super().__init__(text)
        self.setProperty("role", role)
        self.setToolTip(tip(tooltip))
        self.setAccessibleName("" if text else tooltip)
        self.setAutoDefault(False)
        self.set_icon(icon)
        theme.changed.connect(self._recolour)
        if action:
            self.clicked.connect(lambda: action())

    def set_icon(self, name: str) -> None:
        self._icon = name
        self._recolour()

    def _recolour(self) -> None:
        if self._icon:
            ink = theme.colours.on_accent if self.property("role") == "primary" else theme.colours.text
            icon = QIcon(icon_pixmap(self._icon, ink))
            icon.addPixmap(icon_pixmap(self._icon, theme.colours.edge), QIcon.Mode.Disabled)
            self.setIcon(icon)
            self.setIconSize(QSize(1, 1) * (20 if theme.projector else 16))


class Choice(QComboBox):
    """A named drop-down of {value: text}, which the wheel scrolls past unless it has the focus."""

    def __init__(self, name: str, options: dict[object, str] | dict[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        for value, text in (options or {}).items():
            self.addItem(text, value)

    def select(self, value: object) -> None:
        self.setCurrentIndex(self.findData(value))

    def let_shrink(self, characters: int = 8) -> None:
        """Do not let the longest entry widen the layout."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Slider(QSlider):
    """A named slider from 0 up, which the wheel scrolls past."""

    def __init__(self, name: str, maximum: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setMaximum(maximum)
        self.setPageStep(max(maximum // 10, 1))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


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


class Banner(QFrame):
    """A message in place, hidden while there is nothing to say."""

    def __init__(self, closable: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._label = label(wrap=True)
        row((self._label, 1), on=self).setContentsMargins(10, 5, 6, 5)
        if closable and (layout := self.layout()):
            layout.addWidget(
                Button(action=lambda: self.say(""), icon="close", role="quiet", tooltip="Dismiss")
            )
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def say(self, text: str) -> None:
        if text and text != self.text():
            announce(self, text)
        self._label.setText(text)
        self.setVisible(bool(text))
