"""Which games are kept on this computer, and which of them may still be scored."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from bandit_gui.casino.game.game import Game
from bandit_gui.core.errors import InputError
from bandit_gui.files.challenges import Attempts
from bandit_gui.files.games import GAME, History
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.worker import Runner


class Keeper(QObject):
    kept = Signal()  # the history has another game
    failed = Signal(str)  # why

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history = History(data_folder("games"))
        self.attempts = Attempts(data_folder("challenges"), self.history)
        self._runner = Runner(self)
        self._runner.ended.connect(self._report)

    def keep(self, game: Game) -> None:
        history = self.history
        self._runner.start(lambda pace: [history.keep(game)])

    def claimed(self, game: Game) -> Game:
        """Practice, if it is a challenge whose luck another game on this computer has shown."""
        try:
            is_first = not (game.challenge and game.played) or self.attempts.claim(game)
        except InputError as error:
            self.failed.emit(str(error))
            return game
        return game if is_first else game.as_practice()

    def load(self, path: Path, on_board: Game | None) -> Game:
        """Safe on any thread. An unfinished game is practice if its later rounds have been seen."""
        game = GAME.load(path)
        if not game.finished:
            game = self.attempts.settled(game, on_board)
        if game.finished:
            return game
        if on_board and (on_board.id, on_board.pulls[: game.played]) == (game.id, game.pulls):
            # An earlier state of the game on the board: going back to it is undoing.
            is_practice = on_board.practice or on_board.played > game.played
        else:
            is_practice = self.history.has_ended(game)
        return game.as_practice() if is_practice else game

    def _report(self) -> None:
        if self._runner.refusal:
            self.failed.emit(f"The game could not be added to your history. {self._runner.refusal}")
        else:
            self.kept.emit()
