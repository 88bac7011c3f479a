"""The end of a sealed challenge: the ranking, and nothing about the machines until the teacher's word."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.ui.tabs.play.leaderboard import Leaderboard
from bandit_gui.ui.views.challenge import WordBox
from bandit_gui.ui.views.machines.row import MachineRow
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row, scrolling
from bandit_gui.ui.widgets.text import announce, label


class SealedPage(QWidget):
    """`tools`, which the tab supplies, stand at the top right."""

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.game: Game | None = None
        self.headline, self._question = label(role="title", wrap=True), label(role="title", wrap=True)
        self._scores_title, self.leaderboard = label(role="heading"), Leaderboard(most_rows=9)
        self._machines, self.word_box = MachineRow(), WordBox()
        waiting = (
            "That stays secret until everyone has played. Then your teacher gives out a word to type here."
        )
        secret = card(
            self._question, (self._machines, 1), label(waiting, wrap=True), self.word_box, margin=16
        )
        scores = card(self._scores_title, self.leaderboard, STRETCH, margin=16)
        body = scrolling((row((secret, 2), (scores, 1), spacing=10), 1))
        body.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        body.setAccessibleName("The end of the challenge")
        column(row((self.headline, 1), *tools), (body, 1), on=self)
        self.setFocusProxy(body)  # not a field, where one key too many at the end of the game would land

    def show_game(self, game: Game) -> None:
        self.game, words = game, Wording(game)
        self.headline.setText("Game over (practice)" if game.practice else "Game over")
        self._question.setText(f"Which {words.theme.machine} was the best?")
        self._scores_title.setText(f"Final ranking by {words.theme.winnings}")
        self._machines.show_machines(game.deal.machines, words.key)
        self.leaderboard.show_game(game, words)
        self.word_box.ask_for(Challenge.of_game(game))
        announce(self, self.headline.text())
