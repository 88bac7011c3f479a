"""Compare: run the setup many times, and watch the curves grow."""

from functools import partial

from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.words import number
from bandit_gui.ui.compare.results import Result, ResultsView, results
from bandit_gui.ui.shell.tab import Shell, Tab
from bandit_gui.ui.widgets.basics import Banner, announce, column
from bandit_gui.ui.widgets.run_bar import STALE, RunBar
from bandit_gui.ui.worker import Job, State

_INVITATION = (
    "Which way of choosing earns the most?\n\nPress Run. Every strategy in the setup plays the same machines "
    "with the same luck,\nmany times over, and their payoffs are drawn here as they play."
)


class CompareTab(Tab):
    title = "Compare"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.bar = RunBar(self._make_job, unit="round")
        self.banner = Banner()
        self.results = ResultsView(_INVITATION)
        column(self.bar, self.banner, (self.results, 1), on=self)
        self._running: Experiment | None = None
        self.bar.runner.reported.connect(self._show)
        self.bar.runner.state_changed.connect(self._settle)
        shell.setup.changed.connect(self._mark_stale)

    def run_bar(self) -> RunBar:
        return self.bar

    def _make_job(self) -> Job | None:
        experiment = self.shell.setup.content
        if problem := experiment.problem():
            self.banner.say(f"It cannot run yet. {problem}")
            return None
        self._running = experiment
        self._mark_stale()
        return partial(results, experiment)

    def _show(self, result: Result) -> None:
        snapshot = result.snapshot
        rounds = snapshot.experiment.rounds
        self.bar.show_progress(snapshot.round / rounds, f"Round {number(snapshot.round)} of {number(rounds)}")
        self.results.show_result(
            result, live=self.bar.runner.state is State.RUNNING and not snapshot.finished
        )
        if snapshot.finished:
            announce(self, result.verdict)

    def _settle(self) -> None:
        """Once it stands still, draw it in full detail."""
        result = self.results.result
        if self.bar.runner.state is not State.RUNNING and result and not result.snapshot.finished:
            self.results.show_result(result)

    def _mark_stale(self) -> None:
        stale = self._running is not None and self._running != self.shell.setup.content
        self.bar.set_outdated(stale)
        self.banner.say(STALE if stale else "")
