"""The curves, bands and bars inside a plot's axes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPen, QPolygonF, QTransform

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Divider
from bandit_gui.ui.plots.guard import guarded
from bandit_gui.ui.theme import LIGHT, Colours
from bandit_gui.ui.widgets.painting import draw_text

_FEW_POINTS = 25  # up to here each point gets a dot
_FAR = 20_000  # pixels; Qt is very slow to dash a line that runs far off screen


@dataclass(frozen=True)
class Stroke:
    x: Array
    y: Array
    margin: Array | None
    pen: QPen
    marks: list[tuple[float, float]]
    label: str = ""  # at its end


def thinned(x: Array, y: Array, span: tuple[float, float], points: int) -> Array:
    """Which points to draw: the first in each of `points` equal slices of the view, and its neighbours."""
    (finite,) = np.isfinite(y).nonzero()
    if len(finite) <= min(points, 100):
        return finite
    firsts = x[finite].searchsorted(np.linspace(*span, points))
    return finite[np.unique(np.concatenate([firsts[:1] - 1, firsts]).clip(0, len(finite) - 1))]


def _polygon(x: Array, y: Array) -> QPolygonF:
    polygon = pg.functions.create_qpolygonf(len(x))
    points = pg.functions.ndarray_from_qpolygonf(polygon)
    points[:, 0], points[:, 1] = x, y
    return polygon


def _bends(x: Array, y: Array, tolerance: float = 0.15) -> Array:
    """Drop points, in pixels, that lie on a straight line with their neighbours; smooth curves need few."""
    kept = np.arange(len(x))
    for _ in range(3):
        if len(kept) < 12:
            break
        before, middle, after = kept[:-2:2], kept[1:-1:2], kept[2::2]
        along = (x[middle] - x[before]) / np.maximum(x[after] - x[before], 1e-9)
        straight = np.abs(y[before] + along * (y[after] - y[before]) - y[middle]) < tolerance
        kept = np.delete(kept, 1 + 2 * straight.nonzero()[0])
    return kept


class Shapes(pg.GraphicsObject):  # type: ignore[misc]
    """One item for all series, painted in pixels, so that huge values and dashes both come out right."""

    def __init__(self) -> None:
        super().__init__()
        self._traces: list[Stroke] = []
        self._bars = self._live = False
        self._colours = LIGHT
        self._y_axis: Any = None
        self.font = QFont()
        self.divider: Divider | None = None

    def show_traces(
        self, traces: list[Stroke], bars: bool, live: bool, colours: Colours, y_axis: Any
    ) -> None:
        self._traces, self._bars, self._live, self._colours, self._y_axis = (
            traces,
            bars,
            live,
            colours,
            y_axis,
        )
        self.update()

    def viewTransformChanged(self) -> None:
        self.prepareGeometryChange()

    def boundingRect(self) -> QRectF:
        view = self.getViewBox()
        return view.viewRect() if isinstance(view, pg.ViewBox) else QRectF()

    @guarded
    def paint(self, painter: QPainter) -> None:
        if self._y_axis is None:
            return
        view = self.getViewBox()
        (left, right), (bottom, top) = view.viewRange()
        area = view.sceneBoundingRect()
        to_scene, _ = self.sceneTransform().inverted()
        painter.setTransform(QTransform(to_scene), combine=True)

        def across(x: Any) -> Any:
            return np.clip(area.left() + (x - left) * (area.width() / (right - left)), -_FAR, _FAR)

        def down(y: Any) -> Any:
            return np.clip(area.bottom() - (y - bottom) * (area.height() / (top - bottom)), -_FAR, _FAR)

        painter.setPen(QColor(self._colours.line))
        for y in down(np.array(self._y_axis.tickValues(bottom, top, area.height())[0][1])):
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
        if self._bars:
            self._paint_bars(painter, across, down)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not self._live)
        for trace in self._traces:
            if trace.margin is not None and len(trace.x):
                margin = np.nan_to_num(trace.margin)
                _paint_band(
                    painter,
                    trace.pen.color(),
                    across(trace.x),
                    down(trace.y - margin),
                    down(trace.y + margin),
                )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for trace in self._traces:
            if len(trace.x):  # Qt crashes on a wide line through no points
                self._paint_curve(painter, trace, across(trace.x), down(trace.y))
        for trace in self._traces:
            painter.setPen(QPen(QColor(self._colours.surface), 1.5))
            painter.setBrush(trace.pen.color())
            for x, y in trace.marks:
                radius = 3.5 + trace.pen.widthF()
                painter.drawEllipse(QPointF(across(x), down(y)), radius, radius)
        painter.setFont(self.font)
        if self.divider and left <= self.divider.x <= right:
            self._paint_divider(painter, area, across(self.divider.x), self.divider.text)
        self._paint_labels(painter, area, across, down)

    def _paint_divider(self, painter: QPainter, area: QRectF, x: float, text: str) -> None:
        painter.setPen(QPen(QColor(self._colours.muted), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        tag = _room_for(painter, text)
        tag.moveTopLeft(QPointF(min(x + 3, area.right() - tag.width()), area.top()))
        self._paint_tag(painter, tag, text, self._colours.muted)

    def _paint_labels(self, painter: QPainter, area: QRectF, across: Any, down: Any) -> None:
        """Each on its line's end, or further back along the line where that place is taken."""
        taken: list[QRectF] = []
        for trace in self._traces:
            if not (trace.label and len(trace.x)):
                continue
            x, y, tag = across(trace.x), down(trace.y), _room_for(painter, trace.label)
            tag.setWidth(min(tag.width(), area.width() / 5))
            end = min(max(x[-1], area.left() + tag.width()), area.right())
            while end - tag.width() >= area.left() - 1:
                middle = end - tag.width() / 2
                tag.moveCenter(QPointF(middle, np.interp(middle, x, y)))
                if not (others := [other for other in taken if other.intersects(tag)]):
                    taken.append(tag)
                    self._paint_tag(painter, tag, trace.label, trace.pen.color().name())
                    break
                end = min(other.left() for other in others) - 4

    def _paint_tag(self, painter: QPainter, tag: QRectF, text: str, colour: str) -> None:
        ground = QColor(self._colours.surface)
        ground.setAlpha(215)
        painter.fillRect(tag, ground)
        draw_text(painter, tag, text, colour, Qt.AlignmentFlag.AlignHCenter)

    def _paint_curve(self, painter: QPainter, trace: Stroke, x: Array, y: Array) -> None:
        pen = QPen(trace.pen)
        pen.setCosmetic(False)
        kept = _bends(x, y)
        if np.abs(np.diff(y)).sum() > 4000:  # a thick dashed scribble is unreadable, and very slow
            pen.setWidthF(1)
            pen.setCosmetic(True)
            pen.setStyle(Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        painter.drawPolyline(_polygon(x[kept], y[kept]))
        if len(x) <= _FEW_POINTS:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(pen.color())
            for point in zip(x.tolist(), y.tolist(), strict=True):
                painter.drawEllipse(QPointF(*point), pen.widthF() + 0.5, pen.widthF() + 0.5)

    def _paint_bars(self, painter: QPainter, across: Any, down: Any) -> None:
        width = 0.8 / max(len(self._traces), 1)
        for place, trace in enumerate(self._traces):
            lefts = trace.x - 0.4 + place * width
            margins = np.zeros(len(lefts)) if trace.margin is None else np.nan_to_num(trace.margin)
            for left, y, margin in zip(lefts, trace.y, margins, strict=True):
                corners = QPointF(across(left), down(y)), QPointF(across(left + width * 0.9), down(0.0))
                bar = QRectF(*corners).normalized()
                painter.fillRect(bar, QBrush(trace.pen.color()))
                if (
                    trace.pen.style() != Qt.PenStyle.SolidLine
                ):  # its dashes, so that colour is not the only clue
                    dashes = QPen(trace.pen)
                    dashes.setColor(QColor(self._colours.surface))
                    dashes.setCosmetic(False)
                    dashes.setWidthF(min(bar.width() / 6, 2))
                    painter.setPen(dashes)
                    painter.drawLine(QLineF(bar.center().x(), bar.bottom(), bar.center().x(), bar.top()))
                if margin:
                    painter.setPen(QPen(QColor(self._colours.text), 1.2))
                    painter.drawLine(
                        QLineF(bar.center().x(), down(y - margin), bar.center().x(), down(y + margin))
                    )


def _room_for(painter: QPainter, text: str) -> QRectF:
    metrics = painter.fontMetrics()
    return QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height())


def _paint_band(painter: QPainter, colour: QColor, x: Array, low: Array, high: Array) -> None:
    if np.abs(high - low).max() < 1.5:  # it would hide behind its line
        return
    colour.setAlpha(42)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    out, back = _bends(x, low, 0.4), _bends(x, high, 0.4)[::-1]
    painter.drawPolygon(_polygon(np.concatenate([x[out], x[back]]), np.concatenate([low[out], high[back]])))
