"""What stands above each machine: a bar, a bar with its bonus, or a curve with its guess."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF

from bandit_gui.casino.advice import Voice, chance_in_words
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import decimals_apart, numbers
from bandit_gui.engine.thinking import Thought
from bandit_gui.strategies.roles import Role
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.art import NIGHT, PALE
from bandit_gui.ui.views.machines.thinking.frame import Frame
from bandit_gui.ui.widgets.painting import RIGHT, draw_fitted, draw_text, fill, tick_step

TRUTH_PEN = QPen(QColor("#7dffc4"), 2.5, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
WINNER_PEN = QPen(QColor(art.GOLD), 1.2, Qt.PenStyle.DashLine)
_ROOMY_LINES = 2.3  # in a narrower column, only the chosen machine has its numbers written


def paint_bonus(painter: QPainter, area: QRectF, colour: QColor | str) -> None:
    fill(painter, area, colour, 0.25)
    painter.setPen(QPen(QColor(colour).lighter(135), 1.2))
    painter.setBrush(QBrush(QColor(colour).lighter(135), Qt.BrushStyle.BDiagPattern))
    painter.drawRoundedRect(area.normalized(), 3, 3)


def paint_guess(painter: QPainter, at: QPointF, colour: str, radius: float) -> None:
    painter.setPen(QPen(QColor(NIGHT), 1.5))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(at, radius, radius)


@dataclass
class Columns:
    """One painting of them. Shapes follow the moving `frame`, while numbers are the thought's at once."""

    painter: QPainter
    thought: Thought
    voice: Voice
    frame: Frame
    plot: QRectF  # from the lowest height to the highest, over all the machines
    line: float

    def __post_init__(self) -> None:
        self.slot = self.plot.width() / len(self.thought.n)
        self.half = min(0.36 * self.slot, 2.4 * self.line)
        self.scored = self.voice.for_scores(self.thought)
        self.in_race = self.thought.step(Role.IN_RACE)

    def paint(self) -> None:
        self._grid()
        places = range(len(self.thought.n))
        for place in places:
            self.painter.setOpacity(0.3 if self.in_race is not None and not self.in_race[place] else 1)
            (self._bar if self.thought.beliefs is None else self._curve)(place)
        self.painter.setOpacity(1)
        self._marks()
        for place in places if self.slot > _ROOMY_LINES * self.line else [self.thought.choice]:
            self._numbers(place)

    def _x(self, place: int) -> float:
        return self.plot.left() + (place + 0.5) * self.slot

    def _y(self, height: float) -> float:
        low, high, _ = self.frame.scale
        return float(self.plot.bottom() - self.plot.height() * (height - low) / (high - low))

    def _span(self, place: int, one: float, other: float) -> QRectF:
        top, bottom = sorted((self._y(one), self._y(other)))
        return QRectF(self._x(place) - self.half, min(top, bottom - 2), 2 * self.half, max(bottom - top, 2))

    def _grid(self) -> None:
        if np.isnan([self.frame.tops, self.frame.truth]).all():
            return
        low, high, _ = self.frame.scale
        step, plot = tick_step(high - low), self.plot
        ticks = step * np.arange(np.ceil(low / step - 1e-6), np.floor(high / step + 1e-6) + 1)
        if plot.height() < 1.1 * self.line * len(ticks):
            ticks = ticks[::2]
        for tick, text in zip(ticks, numbers(ticks.tolist()), strict=True):
            y = self._y(tick)
            self.painter.setPen(QColor(255, 255, 255, 90 if tick == 0 else 28))
            self.painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            draw_text(
                self.painter, QRectF(0, y - self.line / 2, plot.left() - 5, self.line), text, PALE, RIGHT
            )

    def _bar(self, place: int) -> None:
        painter, colour = self.painter, art.machine_colour(place)
        floor, bar, top = self.frame.scale[2], self.frame.bars[place], self.frame.tops[place]
        if np.isnan(top):
            unknown = self._span(place, *self.frame.scale[:2])
            fill(painter, unknown, colour, 0.13)
            if self.half > 4:
                draw_fitted(painter, unknown, "?", PALE, 1.3 * self.line)
            return
        if not np.isnan(bar):
            is_cut = min(floor, bar) < top < max(floor, bar)  # as when minutes are taken off a trip
            fill(painter, self._span(place, floor, top if is_cut else bar), colour)
        if top != bar:
            paint_bonus(painter, self._span(place, floor if np.isnan(bar) else bar, top), colour)
        if (margin := self.frame.margins[place]) > 0:
            x, ends = self._x(place), (self._y(bar - margin), self._y(bar + margin))
            painter.setPen(QPen(QColor("white"), 1.5))
            caps = [QLineF(x - self.half / 3, y, x + self.half / 3, y) for y in ends]
            painter.drawLines([QLineF(x, ends[0], x, ends[1]), *caps])

    def _curve(self, place: int) -> None:
        painter, x, colour = self.painter, self._x(place), QColor(art.machine_colour(place))
        ys = [self._y(height) for height in self.frame.curves[place].tolist()]
        halves = (self.frame.widths[place] * min(0.46 * self.slot, 3.4 * self.line)).tolist()
        sides = [
            [QPointF(x + side * half, y) for half, y in zip(halves, ys, strict=True)] for side in (-1, 1)
        ]
        painter.save()
        painter.setClipRect(self.plot.adjusted(0, -0.5 * self.line, 0, 3))
        painter.setPen(QPen(colour.lighter(135), 1.2))
        colour.setAlphaF(0.75)
        painter.setBrush(colour)
        painter.drawPolygon(QPolygonF(sides[0] + sides[1][::-1]))
        painter.restore()
        if not np.isnan(bar := self.frame.bars[place]):
            painter.setPen(QPen(QColor("white"), 1.5))
            painter.drawLine(QLineF(x - self.half, self._y(bar), x + self.half, self._y(bar)))

    def _marks(self) -> None:
        """Those that lie over all the columns: the height to beat, the true means and the guesses."""
        painter, frame, thought = self.painter, self.frame, self.thought
        if thought.takes_top_score:
            y = self._y(frame.tops[thought.choice])
            painter.setPen(WINNER_PEN)
            painter.drawLine(QLineF(self.plot.left(), y, self.plot.right(), y))
        reach = min(self.half + 0.7 * self.line, 0.48 * self.slot)
        for place, mean in enumerate(frame.truth.tolist()):
            x = self._x(place)
            if not np.isnan(mean):
                painter.setPen(TRUTH_PEN)
                painter.drawLine(QLineF(x - reach, self._y(mean), x + reach, self._y(mean)))
            if thought.beliefs is not None:
                colour = art.GOLD if place == thought.choice else "white"
                paint_guess(
                    painter, QPointF(x, self._y(frame.tops[place])), colour, min(max(self.half / 2, 2), 7)
                )

    def _numbers(self, place: int) -> None:
        thought, line, x = self.thought, self.line, self._x(place)
        ink = art.GOLD if place == thought.choice else "white"
        if thought.chances is not None and (thought.spin or thought.repeats):
            self._tag(x, self.plot.top() - 1.9 * line, chance_in_words(thought.chances[place]), ink)
        if np.isnan(self.frame.tops[place]):
            return
        top, bar = self._y(self.frame.tops[place]), self._y(self.frame.bars[place])
        estimate = self.voice.figure(thought.estimates[place])
        if thought.scores is None or (
            thought.in_payouts and not thought.has_bonus and thought.beliefs is None
        ):
            self._tag(x, top - 0.65 * line, estimate, ink)
        elif thought.beliefs is not None:
            self._tag(x, top - 0.5 * line - 8, self._score(place, thought.scores), ink)
        elif not thought.has_bonus or np.isnan(bar):
            self._tag(x, top - 0.65 * line, self._score(place, thought.scores), ink)
        else:
            self._stack_numbers(place, thought.scores, ink)

    def _stack_numbers(self, place: int, scores: Array, ink: str) -> None:
        """The average and the score, each at its own edge of the stripes, and the bonus between them."""
        line, x, estimate = self.line, self._x(place), self.thought.estimates[place]
        top, bar = self._y(self.frame.tops[place]), self._y(self.frame.bars[place])
        written = self.voice.written_scores(self.thought)
        at_score, at_average = (self._score(place, written), ink), (self.voice.figure(estimate), "white")
        upper, lower = (at_score, at_average) if top <= bar else (at_average, at_score)
        above, below = min(top, bar) - 0.65 * line, max(top, bar) + 0.65 * line
        below = min(below, self.plot.bottom() - 0.55 * line)
        if below - above < 1.1 * line or upper[0] == lower[0]:
            self._tag(x, above, *at_score)
            return
        self._tag(x, above, *upper)
        self._tag(x, below, *lower)
        if below - above > 2.5 * line:
            bonus = self.voice.step_between(estimate, scores[place], self._decimals(place, written))
            size, is_less = bonus.removeprefix("−"), bonus.startswith("−")
            self._tag(x, (above + below) / 2, f"{size} less" if is_less else f"+{size}", PALE)

    def _score(self, place: int, scores: Array) -> str:
        return self.scored.figure(scores[place], least_decimals=self._decimals(place, scores))

    def _decimals(self, place: int, scores: Array) -> int:
        """The best two get the digits that tell them apart."""
        best, shown = np.sort(scores)[-2:], self.scored.shown
        read_alike = len(set(map(self.scored.figure, best))) == 1
        return decimals_apart(shown(best).tolist(), 1) if read_alike and scores[place] >= best[0] else 0

    def _tag(self, x: float, y: float, text: str, ink: str) -> None:
        width = self.painter.fontMetrics().horizontalAdvance(text) * 1.1 + 8
        if self.slot > _ROOMY_LINES * self.line:
            width = min(width, self.slot - 2)
        area = QRectF(x - width / 2, y - self.line / 2, width, self.line)
        fill(self.painter, area, NIGHT, radius=5)  # opaque, so that no line strikes it through
        draw_fitted(self.painter, area.adjusted(2, 0, -2, 0), text, ink, 0.8 * self.line)
