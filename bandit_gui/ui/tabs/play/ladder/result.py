"""The end of a level: its stars, one picture, one sentence, and one button to go on."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.remarks import Place
from bandit_gui.casino.game.judging.sentences import sentence
from bandit_gui.casino.game.ladder import Level, ladder, level_after
from bandit_gui.casino.game.outcome import Outcome, outcome
from bandit_gui.casino.game.review import Review, reviewing
from bandit_gui.core.words import percent
from bandit_gui.lessons.lesson import lessons
from bandit_gui.ui.tabs.play.debrief.confetti import Confetti
from bandit_gui.ui.tabs.play.debrief.moving_truth import MeansOverTime
from bandit_gui.ui.tabs.play.ladder.reveal import Reveal
from bandit_gui.ui.tabs.play.ladder.rival import level_heading
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.stars import MOST, Stars, stars_in_words
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.text import announce, label, menu_text

_FOR_SKILL, _PRACTICE = "Gold stars are for good choices, not for luck.", "Practice earns no gold stars."
_OVER_TIME = "The lines show how the true averages changed. The dots are your choices."


def _headline(review: Review) -> str:
    headline = review.judgement.headline
    if headline.kind is Place.PLACED:
        return f"{ladder()[review.game.level].opponent.name} won this time"
    return sentence(headline, review.wording)


def on_stars(level: Level, skill: float | None) -> str:
    """What the next star needs, if there is one to earn and the game was rated."""
    if skill is None or (stars := level.stars_for(skill)) == MOST:
        return _FOR_SKILL
    return (
        f"{_FOR_SKILL} Your skill was {percent(round(skill, 2))}, "
        f"and the {'next' if stars else 'first'} star needs {percent(level.star_skills[stars])}."
    )


class ResultPage(QWidget):
    """`tools`, which the tab supplies, stand at the top right."""

    level_chosen = Signal(str)  # empty after the last level
    lesson_chosen = Signal(str)
    review_wanted = Signal()

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.game: Game | None = None
        self.outcome: Outcome | None = None  # of that game, once it is ready
        self._title, self.task, self.stars = label(role="title"), JobStrip("Reviewing your game…"), Stars()
        self.headline, self._scores = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.sentence = label(role="heading", wrap=True)
        for text in (self.headline, self._scores, self.sentence):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.reveal, self._over_time = Reveal(), MeansOverTime()
        self._changing = card(label(_OVER_TIME, "muted", wrap=True), (self._over_time, 1))
        self.next_button = Button(action=self._go_on, icon="play", role="primary")
        self.next_button.setMinimumHeight(round(2.3 * self.fontMetrics().height()))
        self.again_button = Button("Try again", self._again, icon="dice", role="quiet")
        self.lesson_button = Button(action=self._learn, icon="hint", role="quiet")
        self.review_button = Button(
            "Review every choice", self.review_wanted.emit, icon="history", role="quiet"
        )
        self._body = QWidget()
        column(
            column(self.stars, self.headline, self._scores, spacing=0),
            (column((self.reveal, 1), self._changing), 1),
            self.sentence,
            row(STRETCH, (self.next_button, 1), STRETCH),
            row(STRETCH, self.again_button, self.review_button, self.lesson_button, STRETCH),
            on=self._body,
        )
        column(row(self._title, STRETCH, *tools), self.task, (self._body, 1), on=self)
        # The page takes the focus, not the button: a Space that was meant for a machine must not move on.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.confetti = Confetti(self)
        self.task.done.connect(self._show)
        self.task.failed.connect(self.review_wanted)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            focused = self.focusWidget()
            (focused if isinstance(focused, Button) else self.next_button).click()
        else:
            super().keyPressEvent(event)

    def show_game(self, game: Game) -> None:
        self.game, self.outcome = game, None
        self._title.setText(level_heading(game.level))
        self._body.hide()
        self.task.start(partial(reviewing, game), patience=0.05)

    def _show(self, review: Review) -> None:
        game, words = review.game, review.wording
        self.outcome = result = outcome(review)
        stars = 0 if game.practice else result.stars
        self.stars.show_stars(stars)
        self.headline.setText(_headline(review))
        scores = (f"{p.name}: {words.amount(p.totals[-1], game.played)}." for p in game.contestants())
        why = _PRACTICE if game.practice else on_stars(ladder()[game.level], review.judgement.ratings.skill)
        self._scores.setText("  ".join(scores) + f"\n{why}")
        self.sentence.setText(result.sentence)
        self._show_picture(review)
        following = level_after(game.level)
        self.next_button.setText(f"Next: {ladder()[following].setup.title}" if following else "To the finale")
        self.lesson_button.setText(menu_text(f"Lesson: {lessons()[result.lesson].title}"))
        self._body.show()
        if stars == MOST and theme.animations:
            self.confetti.throw()
        announce(self, f"{self.headline.text()} {stars_in_words(stars)} {result.sentence}")

    def _show_picture(self, review: Review) -> None:
        has_changed = review.changing and not review.has_contexts
        self._changing.setVisible(has_changed)
        self.reveal.setVisible(not has_changed)
        (self._over_time if has_changed else self.reveal).show_review(review)

    def _go_on(self) -> None:
        if self.game and self.outcome:
            self.level_chosen.emit(level_after(self.game.level) or "")

    def _again(self) -> None:
        if self.game:
            self.level_chosen.emit(self.game.level)

    def _learn(self) -> None:
        if self.outcome:
            self.lesson_chosen.emit(self.outcome.lesson)
