"""The values under the pointer, or under the keyboard's cursor."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from bandit_gui.core.chart import Chart, Series
from bandit_gui.core.words import decimals_apart, fixed, number, percent, percent_decimals
from bandit_gui.ui.plots.canvas import Canvas
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.keys import character_of
from bandit_gui.ui.widgets.painting import draw_swatch, draw_text, smooth_painter
from bandit_gui.ui.widgets.text import announce

KEYS = "Left and Right read off values, + and − zoom, 0 resets."


def value_text(chart: Chart, series: Series, index: int, decimals: int) -> str:
    def written(value: float) -> str:
        return (percent if chart.percent else fixed)(value, decimals)

    margin = "" if series.margin is None else f" ± {written(series.margin[index])}"
    return written(series.y[index]) + margin


class Readout(QWidget):
    """Lies over a canvas. It also gives the canvas its keys and its focus ring."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._at: float | None = None  # in the view's coordinates
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        canvas.viewport().setMouseTracking(True)
        canvas.viewport().installEventFilter(self)
        canvas.installEventFilter(self)
        canvas.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        canvas.setAccessibleDescription(KEYS)
        self.hide()

    def reading(self) -> tuple[float, str, list[tuple[Series, str]]] | None:
        """The nearest point's place in the view, its heading, and each series' value there, highest first."""
        canvas, shown = self._canvas, self._canvas.visible_series()
        if self._at is None or not shown:
            return None
        xs = np.unique(np.concatenate([series.x for series in shown]))
        x = xs[np.abs(canvas.to_view(xs) - self._at).argmin()]
        places = ((series, min(int(series.x.searchsorted(x)), len(series.x) - 1)) for series in shown)
        found = [(s, index) for s, index in places if s.x[index] == x and np.isfinite(s.y[index])]
        found.sort(key=lambda pair: -pair[0].y[pair[1]])
        chart = canvas.chart
        values = [series.y[index] for series, index in found]
        decimals = percent_decimals(values, 1) if chart.percent else decimals_apart(values, 4)
        place = chart.categories[int(x)] if chart.categories else number(float(x), 3, decimals_apart(xs))
        heading = f"{chart.x_label} {place}"
        return float(canvas.to_view(x)), heading, [(s, value_text(chart, s, i, decimals)) for s, i in found]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            inside = self._canvas.view.sceneBoundingRect().contains(event.position()) and not event.buttons()
            self._move(self._canvas.view.mapSceneToView(event.position()).x() if inside else None)
        elif kind in (QEvent.Type.Leave, QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.Resize):
            self._move(None)
        elif kind == QEvent.Type.MouseButtonDblClick:
            self._canvas.reset_zoom()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._press(event)
        return False

    def _press(self, event: QKeyEvent) -> bool:
        canvas = self._canvas
        (left, right), _ = canvas.view.viewRange()
        if direction := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            step = 1 if canvas.has_bars else (right - left) / 50
            at = (left if direction > 0 else right) if self._at is None else self._at
            at += direction * step * (0.5 if self._at is None else 1)
            if canvas.zoomed and not left <= at <= right:
                canvas.view.translateBy(x=direction * step)
                canvas.mark_zoomed()
            self._move(float(np.clip(at, *canvas.view.viewRange()[0])))
            if reading := self.reading():
                announce(canvas, f"{reading[1]}: " + ", ".join(f"{s.name} {text}" for s, text in reading[2]))
        elif factor := {"+": 0.7, "=": 0.7, "-": 1 / 0.7}.get(event.text()):
            centre = canvas.view.viewRect().center()
            canvas.view.scaleBy(
                (factor, factor), QPointF(centre.x() if self._at is None else self._at, centre.y())
            )
            canvas.mark_zoomed()
        elif character_of(event) == "0":
            canvas.reset_zoom()
        else:
            return False
        return True

    def _move(self, at: float | None) -> None:
        self._at = at
        self.setGeometry(self._canvas.rect())
        self.setVisible(at is not None or self._canvas.hasFocus())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            if self._canvas.hasFocus():
                painter.setPen(QPen(QColor(theme.colours.accent), 2))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
            if reading := self.reading():
                self._paint_reading(painter, *reading)

    def _paint_reading(self, painter: Any, at: float, heading: str, values: list[tuple[Series, str]]) -> None:
        colours, metrics, view = theme.colours, self.fontMetrics(), self._canvas.view
        area, x = view.sceneBoundingRect(), view.mapViewToScene(QPointF(at, 0)).x()
        painter.setPen(QColor(colours.muted))
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        line = metrics.height() + 2
        values = values[: max(int(area.height() / line) - 2, 1)]
        name_width = (
            min(max((metrics.horizontalAdvance(s.name) for s, _ in values), default=0), 12 * line) + 2
        )
        value_width = max((metrics.horizontalAdvance(text) for _, text in values), default=0) + 2
        width = max(name_width + value_width + 62, metrics.horizontalAdvance(heading) + 18)
        box = QRectF(x + 12, area.top() + 4, width, line * (len(values) + 1) + 10)
        if box.right() > self.width():
            box.moveLeft(max(x - 12 - width, 0))
        painter.setPen(QColor(colours.edge))
        painter.setBrush(QColor(colours.surface))
        painter.drawRoundedRect(box, 6, 6)
        row = QRectF(box.left() + 8, box.top() + 5, width - 16, line)
        draw_text(painter, row, heading, colours.muted)
        for series, text in values:
            row.translate(0, line)
            draw_swatch(painter, QRectF(row.left(), row.top(), 28, line), series.style)
            draw_text(
                painter, QRectF(row.left() + 34, row.top(), name_width, line), series.name, colours.text
            )
            draw_text(painter, row, text, colours.text, Qt.AlignmentFlag.AlignRight)
