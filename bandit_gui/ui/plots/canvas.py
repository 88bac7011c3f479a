"""Draws a chart with pyqtgraph, for the screen and for exported figures alike."""

import math
import sys
from collections.abc import Callable, Collection
from dataclasses import replace
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QWheelEvent

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import YOU, Chart, Series
from bandit_gui.core.words import decimals_for, fixed, number
from bandit_gui.ui.plots.guard import guarded
from bandit_gui.ui.plots.shapes import Shapes, Stroke, thinned
from bandit_gui.ui.theme import Colours
from bandit_gui.ui.widgets.tab_order import scroll_area_of

MOST_BARS = 120  # beyond this they would be thinner than a line


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Ticks in the user's number format. Log axes are handled here: the view holds log10 of the values."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.is_log = self.is_percent = self.is_whole = False
        self.names: tuple[str, ...] = ()
        self.enableAutoSIPrefix(False)

    def boundingRect(self) -> QRectF:
        """With room for the label of a tick at the very end, which would be dropped otherwise."""
        return super().boundingRect().adjusted(-40, 0, 40, 0)

    @guarded
    def paint(self, painter: QPainter) -> None:
        """Directly: pyqtgraph replays a QPicture, which an SVG or a PDF shrinks to its own resolution."""
        if specs := self.generateDrawSpecs(painter):
            self.drawPicture(painter, *specs)

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        """Not by `size`, which is in a device's pixels: a figure has the same ticks at any scale."""
        view = self.linkedView()
        return self.ticks_along(
            view.width() if self.orientation == "bottom" else view.height(), minVal, maxVal
        )

    def ticks_along(self, size: float, *ends: float) -> list[tuple[float, list[float]]]:
        low, high = sorted(ends)
        text_height = QFontMetrics(self.style["tickFont"] or QFont()).height()
        room = max(size / (text_height * (6 if self.orientation == "bottom" else 2.6)), 2)
        if self.is_log:
            firsts = (1, 2, 5) if (high - low) * 3 < room * 1.5 else (1,)
            powers = range(math.floor(low), math.ceil(high) + 1, math.ceil((high - low) / room / 1.5) or 1)
            ticks = [power + math.log10(first) for power in powers for first in firsts]
            return [(1, [tick for tick in ticks if low <= tick <= high])]
        if self.names:
            room = max(size / (text_height * (1 + 0.55 * min(max(map(len, self.names)), 14))), 2)
        rough = max((high - low) / room, 1 if self.is_whole else 1e-300)
        unit = 10.0 ** math.floor(math.log10(rough))

        def ticks_every(step: float) -> list[float]:
            return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]

        steps = [unit * first for first in (0.5, 1, 2, 5, 10)]
        at = next(at for at, step in enumerate(steps) if step >= rough * 0.999)
        # One tick alone gives no scale.
        while at and len(ticks_every(steps[at])) < 2 and not (self.is_whole and steps[at] <= 1):
            at -= 1
        return [(steps[at], ticks_every(steps[at]))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.names:
            names = (self.names[round(value)] if 0 <= value < len(self.names) else "" for value in values)
            return [name if len(name) <= 14 else name[:13] + "…" for name in names]
        if self.is_log:
            return [number(10**value) for value in values]
        if self.is_percent:
            return [fixed(100 * value, decimals_for(100 * spacing, 1)) + "%" for value in values]
        return [fixed(value, decimals_for(spacing, 1)) for value in values]


class _Reporter:
    """To the crash handler, but not twice in a row: closing its dialog paints the plot again."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, error: Exception) -> None:
        if repr(error) != self._last:
            self._last = repr(error)
            sys.excepthook(type(error), error, error.__traceback__)


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    zoom_changed = Signal()

    def __init__(self) -> None:
        self.x_axis, self.y_axis = _Axis("bottom"), _Axis("left")
        super().__init__(axisItems={"bottom": self.x_axis, "left": self.y_axis}, enableMenu=False)
        self.chart = Chart("", "", "")
        self.hidden: Collection[str] = ()
        self.log_x, self.bands, self.live, self.zoomed = False, True, False, False
        self.drawn_until = math.inf  # curves stop at the first point from this x on
        self.view = self.getPlotItem().getViewBox()
        self.view.disableAutoRange()
        self.view.sigRangeChangedManually.connect(self.mark_zoomed)
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(2, 8, 34, 2)
        self._shapes = Shapes()
        self.view.addItem(self._shapes, ignoreBounds=True)
        self._labelled: object = None
        self.on_failure: Callable[[Exception], None] = _Reporter()  # of an item's painting

    def restyle(self, colours: Colours, font: QFont, line_width: float) -> None:
        self._colours, self._font, self._line_width = colours, font, line_width
        self.setBackground(colours.surface)
        self._shapes.font = font
        for axis in (self.x_axis, self.y_axis):
            axis.setPen(colours.edge)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickFont=font, tickTextOffset=5, hideOverlappingLabels=False)
            axis.label.setFont(font)
        self._labelled = None

    @property
    def has_bars(self) -> bool:
        return 0 < len(self.chart.categories) * len(self.chart.series) <= MOST_BARS

    @property
    def can_log(self) -> bool:
        span = self.chart.x_range
        return not self.chart.categories and span is not None and span[0] > 0

    def visible_series(self) -> list[Series]:
        return [
            series
            for series in self.chart.series
            if (series.follows or series.name) not in self.hidden and len(series.x)
        ]

    def to_view(self, x: Any) -> Any:
        return np.log10(np.maximum(x, 1e-300)) if self.log_x and self.can_log else x

    def wheelEvent(self, event: QWheelEvent) -> None:
        """In a page that scrolls the wheel is the page's, and zooming takes Ctrl."""
        if scroll_area_of(self) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().wheelEvent(event)

    def mark_zoomed(self) -> None:
        self.zoomed = True
        self.redraw()
        self.zoom_changed.emit()

    def reset_zoom(self) -> None:
        self.zoomed = False
        self.redraw(refit=True)
        self.zoom_changed.emit()

    def redraw(self, refit: bool = False) -> None:
        self._label_axes()
        shown = self.visible_series()
        if not self.zoomed:
            self._fit(shown, refit or not self.live)
        colours, span = self._colours, self.view.viewRange()[0]
        # Thick smooth lines are slow to paint, so a plot that is still growing gets fewer points.
        points = max(min(260, 1800 // max(len(shown), 1)), 40) if self.live else 1300
        traces = []
        for series in sorted(shown, key=lambda series: series.style == YOU):
            x = self.to_view(series.x).astype(np.float64)
            end = series.x.searchsorted(self.drawn_until) + 1
            kept = thinned(x[:end], series.y[:end], span, points)
            margin = series.margin[kept] if self.bands and series.margin is not None else None
            marks = [
                (self.to_view(mark.x), mark.y) for mark in self.chart.marks if mark.series == series.name
            ]
            pen = colours.pen(series.style, self._line_width)
            if series.follows:
                pen = colours.pen(None, 0.75 * self._line_width)
                pen.setColor(colours.of(series.style))
            traces.append(Stroke(x[kept], series.y[kept], margin, pen, marks, series.follows))
        divider = self.chart.divider
        self._shapes.divider = divider and replace(divider, x=float(self.to_view(divider.x)))
        self._shapes.show_traces(traces, self.has_bars, self.live, colours, self.y_axis)

    def _label_axes(self) -> None:
        chart = self.chart
        whole = bool(chart.categories) or all(series.x.dtype.kind in "iu" for series in chart.series)
        wanted = (
            chart.x_label,
            chart.y_label,
            chart.percent,
            chart.categories,
            self.log_x and self.can_log,
            whole,
        )
        if wanted != self._labelled:
            self._labelled = wanted
            self.y_axis.is_percent, self.x_axis.names, self.x_axis.is_log, self.x_axis.is_whole = wanted[2:]
            for axis, text in ((self.x_axis, chart.x_label), (self.y_axis, chart.y_label)):
                axis.setLabel(escape(text), color=self._colours.muted)
                axis.resizeEvent()  # or the new title starts where the old one did, and is off centre

    def _fit(self, shown: list[Series], tight: bool) -> None:
        left, right = map(float, self.to_view(np.array(self._x_extent())))
        low, high = self._y_extent(shown)
        pad = (high - low) * 0.04 or abs(high) * 0.05 or 0.5
        bottom, top = self.view.viewRange()[1]
        # A growing plot keeps its scale for as long as the curves fit it well, so the axis holds still.
        if tight or low < bottom or high > top or (top - bottom) > 2 * (high - low + 2 * pad):
            headroom = pad * (1 if tight or self.chart.y_range else 4)
            bottom, top = (low if self.has_bars and low == 0 else low - pad), high + headroom
        if right <= left:
            left, right = left - 0.5, right + 0.5
        width = right - left
        if self.chart.marks:  # a dot at either end needs room
            left, right = left - width / 60, right + width / 60
        self.view.setLimits(xMin=None, xMax=None, minXRange=None, minYRange=None, maxYRange=None)
        self.view.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)
        finest = max((top - bottom) * 1e-4, max(abs(top), abs(bottom)) * 1e-14)
        self.view.setLimits(
            xMin=left, xMax=right, minXRange=width * 1e-4, minYRange=finest, maxYRange=(top - bottom) * 20
        )
        metrics = QFontMetrics(self._font)
        (spacing, ticks), *_ = self.y_axis.ticks_along(max(self.view.height(), 300), bottom, top)
        widest = max(map(metrics.horizontalAdvance, self.y_axis.tickStrings(ticks, 1, spacing)), default=0)
        self.y_axis.setWidth(max(widest, metrics.horizontalAdvance("0.00")) + metrics.height() + 24)
        self.x_axis.setHeight(2 * metrics.height() + 12)

    def _x_extent(self) -> tuple[float, float]:
        chart = self.chart
        if chart.categories:
            return -0.5, len(chart.categories) - 0.5
        ends = [float(series.x[end]) for series in chart.series if len(series.x) for end in (0, -1)]
        left, right = chart.x_range or (min(ends, default=0), max(ends, default=1))
        is_count_from_one = left == 1 and self.x_axis.is_whole and not self.x_axis.is_log
        return 0 if is_count_from_one else left, right

    def _y_extent(self, shown: list[Series]) -> tuple[float, float]:
        if self.chart.y_range:
            return self.chart.y_range
        settled = (
            -math.inf if self.x_axis.is_log or not self.chart.settles_after else self.chart.settles_after
        )
        parts: list[Array] = [np.zeros(int(self.has_bars))]
        for series in shown:
            kept = series.x >= settled
            parts.append(series.y[kept])
            if self.bands and series.margin is not None:
                # A few runs give huge bands at first; a typical one is all that needs room.
                reach = np.minimum(series.margin, 2 * np.nanmedian(np.nan_to_num(series.margin)))[kept]
                reach = series.margin[kept] if self.has_bars else reach
                parts += [series.y[kept] + reach] + [series.y[kept] - reach] * (not self.has_bars)
        values = np.concatenate(parts)
        values = values[np.isfinite(values)]
        return (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
