"""The three students at the top."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bandit_gui.casino.classroom.marking import Marked
from bandit_gui.casino.game.themes import ordinal
from bandit_gui.core.words import listed, number
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.painting import draw_text
from bandit_gui.ui.widgets.picture import CENTRE, Picture, fill, set_bold

_COLUMNS = (1, 0, 2)  # the winner stands in the middle


class Podium(Picture):
    def __init__(self) -> None:
        super().__init__("Podium")
        self._steps: list[tuple[int, list[str], str]] = []  # a place, who shares it, and their winnings

    def show_marks(self, marked: Marked) -> None:
        lines = marked.leaderboard()
        self._steps, decimals = [], marked.decimals()
        for step in range(1, len(_COLUMNS) + 1):
            if sharing := [score for place, score in lines if place == step]:
                names = [score.player.name for score in sharing]
                self._steps.append((step, names, number(sharing[0].winnings, 5, decimals)))
        self.redraw(8, ". ".join(f"{ordinal(place)}: {listed(names)}" for place, names, _ in self._steps))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        line, width = self.line, self.width() / len(_COLUMNS)
        set_bold(painter, True)
        for place, column in enumerate(_COLUMNS, 1):
            fill(painter, self._step(place, column * width, width), theme.colours.line, radius=6)
        for place, names, winnings in self._steps:
            step = self._step(place, _COLUMNS[place - 1] * width, width)
            fill(painter, step, art.MEDALS[place], radius=6)
            art.write(painter, step.adjusted(6, 0, -6, 0), f"{ordinal(place)} · {winnings}", art.INK, line)
            room = place + 1  # lower steps have more above them
            shown = names if len(names) <= room else [*names[: room - 1], f"{len(names) - room + 1} more"]
            for height, name in enumerate(reversed(shown), 1):
                area = QRectF(step.left(), step.top() - 4 - height * line, step.width(), line)
                draw_text(painter, area, name, theme.colours.text, CENTRE)

    def _step(self, place: int, left: float, width: float) -> QRectF:
        top = (place + 1.6) * self.line
        return QRectF(left + 2, top, width - 4, self.height() - top)
