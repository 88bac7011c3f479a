"""The review's one picture and one sentence: every pull with its grade, and what they add up to."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from bandit_gui.casino.game.judging.rating import Grade
from bandit_gui.casino.game.judging.sentences import GRADES, SLIPS_DIFFER, sentence
from bandit_gui.casino.game.outcome import next_time
from bandit_gui.casino.game.review import Review
from bandit_gui.core.words import number
from bandit_gui.ui.tabs.play.debrief.lanes import lane_lines, marks, name_lanes
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.painting import CENTRE, RIGHT, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import label, say

_FLAG_LINES, _KEY_LINES = 1.5, 1.5


def grade_colour(grade: Grade) -> str:
    colours = theme.colours
    graded = {Grade.SOUND: colours.good, Grade.DOUBTFUL: colours.series[4], Grade.MISTAKE: colours.bad}
    return graded.get(grade, colours.muted)


def draw_flag(painter: QPainter, centre: QPointF, place: int, grade: Grade) -> None:
    """The number of a turning point."""
    radius = 0.62 * painter.fontMetrics().height()
    disc = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    fill(painter, disc, grade_colour(grade), radius=radius)
    set_bold(painter, True)
    draw_text(painter, disc, number(place), theme.colours.surface, CENTRE)
    set_bold(painter, False)


def _draw_grade(painter: QPainter, mark: QRectF, grade: Grade | None) -> None:
    """Each has a shape of its own. Without a grade it is a trail, for a slip that is no new decision."""
    if grade is None:
        fill(painter, QRectF(mark.left(), mark.center().y() - 1, mark.width(), 2), theme.colours.bad, 0.6, 0)
        return
    colour = grade_colour(grade)
    if grade in (Grade.SOUND, Grade.UNRATED):
        inset = mark.width() / 5 * (grade is Grade.UNRATED)
        fill(painter, mark.adjusted(inset, inset, -inset, -inset), colour, radius=mark.width() / 2)
    elif grade is Grade.NOT_OWN:
        fill(painter, mark.adjusted(0, mark.height() / 3, 0, -mark.height() / 3), colour, radius=0)
    elif grade is Grade.DOUBTFUL:
        painter.setPen(QColor(colour))
        painter.setBrush(QColor(colour))
        painter.drawPolygon([mark.bottomLeft(), mark.bottomRight(), QPointF(mark.center().x(), mark.top())])
    else:
        cross = mark.adjusted(1, 1, -1, -1)
        painter.setPen(QPen(QColor(colour), 2))
        painter.drawLines(
            [QLineF(cross.topLeft(), cross.bottomRight()), QLineF(cross.topRight(), cross.bottomLeft())]
        )


class _Grades(Picture):
    def __init__(self) -> None:
        super().__init__("Your choices, round by round")
        self.counts: dict[Grade, int] = {}

    def show_review(self, review: Review) -> None:
        self._review, ratings = review, review.judgement.ratings
        self.follows = ratings.decisions != np.arange(review.game.played)  # slips that are no new decision
        counts = np.bincount(ratings.grades[~self.follows], minlength=len(Grade))
        self.counts = {grade: int(counts[grade]) for grade in Grade if counts[grade]}
        lanes = lane_lines(review.deal.machines)
        self.redraw(_FLAG_LINES + lanes + _KEY_LINES, "; ".join(self._keys().values()))

    def _keys(self) -> dict[Grade | None, str]:
        keys: dict[Grade | None, str] = {g: f"{GRADES[g]}: {number(n)}" for g, n in self.counts.items()}
        return keys | ({None: "Same decision"} if self.follows.any() else {})

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        review, colours, line = self._review, theme.colours, self.line
        deal, grades = review.deal, review.judgement.ratings.grades
        strip = QRectF(self.rect()).adjusted(1.6 * line, _FLAG_LINES * line, -0.5 * line, -_KEY_LINES * line)
        fill(painter, strip, colours.window)
        name_lanes(painter, strip, deal.machines)
        for place, point in enumerate(review.judgement.turning_points, 1):
            x = strip.left() + (point.played + 0.5) * strip.width() / deal.rounds
            painter.setPen(QColor(colours.edge))
            painter.drawLine(QLineF(x, line, x, strip.bottom()))
            draw_flag(painter, QPointF(x, 0.7 * line), place, point.grade)
        for played, mark in marks(strip, deal.machines, review.game.you.choices, grades, line):
            _draw_grade(painter, mark, None if self.follows[played] else Grade(grades[played]))
        key = QRectF(strip.left(), strip.bottom() + 0.4 * line, strip.width(), line)
        for grade, text in self._keys().items():
            _draw_grade(painter, QRectF(key.left(), key.top() + 0.2 * line, 0.6 * line, 0.6 * line), grade)
            draw_text(painter, key.adjusted(0.9 * line, 0, 0, 0), text, colours.muted)
            key.setLeft(key.left() + 1.8 * line + painter.fontMetrics().horizontalAdvance(text))
        if key.width() > painter.fontMetrics().horizontalAdvance(
            axis := f"Rounds 1 to {number(deal.rounds)}"
        ):
            draw_text(painter, key, axis, colours.muted, RIGHT)


class VerdictCard(Section):
    def __init__(self) -> None:
        self.grades, self.luck = _Grades(), label(wrap=True)
        super().__init__("", (self.grades, 100), self.luck)

    def show_review(self, review: Review) -> None:
        self.heading.setText(sentence(review.judgement.verdict, review.wording))
        self.grades.show_review(review)
        self.luck.setText(sentence(review.judgement.luck, review.wording))
        ratings = review.judgement.ratings
        say(self.caption, SLIPS_DIFFER if ratings.skill is not None and ratings.sound_share < 1 else "")


class Advice(Section):
    def __init__(self) -> None:
        super().__init__("")
        self.setProperty("role", "banner")
        self.caption.hide()

    def show_review(self, review: Review) -> None:
        self.heading.setText(next_time(review))
