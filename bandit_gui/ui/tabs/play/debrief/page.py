"""The debrief: the review of a game, with its details a click away."""

from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.sentences import SKILL, sentence
from bandit_gui.casino.game.judging.turning import MOST_POINTS
from bandit_gui.casino.game.review import Review, reviewing
from bandit_gui.ui.tabs.play.debrief.confetti import Confetti
from bandit_gui.ui.tabs.play.debrief.likeness import Likeness
from bandit_gui.ui.tabs.play.debrief.replays import Curves, Replays
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.tabs.play.debrief.summary import Ranking, SkillRing, Winnings
from bandit_gui.ui.tabs.play.debrief.timeline import Timeline
from bandit_gui.ui.tabs.play.debrief.truth import Truth
from bandit_gui.ui.tabs.play.debrief.turning import Turning
from bandit_gui.ui.tabs.play.debrief.verdict import Advice, VerdictCard
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.text import announce, label, tip

T = TypeVar("T")
_VERDICT_LINES = 28  # the width, in line heights, that the ring and the headline need
_SKILL_IN_SHORT = "Skill goes by what you could know at the time."
_PATIENCE_SECONDS = 0.05  # a usual game is reviewed by then, and nothing flickers


class Debrief(QWidget):
    """`tools`, which the tab supplies, stand at the top right."""

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.game: Game | None = None
        self.review: Review | None = None  # of that game, once it is ready
        self.headline, self.subtitle = label(role="title", wrap=True), label(role="muted", wrap=True)
        self._ring, self.task = SkillRing(), JobStrip("Reviewing your game…")
        self._ring.setToolTip(tip(SKILL))
        self.retry_button = Button("Review the game", self._start, icon="play")
        self.more_button = Button("More about this game", icon="down", role="quiet", name="more")
        self.more_button.setCheckable(True)
        self._body, self._details = QWidget(), QWidget()
        self.sections: list[Section | Curves] = []
        column(
            self._row((VerdictCard(), 2), (Ranking(), 1)),
            self._row(*((Turning(place), 1) for place in range(MOST_POINTS))),
            self._row((Advice(), 1)),
            self._row((Truth(), 1)),
            row(self.more_button, STRETCH),
            self._details,
            on=self._body,
        )
        column(
            self._row((Timeline(), 1)),
            self._row((Winnings(), 1), (Likeness(), 2)),
            self._row((Replays(), 1), (Curves(), 1)),
            on=self._details,
        )
        self._details.hide()
        self.scroller = scrolling(self.task, row(self.retry_button, STRETCH), self._body, STRETCH)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setAccessibleName("Debrief")
        verdict = column(STRETCH, self.headline, self.subtitle, STRETCH, spacing=0)
        self._tools = row(STRETCH, *tools)
        self._head = row((row(self._ring, (verdict, 1)), 1), self._tools)
        column(self._head, (self.scroller, 1), on=self)
        self.setFocusProxy(self.scroller)
        self.confetti = Confetti(self)
        self.task.done.connect(self._show)
        self.task.failed.connect(self._offer_again)
        self.more_button.toggled.connect(self._show_details)

    def _row(self, *shares: tuple[Section | Curves, int]) -> QBoxLayout:
        self.sections += [section for section, _ in shares]
        return row(*shares)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where the tools would squeeze the headline, they get a row of their own above it."""
        room = self.width() - self._tools.sizeHint().width()
        is_narrow = room < _VERDICT_LINES * self.fontMetrics().height()
        directions = QBoxLayout.Direction
        self._head.setDirection(directions.BottomToTop if is_narrow else directions.LeftToRight)

    def section(self, kind: type[T]) -> T:
        return next(section for section in self.sections if isinstance(section, kind))

    def show_game(self, game: Game) -> None:
        self.game, self.review = game, None
        self.headline.setText("Game over")
        self._ring.show_skill(None)
        self._body.hide()
        self._start()

    def _start(self) -> None:
        assert self.game
        self.subtitle.clear()
        self.retry_button.hide()
        self.task.start(partial(reviewing, replace(self.game, sealed=False)), _PATIENCE_SECONDS)

    def _offer_again(self, why: str) -> None:
        self.subtitle.setText(why)
        self.retry_button.show()

    def _show(self, review: Review) -> None:
        self.review, judgement, practice = review, review.judgement, review.game.practice
        self.headline.setText(sentence(judgement.headline, review.wording) + " (practice)" * practice)
        self.subtitle.setText("" if judgement.ratings.unrated else _SKILL_IN_SHORT)
        self._ring.show_skill(judgement.ratings.skill)
        for section in self.sections:
            section.show_review(review)
        self._body.show()
        self.scroller.verticalScrollBar().setValue(0)
        if judgement.celebrates and not practice and theme.animations:
            self.confetti.throw(behind=True)
        announce(self, f"{self.headline.text()}. {sentence(judgement.verdict, review.wording)}")

    def _show_details(self, is_open: bool) -> None:
        self._details.setVisible(is_open)
        self.more_button.set_icon("up" if is_open else "down")
        if is_open:  # once the page has grown
            QTimer.singleShot(
                0, self, lambda: self.scroller.verticalScrollBar().setValue(self.more_button.y())
            )
