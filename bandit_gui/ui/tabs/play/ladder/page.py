"""All the levels, with the stars earned. None is locked."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from bandit_gui.casino.game.ladder import first_unplayed, ladder
from bandit_gui.ui.tabs.play.ladder.rival import level_heading
from bandit_gui.ui.tabs.play.ladder.stars import MOST, draw_stars, stars_in_words
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.faces import draw_face
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.painting import draw_text, smooth_painter
from bandit_gui.ui.widgets.picture import set_bold
from bandit_gui.ui.widgets.text import label, tip

_COLUMNS = 3


class LevelCard(QAbstractButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.level, self.stars, self.is_next = ladder()[name], 0, False
        self.setText(level_heading(name))
        self.setToolTip(tip(f"{self.level.twist}\n\n{self.level.opponent.name}\n{self.level.opponent.habit}"))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def show_stars(self, stars: int, is_next: bool) -> None:
        self.stars, self.is_next = stars, is_next
        self.setAccessibleDescription(f"{stars_in_words(stars)} {self.level.twist}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(10, 7) * self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.colours, self.fontMetrics().height()
        area = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        with smooth_painter(self) as painter:
            edge = colours.text if self.hasFocus() else colours.accent if self.is_next else colours.line
            painter.setPen(QPen(QColor(edge), 2.5 if self.is_next or self.hasFocus() else 1))
            wash = colours.hover if self.underMouse() else colours.accent_wash if self.is_next else ""
            painter.setBrush(QColor(wash or colours.surface))
            painter.drawRoundedRect(area, 12, 12)
            side = min(4.6 * line, area.width() / 4)
            face = QRectF(area.left() + 12, area.center().y() - side / 2 - 0.8 * line, side, side)
            draw_face(painter, face, self.level.opponent)
            draw_stars(painter, QRectF(face.left(), face.bottom() + 0.3 * line, side, side / 3.4), self.stars)
            words = area.adjusted(side + 26, max(area.height() / 2 - 3 * line, 6), -10, -4)
            painter.setPen(QColor(colours.muted))
            painter.drawText(words.adjusted(0, 2.5 * line, 0, 0), Qt.TextFlag.TextWordWrap, self.level.twist)
            words.setHeight(line)
            against = f"{self.level.setup.rounds} rounds against {self.level.opponent.name}"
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
        cards = list(self.cards.values())
        rows = ((row(*cards[at : at + _COLUMNS]), 1) for at in range(0, len(cards), _COLUMNS))
        column(row(label("Levels", "title"), self.total, STRETCH, *tools), (scrolling(*rows), 1), on=self)

    def show_stars(self, best: dict[str, int]) -> None:
        following = first_unplayed(best)
        for name, card in self.cards.items():
            card.show_stars(best.get(name, 0), name == following)
        earned = sum(card.stars for card in self.cards.values())
        self.total.setText(f"You have {earned} of {MOST * len(self.cards)} stars. Play them in any order.")
        self.setFocusProxy(self.cards[following or min(self.cards, key=best.__getitem__)])

    def _choose(self, name: str) -> None:
        self.chosen.emit(name)
