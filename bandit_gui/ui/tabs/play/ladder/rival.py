"""Beside the machines of a level: which level it is, and who you are up against."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from bandit_gui.casino.game.characters import Character
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.ladder import ladder, level_number
from bandit_gui.ui.views.faces import draw_face
from bandit_gui.ui.widgets.layouts import STRETCH, column
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import label

_HOW = "Click a machine to pull it. Each time you pull, {name} secretly pulls one too."
_LARGEST_LINES = 13


def level_heading(name: str) -> str:
    return f"Level {level_number(name)}: {ladder()[name].setup.title}"


class _Portrait(Picture):
    def __init__(self) -> None:
        super().__init__("Your opponent")

    def show_character(self, character: Character) -> None:
        self._character = character
        self.setMaximumHeight(_LARGEST_LINES * self.line)
        self.redraw(3, f"{character.name}, the {character.face}")

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        draw_face(painter, QRectF(self.rect()), self._character)


class RivalCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._level, self._portrait = label(role="strong", wrap=True), _Portrait()
        self.name, self.habit = label(role="heading", wrap=True), label(wrap=True)
        self._twist, self._aside = label(role="muted", wrap=True), label(role="muted", wrap=True)
        for text in (self._level, self._twist, self.name, self.habit, self._aside):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (
            self._level,
            self._twist,
            STRETCH,
            (self._portrait, 99),
            self.name,
            self.habit,
            self._aside,
            STRETCH,
        )
        column(*parts, on=self, margin=10, spacing=3)

    def show_game(self, game: Game) -> None:
        if level := ladder().get(game.level):
            name, technical = level.opponent.name, level.setup.strategies[0].heading
            self._level.setText(level_heading(game.level))
            self._twist.setText(level.twist)  # the first pull's news takes its place above the machines
            self._twist.setVisible(not level.bare)
            self._portrait.show_character(level.opponent)
            self.name.setText(f"You against {name}")
            self.habit.setText(level.opponent.habit)
            self._aside.setText("\n" + _HOW.format(name=name) if level.bare else f"Strategy: {technical}")
