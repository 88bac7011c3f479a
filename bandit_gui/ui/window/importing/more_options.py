"""The preview's rarer choices: the sheet, the encoding, the row of names and the like."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from bandit_gui.files.tables.cells import tidy
from bandit_gui.files.tables.delimited import ENCODINGS
from bandit_gui.files.tables.header import SEARCHED_ROWS
from bandit_gui.files.tables.options import NO_HEADER, TableQuestion
from bandit_gui.files.tables.reading import Reading
from bandit_gui.files.tables.source import Source
from bandit_gui.ui.widgets.controls import Choice
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import label, tip

_LAYOUTS = {
    "columns": "A column per machine",
    "rows": "Rows of pulls or counts",
    "people": "People's choices",
}
_FIELDS = {
    "sheet": ("Sheet", "The sheet of the spreadsheet that holds the data."),
    "layout": ("The table has", "People's choices are fitted with strategies. Other tables become machines."),
    "header_row": ("Column names", "The row that names the columns. Rows above it are left out."),
    "encoding": ("Encoding", "How the file stores its letters. Choose another if they look wrong."),
    "decimal": ("Decimal mark", "This decides only cells such as 1,234, which can be read in two ways."),
    "replay": ("Each pull pays", "In order, round 1 pays the first row, round 2 the second, and so on."),
}
_BOXES = {
    "skip_text": "Leave out cells of text",
    "keep_totals": "Keep rows that look like totals",
    "transpose": "Turn the table on its side",
}


class MoreOptions(QWidget):
    """Folded, it shows only what this table gives a reason to change."""

    chosen = Signal(object)  # the options to change, by name

    def __init__(self, source: Source) -> None:
        super().__init__()
        self._source = source
        self.fields = {name: Choice(title) for name, (title, _) in _FIELDS.items()}
        self.boxes = {name: QCheckBox(text) for name, text in _BOXES.items()}
        self._parts: dict[str, QWidget] = {name: QWidget() for name in _FIELDS}
        fields = row(
            *((part, 125 if name == "layout" else 100) for name, part in self._parts.items()), STRETCH
        )
        column(fields, row(*self.boxes.values(), STRETCH), on=self, spacing=4)
        self._parts |= self.boxes
        for name, (title, explanation) in _FIELDS.items():
            field = self.fields[name]
            column(label(title, role="muted"), field, on=self._parts[name], spacing=2)
            self._parts[name].setMaximumWidth(14 * self.fontMetrics().height())
            field.setToolTip(tip(explanation))
            field.setAccessibleDescription(explanation)
            field.setPlaceholderText("Automatic" if name == "decimal" else "Choose…")
            field.let_shrink()
            field.activated.connect(partial(self._pick, name))
        for name, box in self.boxes.items():
            box.clicked.connect(partial(self._check, name))
        self._fill("sheet", {name: name for name in source.sheet_names})
        self._fill("layout", _LAYOUTS)
        self._fill("encoding", ENCODINGS)
        self._fill("replay", {False: "A random row", True: "The rows in order"})
        self._fill("decimal", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"})

    def show_reading(self, reading: Reading, unfolded: bool) -> None:
        options, body, source = reading.options, reading.body, self._source
        rows = list(reading.top.items())[:SEARCHED_ROWS]
        starts = {row: f"Row {row}: {tidy(', '.join(filter(None, cells[:8])))[:40]}" for row, cells in rows}
        self._fill("header_row", {**starts, NO_HEADER: "No row names the columns"})
        found: dict[str, object] = {
            "sheet": reading.sheet,
            "layout": reading.layout,
            "encoding": options.encoding or source.encoding,
        }
        found |= {"header_row": body.header_row if body else options.header_row}
        for name, field in self.fields.items():
            value = found.get(name, getattr(options, name))
            field.setCurrentIndex(-1 if value is None else field.findData(value))
        for name, box in self.boxes.items():
            box.setChecked(getattr(options, name))
        has_totals = options.keep_totals or bool(body and body.has_totals)
        applies = {"sheet": len(source.sheet_names) > 1, "encoding": source.is_encoded}
        applies |= {"replay": reading.layout == "columns", "keep_totals": has_totals}
        stands_out = {"sheet", "keep_totals", *(name for name in self._parts if getattr(options, name))} - {
            "layout"
        }
        if not source.encoding.startswith("utf"):
            stands_out.add("encoding")
        if isinstance(reading.problem, TableQuestion) and not reading.problem.answers:
            stands_out.add(reading.problem.option)
        shown = {name for name in self._parts if applies.get(name, True) and (unfolded or name in stands_out)}
        for name, part in self._parts.items():
            part.setVisible(name in shown)
        self.setVisible(bool(shown))

    def _fill(self, name: str, options: dict[Any, str]) -> None:
        self.fields[name].clear()
        for value, text in options.items():
            self.fields[name].addItem(text, value)

    def _pick(self, name: str, place: int) -> None:
        self.chosen.emit({name: self.fields[name].itemData(place)})

    def _check(self, name: str) -> None:
        self.chosen.emit({name: self.boxes[name].isChecked()})
