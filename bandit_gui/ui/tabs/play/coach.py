"""Practice: what a strategy would do next and why, and watching it play."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QIcon
from PySide6.QtWidgets import QFrame

from bandit_gui.casino.advice import Voice
from bandit_gui.casino.game.characters import habit_of, handful, introduced
from bandit_gui.casino.game.deal import Deal
from bandit_gui.casino.game.dealing import advisers, advising, first_adviser
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.coaching import COACH, COACH_HABIT, can_coach, coaching
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.words import letters
from bandit_gui.engine.isolation import files_for_child
from bandit_gui.engine.thinking import Thought
from bandit_gui.strategies.base import Strategy
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.faces import face_icon
from bandit_gui.ui.views.machines.thinking.picture import ThinkingPicture
from bandit_gui.ui.views.machines.thinking.steps import Steps
from bandit_gui.ui.views.machines.thinking.words import Saying, Working
from bandit_gui.ui.widgets.controls import Choice, icon_pixmap
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import announce, label, tip

OWN_ADVICE = ""  # in the list of advisers, for the coach: no strategy has that name
_STALE_MILLISECONDS = 150  # for which the last hint may stay, so that a quick one can glide out of it


def _voice_of(wording: Wording, machines: int) -> Voice:
    names = [letters(place) for place in range(machines)]
    return Voice(
        names,
        wording.factor,
        wording.offset,
        wording.unit,
        wording.decimals,
        wording.theme.pull,
        rounds_off=wording.rounds_off,
        noun=wording.theme.machine,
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
        self._asked: str | None = None  # the adviser that the person chose, if they did
        self._stale = QTimer(self, interval=_STALE_MILLISECONDS, singleShot=True)
        self._stale.timeout.connect(lambda: self._show_only(""))
        self._steps_owed = 0  # asked for while it was still thinking
        self.choice = Choice("Strategy to ask")
        self.choice.let_shrink(20)
        self.steps, self.saying, self.working = Steps(), Saying(), Working()
        self._task = JobStrip("Thinking…")
        question = label("What would", "strong"), self.choice, label("do?", "strong")
        top = row(*question, STRETCH, self.working.button, self.steps, spacing=6)
        column(row((self.saying, 1), self._task), top, self.working, on=self, margin=10, spacing=4)
        self.steps.stepped.connect(self.step)
        self.steps.ticked.connect(self._step_if_ready)
        self.choice.activated.connect(self._ask)
        self._task.done.connect(self._explain)
        self._task.failed.connect(self._give_up)

    def show_game(self, game: Game, wording: Wording) -> None:
        old, self._game = self._game, game
        if old is None or old.deal is not game.deal:
            if old and old.deal.setup.contexts != game.deal.setup.contexts:
                self._asked = None
            self._list_advisers(game.deal)
        self._voice = _voice_of(wording, game.deal.machines)
        self.steps.back_button.setEnabled(game.played > 0)
        self._think()

    def _list_advisers(self, deal: Deal) -> None:
        """The coach, a handful of characters, and then all the others."""
        self._advisers, has_coach = advisers(deal), can_coach(deal)
        first = handful(self._advisers, bool(deal.setup.contexts))
        self.choice.clear()
        if has_coach:
            self.choice.addItem(QIcon(icon_pixmap("hint", theme.colours.accent)), "the coach", OWN_ADVICE)
        for name in dict.fromkeys([*first, *self._advisers]):
            strategy = self._advisers[name]
            self.choice.addItem(face_icon(strategy), introduced(name, strategy), name)
        self.choice.insertSeparator(len(first) + has_coach)
        usual = OWN_ADVICE if has_coach else first_adviser(deal)
        self.choice.select(self._asked if self._asked in self._advisers else usual)

    def _ask(self) -> None:
        self._asked = self.choice.currentData()
        self._think(is_new_adviser=True)

    def step(self) -> None:
        if self.thought:
            self.stepped.emit(self.choice.currentData() or COACH, self.thought.choice)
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

    def _think(self, is_new_adviser: bool = False) -> None:
        game, names, self.thought = self._game, self._voice.names, None
        if game is None or game.finished:
            self.forget()
            self.rest()
            return
        strategy = self._advisers.get(self.choice.currentData())
        self.choice.setToolTip(tip(habit_of(strategy) if strategy else COACH_HABIT))
        self._task.start(
            lambda: advising(game, strategy, names) if strategy else [coaching(game)], patience=0.005
        )
        if self._task.busy and (is_new_adviser or (strategy and files_for_child([strategy]))):
            self._show_only("")
        elif self._task.busy and not self._stale.isActive():
            self._stale.start()

    def _give_up(self, why: str) -> None:
        self.rest()
        self._show_only(why or "Stopped. Choose a strategy to ask again.")

    def _show_only(self, words: str) -> None:
        self._stale.stop()
        self.saying.say(words)
        self._picture.clear()
        self.working.clear()

    def _explain(self, thought: Thought) -> None:
        self.thought = thought
        self._stale.stop()
        for view in (self._picture, self.saying, self.working):
            view.show_thought(thought, self._voice)
        announce(self, self.saying.advice.text())
        if self._steps_owed:
            self._steps_owed -= 1
            self.step()
