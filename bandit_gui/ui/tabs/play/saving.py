"""Saving a game, exporting its pulls, and handing it in."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from bandit_gui.casino.game.game import Game
from bandit_gui.files.games import GAME, pull_rows
from bandit_gui.ui.documents.saving import add_recent
from bandit_gui.ui.views.challenge import offer_hand_in, to_show
from bandit_gui.ui.widgets.controls import Button, add_action
from bandit_gui.ui.widgets.dialogs import save_as
from bandit_gui.ui.widgets.table_saving import save_rows


class SaveButton(Button):
    """Acts on whatever `current` gives."""

    def __init__(self, current: Callable[[], Game | None]) -> None:
        super().__init__("Save", icon="export", name="save")
        self._current = current
        self.options = QMenu(self)
        add_action(self.options, "game", "Save the game…", self.save)
        add_action(self.options, "pulls", "Export the pulls…", self._export)
        self._hand_in = add_action(self.options, "hand_in", "Hand in my result…", self._offer_hand_in)
        self.options.aboutToShow.connect(self._show_options)
        self.setMenu(self.options)

    def _show_options(self) -> None:
        game = self._current()
        self._hand_in.setVisible(bool(game and game.challenge))

    def _offer_hand_in(self) -> None:
        if (game := self._current()) and game.challenge:
            offer_hand_in(self, game)

    def save(self) -> None:
        if game := self._current():
            save_game(self, game)

    def _export(self) -> None:
        if game := self._current():
            shown = to_show(game)
            save_rows(self, _name(game), lambda: pull_rows(shown))


def save_game(parent: QWidget, game: Game) -> bool:
    if path := save_as(parent, GAME.noun, _name(game), GAME.suffix, lambda to: GAME.save(to, game)):
        add_recent(path)
    return path is not None


def _name(game: Game) -> str:
    return f"{game.deal.setup.title or 'Game'} {game.started.astimezone():%Y-%m-%d %H-%M}"
