"""All that was handed in, a row for each, with a tick on every result that the teacher can leave out."""

from collections.abc import Set

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent

from bandit_gui.casino.classroom.notes import Note
from bandit_gui.ui.tabs.classroom.tables import without_addresses
from bandit_gui.ui.widgets.table_view import Row, TableView

_COLUMNS = {
    "Counts": "Untick a result to leave it out of the scores and the reveal. Space does the same.",
    **dict.fromkeys(("Nickname", "Note", "Why", "Where"), ""),
}
_SHARES = (0.08, 0.13, 0.13, 0.37, 0.29)  # of the width


class Roster(TableView):
    """Its cells wrap, as a reason that is cut short helps nobody."""

    toggled = Signal(str)  # a result's key

    def __init__(self) -> None:
        super().__init__("Handed in")
        self._order: dict[tuple[str, str], int] = {}
        self.setWordWrap(True)
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(TableView.ScrollMode.ScrollPerItem)
        self.verticalScrollBar().valueChanged.connect(self._wrap)
        self.model().dataChanged.connect(self._wrap)
        self.clicked.connect(self._click)

    def show_notes(self, notes: list[Note], unticked: Set[str], addresses: bool) -> None:
        """Rows stay where they are until others come, so that none jumps away from the pointer."""
        names = [(note.where, note.nickname) for note in notes]
        if set(names) != set(self._order):
            self._order = {name: place for place, name in enumerate(names)}
        rows = []
        for note in sorted(notes, key=lambda note: self._order[note.where, note.nickname]):
            values = "Yes" if note.counts else "No", note.nickname, note.kind.value, note.why, note.where
            texts = values if addresses else (*values[:3], *map(without_addresses, values[3:]))
            rows.append(
                Row(texts, values, key=note.key, ticked=note.key not in unticked if note.key else None)
            )
        self.show_rows(_COLUMNS, rows)

    def _fitted_widths(self) -> list[int]:
        return [int(share * self.viewport().width()) for share in _SHARES]

    def _fit(self) -> None:
        super()._fit()
        self._wrap()

    def _wrap(self) -> None:
        """Only the rows in sight, as there may be thousands."""
        first = max(self.rowAt(0), 0)
        in_sight = self.viewport().height() // self.fontMetrics().height() + 1
        for place in range(first, min(first + in_sight, len(self.rows))):
            self.setRowHeight(place, self.sizeHintForRow(place) + 8)

    def _click(self, index: QModelIndex) -> None:
        if index.column() == 0:
            self._toggle(index)

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid() and (key := self.rows[index.row()].key):
            self.toggled.emit(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)
