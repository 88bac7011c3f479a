"""What a board shows, and the strokes that draw it."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import YOU
from bandit_gui.core.words import decimals_apart, decimals_for, number
from bandit_gui.gridworld.cells import OFFSETS, Cell
from bandit_gui.gridworld.world import CLIFF, EXIT, START, WALL, Layout, Tile
from bandit_gui.ui.theme import Colours
from bandit_gui.ui.views.world.scale import Scale
from bandit_gui.ui.widgets.controls import icon_pixmap
from bandit_gui.ui.widgets.painting import draw_fitted

SIGNS = "↑→↓←"
ROOM_FOR_NUMBERS = 58  # a cell's side in pixels, from which its four Q values are written in it
_MOST_DIGITS = 5  # of the largest Q on the board; pointing at a cell gives more


@dataclass(frozen=True)
class Scene:
    """Arrays have the cells along their last axis."""

    layout: Layout
    q: Array | None = None  # drawn as four triangles a cell
    arrows: Array | None = None  # marks moves
    heat: Array | None = None
    walker: int | None = None
    style: int | None = YOU  # the walker's colour
    trail: tuple[int, int] | None = None  # the latest step, from one cell into another
    known: Mapping[Cell, Tile] | None = None  # if given, the rest is fog
    outlined: frozenset[Cell] = frozenset()
    scale: Scale | None = None  # by default its own


@lru_cache(maxsize=4)
def _triangle_at(height: int, width: int, side: int) -> Array:
    """For each pixel, its place in a flattened (plain or stripe, moves, cells) table."""
    y, x = np.mgrid[:side, :side]
    move = np.where(y < x, np.where(x + y < side, 0, 1), np.where(x + y < side, 3, 2))
    cell = np.arange(height * width).reshape(height, width).repeat(side, 0).repeat(side, 1)
    stripe = (x + y) // max(side // 24, 2) % 2
    return np.tile(4 * stripe + move, (height, width)) * height * width + cell


def shading(scene: Scene, side: int, colours: Colours) -> QImage:
    """The triangles or the heat map. A painter would take too long over 3,600 triangles."""
    layout = scene.layout
    shown = scene.q if scene.heat is None else scene.heat
    values = np.zeros((4, layout.height * layout.width)) + (0 if shown is None else shown)
    scale = scene.scale or Scale.of([values], counts=scene.heat is not None)
    rgb = np.stack([scale.rgb(values, colours, striped) for striped in (False, True)])
    packed = (0xFF000000 | rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]).ravel()
    pixels = packed.take(_triangle_at(layout.height, layout.width, side))
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32).copy()


def q_labels(q: Array) -> list[list[str]]:
    """For each cell, its moves' values with the digits that tell them apart, as far as a cell has room."""
    finest = max(decimals_for(float(np.abs(q[np.isfinite(q)]).max(initial=0)), _MOST_DIGITS), 2)
    labels = []
    for values in q.round(finest).T.tolist():
        decimals = max(decimals_apart(values, 2), 2 if max(map(abs, values)) < 10 else 0)
        labels.append([number(round(value, decimals), 1, decimals) for value in values])
    return labels


def draw_tile(painter: QPainter, area: QRectF, tile: Tile, colours: Colours) -> None:
    """Each kind has a shape of its own, not just a colour. Plain floor is left as it is."""
    side = area.width()
    tone = colours.good if tile.reward > 0 else colours.bad if tile.reward < 0 else colours.muted
    amount = "+" * (tile.reward > 0) + number(tile.reward)

    def inset(share: float) -> QRectF:
        return area.adjusted(side * share, side * share, -side * share, -side * share)

    painter.setBrush(Qt.BrushStyle.NoBrush)
    if tile.ground == WALL:
        painter.fillRect(area, QColor(colours.muted))
        painter.drawPixmap(area.toRect(), icon_pixmap("bricks", colours.edge, 128))
    elif tile.ground == CLIFF:
        painter.fillRect(area, QColor(colours.notice))
        painter.drawPixmap(inset(0.18).toRect(), icon_pixmap("cliff", colours.bad, 128))
    elif tile.ground == EXIT:
        painter.fillRect(area, QColor(tone))
        painter.setPen(QPen(QColor(colours.surface), max(side / 30, 1)))
        painter.drawRoundedRect(inset(0.09), side / 10, side / 10)
        if tile.reward:
            draw_fitted(painter, inset(0.14), amount, colours.surface, max(side * 0.36, 9))
        else:
            painter.drawPixmap(inset(0.22).toRect(), icon_pixmap("exit", colours.surface, 128))
    elif tile.ground == START:
        painter.setPen(QPen(QColor(colours.accent), max(side / 22, 1.5)))
        painter.drawRect(inset(0.03))
        corner = QRectF(area.left() + side * 0.06, area.top() + side * 0.06, side * 0.28, side * 0.28)
        painter.drawPixmap(corner.toRect(), icon_pixmap("flag", colours.accent))
    elif tile.reward:
        painter.setPen(QPen(QColor(tone), max(side / 22, 1.5)))
        painter.setBrush(QColor(colours.surface))
        painter.drawEllipse(inset(0.22))
        draw_fitted(painter, inset(0.26), amount, tone, max(side * 0.27, 8))


@lru_cache(maxsize=4)
def _arrow_stamps(side: int, colour: str, share: float) -> Array:
    """The pixels of a cell for each set of moves, as bits; then the same again, small and in a corner."""
    stamps = QImage(side, 32 * side, QImage.Format.Format_ARGB32_Premultiplied)
    stamps.fill(Qt.GlobalColor.transparent)
    with QPainter(stamps) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for in_corner, moves in itertools.product((0, 1), range(1, 15)):  # four equal moves say nothing
            reach = side * (0.11 if in_corner else share)
            head = reach * (0.55 if moves.bit_count() == 1 else 0.35)
            path = QPainterPath(QPointF(0, reach if moves.bit_count() == 1 else 0))
            path.lineTo(0, -reach)
            path.addPolygon([QPointF(-head, head - reach), QPointF(0, -reach), QPointF(head, head - reach)])
            pen = QPen(QColor(colour), max(reach / 5.5, 1), c=Qt.PenCapStyle.RoundCap)
            painter.resetTransform()
            painter.translate(
                side * (0.5 + 0.32 * in_corner), side * (16 * in_corner + moves + 0.5 - 0.32 * in_corner)
            )
            for move in range(len(OFFSETS)):
                if moves >> move & 1:
                    painter.strokePath(path, pen)
                painter.rotate(90)
    return np.frombuffer(stamps.constBits(), np.uint32).reshape(32, side, side).copy()


def arrows(moves: Array, on_coin: Array, width: int, side: int, colour: str, share: float) -> QImage:
    """An arrow for each marked move, reaching `share` of a side. A coin keeps the middle of its cell."""
    stamps = _arrow_stamps(side, colour, share)[np.array([1, 2, 4, 8]) @ moves + 16 * on_coin]
    pixels = np.ascontiguousarray(stamps.reshape(-1, width, side, side).swapaxes(1, 2))
    return QImage(
        pixels.data, width * side, len(pixels) * side, QImage.Format.Format_ARGB32_Premultiplied
    ).copy()


def draw_walker(painter: QPainter, centre: QPointF, radius: float, colour: QColor, colours: Colours) -> None:
    painter.setPen(QPen(QColor(colours.surface), max(radius / 6, 1.5)))
    painter.setBrush(colour)
    painter.drawEllipse(centre, radius, radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.surface))
    for eye in (-0.33, 0.33):
        painter.drawEllipse(centre + QPointF(eye, -0.15) * radius, radius * 0.15, radius * 0.22)
