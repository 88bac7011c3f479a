"""What the exhibits that run a simulation share: the preview, the run bar, and the pace."""

from typing import Any

from PySide6.QtWidgets import QStackedLayout, QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number
from bandit_gui.ui.tabs.lessons.exhibits.base import Exhibit
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.layouts import column, discard
from bandit_gui.ui.widgets.run_bar import SPEEDS, STALE, RunBar, cannot_run
from bandit_gui.ui.worker import Job, State


class Run(Exhibit):
    """Shows a preview until it is started, and then a run bar above `view`."""

    started_by_button = True
    unit = ""  # one step of its job, if that is paced
    longest_seconds = 3.0  # a quick job is slowed down, so that it can be seen to unfold, but not beyond this

    def __init__(self, view: QWidget) -> None:
        super().__init__()
        self.bar, self.banner = RunBar(self._make_job, self.unit), Banner()
        self.activity: Any = None
        self._shown: Any = None  # the activity that `_report` came from
        self._report: Any = None
        self._running, self._preview = QWidget(), QWidget()
        column(self.bar, self.banner, (view, 1), on=self._running)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._running)
        self._pages.addWidget(self._preview)
        self.bar.runner.reported.connect(self._take)
        self.bar.runner.state_changed.connect(self._settle)
        self.bar.runner.ended.connect(self._end)

    def preview(self) -> QWidget:
        raise NotImplementedError

    def job(self) -> Job:
        """Raises InputError if the setup cannot run."""
        raise NotImplementedError

    def length(self) -> int:
        return self.activity.setup.rounds

    def position(self, report: Any) -> int:
        """Out of `length`."""
        raise NotImplementedError

    def draw(self, report: Any, live: bool) -> None:
        raise NotImplementedError

    def reset_view(self) -> None:
        """Make it ready for another activity."""

    def prepare(self, activity: Any, ending: Any) -> None:
        self._report = None
        self.stop()
        self.activity = self._shown = activity
        self.change(activity)
        self.reset_view()
        self._pace()
        if ending is None:
            discard(self._preview)
            self._preview = self.preview()
            self._pages.addWidget(self._preview)
        else:
            self._take(ending)
        self._pages.setCurrentWidget(self._preview if ending is None else self._running)

    def change(self, activity: Any) -> None:
        self.activity = activity
        self.bar.set_outdated(activity != self._shown)
        self.banner.say(STALE * (activity != self._shown))

    def start(self) -> None:
        self._pages.setCurrentWidget(self._running)
        self.bar.restart()

    def stop(self) -> None:
        self.bar.runner.stop()

    def run_bar(self) -> RunBar | None:
        return self.bar if self._pages.currentWidget() is self._running else None

    def _pace(self) -> None:
        self._length = self.length()
        slow = (speed for speed in SPEEDS if speed and self._length / speed <= self.longest_seconds)
        self.bar.speed.setValue(SPEEDS.index(next(slow, None) if self.unit and theme.animations else None))

    def _make_job(self) -> Job | None:
        try:
            job = self.job()
        except InputError as error:
            self.banner.say(cannot_run(error))
            return None
        self._shown, self._report = self.activity, None
        self.change(self.activity)
        if self.length() != self._length:
            self._pace()
        self.began.emit()
        return job

    def _take(self, report: Any) -> None:
        self._report, done = report, self.position(report)
        words = f"{(self.unit or 'value').capitalize()} {number(done)} of {number(self._length)}"
        if self.bar.runner.state is State.IDLE:
            self.bar.show_progress(done / self._length, words)
        else:
            self.bar.show_position(words)
        self.draw(report, live=self.bar.runner.state is State.RUNNING)

    def _settle(self) -> None:
        if self._report is not None and self.bar.runner.state is not State.RUNNING:
            self.draw(self._report, live=False)

    def _end(self) -> None:
        if self.bar.runner.succeeded:
            self.ended.emit(self._report)
        elif refusal := self.bar.runner.refusal:
            self.banner.say(cannot_run(refusal))
