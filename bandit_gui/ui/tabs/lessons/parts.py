"""What steps and tasks share: running text, and a slider that names its value."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QWidget

from bandit_gui.ui.widgets.controls import Slider
from bandit_gui.ui.widgets.layouts import row
from bandit_gui.ui.widgets.text import label

_HALF_HANDLE = 8


class Prose(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)

    def show_paragraphs(self, paragraphs: list[str]) -> None:
        """As `lessons.facts.paragraphs` writes them."""
        self.setText("".join(f'<p style="line-height:112%; margin:7px 0">{each}</p>' for each in paragraphs))

    def plain(self) -> str:
        return QTextDocumentFragment.fromHtml(self.text()).toPlainText()


class _Track(Slider):
    """A press anywhere on it brings the handle there, to be dragged on."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            along = (event.position().x() - _HALF_HANDLE) / (self.width() - 2 * _HALF_HANDLE)
            self.setValue(round(along * self.maximum()))


class NamedSlider(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.slider, self._name, self._value = _Track("", 1), label(role="strong"), label(role="title")
        self.slider.setMinimumHeight(2 * self.fontMetrics().height())
        self._value.setMinimumWidth(4 * self.fontMetrics().height())
        row(self._name, (self.slider, 1), self._value, on=self, spacing=12)
        self.slider.valueChanged.connect(self._show_value)

    def offer(self, name: str, values: Sequence[str], start: int) -> None:
        self._values = values
        self._name.setText(name)
        self.slider.setAccessibleName(name)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(len(values) - 1)
            self.slider.setValue(start)
        self._show_value(start)

    def _show_value(self, position: int) -> None:
        self._value.setText(self._values[position])
        self.slider.setAccessibleDescription(self._values[position])
