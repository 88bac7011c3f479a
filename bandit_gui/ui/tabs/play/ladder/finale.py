"""The top of the ladder: all the opponents take a bow."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from bandit_gui.casino.game.ladder import ladder
from bandit_gui.casino.game.outcome import farewell
from bandit_gui.ui.views.faces import draw_face
from bandit_gui.ui.widgets.layouts import column
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import label

_FACE_LINES = 2.6


class _Cast(Picture):
    def __init__(self) -> None:
        super().__init__("All your opponents")
        self.redraw(_FACE_LINES, ", ".join(level.opponent.name for level in ladder().values()))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        step = min(self.width() / len(ladder()), 1.2 * self.height())
        left = (self.width() - step * len(ladder())) / 2
        for at, level in enumerate(ladder().values()):
            draw_face(painter, QRectF(left + at * step, 0, step, self.height()), level.opponent)


class Finale(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        title, self.sentence = label("You have reached the top of the ladder!", "title"), label(wrap=True)
        for text in (title, self.sentence):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column(title, _Cast(), self.sentence, on=self, margin=8, spacing=3)

    def show_stars(self, best: dict[str, int]) -> None:
        self.sentence.setText(farewell(best))
