"""The page that answers a table's questions: which is best, what next, and would a bandit have paid."""

from dataclasses import astuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.answering.answer import WHAT_NEXT, WHICH, WORTH, finding_of
from bandit_gui.casino.answering.finding import ON_ODDS, Conclusion, MachineFigures
from bandit_gui.casino.answering.horizon import Terms, on_terms, terms_of
from bandit_gui.casino.answering.worth import ON_BANDITS, Worth
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.inference.samples import table_machines
from bandit_gui.casino.machines import Machine
from bandit_gui.files.exports import Cell
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.tabs.compare.averages import Averages
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row, scrolling
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import announce, label, say


class AnswerPage(QWidget):
    """The first two answers follow the setup by themselves; the third is given it, from a run."""

    terms_edited = Signal()

    def __init__(self, setup: Document[Experiment]) -> None:
        super().__init__()
        self.finding: Conclusion | None = None
        self.worth: Worth | None = None
        self._setup = setup
        self._judged: tuple[Machine, ...] = ()
        self.task, self.picture = JobStrip("Weighing the evidence…"), Averages()
        self.headline, self.warnings = label(role="title", wrap=True), Banner()
        self._sureness, self._footnote = label(wrap=True), label(role="muted", wrap=True)
        self.next_step, self._reason = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.worth_headline, self.worth_details = label(role="heading", wrap=True), label(wrap=True)
        self.terms, self.table = (
            Form(terms_of(setup.content), in_a_row=True),
            TableView("Machines", most_rows=10),
        )
        self.table_button = Button(
            "All the numbers", icon="down", role="quiet", tooltip="Every machine, to sort or save"
        )
        self.table_button.setCheckable(True)
        self._on_odds, numbers = label(ON_ODDS, role="muted", wrap=True), QWidget()
        column(self.table, self._on_odds, on=numbers, spacing=4)
        numbers.hide()
        question = row(label(WHICH, role="muted"), STRETCH, self.table_button)
        which = self.headline, self._sureness, self.warnings
        self._found = (
            card(question, *which, self.picture, self._footnote, numbers, spacing=4),
            card(label(WHAT_NEXT, role="muted"), self.next_step, self._reason, spacing=2),
        )
        said = self.worth_headline, self.worth_details, label(ON_BANDITS, role="muted", wrap=True)
        worth = card(label(WORTH, role="muted"), *said, self.terms, spacing=3)
        column(scrolling(self.task, *self._found, worth, STRETCH, spacing=6), on=self)
        self.table_button.toggled.connect(numbers.setVisible)
        self.terms.edited.connect(self._edit_terms)
        self.task.done.connect(self._show_finding)
        self.task.failed.connect(self._forget)

    def follow_setup(self) -> None:
        experiment = self._setup.content
        self.terms.show_settings(terms_of(experiment))
        if (machines := table_machines(experiment)) == self._judged:
            return
        self._forget()
        self._judged = machines
        if machines:
            self.task.start(lambda: [finding_of(experiment)])

    def show_worth(self, worth: Worth | None, meanwhile: str = "") -> None:
        if worth and worth is not self.worth:
            announce(self, worth.headline)
        self.worth = worth
        self.worth_headline.setText(worth.headline if worth else meanwhile)
        say(self.worth_details, "\n".join(worth.details) if worth else "")

    def _forget(self) -> None:
        self.task.stop()
        self.finding, self._judged = None, ()
        for each in self._found:
            each.hide()

    def _show_finding(self, finding: Conclusion) -> None:
        self.finding, columns = finding, finding.columns(every=True)
        self.headline.setText(finding.headline)
        self._sureness.setText(finding.sureness)
        self._footnote.setText(finding.footnote)
        self._on_odds.setVisible(not finding.evidence.differ)
        self.warnings.say(" ".join(finding.warnings))
        self.next_step.setText(finding.next_step)
        say(self._reason, finding.reason)
        self.picture.show_finding(finding)
        rows = (finding.rows[place] for place in finding.ranking)
        self.table.show_rows(
            columns, [Row(finding.written(each, every=True), _values(each)) for each in rows]
        )
        for each in self._found:
            each.show()
        announce(self, f"{finding.headline} {finding.next_step}")

    def _edit_terms(self, terms: Terms) -> None:
        self._setup.edit(on_terms(self._setup.content, terms), "change a setting")
        self.terms.show_settings(terms_of(self._setup.content))  # a test's length is rounded
        self.terms_edited.emit()


def _values(machine: MachineFigures) -> list[Cell]:
    return [value for value in astuple(machine) if value is not None]
