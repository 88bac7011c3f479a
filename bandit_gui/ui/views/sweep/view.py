"""Try one setting at many values, and take the best into the setup."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.core.pool import core_count
from bandit_gui.sweeping.findings import BestValue, Findings
from bandit_gui.sweeping.plan import SweepPlan
from bandit_gui.sweeping.report import SweepReport, reporting
from bandit_gui.sweeping.subject import Subject
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.sweep.controls import SweepControls
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button, Choice, add_action
from bandit_gui.ui.widgets.layouts import column, row
from bandit_gui.ui.widgets.run_bar import STALE, RunBar, cannot_run
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import announce, label, say
from bandit_gui.ui.worker import Job, State


class SweepView(QWidget):
    def __init__(
        self, document: Document[Any], subject_of: Callable[[Any], Subject[Any]], invitation: str
    ) -> None:
        super().__init__()
        self._document, self._subject_of = document, subject_of
        self._measures = {key: measure.title for key, measure in self._subject().measures().items()}
        self.report: SweepReport | None = None
        self.controls = SweepControls(self._subject())
        self.bar, self.banner = RunBar(self._make_job), Banner()
        self.measure_choice = Choice("Measure", self._measures)
        self.measure_choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.chart_view = ChartView(invitation, heading=self.measure_choice)
        self.table = TableView("Best values", most_rows=4)
        self.sentence = label(role="strong", wrap=True)
        self.apply_button = Button(
            "Apply", self._apply, tooltip="Put the selected row's value into the setup."
        )
        self._plan: SweepPlan | None = None
        self._revision, self._stale = 0, False
        bottom = row((self.sentence, 1), self.apply_button)
        column(
            self.controls, self.bar, self.banner, (self.chart_view, 1), self.table, bottom, on=self, spacing=6
        )
        add_action(self.chart_view.export_menu, "bests", "Save the table…", self._save_bests)
        self.bar.runner.reported.connect(self._show)
        self.bar.runner.state_changed.connect(self._settle)
        self.bar.runner.ended.connect(self._tell_refusal)
        self.measure_choice.currentIndexChanged.connect(self._draw)
        self.table.selectionModel().currentRowChanged.connect(self._offer)
        self.controls.changed.connect(self._mark_stale)
        document.changed.connect(self._follow_setup)
        self.bar.stop_button.clicked.connect(document.stopped)
        document.replaced.connect(self._forget)
        theme.changed.connect(self._draw)
        self.chart_view.invite(self.bar)
        self._draw()

    def _subject(self) -> Subject[Any]:
        return self._subject_of(self._document.content)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_setup()

    def _follow_setup(self) -> None:
        if self.isVisible():
            self.controls.show_setup(self._subject())
            self._mark_stale()

    def _forget(self) -> None:
        self._plan = self.report = None
        self.bar.runner.stop()
        self.bar.show_progress(0, "")
        self.chart_view.canvas.reset_zoom()
        self._draw()
        self._mark_stale()

    def _make_job(self) -> Job | None:
        try:
            plan = self._plan = self.controls.plan()
        except InputError as error:
            self.banner.say(cannot_run(error))
            return None
        self.report, self._revision = None, self._document.revision
        self._mark_stale()
        self.chart_view.log_button.setChecked(plan.span.spacing == "log")
        return lambda pace: reporting(plan, core_count())

    def _show(self, report: SweepReport) -> None:
        self.report, swept = report, report.swept
        values = sum(trial.value is not None for trial in swept.plan.trials)
        done = sum(swept.plan.trials[index].value is not None for index in swept.outcomes)
        self.bar.show_position(f"{done} of {values} values")
        self._draw()
        if swept.finished:
            announce(self, self.sentence.text())

    def _settle(self) -> None:
        """An earlier sweep must not pass for one that was halted before its first report."""
        if self.report is None and self.bar.runner.state is not State.RUNNING:
            self._draw()

    def _tell_refusal(self) -> None:
        if self.bar.runner.refusal:
            self.banner.say(cannot_run(self.bar.runner.refusal))

    def _findings(self) -> Findings | None:
        return self.report.findings[self.measure_choice.currentData()] if self.report else None

    def _draw(self) -> None:
        found = self._findings()
        self.chart_view.show_chart(found.chart if found else None)
        for place, name in enumerate(self._measures.values()):
            self.measure_choice.setItemText(place, name + (found.scored if found else ""))
        self.apply_button.setVisible(has_bests := bool(found and found.bests))
        self.table.setVisible(has_bests and not theme.picture_only)
        say(self.sentence, found.sentence if found else "")
        if found and found.bests:
            rows = [
                Row(
                    texts,
                    (best.curve.name, best.value, best.score, *(best.as_good or ())[:1]),
                    best.curve.style,
                )
                for best, texts in zip(found.bests, found.written(), strict=True)
            ]
            self.table.show_rows(found.columns(), rows)
        self._offer()

    def _chosen(self) -> BestValue | None:
        """The selected row's best value, else the best of all."""
        found, selected = self._findings(), self.table.currentIndex().row()
        if not found or not found.bests:
            return None
        chosen = self.table.rows[selected].style if selected >= 0 else None
        return next((best for best in found.bests if best.curve.style == chosen), found.bests[0])

    def _offer(self) -> None:
        best = self._chosen()
        self.apply_button.setEnabled(best is not None and not self._stale)
        if best:
            self.apply_button.setText(f"Use {best.value_text} in the setup")

    def _apply(self) -> None:
        best, setup = self._chosen(), self._document
        assert best and self._plan
        setup.edit(self._plan.applied(self._subject(), best.curve, best.value), "use the sweep's best value")

    def _save_bests(self) -> None:
        if found := self._findings():
            save_rows(self, "Best values" if found.bests else "Sweep", found.rows)

    def _mark_stale(self) -> None:
        """By comparing plans, so that changing the swept setting itself outdates nothing."""
        try:
            self._stale = self._plan is not None and (
                self._plan != self.controls.plan() or self._revision != self._document.revision
            )
        except InputError:
            self._stale = True
        self.bar.set_outdated(self._stale)
        self.banner.say(STALE if self._stale else "")
        self._offer()
