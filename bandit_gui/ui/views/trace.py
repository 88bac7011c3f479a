"""Saving one run of a result, pull by pull."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.casino.tracing import Extent, most_rounds, trace_problem, trace_rows, tracing
from bandit_gui.core.words import counted
from bandit_gui.ui.widgets.dialogs import run_dialog, wait_for_steps
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import column
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.text import announce, label


class TraceDialog(QDialog):
    def __init__(self, parent: QWidget, experiment: Experiment, played: int) -> None:
        super().__init__(parent)
        self._experiment = experiment
        self.setWindowTitle("Save one run")
        self.form = Form(Extent(rounds=min(played, most_rounds(experiment, len(experiment.strategies)))))
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self.form.edited.connect(self.problem.hide)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        words = (
            f"This result has {counted(experiment.runs, 'run')}. Save one as a table, with a row for each "
            "pull of each strategy: what it chose, what that paid, and the numbers that it went by."
        )
        self.form.setMinimumWidth(380)
        layout = column(
            label(words, wrap=True), self.form, self.problem, buttons, on=self, margin=16, spacing=10
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # so that it grows for a message

    @property
    def chosen(self) -> Extent:
        assert isinstance(self.form.settings, Extent)
        return self.form.settings

    def accept(self) -> None:
        if self.form.error.isVisible():
            return
        commit_typing()
        if problem := trace_problem(self._experiment, self.chosen, len(self._experiment.strategies)):
            self.problem.setText(problem)
            self.problem.show()
            announce(self, problem)
        else:
            super().accept()


def save_trace(parent: QWidget, shown: Snapshot) -> None:
    dialog = TraceDialog(parent, shown.experiment, shown.round)
    if not run_dialog(dialog):
        return
    run, rounds = dialog.chosen.run, dialog.chosen.rounds
    traces = wait_for_steps(
        parent, "Playing that run again…", lambda pace: tracing(shown.experiment, run, rounds, shown=shown)
    )
    if traces:
        save_rows(parent, f"Run {run}", lambda: trace_rows(traces))
