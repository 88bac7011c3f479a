"""The end of a sealed challenge: what the student saw, and no truth until the teacher's word."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.ui.tabs.play.leaderboard import Leaderboard
from bandit_gui.ui.views.challenge import WordBox
from bandit_gui.ui.views.machines.stage import Stage
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row, scrolling
from bandit_gui.ui.widgets.text import announce, label


class SealedPage(QWidget):
    """`tools`, which the tab supplies, stand at the top right."""

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.game: Game | None = None
        self.headline = label(role="title", wrap=True)
        self._scores_title, self.leaderboard = label(role="heading"), Leaderboard(most_rows=9)
        self.stage, self.word_box = Stage(), WordBox()
        self.stage.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.stage.setAccessibleDescription("")
        waiting = "When everyone has played, your teacher gives out a word. Type it here to see the truth."
        secret = card(
            label("Wait for the word", "heading"), label(waiting, wrap=True), self.word_box, margin=16
        )
        scores = card(self._scores_title, self.leaderboard, STRETCH, margin=16)
        body = scrolling((row((self.stage, 2), (column((scores, 1), secret, spacing=10), 1), spacing=10), 1))
        body.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        body.setAccessibleName("The end of the challenge")
        column(row((self.headline, 1), *tools), (body, 1), on=self)
        self.setFocusProxy(body)  # not a field, where one key too many at the end of the game would land

    def show_game(self, game: Game) -> None:
        self.game, words = game, Wording(game)
        self.headline.setText("Game over (practice)" if game.practice else "Game over")
        self._scores_title.setText("You and the computer players")
        self.stage.show_game(game, words)
        self.stage.message.setText(
            f"Here is what you saw. Which {words.theme.machine} do you think was the best?"
        )
        for machine in self.stage.machines:  # only to look at
            machine.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            machine.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.leaderboard.show_game(game, words)
        self.word_box.ask_for(Challenge.of_game(game))
        announce(self, self.headline.text())
