"""Where the person's regret falls among many replays of each opponent, and the game's own curves."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPen, QShowEvent

from bandit_gui.casino.game.charts import payoff_chart
from bandit_gui.casino.game.replays import REPLAYS, Replayed, replaying
from bandit_gui.casino.game.review import Review
from bandit_gui.core.words import listed, number, percent
from bandit_gui.strategies.python_file import is_allowed, python_files
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.painting import CENTRE, RIGHT, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture

_ROW_LINES, _BINS = 2.5, 50
_COST_LESS = "Your choices cost less"


class _Ridges(Picture):
    def __init__(self) -> None:
        super().__init__("Regret in the replays")
        self.replayed: list[Replayed] = []

    def show_replays(self, review: Review, replayed: list[Replayed]) -> None:
        self._review, self.replayed, regret = review, replayed, review.split.regret
        self._top = 1.02 * max([regret, *(float(each.regrets.max()) for each in replayed)]) or 1.0
        self._counts = [np.histogram(each.regrets, _BINS, (0, self._top))[0] for each in replayed]
        self._beaten = [f"in {percent(each.share_beaten(regret))} of its games." for each in replayed]
        said = (
            f"{each.rival.name}: {_COST_LESS} {text}"
            for each, text in zip(replayed, self._beaten, strict=True)
        )
        self.redraw(_ROW_LINES * len(replayed) + 2.4 if replayed else 0, "; ".join(said))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, line, words, regret = (
            theme.colours,
            self.line,
            self._review.wording,
            self._review.split.regret,
        )
        plot = QRectF(self.rect()).adjusted(7.5 * line, 1.2 * line, -10 * line, 0)
        plot.setHeight(_ROW_LINES * line * len(self.replayed))
        step = plot.width() / _BINS
        for at, (each, counts) in enumerate(zip(self.replayed, self._counts, strict=True)):
            floor = plot.top() + (at + 1) * _ROW_LINES * line
            row = QRectF(0, floor - 1.2 * line, self.width(), 1.2 * line)
            draw_text(
                painter, row.adjusted(0, 0, plot.left() - row.width() - 6, 0), each.rival.name, colours.text
            )
            draw_text(painter, row.translated(0, -line), _COST_LESS, colours.text, RIGHT)
            draw_text(painter, row, self._beaten[at], colours.text, RIGHT)
            painter.setPen(QColor(colours.line))
            painter.drawLine(QLineF(plot.left(), floor, plot.right(), floor))
            for place in np.flatnonzero(counts).tolist():
                height = max(counts[place] / counts.max() * (_ROW_LINES - 0.3) * line, 1.5)
                bar = QRectF(plot.left() + place * step, floor, step - 0.6, -height)
                fill(painter, bar, colours.of(each.rival.style), radius=1)
        axis = QRectF(plot.left(), plot.bottom() + 2, plot.width(), line)
        draw_text(painter, axis, "0", colours.muted)
        draw_text(painter, axis, "Regret: less is better", colours.muted, CENTRE)
        draw_text(painter, axis, words.gap(self._top), colours.muted, RIGHT)
        x = plot.left() + plot.width() * regret / self._top
        painter.setPen(QPen(QColor(colours.text), 2.5))
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
        set_bold(painter, True)
        draw_text(
            painter,
            QRectF(x - 6 * line, 0, 12 * line, line),
            f"You: {words.gap(regret)}",
            colours.text,
            CENTRE,
        )


class Replays(Section):
    def __init__(self) -> None:
        self.ridges, self.task = _Ridges(), JobStrip("Replaying…")
        self.again_button = Button("Run the replays", lambda: self.show_review(self._review), icon="play")
        super().__init__("One game proves little", self.task, self.again_button, self.ridges)
        self._is_due = False
        self.task.done.connect(self._show)
        self.task.failed.connect(self._offer_again)

    def show_review(self, review: Review) -> None:
        self._review = review
        self.again_button.hide()
        self.ridges.show_replays(review, [])
        self.caption.setText(
            f"Each opponent plays these {review.wording.theme.machine}s {number(REPLAYS)} more times, with "
            "new luck. The bars show what its choices cost, which is not the same as who won."
        )
        if not review.judgement.ratings.own.all():
            self.caption.setText(f"{self.caption.text()} Your line includes the choices of a strategy.")
        self._is_due = True
        self.task.stop()
        if self.isVisible():
            self._start()

    def showEvent(self, event: QShowEvent) -> None:
        self._start()

    def hideEvent(self, event: QHideEvent) -> None:
        """Long replays would slow the next game down."""
        self._is_due |= self.task.busy
        self.task.stop()

    def _start(self) -> None:
        if self._is_due:
            self._is_due = False
            self.task.start(partial(replaying, self._review.deal))

    def _show(self, replayed: list[Replayed]) -> None:
        self.ridges.show_replays(self._review, replayed)
        if not replayed:
            self.caption.setText("Add strategies to your setup, and see here how you compare with them.")
        files = python_files(self._review.deal.setup.strategies)
        if names := [path.name for path in files if not is_allowed(path)]:
            left_out = (
                f"Python code is replayed only once you have added its file to your setup: {listed(names)}."
            )
            self.caption.setText(f"{self.caption.text()} {left_out}" if replayed else left_out)
            self.again_button.show()

    def _offer_again(self, why: str) -> None:
        self.caption.setText(why or self.caption.text())
        self.again_button.show()


class Curves(ChartView):
    def sizeHint(self) -> QSize:
        """A scrolling page of wrapped text is as tall as its parts' hints, whatever their minimums."""
        return QSize(super().sizeHint().width(), self.minimumHeight())

    def show_review(self, review: Review) -> None:
        self.setMinimumHeight(19 * self.fontMetrics().height())
        self.show_chart(payoff_chart(review.game, review.wording))
