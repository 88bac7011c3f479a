"""Buttons, drop-downs and sliders in the app's style."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAction,
    QIcon,
    QKeyEvent,
    QPainter,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QMenu,
    QProgressBar,
    QPushButton,
    QSlider,
)

from bandit_gui.core.bundled import RESOURCES
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.keys import ENTER_KEYS, with_native_keys
from bandit_gui.ui.widgets.text import tip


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
    """A button whose icon follows the theme. Without text, its tooltip names it to screen readers.

    Keys in the tooltip are written as "Ctrl+T", and shown as this system binds them.
    """

    def __init__(
        self,
        text: str = "",
        action: Callable[[], object] | None = None,
        *,
        icon: str = "",
        role: Literal["", "primary", "quiet"] = "",
        tooltip: str = "",
        name: str = "",  # by which tests find one that is no attribute
    ) -> None:
        super().__init__(text)
        self.setObjectName(name)
        self.setProperty("role", role)
        self.setToolTip(tip(with_native_keys(tooltip)))
        self.setAccessibleName("" if text else tooltip)
        self.setAutoDefault(False)
        self.set_icon(icon)
        theme.changed.connect(self._recolour)
        if action:
            self.clicked.connect(lambda: action())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses it, except in a dialog, where that key belongs to the default button."""
        if event.key() in ENTER_KEYS and not event.isAutoRepeat() and not isinstance(self.window(), QDialog):
            self.click()
        else:
            super().keyPressEvent(event)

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


def add_action(menu: QMenu, name: str, text: str, act: Callable[[], object]) -> QAction:
    """`name` is what code and tests know it by, whatever its text says."""
    action = menu.addAction(text)
    action.setObjectName(name)
    action.triggered.connect(lambda: act())
    return action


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

    def refill(self, entries: Sequence[tuple[object, str]], default: int) -> None:
        """Keep what was chosen, if it is still there."""
        chosen = self.currentData()
        self.clear()
        for value, text in entries:
            self.addItem(text, value)
        self.setCurrentIndex(default if (kept := self.findData(chosen)) < 0 else kept)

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


class ProgressBar(QProgressBar):
    """A named bar without text, from 0 to 1000 unless it is given a range."""

    def __init__(self, name: str) -> None:
        super().__init__(maximum=1000, textVisible=False)
        self.setAccessibleName(name)

    def advance_to(self, value: int) -> None:
        """With the next frame. `setValue` paints at once, and with it all else that has changed so far."""
        if value != self.value():
            self.setUpdatesEnabled(False)
            self.setValue(value)
            self.setUpdatesEnabled(True)
