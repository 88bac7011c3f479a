"""One more run with each click."""

from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.words import counted, number
from bandit_gui.lessons.activities.simulations import Nights
from bandit_gui.lessons.nights import Night, night_of, nights_chart
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.lessons.exhibits.base import STARTING, Exhibit
from bandit_gui.ui.tabs.lessons.pictures.night import NightPicture
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import card, column, row
from bandit_gui.ui.widgets.run_bar import cannot_run
from bandit_gui.ui.widgets.text import announce, label
from bandit_gui.ui.worker import Runner


class NightsRun(Exhibit):
    def __init__(self) -> None:
        super().__init__()
        self.result: Snapshot | None = None
        self.played, self._is_unlocked = 0, False
        self.view, self._latest = ChartView(), label(role="heading", wrap=True)
        self.night_button = Button("Play a night", self._play, icon="dice", role="primary")
        self.casino = NightPicture()
        playing = card(row((self._latest, 1), self.night_button))
        column((self.casino, 2), (self.view, 3), playing, on=self, spacing=6)
        self._runner, self._replayer = Runner(self), Runner(self)
        self._replayer.reported.connect(self._show_night)
        self._runner.reported.connect(self._take)
        self._runner.ended.connect(self._tell_refusal)

    def prepare(self, activity: Nights, ending: Snapshot | None) -> None:
        self._activity, self.result = activity, None
        self.played = activity.nights if ending else activity.first_night - 1
        self._replayer.stop()
        self.casino.hide()
        self.view.show_message(STARTING)
        self.view.show()
        self._latest.clear()
        self._runner.start(lambda pace: activity.job())
        self._runner.finish_within(0.05)

    def invitation(self) -> str:
        return f"Press Play a night: {counted(self._activity.nights - self.played, 'night')} to go."

    def unlock(self, unlocked: bool) -> None:
        self._is_unlocked = unlocked
        self.night_button.setEnabled(
            unlocked and bool(self.result and self.played < self.result.experiment.runs)
        )

    def stop(self) -> None:
        self._runner.stop()
        self._replayer.stop()

    def _take(self, result: Snapshot) -> None:
        self.result, self.played = result, min(self.played, result.experiment.runs)
        self._show_night(None)
        self.casino.show()
        self._draw(result)

    def _show_night(self, night: Night | None) -> None:
        if self.result:
            self.casino.show_night(self.result.experiment, night)

    def _tell_refusal(self) -> None:
        if self._runner.refusal:
            self.view.show_message(cannot_run(self._runner.refusal))

    def _play(self) -> None:
        if self.result:
            self.played += 1
            self._draw(self.result)
            announce(self, self._latest.text())
            self.began.emit()
            if self.played == self._activity.nights:
                self.ended.emit(self.result)

    def _draw(self, result: Snapshot) -> None:
        self.unlock(self._is_unlocked)
        self.view.setVisible(self.played > 0 and result.experiment.runs > 1)
        self.view.show_chart(nights_chart(result, self.played))
        if played := self.played:
            self._replayer.start(lambda pace: night_of(result, played))
        tonight = zip(result.experiment.strategy_names(), result.regrets[:, self.played - 1], strict=True)
        regrets = " ".join(f"{name} has a regret of {number(float(regret))}." for name, regret in tonight)
        self._latest.setText(
            f"Night {self.played}. {regrets}" if self.played else "The gamblers are waiting."
        )
