"""Practice: what a strategy would do next and why, and watching it play."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame

from bandit_gui.casino.advice import Voice
from bandit_gui.casino.game.characters import habit_of, handful, introduced
from bandit_gui.casino.game.dealing import advisers, advising, first_adviser
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.words import letters
from bandit_gui.engine.thinking import Thought
from bandit_gui.strategies.base import Strategy
from bandit_gui.ui.views.faces import face_icon
from bandit_gui.ui.views.machines.thinking.picture import ThinkingPicture
from bandit_gui.ui.views.machines.thinking.steps import Steps
from bandit_gui.ui.views.machines.thinking.words import Saying, Working
from bandit_gui.ui.widgets.controls import Choice
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.task import Task
from bandit_gui.ui.widgets.text import announce, label, tip


def _voice_of(wording: Wording, machines: int) -> Voice:
    names, theme = [letters(place) for place in range(machines)], wording.theme
    return Voice(
        names,
        wording.factor,
        wording.offset,
        wording.unit,
        wording.decimals,
        theme.pull,
        rounds_off=bool(wording.level),
    )


class Coach(QFrame):
    """It draws in the stage's `picture`."""

    stepped = Signal(str, int)  # the strategy's name, and the machine that it pulls for the person

    def __init__(self, picture: ThinkingPicture) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.thought: Thought | None = None  # about the game as it stands
        self._picture, self._voice = picture, Voice(())
        self._game: Game | None = None
        self._advisers: dict[str, Strategy] = {}
        self._on_show: Strategy | None = None  # whose thought is drawn, perhaps still that of the last round
        self._steps_owed = 0  # asked for while it was still thinking
        self.choice = Choice("Strategy to ask")
        self.choice.let_shrink(20)
        self.steps, self.saying, self.working = Steps(), Saying(), Working()
        self._task = Task("Thinking…")
        question = label("What would", "strong"), self.choice, label("do?", "strong")
        top = row(*question, STRETCH, self.working.button, self.steps, spacing=6)
        column(row((self.saying, 1), self._task), top, self.working, on=self, margin=10, spacing=4)
        self.steps.stepped.connect(self.step)
        self.steps.ticked.connect(self._step_if_ready)
        self.choice.activated.connect(self._think)
        self._task.done.connect(self._explain)
        self._task.failed.connect(self._give_up)

    def show_game(self, game: Game, wording: Wording) -> None:
        old, self._game = self._game, game
        if old is None or old.deal is not game.deal:
            asked, self._advisers = self.choice.currentData(), advisers(game.deal)
            self._list_advisers(bool(game.deal.setup.contexts))
            still_suits = (
                old and asked in self._advisers and old.deal.setup.contexts == game.deal.setup.contexts
            )
            self.choice.select(asked if still_suits else first_adviser(game.deal))
        self._voice = _voice_of(wording, game.deal.machines)
        self.steps.back_button.setEnabled(game.played > 0)
        self._think()

    def _list_advisers(self, has_contexts: bool) -> None:
        """A handful of characters, and then all the others."""
        first = handful(self._advisers, has_contexts)
        self.choice.clear()
        for name in dict.fromkeys([*first, *self._advisers]):
            strategy = self._advisers[name]
            self.choice.addItem(face_icon(strategy), introduced(name, strategy), name)
        self.choice.insertSeparator(len(first))

    def step(self) -> None:
        if self.thought:
            self.stepped.emit(self.choice.currentData(), self.thought.choice)
        elif self._task.busy:
            self._steps_owed += 1

    def rest(self) -> None:
        """Stop playing by itself."""
        self._steps_owed = 0
        self.steps.pause()

    def forget(self) -> None:
        """Drop its advice, and any that is on its way."""
        self._task.stop()
        self.thought = None
        self._show_only("")

    def hideEvent(self, event: QHideEvent) -> None:
        self.rest()

    def _step_if_ready(self) -> None:
        if self.thought:
            self.step()

    def _think(self) -> None:
        game, names, self.thought = self._game, self._voice.names, None
        if game is None or game.finished:
            self.forget()
            self.rest()
            return
        strategy = self._advisers[self.choice.currentData()]
        self.choice.setToolTip(tip(habit_of(strategy)))
        self._task.start(lambda: advising(game, strategy, names), patience=0.005)
        if self._task.busy and strategy != self._on_show:
            self._show_only("")

    def _give_up(self, why: str) -> None:
        self.rest()
        self._show_only(why or "Stopped. Choose a strategy to ask again.")

    def _show_only(self, words: str) -> None:
        self._on_show = None
        self.saying.say(words)
        self._picture.clear()
        self.working.clear()

    def _explain(self, thought: Thought) -> None:
        self.thought, self._on_show = thought, self._advisers[self.choice.currentData()]
        for view in (self._picture, self.saying, self.working):
            view.show_thought(thought, self._voice)
        announce(self, self.saying.advice.text())
        if self._steps_owed:
            self._steps_owed -= 1
            self.step()
