"""Shows what was understood of a table, and lets the user put it right."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from bandit_gui.core.words import decimals_for, fixed, letters, number
from bandit_gui.files.tables.cells import tidy
from bandit_gui.files.tables.plan import Plan
from bandit_gui.files.tables.reading import Reading, read
from bandit_gui.files.tables.source import Source
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.table_view import Row, Table
from bandit_gui.ui.widgets.text import label
from bandit_gui.ui.window.importing.choices import Choices
from bandit_gui.ui.worker import Runner, State

_MACHINE_COLUMNS = {
    "Machine": "It will pay the values that the table has for it.",
    "Payouts": "How many values were read for it.",
    "Average": "Their mean, which becomes the machine's true mean.",
    "Lowest": "The smallest value.",
    "Highest": "The largest value.",
}
_SHOWN_ROWS, _SHOWN_COLUMNS = 100, 40


class Preview(QDialog):
    def __init__(self, parent: QWidget, source: Source, plan: Plan, reading: Reading) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import: {source.name}")
        self.reading, self._source = reading, source
        self.choices = Choices(source.sheet_names, plan)
        self.problem, self.summary = Banner(), label(role="strong", wrap=True)
        self.notes = label(role="muted", wrap=True)
        self.machines, self.cells = Table("Machines", most_rows=5), Table("The table's first rows")
        self.cells.setSortingEnabled(False)
        self.use_button = Button(action=self.accept, role="primary")
        self.use_button.setDefault(True)
        self._status = label(role="muted")
        self._runner = Runner(self)
        line = self.fontMetrics().height()
        side = scrolling((self.choices, 1))
        side.setFixedWidth(round(15.5 * line))
        understood = scrolling(
            self.problem,
            self.summary,
            self.machines,
            self.notes,
            label("The table begins", role="muted"),
            (self.cells, 1),
            spacing=6,
        )
        self.cells.setMinimumHeight(6 * line)
        buttons = row(self._status, STRETCH, Button("Cancel", self.reject), self.use_button)
        column((row(side, (understood, 1), spacing=16), 1), buttons, on=self, margin=14, spacing=10)
        self.resize((QSize(58, 35) * line).boundedTo(parent.window().size() * 0.94))
        self.choices.changed.connect(self._read_again)
        self._runner.reported.connect(self._show)
        self.finished.connect(self._runner.stop)
        self.use_button.setFocus()
        self._show(reading)

    @property
    def is_reading(self) -> bool:
        return self._runner.state is not State.IDLE

    def _read_again(self) -> None:
        source, plan = self._source, self.choices.plan
        self.use_button.setEnabled(False)
        self._status.setText("Reading…")
        self._runner.start(lambda pace: [read(source, plan, pace)])
        self._runner.finish_within(0.04)

    def _show(self, reading: Reading) -> None:
        self.reading, understood = reading, reading.problem is None
        self._status.setText("")
        self.use_button.setText("Fit strategies" if reading.plan.layout == "people" else "Use these machines")
        self.use_button.setEnabled(understood)
        self.choices.show_reading(reading)
        self.problem.say(str(reading.problem or ""))
        self.summary.setText(reading.summary() if understood else "")
        self.notes.setText("\n".join(reading.notes))
        self.notes.setVisible(bool(reading.notes))
        for widget in (self.summary, self.machines):
            widget.setVisible(understood)
        self.machines.show_rows(_MACHINE_COLUMNS, _machine_rows(reading))
        self._show_cells(reading)

    def _show_cells(self, reading: Reading) -> None:
        plan, rows = reading.plan, list(reading.top.items())[:_SHOWN_ROWS]
        uses = {index: role for role, index in plan.roles().items()}
        if plan.layout == "columns":
            uses = dict.fromkeys(plan.machines or (), "machine")
        width = min(len(rows[0][1]), _SHOWN_COLUMNS) if rows else 0
        headings = [f"{letters(i)}: {uses[i]}" if i in uses else letters(i) for i in range(width)]
        texts = [[str(row_number), *map(tidy, cells[:width])] for row_number, cells in rows]
        self.cells.show_rows(dict.fromkeys(["Row", *headings], ""), [Row(line, line) for line in texts])


def _machine_rows(reading: Reading) -> list[Row]:
    sizes = [abs(machine.expected()) for machine in reading.machines if machine.expected()] or [0]
    decimals = max(decimals_for(max(sizes), 4), min(decimals_for(min(sizes), 2), 6))
    rows = []
    for machine in reading.machines:
        count, mean = len(machine.values), machine.expected()
        ends = float(machine.amounts.min()), float(machine.amounts.max())
        texts = machine.name, number(count), fixed(mean, decimals), *(number(end, 4) for end in ends)
        rows.append(Row(texts, (machine.name, count, mean, *ends)))
    return rows
