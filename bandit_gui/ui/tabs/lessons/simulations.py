"""Exhibits that run a simulation, each around the view that its own tab uses."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from bandit_gui.casino.sweep.report import SweepReport, reporting
from bandit_gui.core.errors import InputError
from bandit_gui.core.pool import core_count
from bandit_gui.files.worlds import DEFAULT_WORLD, world_presets
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import simulation
from bandit_gui.gridworld.watch import Frame, watch
from bandit_gui.lessons.demonstration import Moment
from bandit_gui.ui.plots.results import ResultsPane
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.lessons.previews import casino_preview, demonstration_preview, world_preview
from bandit_gui.ui.tabs.lessons.run import Run
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.results import ResultsView, results
from bandit_gui.ui.views.world.pane import Pane
from bandit_gui.ui.views.world.results import WorldResults
from bandit_gui.ui.widgets.layouts import column, row
from bandit_gui.ui.widgets.text import label
from bandit_gui.ui.worker import Job

_STARTING = "Starting…"


def _checked(setup: Any) -> Any:
    if problem := setup.problem():
        raise InputError(problem)
    return setup


class _TabledRun(Run):
    def __init__(self, view: ResultsPane[Any]) -> None:
        super().__init__(view)
        self.view = view

    def position(self, report: Any) -> int:
        return self.outcome(report).round

    def outcome(self, ending: Any) -> Any:
        return self.view.snapshot_of(ending)

    def draw(self, report: Any, live: bool) -> None:
        self.view.show_result(report, live)

    def reset_view(self) -> None:
        self.view.show_result(None)
        self.view.plot_choice.select(self.activity.chart)
        self.view.chart_view.log_button.setChecked(False)


class CompareRun(_TabledRun):
    unit = "round"

    def __init__(self) -> None:
        super().__init__(ResultsView(_STARTING))

    def preview(self) -> QWidget:
        return casino_preview(self.activity.setup)

    def job(self) -> Job:
        return partial(results, _checked(self.activity.setup))


class LearnRun(_TabledRun):
    unit = "step"

    def __init__(self) -> None:
        super().__init__(WorldResults(_STARTING))

    def preview(self) -> QWidget:
        return world_preview(self.activity.setup.world)

    def job(self) -> Job:
        return partial(simulation, _checked(self.activity.setup), cores=core_count())


class SweepRun(Run):
    def __init__(self) -> None:
        view, chart_view, sentence = QWidget(), ChartView(_STARTING), label(role="strong", wrap=True)
        column((chart_view, 1), sentence, on=view)
        super().__init__(view)
        self.chart_view, self._sentence = chart_view, sentence

    def preview(self) -> QWidget:
        return casino_preview(self.activity.setup)

    def job(self) -> Job:
        plan = self.activity.plan()
        return lambda pace: reporting(plan, core_count())

    def length(self) -> int:
        return len(self.activity.plan().trials)

    def position(self, report: SweepReport) -> int:
        return len(report.swept.outcomes)

    def draw(self, report: SweepReport, live: bool) -> None:
        found = report.findings["regret"]
        if found.chart is not self.chart_view.chart:
            self.chart_view.show_chart(found.chart)
            self._sentence.setText(found.sentence)

    def reset_view(self) -> None:
        self.chart_view.show_chart(None)
        self.chart_view.log_button.setChecked(self.activity.span.spacing == "log")
        self._sentence.clear()

    def outcome(self, ending: SweepReport) -> Any:
        return ending.swept


class DemonstrationRun(Run):
    unit = "point"

    def __init__(self) -> None:
        chart_view = ChartView(_STARTING)
        super().__init__(chart_view)
        self.chart_view = chart_view

    def preview(self) -> QWidget:
        return demonstration_preview(self.activity.setup)

    def job(self) -> Job:
        return self.activity.setup.run

    def length(self) -> int:
        return self.activity.setup.length()

    def position(self, report: Moment) -> int:
        return report.done

    def draw(self, report: Moment, live: bool) -> None:
        self.chart_view.show_chart(report.chart, live)

    def reset_view(self) -> None:
        self.unit = self.activity.setup.unit
        self.chart_view.show_chart(None)
        self.chart_view.log_button.setChecked(False)


class WatchRun(Run):
    unit = "step"
    longest_seconds = 8.0  # here the way to the result is the point

    def __init__(self) -> None:
        view, start = QWidget(), world_presets()[DEFAULT_WORLD]
        panes = Pane("left", start), Pane("right", start)
        row(*((pane, 1) for pane in panes), on=view)
        super().__init__(view)
        self.panes = panes
        for pane in panes:
            pane.choice.activated.connect(self._redraw)
        theme.changed.connect(self._redraw)

    def preview(self) -> QWidget:
        return world_preview(self.activity.setup.world)

    def job(self) -> Job:
        return partial(watch, _checked(self.activity.setup))

    def position(self, report: Frame) -> int:
        return report.step

    def draw(self, report: Frame, live: bool) -> None:
        self._seat(report.setup)
        for pane in self.panes[: len(report.sights)]:
            pane.show_frame(report, "q", arrows=True, glide=False)

    def reset_view(self) -> None:
        self._seat(self.activity.setup)
        for pane in self.panes[: len(self.activity.setup.learners)]:
            pane.show_beginning(self.activity.setup)

    def _seat(self, setup: WorldSetup) -> None:
        """A lone learner has room for the story of each step."""
        names = setup.learner_names()
        for side, pane in enumerate(self.panes):
            if names != [pane.choice.itemText(at) for at in range(pane.choice.count())]:
                pane.choice.clear()
                for place, name in enumerate(names):
                    pane.choice.addItem(name, place)
                pane.choice.select(side)
            pane.arrange(explain=len(names) == 1, alone=False)
            pane.setVisible(side < len(names))

    def _redraw(self) -> None:
        if self._report is not None:
            self.draw(self._report, live=False)
