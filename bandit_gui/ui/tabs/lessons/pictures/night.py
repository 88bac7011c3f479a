"""One night in a casino: its machines, and under them where each gambler's pulls went."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.characters import CHARACTERS
from bandit_gui.core.words import counted, fixed, letters
from bandit_gui.lessons.nights import Night
from bandit_gui.ui.views.faces import draw_face
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.painting import draw_fitted, fill
from bandit_gui.ui.widgets.picture import Picture

_FACES = [CHARACTERS[kind] for kind in ("thompson", "boltzmann", "win_stay", "random")]  # that tell nothing
_MOST_MACHINES = 8


class NightPicture(Picture):
    def __init__(self) -> None:
        super().__init__("Tonight's casino")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.night: Night | None = None

    def show_night(self, setup: Experiment, night: Night | None) -> None:
        """Without a night, the gamblers wait before machines whose means are hidden."""
        self._setup, self.night = setup, night
        told = (
            f"{name} pulls {letters(int(pulls.argmax()))} most."
            for name, pulls in zip(setup.strategy_names(), night.pulls if night else (), strict=False)
        )
        self.redraw(11, " ".join(told))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        line, night, names = self.line, self.night, self._setup.strategy_names()[: len(_FACES)]
        count = min(self._setup.machine_count(), _MOST_MACHINES)
        art.paint_backdrop(painter, QRectF(self.rect()), "casino")
        row_height = min(0.38 * self.height() / len(names), 4 * line)
        face = min(row_height, 3 * line)
        left = face + 7 * line
        slot = (self.width() - left - line) / count
        scale = min(
            slot / art.SIZE.width(), (self.height() - len(names) * row_height - line) / art.SIZE.height()
        )
        tall = scale * art.SIZE.height()
        top = (self.height() - tall - len(names) * row_height) / 2
        key = QRectF(line / 2, top + 0.53 * tall - line / 2, left - line, line)
        draw_fitted(painter, key, "True mean tonight", "white", 0.85 * line)
        for place in range(count):
            painter.save()
            painter.translate(left + (place + 0.5) * slot - scale * art.SIZE.width() / 2, top)
            painter.scale(scale, scale)
            art.paint_machine(painter, "casino", place, fixed(night.means[place], 2) if night else "?")
            painter.restore()
        for at, name in enumerate(names):
            y = top + tall + at * row_height
            draw_face(painter, QRectF(line, y + 2, face, row_height - 4), _FACES[at])
            draw_fitted(painter, QRectF(line + face, y, 5.5 * line, row_height), name, "white", line)
            for place in range(count):
                cell = QRectF(left + place * slot, y, slot, row_height).adjusted(4, 4, -4, -4)
                fill(painter, cell, "white", 0.1)
                if night:
                    pulls = int(night.pulls[at][place])
                    bar = cell.adjusted(0, 0, cell.width() * (pulls / self._setup.rounds - 1), 0)
                    fill(painter, bar, art.machine_colour(place))
                    draw_fitted(painter, cell, counted(pulls, "pull"), "white", 0.9 * line)
