"""All the levels, with the stars earned. None is locked."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.game.ladder import first_unplayed, ladder
from bandit_gui.ui.tabs.play.debrief.confetti import Confetti
from bandit_gui.ui.tabs.play.ladder.finale import Finale
from bandit_gui.ui.tabs.play.ladder.rival import level_heading
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.faces import draw_face
from bandit_gui.ui.views.stars import MOST, draw_stars, stars_in_words
from bandit_gui.ui.views.trail import Stop, Trail
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.painting import draw_text, set_bold
from bandit_gui.ui.widgets.text import label, tip


class LevelCard(Stop):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.level, self.stars = ladder()[name], 0
        self.setText(level_heading(name))
        self.setToolTip(tip(f"{self.level.twist}\n\n{self.level.opponent.name}\n{self.level.opponent.habit}"))

    def show_stars(self, stars: int, is_next: bool) -> None:
        self.stars, self.is_passed, self.is_next = stars, stars > 0, is_next
        self.setAccessibleDescription(f"{stars_in_words(stars)} {self.level.twist}")

    def paint(self, painter: QPainter, area: QRectF) -> None:
        colours, line = theme.colours, self.fontMetrics().height()
        side = min(4.6 * line, area.width() / 4)
        face = QRectF(area.left() + 12, area.center().y() - side / 2 - 0.8 * line, side, side)
        draw_face(painter, face, self.level.opponent)
        draw_stars(painter, QRectF(face.left(), face.bottom() + 0.3 * line, side, side / 3.4), self.stars)
        words = area.adjusted(side + 26, max(area.height() / 2 - 3 * line, 6), -10, -4)
        painter.setPen(QColor(colours.muted))
        painter.drawText(words.adjusted(0, 2.5 * line, 0, 0), Qt.TextFlag.TextWordWrap, self.level.twist)
        words.setHeight(line)
        against = f"{self.level.opponent.name}, {self.level.setup.rounds} rounds"
        draw_text(painter, words.translated(0, 1.15 * line), against, colours.text)
        set_bold(painter, True)
        draw_text(painter, words, self.text(), colours.text)


class LadderPage(QWidget):
    chosen = Signal(str)

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.cards, self.total = {name: LevelCard(name) for name in ladder()}, label(role="muted")
        for name, card in self.cards.items():
            card.clicked.connect(partial(self._choose, name))
        self._trail = Trail(list(self.cards.values()), most_across=4, least=(16, 8))
        self.finale, top = Finale(), row(label("Levels", "title"), self.total, STRETCH, *tools)
        column(top, self.finale, (self._trail.area, 1), on=self)
        self._confetti = Confetti(self)

    def show_stars(self, best: dict[str, int]) -> None:
        following = first_unplayed(best)
        self.finale.hide()
        self.finale.show_stars(best)
        for name, card in self.cards.items():
            card.show_stars(best.get(name, 0), name == following)
        self._trail.update()
        earned = sum(card.stars for card in self.cards.values())
        self.total.setText(f"You have {earned} of {MOST * len(self.cards)} stars. Play them in any order.")
        self.setFocusProxy(self.cards[following or min(self.cards, key=best.__getitem__)])

    def celebrate(self) -> None:
        self.finale.show()
        if theme.animations:
            self._confetti.throw()

    def _choose(self, name: str) -> None:
        self.chosen.emit(name)
