"""The menu of strategies to hand a game over to."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from bandit_gui.casino.game.characters import character_of, handful, introduced
from bandit_gui.casino.game.deal import Deal
from bandit_gui.casino.game.dealing import advisers
from bandit_gui.strategies.base import Strategy
from bandit_gui.ui.views.faces import face_icon
from bandit_gui.ui.widgets.text import menu_text


class HandMenu(QMenu):
    """A handful of characters, and then all the others."""

    def __init__(self, parent: QWidget, hand_over: Callable[[str, Strategy], None]) -> None:
        super().__init__(parent)
        self._hand_over, self.others = hand_over, QMenu("All the others", self)

    def offer(self, deal: Deal) -> None:
        self.clear()
        self.others.clear()
        rest = advisers(deal)
        for name in handful(rest, bool(deal.setup.contexts)):
            character = character_of(strategy := rest.pop(name))
            assert character
            self._add(self, f"{introduced(name, strategy)}: {character.habit}", name, strategy)
        for name, strategy in rest.items():
            self._add(self.others, introduced(name, strategy), name, strategy)
        self.addMenu(self.others)

    def _add(self, menu: QMenu, text: str, name: str, strategy: Strategy) -> None:
        menu.addAction(face_icon(strategy), menu_text(text), partial(self._hand_over, name, strategy))
