"""One run of a result, a pull at a time, with what the strategy thought before each."""

from functools import partial
from typing import Annotated

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.advice import Voice
from bandit_gui.casino.game.characters import habit_of
from bandit_gui.casino.one_run import Round, page_around, rounds_of
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.settings import Settings, about
from bandit_gui.core.words import decimals_apart, number
from bandit_gui.ui.views.faces import face_icon
from bandit_gui.ui.views.machines.thinking.picture import ThinkingPicture
from bandit_gui.ui.views.machines.thinking.steps import Steps
from bandit_gui.ui.views.machines.thinking.words import Saying, Working
from bandit_gui.ui.widgets.controls import Button, Choice, Slider
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import card, column, row
from bandit_gui.ui.widgets.text import announce, label


class Moment(Settings, frozen=True, kw_only=True):
    run: Annotated[int, about("Run", "Which of the runs to follow, from 1.", ge=1)] = 1
    round: Annotated[int, about("Round", "The round whose decision is drawn.", ge=1)] = 1


class ThinkingPage(QWidget):
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.moment = Moment()
        self.shown: Round | None = None  # once that moment has been played again
        self._snapshot: Snapshot | None = None
        self._asked: tuple[int, int, range] | None = None  # the strategy, run and page of `_rounds`
        self._rounds: dict[int, Round] = {}
        self.leave_button = Button("Results", self.left.emit, icon="left", tooltip="Back to the plots (Esc)")
        bind("Esc", self.leave_button, self.left.emit)
        self.choice, self.form = Choice("Strategy to follow"), Form(self.moment, in_a_row=True)
        self.choice.let_shrink(14)
        self.habit = label(role="muted", wrap=True)
        self.slider, self.steps = Slider("Round", 1), Steps()
        self.picture, self.saying, self.working = ThinkingPicture("casino"), Saying(), Working()
        self._task = JobStrip("Playing that run again…")
        top = row(self.leave_button, self.choice, (self.habit, 1), self.form)
        controls = row((self.slider, 1), self.working.button, self.steps, spacing=6)
        words = card(row((self.saying, 1), self._task), controls, self.working, spacing=4)
        column(top, (self.picture, 1), words, on=self, spacing=6)
        for control in (self.leave_button, self.choice, self.habit):  # level with the form's fields
            top.setAlignment(control, Qt.AlignmentFlag.AlignBottom)
        self.setFocusProxy(self.steps.step_button)
        self.choice.activated.connect(lambda: self._go_to(self.moment))
        self.form.edited.connect(self._go_to)
        self.slider.valueChanged.connect(self._go_to_round)
        self.steps.backed.connect(lambda: self._go_to_round(self.moment.round - 1))
        self.steps.stepped.connect(lambda: self._go_to_round(self.moment.round + 1))
        self.steps.ticked.connect(lambda: self._go_to_round(self.moment.round + bool(self.shown)))
        self._task.done.connect(self._take)
        self._task.failed.connect(self._give_up)

    def open(self, snapshot: Snapshot) -> None:
        experiment, followed = snapshot.experiment, self.choice.currentText()
        self._snapshot, self._asked = snapshot, None
        self.choice.clear()
        for name, strategy in zip(experiment.strategy_names(), experiment.strategies, strict=True):
            self.choice.addItem(face_icon(strategy), name)
        self.choice.setCurrentIndex(
            next((i for i, s in enumerate(experiment.strategies) if not s.sees_truth), 0)
        )
        self.choice.setCurrentText(followed)
        self.picture.clear()
        self._go_to(self.moment)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._task.busy:
            self._task.stop_button.click()

    def _go_to_round(self, round_number: int) -> None:
        self._go_to(Moment(run=self.moment.run, round=max(round_number, 1)))

    def _go_to(self, moment: Moment) -> None:
        """Or to the nearest that there is."""
        assert self._snapshot
        last, place = self._snapshot.round, self.choice.currentIndex()
        self.moment = Moment(
            run=min(moment.run, self._snapshot.experiment.runs), round=min(moment.round, last)
        )
        self.form.show_settings(self.moment)
        self.habit.setText(habit_of(self._snapshot.experiment.strategies[place]))
        with QSignalBlocker(self.slider):
            self.slider.setRange(1, last)
            self.slider.setPageStep(max(last // 10, 1))
            self.slider.setValue(self.moment.round)
        if self.moment.round == last:
            self.steps.pause()
        asked = place, self.moment.run, page_around(self.moment.round, self._snapshot)
        if asked != self._asked:
            self._asked, self._rounds = asked, {}
            self._task.start(partial(rounds_of, self._snapshot, *asked), patience=0.02)
        self._draw()

    def _take(self, rounds: dict[int, Round]) -> None:
        self._rounds = rounds
        self._draw()

    def _give_up(self, why: str) -> None:
        self._asked = None
        self.steps.pause()
        self.picture.clear()
        self.saying.say(why or "Stopped. Choose a round to try again.")

    def _draw(self) -> None:
        assert self._snapshot
        before, self.shown = self.shown, self._rounds.get(self.moment.round)
        if self.shown is None and self._task.busy:
            self.saying.say("")
            self.working.clear()
        if self.shown is None or self.shown is before:
            return
        experiment, (thought, payout, truth, context) = self._snapshot.experiment, self.shown
        decimals = decimals_apart([truth.min(), truth.max()], 1)
        voice = Voice(experiment.machine_names(), offset=-experiment.stake, decimals=decimals, advises=False)
        self.picture.show_thought(thought, voice, truth, payout)
        self.saying.show_thought(thought, voice, f"The context is {context}." * bool(context))
        paid = f"This pull pays {voice.amount(payout)}, which is not counted yet."
        self.saying.guide.setText(f"{self.saying.guide.text()} {paid}".strip())
        self.working.show_thought(thought, voice)
        announce(self, f"Round {number(self.moment.round)}. {self.saying.advice.text()}")
