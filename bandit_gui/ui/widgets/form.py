"""Forms, generated from settings classes."""

from collections.abc import Collection
from typing import Any

from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Field, Settings, changed, fields_of
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.fields import (
    ChoiceEditor,
    Editor,
    NumberEditor,
    NumbersEditor,
    ShareEditor,
    SwitchEditor,
    TextEditor,
)
from bandit_gui.ui.widgets.layouts import STRETCH, column, discard, row
from bandit_gui.ui.widgets.text import announce, label, tip


class Form(QWidget):
    """Edits settings of one class. A bad value is marked as it is typed, and never emitted."""

    edited = Signal(object)

    def __init__(
        self,
        settings: Settings,
        only: Collection[str] | None = None,
        in_a_row: bool = False,
        without: Collection[str] = (),
    ) -> None:
        """`without` names fields that are edited elsewhere, in the forms inside this one too."""
        super().__init__()
        self.settings, self._without, self._in_a_row = settings, without, in_a_row
        self.editors: dict[str, Editor] = {}
        self.error = label(role="error", wrap=True)
        self._labels: dict[str, QLabel] = {}
        self._error_rows: dict[str, int] = {}
        self._left_out: set[str] = set()
        self._pending: set[str] = set()  # typed, but not yet accepted
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(5)
        self._grid.addWidget(self.error, 0, 0)
        self.error.hide()
        fields = [field for field in fields_of(type(settings)) if only is None or field.name in only]
        for place, field in enumerate(field for field in fields if field.name not in without):
            self._add(field, place, in_a_row)
        self._fill()

    def _add(self, field: Field, place: int, in_a_row: bool) -> None:
        editor = self.editors[field.name] = _editor_for(field, sliders=not in_a_row, without=self._without)
        caption = self._labels[field.name] = label(field.label, wrap=not in_a_row)
        for widget in (caption, editor):
            widget.setToolTip(tip(field.explanation))
        top = 0 if in_a_row else 3 * place
        self._error_rows[field.name] = top + 2
        if in_a_row:
            self._grid.addWidget(caption, 0, place)
            self._grid.addWidget(editor, 1, place)
        elif isinstance(editor, KindEditor):
            editor.put_beside(caption)
            self._grid.addWidget(editor, top, 0, 1, 2)
        elif editor.wide:
            self._grid.addWidget(caption, top, 0, 1, 2)
            self._grid.addWidget(editor, top + 1, 0, 1, 2)
        else:
            self._grid.addWidget(caption, top, 0)
            self._grid.addWidget(editor, top, 1)
            self._grid.setColumnStretch(0, 1)
            self._grid.setColumnStretch(1, 1)
        editor.typing.connect(lambda: self._try(field.name))
        editor.committed.connect(lambda: self._commit(field.name))

    def show_settings(self, settings: Settings) -> None:
        """Show a change made elsewhere. Fields that it leaves alone keep what is being typed in them."""
        old, self.settings = self.settings, settings
        self._pending = {name for name in self._pending if getattr(old, name) == getattr(settings, name)}
        self._fill()

    def leave_out(self, names: Collection[str]) -> None:
        """Hide fields that have no effect because of something outside these settings."""
        self._left_out = set(names)
        self._fill()

    def _fill(self) -> None:
        unused = self.settings.unused_fields() | self._left_out
        self._pending -= unused
        for place, (name, editor) in enumerate(self.editors.items()):
            editor.setHidden(name in unused)
            self._labels[name].setHidden(name in unused)
            if name not in self._pending:
                editor.show_value(getattr(self.settings, name))
                editor.mark(False)
            if self._in_a_row:  # a long number takes its room from the short ones
                length = len(editor.line.text()) if isinstance(editor, TextEditor) else 0
                self._grid.setColumnStretch(place, max(length, 5))
        if not self._pending:
            self.error.hide()

    def _try(self, name: str) -> Settings | None:
        """The settings with this field's entry, and with earlier refused entries if they now fit."""
        self._pending.add(name)
        for names in (self._pending, {name}):
            try:
                settings = changed(self.settings, **{each: self.editors[each].value() for each in names})
            except InputError as error:
                refusal = str(error)
                continue
            for each in names:
                self.editors[each].mark(False)
            self.error.setHidden(names == self._pending)
            return settings
        self.editors[name].mark(True)
        self.error.setText(refusal)
        self._grid.addWidget(self.error, self._error_rows[name], 0, 1, -1)
        self.error.show()
        return None

    def _commit(self, name: str) -> None:
        if isinstance(self.editors[name], TextEditor) and name not in self._pending:
            return  # the focus only passed through
        if (settings := self._try(name)) is None:
            self.error.setText(f"{self.error.text()} The old value still applies.")
            announce(self, self.error.text())
            return
        self._pending.discard(name)
        is_new = settings != self.settings
        self.show_settings(settings)
        if is_new:
            self.edited.emit(settings)


class KindEditor(Editor):
    """One of several settings classes (or none), with that class's own form below."""

    def __init__(self, field: Field, without: Collection[str] = ()) -> None:
        super().__init__(field)
        self._without = without
        members = field.kind.types if isinstance(field.kind, inspect.UnionType) else (field.kind,)
        self._kinds: list[Any] = [None] * field.optional
        self._kinds += [member.cls for member in members if isinstance(member, inspect.StructType)]
        self.choice = Choice(field.label)
        for kind in self._kinds:
            self.choice.addItem(kind.heading if kind else field.extra["unset"], kind)
        self.choice.let_shrink()
        self.choice.activated.connect(self._pick)
        self.form: Form | None = None
        self._adopt(self.choice)
        self._top = row((self.choice, 1), spacing=5)
        self._column = column(self._top, on=self, spacing=5)

    def put_beside(self, caption: QLabel) -> None:
        """Take the label in, so that the form below has the full width."""
        self._top.insertWidget(0, caption, 1)

    def value(self) -> Any:
        return self.form and self.form.settings

    def show_value(self, value: Any) -> None:
        self.choice.setCurrentIndex(self._kinds.index(value and type(value)))
        if self.form and type(value) is type(self.form.settings):
            self.form.show_settings(value)
            return
        if self.form:
            discard(self.form)
        self.form = value and Form(value, without=self._without)
        self.choice.setToolTip(tip(value.summary if value else self.field.explanation))
        if self.form:
            self.form.edited.connect(self.committed)
            self._column.addWidget(self.form)

    def _pick(self, index: int) -> None:
        kind = self._kinds[index]
        if kind is not (self.form and type(self.form.settings)):
            self.show_value(kind and kind())
            self.committed.emit()


class RowsEditor(Editor):
    """A short list of small settings, such as a pay table's prizes."""

    wide = True

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        assert isinstance(field.kind, inspect.VarTupleType) and isinstance(
            field.kind.item_type, inspect.StructType
        )
        kind = field.kind.item_type.cls
        self._rows: dict[QWidget, Form] = {}
        self._list = column(spacing=4)
        add = Button(
            "Add a row", lambda: self._set([*self.value(), kind()]), icon="add", role="quiet", name="add_row"
        )
        column(self._list, row(add, STRETCH), on=self, spacing=2)

    def value(self) -> Any:
        return tuple(form.settings for form in self._rows.values())

    def show_value(self, value: Any) -> None:
        for holder in list(self._rows)[len(value) :]:
            del self._rows[holder]
            discard(holder)
        for form, settings in zip(self._rows.values(), value, strict=False):
            form.show_settings(settings)
        for place in range(len(self._rows), len(value)):
            self._append(place, value[place])

    def _append(self, place: int, settings: Settings) -> None:
        holder, form = QWidget(), Form(settings, in_a_row=True)
        form.edited.connect(self.committed)
        remove = Button(
            icon="remove", role="quiet", tooltip=f"Remove row {place + 1}", name=f"remove_row_{place}"
        )
        remove.clicked.connect(lambda: self._set(self.value()[:place] + self.value()[place + 1 :]))
        row((form, 1), column(STRETCH, remove), on=holder, spacing=2)
        self._rows[holder] = form
        self._list.addWidget(holder)

    def _set(self, value: Any) -> None:
        self.show_value(value)
        self.committed.emit()


def _editor_for(field: Field, sliders: bool, without: Collection[str]) -> Editor:
    match field.kind:
        case inspect.FloatType(ge=0, le=1) if sliders and not field.optional:
            return ShareEditor(field)
        case inspect.IntType() | inspect.FloatType():
            return NumberEditor(field)
        case inspect.StrType():
            return TextEditor(field)
        case inspect.BoolType():
            return SwitchEditor(field)
        case inspect.LiteralType():
            return ChoiceEditor(field)
        case inspect.VarTupleType(item_type=inspect.FloatType()):
            return NumbersEditor(field)
        case inspect.VarTupleType():
            return RowsEditor(field)
        case inspect.UnionType() | inspect.StructType():
            return KindEditor(field, without)
    raise TypeError(f"No editor for {field.name}: {field.kind}")
