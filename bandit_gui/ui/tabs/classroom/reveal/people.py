"""The pictures of the class among the strategies, of the podiums, and of the word."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from bandit_gui.casino.classroom.reveal.podiums import PodiumSlide, PodiumStep
from bandit_gui.casino.classroom.reveal.slides import WordSlide
from bandit_gui.casino.classroom.reveal.standing import Rival, StandingSlide
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import number, numbers, ordinal
from bandit_gui.ui.tabs.classroom.reveal.brush import LEFT, STAGE, WHITE, rule, words
from bandit_gui.ui.views.faces import draw_face
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.art import PALE
from bandit_gui.ui.widgets.painting import RIGHT, draw_fitted, fill

_MOST_RIVALS, _ROW = 5, 52
_COLUMNS = {1: 1, 2: 0, 3: 2}  # the winner stands in the middle


def paint_standing(painter: QPainter, standing: StandingSlide, phase: float) -> None:
    """A dot for each student, and below them on the same scale a row for each strategy."""
    rivals = standing.rivals
    if len(rivals) > _MOST_RIVALS:  # from the best to the worst
        rivals = [rivals[at] for at in np.linspace(0, len(rivals) - 1, _MOST_RIVALS).round().astype(int)]
    if standing.guessing is not None:
        rivals = [*rivals, Rival("Guessing, on average", standing.guessing, None)]
    amounts = [float(standing.winnings.mean()), *(rival.winnings for rival in rivals)]
    reach = np.append(standing.winnings, amounts)
    plot, middle = STAGE.adjusted(450, 0, -170, 0), (reach.min() + reach.max()) / 2
    ground = plot.bottom() - _ROW * (len(rivals) + 1)

    def x_of(winnings: Array) -> Array:
        return plot.center().x() + plot.width() * (winnings - middle) / (np.ptp(reach) or 1)

    _paint_crowd(painter, x_of(standing.winnings), ground - 4, ground - plot.top() - 4, phase)
    words(painter, QRectF(10, ground - 70, plot.left() - 50, 50), "A dot is a student", PALE, RIGHT)
    xs = x_of(np.array(amounts)).tolist()
    rule(painter, QLineF(xs[0], ground, xs[0], plot.bottom()), art.GOLD, 3, dashed=True)
    everyone = [Rival("The class, on average", amounts[0], None), *rivals]
    for down, (rival, x, figure) in enumerate(zip(everyone, xs, numbers(amounts), strict=True)):
        y, colour = ground + _ROW * (down + 0.5), WHITE if down else art.GOLD
        fill(painter, QRectF(plot.left() - 26, y - 2, x - plot.left() + 26, 4), PALE, 0.35)
        words(painter, QRectF(10, y - 25, plot.left() - 50, 50), rival.name, colour, RIGHT)
        if rival.character:
            draw_face(painter, QRectF(x - 26, y - 26, 52, 52), rival.character)
        else:
            fill(painter, QRectF(x - 15, y - 15, 30, 30), colour, radius=15)
        words(painter, QRectF(x + 34, y - 25, 205, 50), figure, colour, LEFT)


def _paint_crowd(painter: QPainter, xs: Array, ground: float, room: float, phase: float) -> None:
    """Stacks of dots, as large as lets the tallest fit. Past that they overlap."""
    for size in (44, 34, 26, 20, 16, 13):
        stacks, counts = np.unique(((xs - xs.min()) / size).round(), return_counts=True)
        if counts.max() * size <= room:
            break
    rise = min(size, (room - size) / max(counts.max() - 1, 1))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(art.GOLD))
    for stack, count in zip(stacks.tolist(), counts.tolist(), strict=True):
        for height in range(math.ceil(count * phase)):
            centre = QPointF(xs.min() + stack * size, ground - size / 2 - height * rise)
            painter.drawEllipse(centre, 0.46 * size, 0.46 * size)


def paint_podium(painter: QPainter, podium: PodiumSlide, phase: float) -> None:
    paint_steps(painter, podium.steps, phase)


def paint_steps(painter: QPainter, steps: list[PodiumStep], phase: float) -> None:
    """Third place comes up first."""
    width, by_place = STAGE.width() / len(_COLUMNS), {step.place: step for step in steps}
    for medal, column in _COLUMNS.items():
        top = STAGE.top() + 130 + 85 * medal
        block = QRectF(STAGE.left() + column * width + 8, top, width - 16, STAGE.bottom() - top)
        if medal in by_place and phase >= (4 - medal) / 3:
            _paint_step(painter, block, by_place[medal], name_size(steps, medal))
        else:
            fill(painter, block, WHITE, 0.12, 16)
            if phase == 1 and sum(len(step.names) for step in steps if step.place < medal) >= medal:
                words(painter, block, "Taken by the tie", PALE)


def name_size(steps: list[PodiumStep], place: int) -> int:
    """Never larger than on a higher step."""
    above = [step.names for step in steps if step.place <= place]
    return 64 if all(len(names) < 3 and max(map(len, names)) < 12 for names in above) else 40


def _paint_step(painter: QPainter, block: QRectF, step: PodiumStep, size: int) -> None:
    fill(painter, block, art.MEDALS[step.place], radius=16)
    text = " · ".join(filter(None, [ordinal(step.place), step.figure]))
    draw_fitted(painter, block.adjusted(14, 0, -14, 0), text, art.INK, 68)
    room, names = step.place + 3, step.names  # lower steps have more above them
    if len(names) > room:
        names = [*names[: room - 1], f"and {number(len(names) - room + 1)} more"]
    for height, name in enumerate(reversed(names), 1):
        line = QRectF(block.left(), block.top() - 10 - height * 1.25 * size, block.width(), 1.25 * size)
        words(painter, line, name, size=size)


def paint_word(painter: QPainter, word: WordSlide, phase: float) -> None:
    sign = STAGE.adjusted(40, 70, -40, -70)
    fill(painter, sign, art.GOLD, radius=36)
    draw_fitted(painter, sign.adjusted(60, 0, -60, 0), word.word, art.INK, 220)
