"""The colours of the maps. Maps that are shown together share one scale, and a key says what it means."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import number
from bandit_gui.ui.theme import Colours, theme
from bandit_gui.ui.widgets.painting import RIGHT, draw_text
from bandit_gui.ui.widgets.picture import Picture

_HEAT = "#f08c00"
_ROUND_NUMBERS = 1, 1.5, 2, 3, 4, 6, 8, 10
_SWATCHES = 24


def _rounded_up(size: float) -> float:
    """So that the scale stays put while the values creep."""
    if size < 1e-300:
        return 0.0
    unit = 10.0 ** math.floor(math.log10(size))
    return next(step * unit for step in _ROUND_NUMBERS if step * unit >= size * (1 - 1e-9))


def _rgb(colour: str) -> Array:
    return np.array(QColor(colour).getRgb()[:3], float)  # type: ignore[index]


@dataclass(frozen=True)
class Scale:
    low: float = 0.0  # this value, and any below it, has the deepest colour below 0
    high: float = 0.0
    counts: bool = False  # visits, not Q

    @classmethod
    def of(cls, tables: Iterable[Array], counts: bool = False) -> "Scale":
        """The lowest tenth of the values below 0 is left out, or one cliff would wash out the rest."""
        values = np.concatenate([[0.0], *(table[np.isfinite(table)] for table in tables)])
        losses = np.sort(-values[values < 0])
        low = -_rounded_up(losses[len(losses) * 9 // 10]) if len(losses) else 0.0
        return cls(low, _rounded_up(values.max()) or float(not low), counts)

    def rgb(self, values: Array, colours: Colours, striped: bool = False) -> Array:
        """Along a new last axis. Stripes, which are paler, tell the sign to those who cannot tell colours."""
        shares = np.abs(values.clip(self.low, self.high)) / np.where(
            values < 0, -self.low or 1, self.high or 1
        )
        if self.counts:
            strength, ink = 0.85 * np.sqrt(shares), _rgb(_HEAT)
        else:
            strength = (0.07 + 0.65 * shares) * (values != 0) * np.where(striped & (values < 0), 0.6, 1)
            ink = np.where(values[..., None] > 0, _rgb(colours.series[2]), _rgb(colours.series[1]))
        paper = _rgb(colours.surface)
        return (paper + strength[..., None] * (ink - paper)).astype(np.uint32)

    def colour(self, value: float) -> QColor:
        return QColor(*self.rgb(np.array([value]), theme.colours)[0].tolist())


class ColourKey(Picture):
    def __init__(self) -> None:
        super().__init__("Colour scale")
        self.scale, self._title = Scale(), ""

    def show_scale(self, scale: Scale, title: str) -> None:
        self.scale, self._title = scale, title
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(title) + 12 * self.line)
        self.redraw(1.3, f"{title}: every map is shaded from {number(scale.low)} to {number(scale.high)}.")

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        scale, line, colours = self.scale, self.line, theme.colours
        whole, width = QRectF(self.rect()), self.fontMetrics().horizontalAdvance
        low, high = "≤ " * (scale.low < 0) + number(scale.low), number(scale.high)
        left = width(self._title) + width(low) + 0.9 * line
        bar = QRectF(left, whole.center().y() - 0.4 * line, 0, 0.8 * line)
        bar.setRight(whole.right() - width(high) - 0.4 * line)
        draw_text(painter, whole, self._title, colours.text)
        draw_text(painter, QRectF(0, 0, left - 0.3 * line, whole.height()), low, colours.muted, RIGHT)
        draw_text(painter, whole, high, colours.muted, RIGHT)
        ends = [(start, stop) for start, stop in ((scale.low, 0), (0, scale.high)) if start != stop]
        values = [value for start, stop in ends for value in np.linspace(start, stop, _SWATCHES).tolist()]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for place, value in enumerate(values):
            swatch = bar.adjusted(bar.width() * place / len(values), 0, 0, 0)
            painter.fillRect(swatch, scale.colour(value))
            if value < 0:
                painter.fillRect(swatch, QBrush(QColor(colours.surface), Qt.BrushStyle.BDiagPattern))
        painter.setPen(QColor(colours.edge))
        painter.drawRect(bar)
        if len(ends) == 2:
            draw_text(painter, bar, "0", colours.muted, Qt.AlignmentFlag.AlignHCenter)
