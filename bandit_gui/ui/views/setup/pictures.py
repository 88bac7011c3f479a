"""The small picture of what a machine pays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bandit_gui.casino.machines import Machine
from bandit_gui.core.arrays import Array
from bandit_gui.ui.theme import theme

_SAMPLE, _BINS = 6000, 24


@dataclass(frozen=True)
class PayoutPicture:
    heights: Array  # from 0 to 1
    mean: float | None  # its place from 0 (left) to 1 (right)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        """A histogram, with a pointer under the mean."""
        width, floor = area.width() / len(self.heights), area.bottom() - 4
        painter.setPen(QColor(theme.colours.edge))
        painter.drawLine(QLineF(area.left(), floor, area.right(), floor))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for place, share in enumerate(self.heights.tolist()):
            if share:
                height = max(share * (floor - area.top()), 1)
                bar = QRectF(area.left() + place * width, floor - height, width, height)
                painter.fillRect(bar, QColor(theme.colours.accent))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.mean is not None:
            x = area.left() + self.mean * area.width()
            painter.setPen(QPen(Qt.PenStyle.NoPen))
            painter.setBrush(QColor(theme.colours.text))
            painter.drawPolygon([QPointF(x, floor), QPointF(x - 3.5, floor + 5), QPointF(x + 3.5, floor + 5)])


@dataclass(frozen=True)
class MeansPicture:
    """For a machine whose mean moves, so that no one histogram is true."""

    means: list[float]  # from 0 (left) to 1 (right)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        level = area.center().y()
        spots = [QPointF(area.left() + 3 + mean * (area.width() - 6), level) for mean in self.means]
        painter.setPen(QColor(theme.colours.edge))
        painter.drawLine(QLineF(area.left(), level, area.right(), level))
        painter.setPen(QPen(QColor(theme.colours.accent), 2.5))
        painter.drawLine(QLineF(spots[0], spots[-1]))
        painter.setBrush(QColor(theme.colours.accent))
        for spot in spots:
            painter.drawEllipse(spot, 2, 2)


def means_pictures(machines: Sequence[Sequence[float]]) -> list[MeansPicture]:
    """From each machine's means, all on one scale."""
    low, high = min(map(min, machines), default=0), max(map(max, machines), default=0)
    return [
        MeansPicture(sorted({round((mean - low) / (high - low or 1), 2) for mean in means}))
        for means in machines
    ]


def payout_pictures(machines: Sequence[Machine]) -> list[PayoutPicture]:
    """All on one scale, so that they can be compared."""
    if not machines:
        return []
    spreads = [machine.outcomes() or (machine.sample(_SAMPLE), None) for machine in machines]
    ends = [np.quantile(x, [0.004, 0.97]) if chances is None else x[chances > 1e-3] for x, chances in spreads]
    means = [machine.expected() for machine in machines]
    reach = np.concatenate([*ends, means])
    pad = float(np.ptp(reach)) / _BINS / 2 or max(abs(float(reach[0])), 1)
    pad = max(pad, float(np.abs(reach).max()) * 1e-12)
    low, high = float(reach.min()) - pad, float(reach.max()) + pad
    pictures = []
    for (amounts, chances), mean in zip(spreads, means, strict=True):
        counts, _ = np.histogram(amounts, _BINS, (low, high), weights=chances)
        pictures.append(PayoutPicture(counts / (counts.max() or 1), (mean - low) / (high - low)))
    return pictures
