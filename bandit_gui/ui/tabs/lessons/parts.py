"""Widgets for reading: running text, and a button whose words wrap."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import Item, row


class Prose(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)

    def show_paragraphs(self, paragraphs: list[str]) -> None:
        """As `lessons.facts.paragraphs` writes them."""
        self.setText("".join(f'<p style="line-height:112%; margin:7px 0">{each}</p>' for each in paragraphs))


class Tile(Button):
    """A button that holds a row of labels, and grows to fit them."""

    def __init__(self, action: Callable[[], object], *items: Item, margin: int = 8) -> None:
        super().__init__(action=action)
        self._row = row(*items, on=self, margin=margin, spacing=margin)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._row.minimumSize()
