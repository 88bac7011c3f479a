"""A snapshot on screen: the plot, the table and the verdict."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from bandit_gui.casino import standings
from bandit_gui.casino.answering.worth import Worth, worth_of
from bandit_gui.casino.charts import CHARTS, OF_ONE_STRATEGY, ON_REGRET
from bandit_gui.casino.even_split import EvenSplit, even_split, with_gains
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import on_best_machine
from bandit_gui.casino.simulate import simulation
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.pacing import Pace
from bandit_gui.core.pool import core_count
from bandit_gui.core.progress import Reports, mapped
from bandit_gui.files.exports import Rows, standings_rows
from bandit_gui.files.report import report
from bandit_gui.files.storage import write_bytes
from bandit_gui.ui.plots.figure import Figure, png
from bandit_gui.ui.plots.results import ResultsPane
from bandit_gui.ui.views.trace import save_trace
from bandit_gui.ui.widgets.controls import add_action
from bandit_gui.ui.widgets.dialogs import pick_destination, save_to
from bandit_gui.ui.widgets.table_view import Row

_REPORTED_CHARTS = ("payoff", "regret", "best", "pulls", "distribution")
_ON_MARGINS = "± is the 95% interval."


@dataclass(frozen=True)
class Compared:
    snapshot: Snapshot
    standings: list[standings.Standing]
    verdict: str
    even_split: EvenSplit | None = None
    worth: Worth | None = None


def results(experiment: Experiment, pace: Pace) -> Reports[Compared]:
    """The job for a worker, which also does the sums over runs that the table needs."""
    return mapped(simulation(experiment, pace, core_count()), _summed_up)


def _summed_up(snapshot: Snapshot) -> Compared:
    rows, worth = standings.standings(snapshot), worth_of(snapshot) if snapshot.table else None
    return Compared(snapshot, rows, standings.verdict(snapshot), even_split(snapshot), worth)


class ResultsView(ResultsPane[Compared]):
    def __init__(self, empty_text: str) -> None:
        super().__init__(empty_text, CHARTS, _ON_MARGINS)
        add_action(self.chart_view.export_menu, "trace", "Save one run pull by pull…", self._save_trace)
        add_action(self.chart_view.export_menu, "report", "Save a report…", self._save_report)

    def snapshot_of(self, result: Compared) -> Snapshot:
        return result.snapshot

    def subjects(self, plot: str, result: Compared) -> dict[str, Snapshot]:
        names = result.snapshot.experiment.strategy_names() if plot in OF_ONE_STRATEGY else []
        return {name: replace(result.snapshot, focus=place) for place, name in enumerate(names)}

    def show_figures(self, result: Compared) -> None:
        rows, split = result.standings, result.even_split
        gains = [gain.gain_over_even_split for gain in split.gains] if split else []
        values = [(row.name, *row.figures(), *gains[place : place + 1]) for place, row in enumerate(rows)]
        lines = map(Row, standings.written(rows, split), values, result.snapshot.experiment.strategy_styles())
        self.table.show_rows(standings.columns(split), list(lines))
        caption = (
            self.chart_view.chart.caption if self.chart_view.chart else ""
        )  # what it says is not repeated
        aside = on_best_machine(result.snapshot.experiment)
        self.verdict.setText(result.verdict.replace(aside, "") if aside in caption else result.verdict)
        self._footnote.setText(_ON_MARGINS if ON_REGRET in caption else f"{ON_REGRET} {_ON_MARGINS}")

    def rows_to_save(self, result: Compared) -> Rows:
        return with_gains(standings_rows(result.standings), result.even_split)

    def _save_trace(self) -> None:
        assert self.result
        save_trace(self, self.result.snapshot)

    def _save_report(self) -> None:
        assert self.result
        snapshot = self.result.snapshot
        path = pick_destination(self, "report", snapshot.experiment.title or "Report", ".html")
        if path is None:
            return
        figures = []
        for key in _REPORTED_CHARTS:
            chart = CHARTS[key][1](snapshot)
            figures.append((chart, Figure(chart).image()))
            # Only this thread may draw them, so let the window breathe between two.
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        save_to(
            self,
            path,
            lambda path: write_bytes(path, report(snapshot, [(c, png(image)) for c, image in figures])),
        )
