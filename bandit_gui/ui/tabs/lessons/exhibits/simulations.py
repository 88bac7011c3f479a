"""Exhibits that run a simulation, each around the view that its own tab uses."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.core.pool import core_count
from bandit_gui.files.worlds import DEFAULT_WORLD, world_presets
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import simulation
from bandit_gui.gridworld.watch import Frame, watch
from bandit_gui.lessons.demonstration import Showing
from bandit_gui.ui.plots.results import ResultsPane
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.lessons.exhibits.base import STARTING
from bandit_gui.ui.tabs.lessons.exhibits.run import Run
from bandit_gui.ui.tabs.lessons.exhibits.taught import TaughtResults
from bandit_gui.ui.tabs.lessons.pictures.previews import casino_preview, demonstration_preview, world_preview
from bandit_gui.ui.views.results import results
from bandit_gui.ui.views.world.pair import Pair, has_insides
from bandit_gui.ui.views.world.pane import Explain
from bandit_gui.ui.views.world.results import WorldResultsView
from bandit_gui.ui.worker import Job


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
        view = TaughtResults()
        super().__init__(view)
        self._taught = view

    def offer_tools(self, is_tinkering: bool, margins: bool) -> None:
        super().offer_tools(is_tinkering, margins)
        self._taught.offer(is_tinkering, margins, self.activity.wins)

    def preview(self) -> QWidget:
        return casino_preview(self.activity.setup)

    def job(self) -> Job:
        return partial(results, _checked(self.activity.setup))


class LearnRun(_TabledRun):
    unit = "step"

    def __init__(self) -> None:
        super().__init__(WorldResultsView(STARTING))

    def preview(self) -> QWidget:
        return world_preview(self.activity.setup.world)

    def job(self) -> Job:
        return partial(simulation, _checked(self.activity.setup), cores=core_count())


class DemonstrationRun(Run):
    unit = "point"

    def __init__(self) -> None:
        chart_view = ChartView(STARTING)
        super().__init__(chart_view)
        self.chart_view = chart_view

    def preview(self) -> QWidget:
        return demonstration_preview(self.activity.setup)

    def job(self) -> Job:
        return self.activity.setup.run

    def length(self) -> int:
        return self.activity.setup.length()

    def position(self, report: Showing) -> int:
        return report.done

    def draw(self, report: Showing, live: bool) -> None:
        self.chart_view.show_chart(report.chart, live)

    def reset_view(self) -> None:
        self.unit = self.activity.setup.unit
        self.chart_view.show_chart(None)
        self.chart_view.log_button.setChecked(False)


class WatchRun(Run):
    unit = "step"
    longest_seconds = 8.0  # here the way to the result is the point

    def __init__(self) -> None:
        pair = Pair(world_presets()[DEFAULT_WORLD])
        super().__init__(pair)
        self.pair = pair

    def preview(self) -> QWidget:
        return world_preview(self.activity.setup.world)

    def job(self) -> Job:
        return partial(watch, _checked(self.activity.setup))

    def position(self, report: Frame) -> int:
        return report.step

    def draw(self, report: Frame, live: bool) -> None:
        if report.setup != self.pair.setup:
            self._seat(report.setup)
        self.pair.frame = report
        self.pair.draw(glide=False, grow=not live)

    def reset_view(self) -> None:
        self._seat(self.activity.setup)

    def _seat(self, setup: WorldSetup) -> None:
        """Two maps are left uncluttered, unless there is a model or a tree to see."""
        both = len(setup.learners) > 1
        self.pair.forget_choices()
        self.pair.seat(setup, optimum=False)
        explain = Explain.NOTHING if both and not has_insides(setup) else Explain.INSIDE
        self.pair.arrange("q", explain, both, beside=False)
