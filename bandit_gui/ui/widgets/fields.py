"""An editor for each type of setting."""

import math
from typing import Any

from msgspec import inspect
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Field
from bandit_gui.core.words import MARKS, read_typed, read_typed_list, typed
from bandit_gui.ui.widgets.controls import Choice, Slider
from bandit_gui.ui.widgets.layouts import row


def commit_typing() -> None:
    """Take in what is being typed, before a shortcut acts on the old value."""
    for window in QApplication.topLevelWidgets():  # an open menu may have taken the application's focus
        if isinstance(field := window.focusWidget(), QLineEdit) and field.isModified():
            field.editingFinished.emit()


class Editor(QWidget):
    typing = Signal()  # the value is changing: check it
    committed = Signal()  # the user is done: use it
    wide = False  # takes a whole row, under its label

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field

    def value(self) -> Any:
        """May raise InputError."""
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def mark(self, invalid: bool) -> None:
        """Show whether the value is refused."""

    def _adopt(self, control: QWidget) -> None:
        control.setAccessibleName(self.field.label)
        control.setAccessibleDescription(self.field.explanation)
        self.setFocusProxy(control)


class TextEditor(Editor):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.wide = bool(field.extra.get("wide"))
        self.line = QLineEdit(placeholderText=field.extra.get("unset", ""))
        self.line.setMinimumWidth(56)
        self.line.textEdited.connect(self.typing)
        self.line.editingFinished.connect(self.committed)
        self._adopt(self.line)
        self._row = row((self.line, 2), on=self)

    def value(self) -> Any:
        return self.line.text().strip()

    def show_value(self, value: Any) -> None:
        if value != self.line.text():
            self.line.setText(value)
            self.line.setCursorPosition(len(value) if self.line.hasFocus() else 0)

    def mark(self, invalid: bool) -> None:
        if invalid != bool(self.line.property("invalid")):
            self.line.setProperty("invalid", invalid)
            self.line.style().polish(self.line)


class NumberEditor(TextEditor):
    """Typed in the user's locale; Up and Down nudge it."""

    def value(self) -> Any:
        text = self.line.text()
        return None if self.field.optional and not text.strip() else read_typed(text)

    def show_value(self, value: Any) -> None:
        super().show_value("" if value is None else str(value) if self.field.name == "seed" else typed(value))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if direction is None:
            super().keyPressEvent(event)
            return
        try:
            value = self.value() or 0
        except InputError:
            return
        if isinstance(self.field.kind, inspect.IntType):
            self._enter(int(value) + direction)
        else:
            step = 10.0 ** (math.floor(math.log10(abs(value))) - 1) if value else 0.01
            self._enter(float(f"{value + direction * max(step, 1e-9):.12g}"))

    def _enter(self, value: float) -> None:
        self.show_value(value)
        self.typing.emit()
        self.committed.emit()


class NumbersEditor(TextEditor):
    """A list on one line."""

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.wide = True

    def value(self) -> Any:
        return read_typed_list(self.line.text())

    def show_value(self, value: Any) -> None:
        super().show_value(("; " if MARKS.decimal == "," else ", ").join(map(typed, value)))


class ShareEditor(NumberEditor):
    """A number from 0 to 1, with a slider for the mouse."""

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.wide = True
        self.slider = Slider(field.label, 100)
        self.slider.setTracking(False)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.sliderMoved.connect(lambda position: self.line.setText(typed(position / 100)))
        self.slider.valueChanged.connect(lambda position: self._enter(position / 100))
        self._row.insertWidget(0, self.slider, 4)

    def show_value(self, value: Any) -> None:
        super().show_value(value)
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(min(max(value, 0), 1) * 100))


class SwitchEditor(Editor):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.box = QCheckBox()
        self.box.clicked.connect(self.committed)
        self._adopt(self.box)
        row(self.box, on=self)

    def value(self) -> Any:
        return self.box.isChecked()

    def show_value(self, value: Any) -> None:
        self.box.setChecked(value)


class ChoiceEditor(Editor):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.choice = Choice(field.label, field.extra["choices"])
        self.choice.let_shrink()
        self.choice.activated.connect(self.committed)
        self.wide = max(map(len, field.extra["choices"].values())) > 16
        self._adopt(self.choice)
        row(self.choice, on=self)

    def value(self) -> Any:
        return self.choice.currentData()

    def show_value(self, value: Any) -> None:
        self.choice.select(value)
