"""Every player's picks, round by round."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from bandit_gui.casino.game.deal import Contestant
from bandit_gui.casino.game.judging.boards import LATELY, Move
from bandit_gui.casino.game.judging.rating import Grade
from bandit_gui.casino.game.judging.sentences import MOVES
from bandit_gui.casino.game.review import Review
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import number
from bandit_gui.ui.tabs.play.debrief.lanes import lane_lines, marks, name_lanes
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.context_marks import context_colours, draw_mark
from bandit_gui.ui.views.machines.art import machine_colour
from bandit_gui.ui.widgets.painting import RIGHT, draw_hover_and_focus, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import announce, label

_NAME_LINES, _RIVAL_LINES, _GAP_LINES = 9, 1.7, 0.35
_AT_THE_TIME = {
    Grade.SOUND: "By what you knew, that was sound. ",
    Grade.DOUBTFUL: "By what you knew, that was doubtful. ",
    Grade.MISTAKE: "By what you knew, that was a mistake. ",
}


class _Strips(Picture):
    pointed = Signal()

    def __init__(self) -> None:
        super().__init__("Timeline; Left and Right step through the rounds")
        self.round = 0  # under the cursor, from 0
        self._review: Review | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_review(self, review: Review) -> None:
        self._review, self.round = review, 0
        self._own_lines = lane_lines(review.deal.machines)
        rivals = len(review.deal.rivals) * (_RIVAL_LINES + _GAP_LINES)
        contexts = (1 + _GAP_LINES) * review.has_contexts
        self.redraw(contexts + self._own_lines + _GAP_LINES + rivals + 1.3, "")

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_NAME_LINES * self.line, 3, -4, -self.line)

    def _point_at(self, played: int) -> None:
        if self._review and (played := min(max(played, 0), self._review.deal.rounds - 1)) != self.round:
            self.round = played
            self.update()
            self.pointed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._review:
            plot = self._plot()
            self._point_at(
                int((event.position().x() - plot.left()) / plot.width() * self._review.deal.rounds)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Home: -(10**9), Qt.Key.Key_End: 10**9}
        if step := steps.get(Qt.Key(event.key())):
            self._point_at(self.round + step)
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        review = self._review
        assert review
        colours, line, plot, rounds = theme.colours, self.line, self._plot(), review.deal.rounds
        if self.hasFocus():
            draw_hover_and_focus(painter, self)
        top = plot.top()
        if review.has_contexts:
            self._paint_contexts(painter, review, QRectF(plot.left(), top, plot.width(), line))
            top += (1 + _GAP_LINES) * line
        for player in review.game.contestants():
            is_you = player is review.game.you
            strip = QRectF(
                plot.left(), top, plot.width(), line * (self._own_lines if is_you else _RIVAL_LINES)
            )
            top = strip.bottom() + _GAP_LINES * line
            if strip.intersects(exposed.adjusted(0, 0, self.width(), 0)):
                set_bold(painter, is_you)
                name = QRectF(4, strip.top(), plot.left() - 2.2 * line, strip.height())
                draw_text(painter, name, player.name, colours.text)
                set_bold(painter, False)
                self._paint_strip(painter, review, player, strip)
        axis = QRectF(plot.left(), plot.bottom(), plot.width(), line)
        draw_text(painter, axis, "Round 1", colours.muted)
        draw_text(painter, axis, number(rounds), colours.muted, RIGHT)
        x = plot.left() + (self.round + 0.5) * plot.width() / rounds
        painter.setPen(QPen(QColor(colours.text), 1, Qt.PenStyle.DotLine))
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))

    def _paint_contexts(self, painter: QPainter, review: Review, strip: QRectF) -> None:
        draw_text(
            painter, QRectF(4, strip.top(), strip.left(), strip.height()), "What you saw", theme.colours.text
        )
        step = strip.width() / review.deal.rounds
        inks = context_colours(review.deal.groups.names)
        for played in range(0, review.deal.rounds, max(int(1 / step), 1)):
            group = int(review.deal.groups.which[played])
            box = QRectF(strip.left() + played * step, strip.top(), max(step, 1), strip.height())
            if step > 6:
                draw_mark(painter, box, group, inks[group], review.deal.groups.names[group])
            else:
                painter.fillRect(box, QColor(inks[group]))

    def _paint_strip(self, painter: QPainter, review: Review, player: Contestant, strip: QRectF) -> None:
        colours, rounds, machines = theme.colours, review.deal.rounds, review.deal.machines
        lane, step = strip.height() / machines, strip.width() / rounds
        fill(painter, strip, colours.window)

        def boxes(choices: Array) -> list[tuple[int, QRectF]]:
            """A box for each spell on one machine. No more than one round is looked at for each pixel."""
            starts = np.arange(0, rounds, max(int(1 / step), 1))
            starts = starts[np.diff(choices[starts], prepend=-1) != 0]
            spells = zip(
                choices[starts].tolist(),
                starts.tolist(),
                np.diff(starts, append=rounds).tolist(),
                strict=True,
            )
            return [
                (
                    place,
                    QRectF(strip.left() + at * step, strip.top() + place * lane, length * step, max(lane, 2)),
                )
                for place, at, length in spells
            ]

        if player is not review.game.you:
            for place, box in boxes(player.choices):
                painter.fillRect(box, QColor(machine_colour(place)))
            return
        for _, box in boxes(review.deal.truth.argmax(axis=1)):
            painter.fillRect(box, QColor(colours.notice))
        name_lanes(painter, strip, machines)
        ratings = review.judgement.ratings
        moves = ratings.boards.moves
        for played, mark in marks(strip, machines, player.choices, 2 * moves + ratings.own, self.line):
            colour = QColor(
                machine_colour(int(player.choices[played])) if ratings.own[played] else colours.edge
            )
            painter.setPen(QPen(colour, 1.8))
            painter.setBrush(colour if moves[played] == Move.EXPLOIT else QColor(colours.surface))
            (painter.drawEllipse if moves[played] == Move.EXPLORE else painter.drawRect)(
                mark.adjusted(1, 1, -1, -1)
            )


class Timeline(Section):
    def __init__(self) -> None:
        self.strips, self.reading = _Strips(), label(role="strong", wrap=True)
        super().__init__("Who chose what, and when", self.strips, self.reading)
        self.strips.pointed.connect(self._read)

    def show_review(self, review: Review) -> None:
        self._review, machine, ratings = review, review.wording.theme.machine, review.judgement.ratings
        self.strips.show_review(review)
        self.counts = np.bincount(ratings.boards.moves[ratings.own], minlength=len(Move)).tolist()
        exploited, explored, stayed = map(number, self.counts)
        here = " in rounds like that one" * review.has_contexts
        if review.deal.setup.change:
            here += f", going by each {machine}'s last {LATELY} results"
        helped = " Grey marks are a strategy's, and are not counted." * (not ratings.own.all())
        self.caption.setText(
            f"■ Exploiting ({exploited}): you took the best average that you had seen by then{here}.  "
            f"○ Exploring ({explored}): you tried another {machine}.  □ Staying behind ({stayed}): you "
            f"stayed with a well-tried {machine} that had fallen behind.{helped} The shaded lane is the "
            f"truly best {machine} in each round. Point at a round, or use Left and Right."
        )
        self._read()

    def _read(self) -> None:
        review, played = self._review, self.strips.round
        pull, words, means = review.game.pulls[played], review.wording, review.deal.truth[played]
        cost = float(means.max() - means[pull.machine])
        ratings = review.judgement.ratings
        move = MOVES[Move(ratings.boards.moves[played])].format(
            who=pull.by or "you", machine=words.name(pull.machine)
        )
        context = f" ({review.deal.context_name(played)})" * review.has_contexts
        due = int(review.deal.due[played])
        late = f", which you learned after round {number(due)}" * (due > played + 1)
        self.reading.setText(
            f"Round {number(played + 1)}{context}: {move} "
            f"and got {words.amount(review.game.you.paid[played])}{late}. "
            + _AT_THE_TIME.get(Grade(ratings.grades[played]), "")
            + (
                f"Its true average was {words.gap(cost)} worse than the best."
                if cost
                else "In truth it was the best."
            )
        )
        if self.strips.hasFocus():
            announce(self, self.reading.text())
