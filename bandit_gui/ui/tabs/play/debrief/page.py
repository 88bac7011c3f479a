"""The debrief: a verdict, and a scrolling page of sections."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.review import Review
from bandit_gui.core.words import percent
from bandit_gui.ui.tabs.play.debrief.confetti import Confetti
from bandit_gui.ui.tabs.play.debrief.likeness import Likeness
from bandit_gui.ui.tabs.play.debrief.replays import Curves, Replays
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.tabs.play.debrief.summary import Ranking, Remarks, SkillRing, Winnings
from bandit_gui.ui.tabs.play.debrief.timeline import Timeline
from bandit_gui.ui.tabs.play.debrief.truth import Truth
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.text import announce, label

T = TypeVar("T")
_VERDICT_LINES = 28  # the width, in line heights, that the ring and the headline need

# A line for each row of the page.
SECTIONS: tuple[tuple[Callable[[], Section | Curves], ...], ...] = (
    (Ranking, Winnings, Remarks),
    (Truth,),
    (Timeline,),
    (Likeness,),
    (Replays, Curves),
)


class Debrief(QWidget):
    """`tools`, which the tab supplies, stand at the top right."""

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.review: Review | None = None
        self.headline, self.subtitle, self._ring = (
            label(role="title", wrap=True),
            label(role="muted", wrap=True),
            SkillRing(),
        )
        rows = [[kind() for kind in kinds] for kinds in SECTIONS]
        self.sections = [section for sections in rows for section in sections]
        self.scroller = scrolling(*(row(*((each, 1) for each in sections)) for sections in rows), STRETCH)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setAccessibleName("Debrief")
        verdict = column(STRETCH, self.headline, self.subtitle, STRETCH, spacing=0)
        self._tools = row(STRETCH, *tools)
        self._head = row((row(self._ring, (verdict, 1)), 1), self._tools)
        column(self._head, (self.scroller, 1), on=self)
        self.setFocusProxy(self.scroller)
        self._confetti = Confetti(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where the tools would squeeze the headline, they get a row of their own above it."""
        room = self.width() - self._tools.sizeHint().width()
        is_narrow = room < _VERDICT_LINES * self.fontMetrics().height()
        directions = QBoxLayout.Direction
        self._head.setDirection(directions.BottomToTop if is_narrow else directions.LeftToRight)

    def section(self, kind: type[T]) -> T:
        return next(section for section in self.sections if isinstance(section, kind))

    def show_game(self, game: Game) -> None:
        review = self.review = Review(game)
        self.headline.setText(review.headline() + " (practice)" * game.practice)
        self.subtitle.setText(
            f"Skill {percent(review.skill)}, where 0% is random and 100% is always the best choice."
        )
        self._ring.show_skill(review.skill)
        for section in self.sections:
            section.show_review(review)
        self.scroller.verticalScrollBar().setValue(0)
        if review.is_win and not game.practice and theme.animations:
            self._confetti.throw()
        announce(self, self.headline.text())
