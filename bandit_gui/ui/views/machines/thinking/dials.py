"""Beside the columns: their key, and the wheel or the countdown."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bandit_gui.casino.advice import Voice, countdown, estimate_word
from bandit_gui.core.words import letters, number
from bandit_gui.engine.thinking import Thought
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.art import NIGHT, PALE
from bandit_gui.ui.views.machines.thinking.columns import TRUTH_PEN, WINNER_PEN, paint_bonus, paint_guess
from bandit_gui.ui.views.machines.thinking.frame import Frame
from bandit_gui.ui.widgets.painting import draw_fitted, draw_text, fill

_SAMPLE = "#8f9bc4"  # no machine's colour


def paint_side(painter: QPainter, area: QRectF, thought: Thought, voice: Voice, frame: Frame) -> None:
    line = painter.fontMetrics().height()
    area = QRectF(area)
    area.setTop(_paint_key(painter, area, thought, voice, frame) + 0.6 * line)
    size = min(area.width() - 6, area.height() - 4 * line)
    if size < 2 * line:
        return
    dial = QRectF(area.center().x() - size / 2, area.top(), size, size)
    if thought.spin:
        _paint_wheel(painter, dial, frame)
        caption = "The gold rim is for exploring." if thought.spin.slices[0].any() else ""
    elif (left := countdown(thought)) is not None:
        _paint_countdown(painter, dial, left, left + int(thought.pulls.sum()))
        caption = "left until it commits" if left else "It has committed."
    else:
        return
    painter.setPen(QColor(PALE))
    below = QRectF(area.left(), dial.bottom() + 3, area.width(), 4 * line)
    painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, caption)


def _paint_key(painter: QPainter, area: QRectF, thought: Thought, voice: Voice, frame: Frame) -> float:
    """Returns where it ends."""
    line = painter.fontMetrics().height()
    row = QRectF(area.left() + 1.3 * line, area.top() - 1.2 * line, area.width() - 1.3 * line, line)

    def entry(text: str) -> QRectF:
        """Writes the next one, and gives the room for its sample."""
        row.translate(0, 1.2 * line)
        draw_text(painter, row, text, PALE)
        return QRectF(area.left(), row.top() + 2, line, line - 4)

    def stroke(sample: QRectF, pen: QPen) -> None:
        painter.setPen(pen)
        painter.drawLine(QLineF(sample.left(), sample.center().y(), sample.right(), sample.center().y()))

    if thought.chances is not None and (thought.spin or thought.repeats):
        draw_fitted(painter, entry("chance"), "%", "white", 0.8 * line)
    if thought.beliefs is not None:
        paint_guess(painter, entry("guess").center(), "white", 5.5)
        fill(painter, entry("plausible"), _SAMPLE, 0.75, line / 2)
        if thought.in_payouts:
            stroke(entry(estimate_word(thought)), QPen(QColor("white"), 1.5))
    else:
        if thought.has_bonus:
            paint_bonus(painter, entry("taken off" if voice.less_is_better else "bonus"), _SAMPLE)
        fill(painter, entry(estimate_word(thought) if thought.in_payouts else "score"), _SAMPLE)
    if thought.takes_top_score:
        stroke(entry("best score"), WINNER_PEN)
    if not math.isnan(frame.truth[0]):
        stroke(entry("true mean"), TRUTH_PEN)
    if voice.for_scores(thought).less_is_better:
        draw_fitted(painter, entry("quicker"), "↓", "white", 0.9 * line)
    return row.bottom()


def _paint_wheel(painter: QPainter, dial: QRectF, frame: Frame) -> None:
    def at(turns: float, reach: float) -> QPointF:
        angle = 2 * math.pi * turns
        return dial.center() + QPointF(math.sin(angle), -math.cos(angle)) * (reach * dial.width() / 2)

    start, line = 0.0, painter.fontMetrics().height()
    for slices in frame.slices.tolist():
        for place, share in enumerate(slices):
            if share > 1e-4:
                painter.setPen(QPen(QColor(NIGHT), 1) if 0.01 < share < 1 else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(art.machine_colour(place)))
                painter.drawPie(dial, round(1440 - 5760 * start), -math.ceil(5760 * share))
            if share * dial.width() > 0.4 * line:
                middle = at(start + share / 2, 0.72)
                spot = QRectF(middle.x() - line / 2, middle.y() - line / 2, line, line)
                draw_fitted(painter, spot, letters(place), "white", 0.8 * line)
            start += share
    painter.setPen(QPen(QColor(PALE), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(dial)
    if exploring := float(frame.slices[0].sum()):
        painter.setPen(QPen(QColor(art.GOLD), 5, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(dial, 1440, -round(5760 * exploring))
    needle = float(frame.needle)
    painter.setPen(QPen(QColor(NIGHT), 1.2))
    painter.setBrush(QColor("white"))
    painter.drawPolygon(
        [at(needle, 0.92), at(needle + 0.25, 0.09), at(needle + 0.5, 0.2), at(needle - 0.25, 0.09)]
    )


def _paint_countdown(painter: QPainter, dial: QRectF, left: int, total: int) -> None:
    ring = dial.adjusted(5, 5, -5, -5)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, share in ((QColor(255, 255, 255, 40), 1), (QColor(art.GOLD), left / max(total, 1))):
        painter.setPen(QPen(colour, 8, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, 1440, round(5760 * share))
    draw_fitted(painter, ring.adjusted(10, 0, -10, 0), number(left), "white", 0.36 * ring.height())
