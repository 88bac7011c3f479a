"""Shows what was understood of a table, asks what is in doubt, and lets the user put it right."""

from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QDialog, QSizePolicy, QWidget

from bandit_gui.casino.machines import Machine, Recorded
from bandit_gui.core.words import decimals_apart, decimals_for, fixed, number
from bandit_gui.files.tables.options import TableOptions
from bandit_gui.files.tables.reading import Reading, read
from bandit_gui.files.tables.source import Source
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.tab_order import move_focus
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import label, tip
from bandit_gui.ui.window.importing.asking import Asking
from bandit_gui.ui.window.importing.first_rows import FirstRows
from bandit_gui.ui.window.importing.more_options import MoreOptions
from bandit_gui.ui.window.importing.uses import changed_by, giving
from bandit_gui.ui.worker import Runner, State

_MACHINE_COLUMNS = {
    "Machine": "It will pay as it did in the table.",
    "Pulls": "How many payouts or trials were read for it.",
    "Average": "What it paid for a pull, on average.",
    "Lowest": "The smallest payout.",
    "Highest": "The largest payout.",
}


class Preview(QDialog):
    def __init__(self, parent: QWidget, source: Source, reading: Reading) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import: {source.name}")
        self.reading, self._source = reading, source
        self._history = [reading.options]  # the last is what the user has said so far
        self.asking, self.summary = Asking(), label(role="strong", wrap=True)
        self.cells, self.machines = FirstRows(), TableView("Machines", most_rows=4)
        self._hint = label("Click a column to say what it holds.", role="muted")
        self.notes, self._status = label(role="muted", wrap=True), label(role="muted")
        self.more = MoreOptions(source)
        self.more_button = Button("More options", self._show_more, role="quiet")
        self.more_button.setCheckable(True)
        self.back_button = Button("Undo", self._go_back, icon="undo", role="quiet")
        self.keep_box = QCheckBox("Keep my strategies")
        self.keep_box.setToolTip(
            tip("Race the setup's strategies on this table, in place of the usual ones.")
        )
        self.use_button = Button(action=self.accept, role="primary")
        self.use_button.setDefault(True)
        self._cancel_button = Button("Cancel", self.reject, name="cancel")
        self._runner = Runner(self)
        line = self.fontMetrics().height()
        self.cells.setMinimumHeight(8 * line)  # and it gives way to the notes down to that
        self.cells.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        page = scrolling(
            self.asking, self._hint, (self.cells, 1000), self.summary, self.machines, self.notes, STRETCH
        )
        ending = self.keep_box, self._cancel_button, self.use_button
        buttons = row(self.more_button, self.back_button, self._status, STRETCH, *ending)
        column((page, 1), self.more, buttons, on=self, margin=14, spacing=10)
        self.resize((QSize(60, 37) * line).boundedTo(parent.window().size() * 0.94))
        self.asking.answered.connect(self._change)
        self.more.chosen.connect(self._change)
        self.cells.use_chosen.connect(lambda place, use: self._change(giving(self.reading, place, use)))
        self._runner.reported.connect(self._show)
        self.finished.connect(self._runner.stop)
        self._show(reading)

    @property
    def is_reading(self) -> bool:
        return self._runner.state is not State.IDLE

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward) or super().focusNextPrevChild(forward)

    def _change(self, changes: dict[str, Any]) -> None:
        self._history.append(changed_by(self._history[-1], changes))
        self._read(self._history[-1])

    def _go_back(self) -> None:
        del self._history[max(len(self._history) - 1, 1) :]
        self._read(self._history[-1])

    def _read(self, options: TableOptions) -> None:
        source = self._source
        self.use_button.setEnabled(False)
        self._status.setText("Reading…")
        self._runner.start(lambda pace: [read(source, options, pace)])
        self._runner.finish_within(0.04)

    def _show_more(self) -> None:
        self.more.show_reading(self.reading, self.more_button.isChecked())

    def _show(self, reading: Reading) -> None:
        self.reading, understood = reading, reading.problem is None
        keeps_focus = self.isVisible() and (
            self.cells.hasFocus() or self.more.isAncestorOf(self.focusWidget())
        )
        self._status.setText("")
        self.use_button.setText("Fit strategies" if reading.layout == "people" else "Use these machines")
        self.use_button.setEnabled(understood)
        self.keep_box.setVisible(understood and reading.layout != "people")
        self.back_button.setVisible(len(self._history) > 1)
        self.asking.ask(reading.problem, self.width() - 70)
        self.cells.show_reading(reading)
        self.cells.setVisible(bool(reading.top))
        self._hint.setVisible(reading.body is not None)
        self.summary.setText(reading.summary() if understood else "")
        self.notes.setText("\n".join(reading.notes))
        self.notes.setVisible(bool(reading.notes))
        for widget in (self.summary, self.machines):
            widget.setVisible(understood)
        self.machines.show_rows(_MACHINE_COLUMNS, _machine_rows(reading))
        self._show_more()
        if not keeps_focus:
            (self.use_button if understood else self.asking.question).setFocus()


def _machine_rows(reading: Reading) -> list[Row]:
    means = [machine.expected() for machine in reading.machines]
    smallest = min((abs(mean) for mean in means if mean), default=0)
    decimals = max(decimals_apart(means, 4), min(decimals_for(smallest, 2), 6))
    ranges = list(map(_range, reading.machines))
    end_decimals = decimals_apart((end for ends in ranges for end in ends), 4)
    rows = []
    for machine, count, mean, ends in zip(reading.machines, reading.sizes, means, ranges, strict=True):
        figures = fixed(mean, decimals), *(number(end, 4, end_decimals) for end in ends)
        rows.append(Row((machine.name, number(count), *figures), (machine.name, count, mean, *ends)))
    return rows


def _range(machine: Machine) -> tuple[float, float]:
    if isinstance(machine, Recorded):
        return float(machine.amounts.min()), float(machine.amounts.max())
    return float(machine.expected() == 1), float(machine.expected() > 0)
