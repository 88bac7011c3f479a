"""A strategy thinking, one pull per click."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt

from bandit_gui.casino.one_run import Round
from bandit_gui.core.words import counted, number
from bandit_gui.lessons.activities.simulations import Think
from bandit_gui.lessons.dial import Dial
from bandit_gui.lessons.following import voice_of
from bandit_gui.ui.tabs.lessons.exhibits.base import Exhibit
from bandit_gui.ui.tabs.lessons.parts import NamedSlider
from bandit_gui.ui.tabs.lessons.pictures.questions import Machines
from bandit_gui.ui.views.machines.thinking.steps import Steps
from bandit_gui.ui.views.machines.thinking.words import Saying
from bandit_gui.ui.widgets.layouts import card, column, discard, row
from bandit_gui.ui.widgets.text import announce, label
from bandit_gui.ui.worker import Runner


class ThinkingRun(Exhibit):
    def __init__(self) -> None:
        super().__init__()
        self.rounds: list[Round] = []
        self.at = self._furthest = 0  # among them
        self._explained: dict[Think, int] = {}  # the slider's position that a step's words are about
        self.picture, self.saying, self.steps = Machines(), Saying(), Steps()
        self.control = NamedSlider()
        self.control.slider.valueChanged.connect(self._replay)
        self.steps.step_button.setProperty("role", "primary")
        self.steps.step_button.set_icon("step")
        self._position = label(role="strong")
        words = card(self.control, self.saying, row((self._position, 1), self.steps), spacing=4)
        self._column = column((self.picture, 1), words, on=self, spacing=6)
        self.steps.backed.connect(partial(self._move, -1))
        self.steps.stepped.connect(partial(self._move, 1))
        self.steps.ticked.connect(partial(self._move, 1))
        self._runner = Runner(self)
        self._runner.reported.connect(self._take)

    def prepare(self, activity: Think, ending: list[Round] | None) -> None:
        self._activity, self.rounds = activity, []
        self.at = self._furthest = activity.pulls if ending else 0
        discard(self.picture)
        self.picture = Machines(activity.scenery)
        self.picture.setCursor(Qt.CursorShape.PointingHandCursor)
        self.picture.picked.connect(lambda: self._move(1))
        self._column.insertWidget(0, self.picture, 1)
        self.saying.say("")
        self.steps.step_button.setText(f"Next {activity.pull}")
        self.control.setVisible(bool(activity.span))
        self._dial = dial = Dial(activity.setup, activity.knob, activity.span) if activity.span else None
        if dial:
            start = self._explained[activity] if ending else dial.start
            self.control.offer(dial.knob.label, [number(value) for value in dial.values], start)
        if ending:
            self.rounds = ending
            self._draw()
        else:
            self._replay()

    def invitation(self) -> str:
        return f"{counted(self._activity.pulls - self._furthest, self._activity.pull)} to go."

    def unlock(self, unlocked: bool) -> None:
        self.steps.setEnabled(unlocked)

    def stop(self) -> None:
        self._runner.stop()
        self.steps.pause()

    def _replay(self) -> None:
        """The same game with the slider's setting, shown at the same round."""
        activity, dial = self._activity, self._dial
        if dial:
            activity = replace(activity, setup=dial.setup_at(self.control.slider.value()))
        self._runner.start(lambda pace: activity.job())
        self._runner.finish_within(0.03)

    def _take(self, rounds: list[Round]) -> None:
        self.rounds = rounds
        self._draw()
        if self._furthest == self._activity.pulls:  # the words follow the slider
            self._end()

    def _end(self) -> None:
        self._explained[self._activity] = self.control.slider.value()
        self.ended.emit(self.rounds)

    def _move(self, by: int) -> None:
        if not (self.steps.isEnabled() and 0 <= self.at + by < len(self.rounds)):
            self.steps.pause()
            return
        self.at += by
        self._draw()
        announce(self, f"{self._position.text()}. {self.saying.advice.text()}")
        if self._furthest < self.at <= self._activity.pulls:
            self._furthest = self.at
            self.began.emit()
            if self.at == self._activity.pulls:
                self.steps.pause()
                self._end()

    def _draw(self) -> None:
        activity, (thought, payout, truth, context) = self._activity, self.rounds[self.at]
        voice = voice_of(activity.setup, activity.pull)
        is_late = activity.setup.situation().feedback.is_late
        self.picture.show_thought(thought, voice, truth, None if is_late else payout)
        self.saying.show_thought(thought, voice, f"The context is {context}." * bool(context))
        news = "The payout comes later." if is_late else f"It gets {voice.amount(payout)}."
        self.saying.advice.setText(f"{self.saying.advice.text()} {news}")
        round_number, last = number(activity.first_round + self.at), number(activity.setup.rounds)
        self._position.setText(f"Round {round_number} of {last}")
