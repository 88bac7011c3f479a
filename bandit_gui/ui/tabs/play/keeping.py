"""The window's side of keeping games: writing in the background, and the questions before quitting."""

from contextlib import suppress

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.outcome import stars_earned
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number
from bandit_gui.files.home.keeper import GameKeeper, Overtaken, is_scored_challenge
from bandit_gui.files.home.stars import StarBook
from bandit_gui.ui.documents.autosave import Autosave
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.tabs.play.saving import save_game
from bandit_gui.ui.views.challenge import offer_hand_in
from bandit_gui.ui.widgets.dialogs import Answer, ask

_WARNING = "Your game is not being kept, because {cause}. Until that is mended, use Save to put it elsewhere."
_STARS_WARNING = "Your stars are not being kept, because {cause}."
_NOT_HANDED_IN = "You have not copied or saved your result of the challenge, so your teacher cannot have it."
_LATER = "You can also save it later, from History."


class Keeping(QObject):
    written = Signal(object)  # a list of the games that another window has overtaken

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.keeper, self.autosave = GameKeeper(data_folder()), Autosave(self, _WARNING)
        self.stars, self.stars_autosave = StarBook(data_folder()), Autosave(self, _STARS_WARNING)
        self._ended: list[Game] = []  # the scored challenges that were finished in this window
        self.autosave.written.connect(self._written)

    def begin(self, game: Game) -> None:
        self.keeper.begin(game)
        self.write()

    def note(self, game: Game) -> None:
        self.keeper.note(game)
        if game.finished and is_scored_challenge(game):
            self._ended.append(game)
            self.keeper.marks.note_result_due(game.id)
        if (stars := stars_earned(game)) is not None:
            self.stars.award(game.level, stars)
            self.stars_autosave.save(self.stars.write)
        self.write()

    def write(self) -> None:
        self.autosave.save(self.keeper.write)

    def close(self) -> None:
        self.autosave.close()
        self.stars_autosave.close()

    def may_close(self, parent: QWidget) -> bool:
        return self._may_leave_games(parent) and all(self._may_leave_result(parent, g) for g in self._ended)

    def _written(self, overtaken: list[Overtaken]) -> None:
        self._ended = [game for game in self._ended if not any(game is each.game for each in overtaken)]
        self.written.emit(overtaken)

    def _may_leave_games(self, parent: QWidget) -> bool:
        if self.autosave.finish() or not (games := self.keeper.unkept()):
            return True
        save = "Save it elsewhere…" if len(games) == 1 else "Save them elsewhere…"
        question = f"{self.autosave.problem}\n\nIf you quit without saving, {self._loss(games)}."
        if any(is_scored_challenge(game) and self.keeper.marks.rounds_seen(game.challenge) for game in games):
            question += " The challenge can then be played only as practice."
        answer = ask(parent, question, keep=save, lose="Quit without saving")
        return (
            all(save_game(parent, game) for game in games) if answer is Answer.KEEP else answer is Answer.LOSE
        )

    def _loss(self, games: list[Game]) -> str:
        if len(games) > 1:
            return f"the latest pulls of {len(games)} games are lost"
        with suppress(InputError):
            if (stored := self.keeper.archive.find(games[0].id)) and stored.played:
                return f"your game goes back to round {number(stored.current + 1)}"
        return "your pulls are lost"

    def _may_leave_result(self, parent: QWidget, game: Game) -> bool:
        if game.id not in self.keeper.marks.results_due():
            return True
        question = _NOT_HANDED_IN if game in self.keeper.unkept() else f"{_NOT_HANDED_IN} {_LATER}"
        answer = ask(parent, question, keep="Save my result…", lose="Quit anyway")
        if answer is Answer.KEEP:
            offer_hand_in(parent, game)
        return answer is Answer.LOSE or game.id not in self.keeper.marks.results_due()
