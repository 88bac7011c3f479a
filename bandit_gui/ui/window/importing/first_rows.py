"""The table's first rows. Each column shows what it is used for, and a click or Space changes that."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QWidget

from bandit_gui.core.words import letters
from bandit_gui.files.tables.cells import tidy
from bandit_gui.files.tables.reading import Reading
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import icon_pixmap
from bandit_gui.ui.widgets.keys import ENTER_KEYS
from bandit_gui.ui.widgets.table_view import Index, Role
from bandit_gui.ui.window.importing.uses import UNUSED, USES, menu_of, uses_in

_SHOWN_ROWS, _PADDING = 50, 6
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.names: list[str] = []
        self.columns: list[list[str]] = []
        self.uses: dict[int, str] = {}

    def fill(self, reading: Reading) -> None:
        self.beginResetModel()
        if reading.body:
            self.names = [column.name for column in reading.body.columns]
            self.columns = [column.cells[:_SHOWN_ROWS].texts() for column in reading.body.columns]
        else:
            self.columns = [
                list(cells) for cells in zip(*list(reading.top.values())[:_SHOWN_ROWS], strict=True)
            ]
            self.names = list(map(letters, range(len(self.columns))))
        self.uses = uses_in(reading)
        self.endResetModel()

    def use(self, column: int) -> str:
        return self.uses.get(column, UNUSED)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.columns[0]) if self.columns else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return tidy(self.columns[index.column()][index.row()])
        if role == Role.ForegroundRole:
            return QColor(theme.colours.text if index.column() in self.uses else theme.colours.muted)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role in (Role.DisplayRole, Role.AccessibleTextRole):
            return f"{self.names[section]}: {USES[self.use(section)][0]}"
        return None


class _Headings(QHeaderView):
    """A column's name, under a button that says its use."""

    def __init__(self, view: QTableView, cells: _Cells) -> None:
        super().__init__(Qt.Orientation.Horizontal, view)
        self._view, self._cells = view, cells
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 4 * _PADDING)

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        colours, line, use = theme.colours, self.fontMetrics().height(), self._cells.use(column)
        has_focus = self._view.hasFocus() and self._view.currentIndex().column() == column
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), QColor(colours.line))
        button = QRectF(rect.x() + 3.5, rect.y() + _PADDING + 0.5, rect.width() - 10, line + _PADDING)
        painter.setPen(QColor(colours.text if has_focus else colours.accent if use else colours.edge))
        painter.setBrush(QColor(colours.accent_wash if use else colours.surface))
        painter.drawRoundedRect(button, 5, 5)
        ink = colours.accent if use else colours.muted
        painter.setPen(QColor(ink))
        painter.setFont(self._view.font())
        painter.drawText(button.adjusted(_PADDING, 0, 0, 0), _LEFT, USES[use][0])
        arrow = QRect(round(button.right()) - 18, round(button.center().y()) - 7, 14, 14)
        painter.drawPixmap(arrow, icon_pixmap("down", ink))
        font = self._view.font()
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        painter.setPen(QColor(colours.text if use else colours.muted))
        room = rect.adjusted(3, line + 2 * _PADDING, -_PADDING, 0)
        name = painter.fontMetrics().elidedText(
            self._cells.names[column], Qt.TextElideMode.ElideRight, room.width()
        )
        painter.drawText(room, _LEFT, name)


class FirstRows(QTableView):
    use_chosen = Signal(int, str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The table's first rows")
        self.setAccessibleDescription("Press Space in a column to say what it holds.")
        self._cells, self._groups = _Cells(self), list[tuple[str, ...]]()
        self.setModel(self._cells)
        self.setHorizontalHeader(_Headings(self, self._cells))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.setCornerWidget(QWidget())  # or the scroll bars meet in a framed square
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.menu = QMenu(self)
        self.menu.triggered.connect(
            lambda action: self.use_chosen.emit(self.currentIndex().column(), action.data())
        )
        self.horizontalHeader().sectionClicked.connect(self._offer)
        self.clicked.connect(lambda index: self._offer(index.column()))
        self.selectionModel().currentChanged.connect(self._redraw_headings)

    def show_reading(self, reading: Reading) -> None:
        current, scrolled = self.currentIndex().column(), self.horizontalScrollBar().value()
        self._cells.fill(reading)
        self._groups = menu_of(reading) if reading.body else []
        metrics = self.fontMetrics()
        narrowest = metrics.horizontalAdvance(USES["machines"][0]) + 44
        for place, (name, cells) in enumerate(zip(self._cells.names, self._cells.columns, strict=True)):
            longest = max([name, *cells], key=len)[:26]
            self.setColumnWidth(place, max(round(1.1 * metrics.horizontalAdvance(longest)) + 20, narrowest))
        self.setCurrentIndex(self._cells.index(0, max(current, 0)))
        self.horizontalScrollBar().setValue(scrolled)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, *ENTER_KEYS, Qt.Key.Key_Menu):
            self._offer(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: Any) -> None:
        super().focusInEvent(event)
        self._redraw_headings()

    def focusOutEvent(self, event: Any) -> None:
        super().focusOutEvent(event)
        self._redraw_headings()

    def _redraw_headings(self) -> None:
        self.horizontalHeader().viewport().update()

    def _offer(self, column: int) -> None:
        if not self._groups or column < 0:
            return
        self.setCurrentIndex(self._cells.index(max(self.rowAt(0), 0), column))
        self.menu.clear()
        for group in self._groups:
            self.menu.addSeparator()
            for use in group:
                action = self.menu.addAction(USES[use][1])
                action.setData(use)
                action.setCheckable(True)
                action.setChecked(use == self._cells.use(column))
        under_button = QPoint(
            max(self.columnViewportPosition(column), 0) + 3, self.fontMetrics().height() + 14
        )
        self.menu.popup(self.horizontalHeader().mapToGlobal(under_button))
