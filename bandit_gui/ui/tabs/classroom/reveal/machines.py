"""The pictures of the machines' truth, and of the class's choices among them."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from bandit_gui.casino.classroom.reveal.flow import FlowSlide
from bandit_gui.casino.classroom.reveal.slides import OpeningSlide
from bandit_gui.casino.classroom.reveal.truth import TruthSlide
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, number, numbers, percent
from bandit_gui.ui.tabs.classroom.reveal.brush import LEFT, STAGE, WHITE, pen, rule, spread, words
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.art import PALE
from bandit_gui.ui.widgets.painting import RIGHT, draw_fitted, fill

_MOST_MACHINES, _MOST_IN_A_ROW, _MOST_CONTEXTS, _MOST_CURVES, _MOST_POINTS = 10, 5, 6, 6, 300
# No machine on a student's screen has any of these colours.
_BANDS = (*art.MEDALS.values(), "#7c849c")  # by rank
_LINES = (WHITE, "#9aa3bd", "#d9c39a")  # solid, and then dashed
_PLOT = STAGE.adjusted(170, 20, -250, -55)


def _machine(painter: QPainter, cell: QRectF, colour: str, name: str, shows: str) -> None:
    scale = min(cell.width() / 215, cell.height() / 235)
    foot = cell.center() + QPointF(0, scale * art.SIZE.height() / 2)
    art.stand_machine(painter, foot, scale, "casino", 0, shows, name=name, colour=colour)


def colour_of(truth: TruthSlide, rank: int) -> str:
    """Its own if everyone saw it in that, and otherwise that of its band on the next slide."""
    if truth.places:
        return art.machine_colour(truth.places[rank])
    if (means := truth.rows.get("")) is None:  # it has another rank in each context
        return _BANDS[-1]
    return _BANDS[min(len(np.unique(means[means > means[rank]])), len(_BANDS) - 1)]


def _cells(count: int) -> list[QRectF]:
    rows = math.ceil(count / _MOST_IN_A_ROW)
    across, height = math.ceil(count / rows), min(STAGE.height() / rows, 440)
    width = min(STAGE.width() / across, height)
    height = min(height, 1.15 * width)
    left, top = STAGE.center().x() - across * width / 2, STAGE.center().y() - rows * height / 2
    return [
        QRectF(left + n % across * width, top + n // across * height, width, height) for n in range(count)
    ]


def paint_opening(painter: QPainter, opening: OpeningSlide, phase: float) -> None:
    for place, cell in enumerate(_cells(min(opening.machines, _MOST_MACHINES))):
        _machine(painter, cell, art.machine_colour(place), "?", "?")


def paint_truth(painter: QPainter, truth: TruthSlide, phase: float) -> None:
    if truth.curves is not None:
        _paint_curves(painter, truth, truth.curves, phase)
    elif list(truth.rows) != [""]:
        _paint_contexts(painter, truth)
    else:
        _paint_floor(painter, truth, truth.rows[""], phase)


def _paint_floor(painter: QPainter, truth: TruthSlide, means: Array, phase: float) -> None:
    """The averages come up from the worst to the best."""
    cells = _cells(min(len(means), _MOST_MACHINES))
    if len(means) > _MOST_MACHINES:
        words(painter, cells.pop(), f"{number(len(means) - len(cells))} more", PALE)
    for rank, (cell, mean) in enumerate(zip(cells, numbers(means[: len(cells)].tolist(), 2), strict=True)):
        is_up = phase >= 1 - rank / len(cells)
        if phase == 1 and means[rank] == means[0] > means[-1]:
            fill(painter, cell.adjusted(3, 0, -3, 0), art.GOLD, 0.45, 20)
        _machine(painter, cell, colour_of(truth, rank), truth.names[rank], mean if is_up else "?")


def _paint_contexts(painter: QPainter, truth: TruthSlide) -> None:
    """A row for each of the commonest contexts, and among the columns each row's best machine."""
    rows = dict(list(truth.rows.items())[:_MOST_CONTEXTS])
    wanted = [*(int(means.argmax()) for means in rows.values()), *range(len(truth.names))]
    columns = sorted(list(dict.fromkeys(wanted))[:_MOST_CONTEXTS])
    width, head = min((STAGE.width() - 500) / len(columns), 300), 220 if len(rows) < 4 else 130
    left = STAGE.center().x() - len(columns) * width / 2 + (250 if len(columns) > 2 else 120)
    height = min((STAGE.height() - head - 10) / len(rows), 140)
    for across, rank in enumerate(columns):
        cell = QRectF(left + across * width, STAGE.top(), width, head)
        _machine(painter, cell, colour_of(truth, rank), truth.names[rank], "")
    for down, (context, means) in enumerate(rows.items()):
        top = STAGE.top() + head + 10 + down * height
        words(painter, QRectF(left - 540, top, 520, height), context, WHITE, RIGHT)
        for across, (rank, mean) in enumerate(zip(columns, numbers(means[columns].tolist(), 2), strict=True)):
            cell = QRectF(left + across * width, top, width, height).adjusted(5, 4, -5, -4)
            is_best = means[rank] == means.max() > means.min()
            fill(painter, cell, art.GOLD if is_best else WHITE, 1 if is_best else 0.12, 12)
            draw_fitted(
                painter, cell.adjusted(6, 0, -6, 0), mean, art.INK if is_best else WHITE, 0.6 * height
            )
    if len(rows) < len(truth.rows) or len(columns) < len(truth.names):
        aside = f"Among {counted(len(truth.names), 'machine')}"
        aside = aside if len(rows) == len(truth.rows) else f"{len(rows)} of {number(len(truth.rows))} rows"
        words(painter, QRectF(left - 540, STAGE.top(), 520, head), aside, PALE, RIGHT)


def _line(across: Array, up: Array) -> list[QPointF]:
    """From shares of the plot's width and height."""
    xs, ys = _PLOT.left() + across * _PLOT.width(), _PLOT.bottom() - up * _PLOT.height()
    return [QPointF(x, y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]


def _axes(painter: QPainter, low: str, high: str, played: int, phase: float) -> None:
    rule(painter, QLineF(_PLOT.bottomLeft(), _PLOT.bottomRight()), PALE, 3)
    for text, y in ((low, _PLOT.bottom()), (high, _PLOT.top())):
        words(painter, QRectF(0, y - 25, _PLOT.left() - 16, 50), text, PALE, RIGHT)
    below = QRectF(_PLOT.left(), _PLOT.bottom() + 6, _PLOT.width(), 50)
    words(painter, below, "Round 1", PALE, LEFT)
    below.setWidth(max(phase * _PLOT.width(), 460))
    words(painter, below, f"Round {number(played)}", WHITE, RIGHT)


def _labels(painter: QPainter, x: float, labels: list[tuple[float, str, str]]) -> None:
    """Each with its height and its colour."""
    heights = spread([y for y, *_ in labels], _PLOT.top(), _PLOT.bottom() - 20)
    for y, (_, text, colour) in zip(heights, labels, strict=True):
        words(painter, QRectF(x + 18, y - 25, 300, 50), text, colour, LEFT)


def _paint_curves(painter: QPainter, truth: TruthSlide, curves: Array, phase: float) -> None:
    """Of the machines that led longest."""
    rounds, leads = len(curves), (curves == curves.max(axis=1, keepdims=True)).sum(axis=0)
    ranks, played = (-leads).argsort(kind="stable")[:_MOST_CURVES].tolist(), max(round(phase * rounds), 1)
    low, high = float(curves[:, ranks].min()), float(curves[:, ranks].max())
    shown, labels = np.unique(np.linspace(0, played - 1, _MOST_POINTS).round().astype(np.intp)), []
    bottom, top = numbers([low, high], 2)
    _axes(painter, bottom, top, played, phase)
    for turn, rank in reversed(list(enumerate(ranks))):
        is_dashed, colour = not truth.places and turn >= len(_LINES), _LINES[turn % len(_LINES)]
        if truth.places:
            colour = QColor(colour_of(truth, rank)).lighter(135).name()
        points = _line(shown / (rounds - 1), (curves[shown, rank] - low) / (high - low or 1))
        painter.setPen(pen(colour, 5 if is_dashed else 9, is_dashed))
        painter.drawPolyline(points)
        labels.append((points[-1].y(), f"Machine {truth.names[rank]}", colour))
    _labels(painter, points[-1].x(), labels)


def paint_flow(painter: QPainter, flow: FlowSlide, phase: float) -> None:
    """Bands that grow with the rounds, the best machine's in gold at the bottom."""
    last = len(flow.rounds) - 1
    steps = np.append(np.arange(math.ceil(phase * last) or 1), phase * last)
    across = steps / last if last else np.arange(2.0)

    def so_far(curve: Array) -> Array:
        return np.interp(steps, np.arange(last + 1), curve)

    below, labels = np.zeros(len(steps)), []
    for name, colour, shares in zip(flow.bands, _BANDS, map(so_far, flow.shares.T), strict=False):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawPolygon([*_line(across, below + shares), *reversed(_line(across, below))])
        middle = _line(across, below + shares / 2)[-1]
        labels.append((middle.y(), name, QColor(colour).lighter(118).name()))
        below = below + shares
    _axes(painter, percent(0), percent(1), int(flow.rounds[round(phase * last)]), phase)
    _labels(painter, middle.x(), labels)
    if len(flow.bands) > 1:
        points = _line(across, so_far(flow.guessing))
        painter.setPen(pen(art.INK, 5, dashed=True))
        painter.drawPolyline(points)
        usual = _PLOT.bottom() - min(max(float(np.median(flow.guessing)), 0.1), 0.9) * _PLOT.height()
        words(painter, QRectF(0, usual - 25, _PLOT.left() - 12, 50), "Guessing", WHITE, RIGHT)
