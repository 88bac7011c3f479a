"""The window's side of keeping games: writing in the background, and the question before quitting."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.game.game import Game
from bandit_gui.files.home.keeper import GameKeeper
from bandit_gui.ui.documents.autosave import Autosave
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.tabs.play.saving import save_game
from bandit_gui.ui.widgets.dialogs import Answer, ask

_WARNING = "Your game is not being kept, because {cause}. Until that is mended, use Save to put it elsewhere."


class Keeping(QObject):
    written = Signal(object)  # a list of the games that another window has overtaken

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.keeper, self.autosave = GameKeeper(data_folder()), Autosave(self, _WARNING)
        self.autosave.written.connect(self.written)

    def begin(self, game: Game) -> None:
        self.keeper.begin(game)
        self.write()

    def note(self, game: Game) -> None:
        self.keeper.note(game)
        self.write()

    def write(self) -> None:
        self.autosave.save(self.keeper.write)

    def may_close(self, parent: QWidget) -> bool:
        if self.autosave.finish() or not (games := self.keeper.unkept()):
            return True
        save = "Save it elsewhere…" if len(games) == 1 else "Save them elsewhere…"
        lost = "your game is lost" if len(games) == 1 else f"{len(games)} games are lost"
        question = f"{self.autosave.problem}\n\nIf you quit without saving, {lost}."
        answer = ask(parent, question, keep=save, lose="Quit without saving")
        return (
            all(save_game(parent, game) for game in games) if answer is Answer.KEEP else answer is Answer.LOSE
        )
