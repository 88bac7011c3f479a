"""A sortable, read-only table that can be copied and saved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QIcon, QKeyEvent, QKeySequence, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from bandit_gui.core import words
from bandit_gui.files.exports import Cell, Rows, delimited
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import add_action
from bandit_gui.ui.widgets.keys import character_of
from bandit_gui.ui.widgets.painting import draw_swatch
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.text import tip

Index: TypeAlias = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
NO_LINE = -2  # a row's style when it stands for no curve

_NARROWEST_NAMES = 9  # in line heights
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# Qt asks about every cell in every role, and comparing with an enum member is slow.
_TEXT, _ALIGNMENT, _SWATCH, _TIP, _TICK = map(
    int,
    (Role.DisplayRole, Role.TextAlignmentRole, Role.DecorationRole, Role.ToolTipRole, Role.CheckStateRole),
)


@dataclass(frozen=True)
class Row:
    texts: Sequence[str]  # as shown
    values: Sequence[Cell]  # as sorted and exported; text is aligned left
    style: int | None = NO_LINE
    key: str = ""  # tells its owner which row it is, however they are sorted
    ticked: bool | None = None  # shows a box in the first column


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: dict[str, str] = {}
        self.rows: list[Row] = []
        self.swatches: dict[int | None, QIcon] = {}
        self._given: list[Row] = []
        self._order = (-1, False)

    def fill(self, columns: dict[str, str], rows: list[Row]) -> None:
        reshaped = columns != self.columns or len(rows) != len(self.rows)
        if reshaped:
            self.beginResetModel()
        self.columns, self._given, self.rows = columns, rows, rows
        column, descending = self._order
        if 0 <= column < len(columns):
            blank = [row for row in rows if _is_blank(row.values[column])]
            filled = (row for row in rows if not _is_blank(row.values[column]))
            self.rows = (
                sorted(filled, key=lambda row: _sort_key(row.values[column]), reverse=descending) + blank
            )
        if reshaped:
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(columns) - 1))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = column, order == Qt.SortOrder.DescendingOrder
        self.fill(self.columns, self._given)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role == _TEXT:
            return self.rows[index.row()].texts[index.column()]
        if role == _ALIGNMENT:
            return _LEFT if isinstance(self.rows[index.row()].values[index.column()], str) else _RIGHT
        if role == _SWATCH and index.column() == 0 and (style := self.rows[index.row()].style) != NO_LINE:
            if style not in self.swatches:
                self.swatches[style] = _swatch(style)
            return self.swatches[style]
        if role == _TIP and len(text := self.rows[index.row()].texts[index.column()]) > 12:
            return tip(text)
        if role == _TICK and index.column() == 0 and (ticked := self.rows[index.row()].ticked) is not None:
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _TIP, _ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        if role == _ALIGNMENT:
            is_text = isinstance(self.rows[0].values[section], str) if self.rows else section == 0
            return _LEFT if is_text else _RIGHT
        heading, explanation = list(self.columns.items())[section]
        return heading if role == _TEXT else tip(explanation)


def _is_blank(value: Cell) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _sort_key(value: Cell) -> tuple[bool, Any]:
    return (True, value.casefold()) if isinstance(value, str) else (False, value)


def _swatch(style: int | None) -> QIcon:
    pixmap = QPixmap(60, 20)
    pixmap.setDevicePixelRatio(2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw_swatch(painter, QRectF(0, 0, 28, 10), style)
    return QIcon(pixmap)


class TableView(QTableView):
    """Click a heading to sort, or press S in a column. Ctrl+C copies it all."""

    def __init__(self, name: str, most_rows: int = 0) -> None:
        """With `most_rows`, it is just tall enough for its rows, up to about that many."""
        super().__init__()
        self.setAccessibleName(name)
        self._most_rows = most_rows
        self._model = _Model(self)
        self.setModel(self._model)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(30)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(30, 10))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._widths: list[int] = []
        theme.changed.connect(self._restyle)

    @property
    def rows(self) -> list[Row]:
        """In the order shown."""
        return self._model.rows

    def show_rows(self, columns: dict[str, str], rows: list[Row]) -> None:
        """`columns` gives each heading its explanation."""
        if columns != self._model.columns or len(rows) != len(self.rows):
            self._widths = []
        self._model.fill(columns, rows)
        self._fit()

    def cells(self) -> Rows:
        """The headings, then the values in the order shown."""
        return [list(self._model.columns), *(row.values for row in self.rows)]

    def copy(self) -> None:
        """With the user's decimal mark, or a German spreadsheet would read 1.125 as 1125."""
        parts = delimited(self.cells(), "\t").split('"')  # all text is quoted, so every other part is numbers
        parts[::2] = [part.replace(".", words.MARKS.decimal) for part in parts[::2]]
        QApplication.clipboard().setText('"'.join(parts))

    def save(self) -> None:
        cells = self.cells()
        save_rows(self, self.accessibleName(), lambda: cells)

    def _restyle(self) -> None:
        self._model.swatches.clear()
        self._widths = []
        self._fit()

    def _fit(self) -> None:
        """Columns only widen while figures change, so that they do not jitter."""
        metrics, sample = self.fontMetrics(), self.rows[:100]
        needed = [
            metrics.horizontalAdvance(max([heading, *(row.texts[place] for row in sample)], key=len)[:40])
            + 30
            for place, heading in enumerate(self._model.columns)
        ]
        if needed and any(row.style != NO_LINE for row in sample):
            needed[0] += 30
        self._widths = list(map(max, needed, self._widths or needed))
        widths = self._fitted_widths()
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)
        height = metrics.height() + 6
        self.verticalHeader().setDefaultSectionSize(height)
        if self._most_rows:
            # Half a row shows that there are more, but the last one might as well be whole.
            shown = max(len(self.rows), 1) if len(self.rows) <= self._most_rows + 1 else self._most_rows + 0.5
            scroll_bar = 10 * (sum(widths) > self.viewport().width() and self.isVisible())
            self.setFixedHeight(
                round(shown * height) + self.horizontalHeader().sizeHint().height() + 4 + scroll_bar
            )

    def _fitted_widths(self) -> list[int]:
        """Spare room is shared out. Without any, long names are cut so that the figures stay in sight."""
        widths, spare = self._widths, self.viewport().width() - sum(self._widths)
        if spare < 0 and self.rows and isinstance(self.rows[0].values[0], str):
            narrowest = min(widths[0], _NARROWEST_NAMES * self.fontMetrics().height())
            return [max(widths[0] + spare, narrowest), *widths[1:]]
        return [width + max(spare, 0) // len(widths) for width in widths]

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif character_of(event) == "S" and self.rows:
            header, column = self.horizontalHeader(), max(self.currentIndex().column(), 0)
            ascending = header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            reverse = header.sortIndicatorSection() == column and ascending
            self.sortByColumn(
                column, Qt.SortOrder.DescendingOrder if reverse else Qt.SortOrder.AscendingOrder
            )
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        add_action(menu, "copy", "Copy the table", self.copy)
        add_action(menu, "save", "Save the table…", self.save)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())
