"""A slider that moves the regret curve at once: roughly at first, and then sharpened."""

from dataclasses import replace

from bandit_gui.core.chart import Chart
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import counted, number
from bandit_gui.lessons.activities.simulations import Slide
from bandit_gui.lessons.dial import Dial
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.lessons.exhibits.base import STARTING, Exhibit
from bandit_gui.ui.tabs.lessons.parts import NamedSlider
from bandit_gui.ui.widgets.layouts import card, column, row
from bandit_gui.ui.widgets.run_bar import cannot_run
from bandit_gui.ui.worker import Runner, State

_HEADROOM = 1.1
_TO_TRY = 4  # positions, counting the first, before the rest are filled in


class SlidingRun(Exhibit):
    def __init__(self) -> None:
        super().__init__()
        self.dial: Dial | None = None
        self.curves, self.valley, self.control = (
            ChartView(STARTING, compact=True),
            ChartView(compact=True),
            NamedSlider(),
        )
        self.slider = self.control.slider
        self.tried: set[int] = set()  # the positions whose sharp curves have been seen
        self._asked, self._has_answer, self._top = 0, False, 0.0
        self.valley.legend.hide()
        plots = row((self.curves, 3), (self.valley, 2), spacing=6)
        column((plots, 1), card(self.control), on=self, spacing=6)
        self._runner, self._sweeper = Runner(self), Runner(self)
        self._runner.reported.connect(self._draw)
        self._runner.ended.connect(self._settle)
        self._sweeper.reported.connect(self._fill_in)
        self.slider.valueChanged.connect(self._follow)

    def prepare(self, activity: Slide, ending: Dial | None) -> None:
        self.stop()
        self._top = 0.0
        self.valley.show_chart(None)
        self.valley.log_button.setChecked(activity.span.spacing == "log")
        try:
            self.dial = dial = ending or activity.dial()
        except InputError as error:
            self.dial = None
            self.curves.show_message(cannot_run(error))
            return
        self.curves.show_message(STARTING)
        self.curves.legend.setVisible(len(activity.setup.strategies) > 1)
        self.tried = set(range(len(dial.values))) if ending else set()
        self.control.offer(dial.knob.label, [number(value) for value in dial.values], dial.start)
        self._start()

    def invitation(self) -> str:
        left = _TO_TRY - max(len(self.tried), 1)
        return f"Move the slider: try {counted(left, 'more value')}." if left > 0 else "Trying the rest…"

    def unlock(self, unlocked: bool) -> None:
        self.control.setEnabled(unlocked)

    def stop(self) -> None:
        self._runner.stop()
        self._sweeper.stop()

    def _follow(self) -> None:
        """A rough curve on its way is waited for, or a quick drag would never see one."""
        self.began.emit()
        if self._runner.state is State.IDLE or self._has_answer:
            self._start()

    def _start(self) -> None:
        if dial := self.dial:
            self._asked, self._has_answer = self.slider.value(), False
            position = self._asked
            self._runner.start(lambda pace: dial.sharpening(position))
            if dial.is_sharp(position):
                self._runner.finish_within(0.02)

    def _draw(self, chart: Chart) -> None:
        """The scale only ever grows, so that it is the curve that is seen to move."""
        self._has_answer = True
        self._top = max(self._top, _HEADROOM * max(float(series.y[-1]) for series in chart.series))
        is_rough = not (self.dial and self.dial.is_sharp(self._asked))
        series = tuple(replace(each, margin=None) for each in chart.series) if is_rough else chart.series
        self.curves.show_chart(replace(chart, series=series, y_range=(0, self._top or 1)))
        if self._asked != self.slider.value():
            self._start()

    def _settle(self) -> None:
        if self._runner.refusal:
            self.curves.show_message(cannot_run(self._runner.refusal))
        if (dial := self.dial) is None or not self._runner.succeeded:
            return
        self.tried.add(self._asked)
        self._draw_valley(dial)
        if _TO_TRY <= len(self.tried) < len(dial.values) and self._sweeper.state is State.IDLE:
            self._sweeper.start(lambda pace: dial.sweeping())
        if len(self.tried) > 1:
            self.began.emit()

    def _fill_in(self, dial: Dial) -> None:
        self.tried = set(range(len(dial.values)))
        self._draw_valley(dial)
        self.ended.emit(dial)

    def _draw_valley(self, dial: Dial) -> None:
        """On the curves' scale, so that a dot is level with the end of its curve."""
        valley = dial.valley(self.tried, self._asked)
        self._top = max(self._top, _HEADROOM * max(float(series.y.max()) for series in valley.series))
        for view, chart in ((self.valley, valley), (self.curves, self.curves.chart)):
            view.show_chart(chart and replace(chart, y_range=(0, self._top or 1)))
