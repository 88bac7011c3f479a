"""On a shared account, the challenge on screen may be someone else's."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.game.game import Game
from bandit_gui.files.home.keeper import GameKeeper
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import ask, wait_for
from bandit_gui.ui.widgets.layouts import STRETCH, row
from bandit_gui.ui.widgets.text import label

_QUESTION = (
    "Start a scored game for another student? The teacher will see that it was not the first on this "
    "computer. The earlier game stays in History, where an unfinished one can go on only as practice."
)


class NextStudent(QWidget):
    started = Signal(object)  # their game

    def __init__(self, keeper: GameKeeper) -> None:
        super().__init__()
        self._keeper = keeper
        self._earlier: Game | None = None
        button = Button("I am the next student…", self._start, name="next_student")
        row(label("Is this someone else's game?", "muted"), button, STRETCH, on=self)
        self.hide()

    def offer_after(self, game: Game) -> None:
        self._earlier = game
        self.setVisible(bool(game.challenge))

    def _start(self) -> None:
        if (earlier := self._earlier) is None or not ask(self, _QUESTION, lose="Start my own game"):
            return
        if game := wait_for(self, "Dealing your game…", lambda: self._keeper.for_next_student(earlier)):
            self.started.emit(game)
