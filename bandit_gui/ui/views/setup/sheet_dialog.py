"""Editing a script, contexts or features in a table. Each edit goes straight to the setup."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QTableView, QWidget

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.sheets import ContextSheet, FeatureSheet, MeansSheet, sheet_of
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number, typed
from bandit_gui.files.exports import as_text
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.context_marks import context_colours, draw_mark
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.keys import ENTER_KEYS, bind
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.table_view import Index, Role
from bandit_gui.ui.widgets.text import announce, label, say, tip

_HOW = "Type into a cell to change it, or paste a block of cells from a spreadsheet."
_OWN = "These are the machines' own means. Change them on the machines' cards."
_FIXED = "That row cannot be changed here. The table stays as it was."


def _mark(place: int, names: list[str]) -> QPixmap:
    pixmap = QPixmap(32, 32)
    pixmap.setDevicePixelRatio(2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_mark(painter, QRectF(0, 0, 16, 16), place, context_colours(names)[place], names[place])
    return pixmap


class _Cells(QAbstractTableModel):
    entered = Signal(object)  # text by row and column

    def __init__(self, parent: QWidget, sheet: MeansSheet) -> None:
        super().__init__(parent)
        self.sheet = sheet
        self.names_at_side = False  # while the first column is scrolled out of sight

    def show_sheet(self, sheet: MeansSheet) -> None:
        if len(sheet.rows) != len(self.sheet.rows):
            self.beginResetModel()
            self.sheet = sheet
            self.endResetModel()
        elif sheet.rows:
            self.sheet, last = sheet, len(sheet.rows) - 1
            self.dataChanged.emit(self.index(0, 0), self.index(last, len(sheet.headings) - 1))
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, last)

    def text(self, row: int, column: int) -> str:
        value = self.sheet.rows[row][column]
        return value if isinstance(value, str) else typed(value)

    def shown(self, row: int, column: int) -> str:
        """`text` has every digit, and this has those that fit a cell."""
        value = self.sheet.rows[row][column]
        return value if isinstance(value, str) else number(value, 6, 3)

    def for_spreadsheet(self, row: int, column: int) -> str:
        value = as_text(self.sheet.rows[row][column])
        return value if isinstance(value, str) else self.text(row, column)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.sheet.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.sheet.headings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.row() >= self.sheet.first else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        sheet, row, column = self.sheet, index.row(), index.column()
        value, is_own = sheet.rows[row][column], row < sheet.first
        if role == Role.DisplayRole:
            return self.shown(row, column)
        if role == Role.EditRole:
            return self.text(row, column)
        if role == Role.TextAlignmentRole and not isinstance(value, str):
            return Qt.AlignmentFlag.AlignCenter
        if role == Role.BackgroundRole and column >= len(sheet.leading) and value == sheet.best_in(row):
            return QColor(theme.colours.notice)
        if role == Role.ForegroundRole and is_own:
            return QColor(theme.colours.muted)
        return tip(_OWN) if role == Role.ToolTipRole and is_own else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.text(index.row(), index.column()):
            self.entered.emit({(index.row(), index.column()): value})
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        sheet = self.sheet
        if orientation == Qt.Orientation.Horizontal:
            return sheet.headings[section] if role == Role.DisplayRole else None
        if role == Role.DecorationRole and isinstance(sheet, ContextSheet):
            return _mark(section, [str(cells[0]) for cells in sheet.rows])
        name = self.text(section, 0) if self.names_at_side else ""
        return f"{name}  {sheet.side_note(section)}".strip() if role == Role.DisplayRole else None


class _Grid(QTableView):
    refused = Signal()  # typing, in a cell that cannot be edited

    def __init__(self, sheet: MeansSheet) -> None:
        super().__init__()
        self.cells = _Cells(self, sheet)
        self.setModel(self.cells)
        self.setAccessibleName(sheet.title)
        self.setAccessibleDescription(_HOW)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setEditTriggers(self.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 14)
        self.verticalHeader().setMinimumWidth(1)
        for place, heading in enumerate(sheet.headings):
            texts = [heading, *(self.cells.shown(at, place) for at in range(min(len(sheet.rows), 20)))]
            least = 9 if place == 0 else 4
            width = min(max(map(metrics.horizontalAdvance, texts)) + 24, 14 * metrics.height())
            self.setColumnWidth(place, max(width, least * metrics.height()))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if (is_hidden := self.horizontalScrollBar().value() > 0) != self.cells.names_at_side:
            self.cells.names_at_side = is_hidden
            self.cells.show_sheet(self.cells.sheet)

    def keyboardSearch(self, search: str) -> None:
        """Qt would jump to a cell that starts with the key, and the next keys would overwrite that one."""
        self.refused.emit()

    def go_to(self, row: int, column: int) -> None:
        index = self.cells.index(min(max(row, 0), self.cells.rowCount() - 1), max(column, 0))
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_editing = self.state() == QTableView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() in ENTER_KEYS and not is_editing:
            self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)

    def _selected(self) -> tuple[list[int], list[int]]:
        chosen = self.selectedIndexes()
        return sorted({each.row() for each in chosen}), sorted({each.column() for each in chosen})

    def _copy(self) -> None:
        rows, columns = self._selected()
        lines = ("\t".join(self.cells.for_spreadsheet(row, at) for at in columns) for row in rows)
        QApplication.clipboard().setText("\n".join(lines))

    def _paste(self) -> None:
        rows, columns = self._selected()
        if rows:
            lines = enumerate(QApplication.clipboard().text().rstrip("\r\n").splitlines(), rows[0])
            self.cells.entered.emit(
                {
                    (row, at): text
                    for row, line in lines
                    for at, text in enumerate(line.split("\t"), columns[0])
                }
            )


class SheetDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document[Experiment], setting: str) -> None:
        super().__init__(parent)
        self._document, self._setting = document, setting
        self._done = self._undone = 0  # Undo stops at the table as it was opened
        sheet = self._sheet()
        self.setWindowTitle(sheet.title)
        self.grid, self.error = _Grid(sheet), label(role="error", wrap=True)
        self.add_button = Button(sheet.add_text, self._add, icon="add")
        self.remove_button = Button("Remove this row", self._remove, icon="remove")
        self.undo_button = Button("Undo", self._undo, icon="undo", tooltip="Take back an edit (Ctrl+Z)")
        self.redo_button = Button("Redo", self._redo, icon="redo", tooltip="Make it again (Ctrl+Y)")
        self.done_button = Button("Done", self.accept, role="primary")
        tools = self.add_button, self.remove_button, STRETCH, self.undo_button, self.redo_button
        self._hint = label(role="muted", wrap=True)
        shading = "" if isinstance(sheet, FeatureSheet) else " The best of each row is shaded."
        words = label(sheet.explanation + shading, wrap=True)
        column(
            words, (self.grid, 1), self.error, self._hint, row(*tools, self.done_button), on=self, margin=14
        )
        bind("Ctrl+Z", self.undo_button, self._undo)
        for key in ("Ctrl+Y", "Ctrl+Shift+Z"):
            bind(key, self.redo_button, self._redo)
        self.grid.cells.entered.connect(self._enter)
        self.grid.refused.connect(lambda: self._say(_FIXED))
        self.grid.selectionModel().currentChanged.connect(self._follow_cursor)
        self._show()
        self.grid.go_to(sheet.first, len(sheet.leading))
        self.grid.setFocus()
        line = self.fontMetrics().height()
        width = max(self.grid.horizontalHeader().length() + 9 * line, 40 * line)
        height = self.grid.verticalHeader().length() + 17 * line
        self.resize(QSize(width, height).boundedTo(parent.window().size() * 0.92))

    def _sheet(self) -> MeansSheet:
        sheet = sheet_of(self._document.content, self._setting)
        assert sheet
        return sheet

    def _edit(self, make: Callable[[MeansSheet], Experiment], deed: str) -> bool:
        try:
            new = make(self.grid.cells.sheet)
        except InputError as error:
            self._say(f"{error} The table stays as it was.")
            return False
        if new != self._document.content:  # and a preset's words no longer describe it
            self._document.edit(replace(new, title="", description=""), deed)
            self._done, self._undone = self._done + 1, 0
        self._show()
        return True

    def _enter(self, typed_cells: dict[tuple[int, int], str]) -> None:
        self._edit(lambda sheet: sheet.with_cells(typed_cells), "edit a table")

    def _add(self) -> None:
        self.grid.setFocus()
        if self._edit(MeansSheet.with_new_row, "add a row"):
            self.grid.go_to(self.grid.cells.rowCount() - 1, 0)

    def _remove(self) -> None:
        self.grid.setFocus()
        at = self.grid.currentIndex().row()
        self._edit(lambda sheet: sheet.without_row(at), "remove a row")

    def _undo(self) -> None:
        self.grid.setFocus()
        self._document.undo()
        self._done, self._undone = self._done - 1, self._undone + 1
        self._show()

    def _redo(self) -> None:
        self.grid.setFocus()
        self._document.redo()
        self._done, self._undone = self._done + 1, self._undone - 1
        self._show()

    def _show(self) -> None:
        at = self.grid.currentIndex()
        place = at.row(), at.column()
        self.grid.cells.show_sheet(self._sheet())
        if not self.grid.currentIndex().isValid():
            self.grid.go_to(*place)
        self.undo_button.setEnabled(self._done > 0)
        self.redo_button.setEnabled(self._undone > 0)
        self._say(self._document.content.casino_problem() or "")
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        sheet, at = self.grid.cells.sheet, self.grid.currentIndex().row()
        self.remove_button.setEnabled(sheet.can_remove(at))
        self._hint.setText(_OWN if 0 <= at < sheet.first else _HOW)

    def _say(self, problem: str) -> None:
        say(self.error, problem)
        if problem:
            announce(self, problem)
