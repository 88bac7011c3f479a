"""The preview's controls: everything that can be chosen about how a table is read."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from bandit_gui.core.words import letters
from bandit_gui.files.tables.cells import tidy
from bandit_gui.files.tables.header import SEARCHED_ROWS
from bandit_gui.files.tables.plan import NO_COLUMN, NO_HEADER, ROLES, Plan, Unclear
from bandit_gui.files.tables.reading import Reading
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Choice
from bandit_gui.ui.widgets.layouts import STRETCH, column
from bandit_gui.ui.widgets.text import label, tip

_LAYOUTS = {"columns": "A column per machine", "rows": "A row per pull", "people": "People's choices"}
_FIELDS = {
    "sheet": ("Sheet", "The sheet of the spreadsheet that holds the data."),
    "header_row": ("Column names", "The row that names the columns. Rows above it are left out."),
    "layout": ("The table has", "With a row per pull, one column names the machine and another its payout."),
    "person": ("Person", "The column that says who pulled."),
    "game": ("Game or block", "Each game starts afresh, with nothing known about the machines."),
    "round": ("Round", "The column that orders a game's pulls. Without one, the rows are in order."),
    "machine": ("Machine", "The column that says which machine a pull went to."),
    "payout": ("Payout", "The column that says what a pull paid."),
    "machines": ("Machines", "Tick each column that holds one machine's payouts."),
    "replay": ("Each pull pays", "In order, round 1 pays the first row, round 2 the second, and so on."),
    "decimal": ("Decimal mark", "This decides only cells such as 1,234, which can be read in two ways."),
}


class Choices(QWidget):
    """`plan` holds only what the user chose, while the controls also show what the reader chose."""

    changed = Signal()

    def __init__(self, sheet_names: list[str], plan: Plan) -> None:
        super().__init__()
        self.plan, self._has_sheets = plan, len(sheet_names) > 1
        self.fields = {name: Choice(title) for name, (title, _) in _FIELDS.items() if name != "machines"}
        self.machines = QListWidget()
        self.machines.setAccessibleName("Columns that are machines")
        self.machines.setMinimumHeight(90)
        self.machines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        empty_box = f"border: 1px solid {theme.colours.muted}; border-radius: 3px"  # else lost in the dark
        self.machines.setStyleSheet(f"QListView::indicator:unchecked {{ {empty_box} }}")
        self.machines.itemChanged.connect(self._tick)
        self.boxes = {
            "skip_text": QCheckBox("Leave out cells of text"),
            "keep_totals": QCheckBox("Keep rows that look like totals"),
        }
        self._controls: dict[str, QWidget] = {**self.fields, "machines": self.machines, **self.boxes}
        self._labels = {name: label(title, role="muted") for name, (title, _) in _FIELDS.items()}
        layout = column(on=self, spacing=3)
        for name, (_, explanation) in _FIELDS.items():
            self._controls[name].setToolTip(tip(explanation))
            self._controls[name].setAccessibleDescription(explanation)
            layout.addWidget(self._labels[name])
            layout.addWidget(self._controls[name], 100 * (name == "machines"))
        layout.addLayout(column(*self.boxes.values(), STRETCH, spacing=0), 1)
        for name, field in self.fields.items():
            field.setPlaceholderText("Choose…")
            field.let_shrink()
            field.activated.connect(partial(self._pick, name))
        for name, box in self.boxes.items():
            box.clicked.connect(partial(self._check, name))
        self._fill("sheet", {name: name for name in sheet_names})
        self._fill("layout", _LAYOUTS)
        self._fill("replay", {False: "A row drawn at random", True: "The rows in order"})
        self._fill("decimal", {".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"})

    def show_reading(self, reading: Reading) -> None:
        plan, columns = reading.plan, reading.table.columns if reading.table else []
        asked = reading.problem.choice if isinstance(reading.problem, Unclear) else ""
        rows = list(reading.top.items())[:SEARCHED_ROWS]
        starts = {row: f"Row {row}: {tidy(', '.join(filter(None, cells[:8])))[:40]}" for row, cells in rows}
        self._fill("header_row", {**starts, NO_HEADER: "No row names the columns"})
        names = {c.index: f"{letters(c.index)} · {c.heading}" if c.heading else c.name for c in columns}
        for role in ROLES:
            self._fill(role, names if role in ("machine", "payout") else {NO_COLUMN: "None", **names})
        for name, field in self.fields.items():
            value = getattr(plan, name)
            field.setCurrentIndex(-1 if value is None else field.findData(value))
        self._list_machines(names, plan.machines or ())
        of_layout = {"columns": {"machines", "replay"}, "rows": {"machine", "payout"}, "people": set(ROLES)}
        shown = {"header_row", "layout", asked, *of_layout.get(plan.layout or "", ())}
        # The rare choices appear only for a table that needs them.
        rare = {"sheet": self._has_sheets, "keep_totals": reading.has_totals or plan.keep_totals}
        rare |= {"decimal": bool(plan.decimal), "skip_text": plan.skip_text}
        for name, control in self._controls.items():
            control.setVisible(visible := name in shown or rare.get(name, False))
            if name in self.boxes:
                self.boxes[name].setChecked(getattr(plan, name))
            else:
                self._labels[name].setVisible(visible)
                self._labels[name].setText(("⚠ " if name == asked else "") + _FIELDS[name][0])
        if asked:
            self._controls[asked].setFocus()

    def _fill(self, name: str, options: dict[Any, str]) -> None:
        self.fields[name].clear()
        for value, text in options.items():
            self.fields[name].addItem(text, value)

    def _list_machines(self, names: dict[int, str], ticked: tuple[int, ...]) -> None:
        self.machines.blockSignals(True)
        if [self.machines.item(i).text() for i in range(self.machines.count())] != list(names.values()):
            self.machines.clear()
            for name in names.values():
                QListWidgetItem(name, self.machines)
        chosen = set(ticked)
        for index in names:
            state = Qt.CheckState.Checked if index in chosen else Qt.CheckState.Unchecked
            self.machines.item(index).setCheckState(state)
        self.machines.blockSignals(False)

    def _pick(self, name: str, place: int) -> None:
        value = self.fields[name].itemData(place)
        if name == "sheet":  # nothing that was chosen holds for another sheet
            self.plan = Plan(layout="people" if self.plan.layout == "people" else None)
        self._choose(name, value)

    def _check(self, name: str) -> None:
        self._choose(name, self.boxes[name].isChecked())

    def _tick(self) -> None:
        items = map(self.machines.item, range(self.machines.count()))
        ticked = (index for index, item in enumerate(items) if item.checkState() == Qt.CheckState.Checked)
        self.plan = replace(self.plan, layout="columns")
        self._choose("machines", tuple(ticked))

    def _choose(self, name: str, value: object) -> None:
        self.plan = self.plan.choosing(name, value)
        self.changed.emit()
