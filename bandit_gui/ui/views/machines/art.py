"""The pictures of each theme, in the 200×220 units of `resources/games/<theme>.svg`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QRadialGradient,
)
from PySide6.QtSvg import QSvgRenderer

from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.words import letters
from bandit_gui.ui.widgets.painting import draw_fitted

SIZE = QSizeF(200, 220)
WINDOW = QRectF(46, 94, 108, 47)  # where the payout shows
INK, GOLD = "#1c2430", "#ffd45e"
PALE, NIGHT = "#d5d9ec", "#080a1e"  # on a backdrop: quiet text, and the shade behind it
MEDALS = {1: GOLD, 2: "#d3d9e3", 3: "#e8b284"}
_BADGE = QRectF(80, 37, 40, 40)
# By place on the floor, so that a colour says nothing about the machine.
_COLOURS = (
    *("#e5484d", "#2f8fe8", "#22a871", "#f08c1c", "#9b6be8"),
    *("#e5609f", "#15a8b8", "#8fa32b", "#c0724a", "#6b7ff0"),
)


def machine_colour(place: int) -> str:
    return _COLOURS[place % len(_COLOURS)]


def _lever(painter: QPainter, colour: str, phase: float) -> None:
    swing = min(phase / 0.2, 1) if phase < 0.3 else (1 - (phase - 0.3) / 0.7) ** 2
    knob = QPointF(186, 126 - 74 * math.cos(swing * 2.3))
    painter.setPen(QPen(QColor("#d5dbe7"), 6, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(QLineF(QPointF(182, 126), knob))
    shine = QRadialGradient(knob - QPointF(4, 4), 15)
    shine.setStops([(0, QColor("#ffb3ab")), (0.45, QColor("#f0382e")), (1, QColor("#a3150f"))])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shine)
    painter.drawEllipse(knob, 11 + 2 * swing, 11 + 2 * swing)


def _door(painter: QPainter, colour: str, phase: float) -> None:
    width = 37 * (1 - 0.8 * math.sin(math.pi * phase))
    painter.fillRect(QRectF(81.5, 153.5, width, 52.5), QColor(colour).darker(125))
    painter.fillRect(QRectF(81.5 + 0.2 * width, 160, 0.6 * width, 17), QColor("#ffe9a3"))
    painter.fillRect(QRectF(81.5 + 0.76 * width, 184, 0.12 * width, 4), QColor(GOLD))


def _car(painter: QPainter, colour: str, phase: float) -> None:
    painter.setClipRect(QRectF(6, 150, 188, 70))
    painter.translate((22 + 50 + 250 * phase) % 250 - 50, 0)  # off to the right, and in again from the left
    painter.setPen(Qt.PenStyle.NoPen)
    for shade, part in (
        ("#fffaf0", QRectF(9, 170, 28, 20)),
        ("#7fc4f5", QRectF(13, 173, 20, 13)),
        ("#fffaf0", QRectF(0, 182, 50, 14)),
        (colour, QRectF(2, 187, 46, 3)),
        (INK, QRectF(6, 191, 11, 11)),
        (INK, QRectF(33, 191, 11, 11)),
    ):
        painter.setBrush(QColor(shade))
        painter.drawRoundedRect(part, 6, 6)


@dataclass(frozen=True)
class _Scenery:
    sky: tuple[str, str]
    moving_part: Callable[[QPainter, str, float], None]  # given a phase from 0 to 1, at rest at both ends
    by_day: bool = False


_SCENERY = {
    "casino": _Scenery(("#191540", "#46215c"), _lever),
    "restaurants": _Scenery(("#1b2a4e", "#8a4a5c"), _door),
    "routes": _Scenery(("#17497c", "#6fb1d6"), _car, by_day=True),
}


def sky(theme_key: str) -> tuple[str, str]:
    return _SCENERY[theme_key].sky


def paint_backdrop(painter: QPainter, area: QRectF, theme_key: str) -> None:
    sky = QLinearGradient(area.topLeft(), area.bottomLeft())
    sky.setStops([(float(at), QColor(colour)) for at, colour in enumerate(_SCENERY[theme_key].sky)])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(sky)
    painter.drawRoundedRect(area, 10, 10)
    glow = QRadialGradient(area.center(), 0.55 * area.width())
    glow.setStops([(0, QColor(255, 214, 170, 44)), (1, QColor(255, 214, 170, 0))])
    painter.setBrush(glow)
    painter.drawRoundedRect(area, 10, 10)


@lru_cache(maxsize=2)
def backdrop(size: QSize, ratio: float, theme_key: str) -> QImage:
    """For a scene that is repainted often: shading it takes far longer than copying it."""
    image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_backdrop(painter, QRectF(QPointF(), size), theme_key)
    return image


def paint_bunting(painter: QPainter, area: QRectF, theme_key: str) -> None:
    """Something to look at above the machines: strings of lights, or clouds."""
    painter.setPen(Qt.PenStyle.NoPen)
    if _SCENERY[theme_key].by_day:
        for across, down in ((0.13, 0.5), (0.42, 0.75), (0.66, 0.35), (0.88, 0.65)):
            cloud, at = QPainterPath(), QPointF(area.width() * across, area.top() + area.height() * down)
            cloud.addRoundedRect(QRectF(-42, -4, 84, 18), 9, 9)
            for puff in (QRectF(-27, -17, 28, 28), QRectF(-10, -24, 36, 36)):
                cloud.addEllipse(puff)
            cloud.setFillRule(Qt.FillRule.WindingFill)
            painter.fillPath(cloud.translated(at), QColor(255, 255, 255, 60))
        return
    for bulb in range(1, 36):
        at = QPointF(
            area.width() * bulb / 36, area.top() + 0.8 * area.height() * math.sin(bulb % 12 * math.pi / 12)
        )
        for radius, opacity in ((8, 34), (3.2, 235)):
            painter.setBrush(QColor(255, 221, 130, opacity))
            painter.drawEllipse(at, radius, radius)


@lru_cache(maxsize=32)
def _still_part(theme_key: str, colour: str, pixels: int) -> QPixmap:
    drawing = (
        (RESOURCES / "games" / f"{theme_key}.svg").read_bytes().replace(b"currentColor", colour.encode())
    )
    pixmap = QPixmap((SIZE * (pixels / SIZE.width())).toSize())
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    return pixmap


def paint_machine(
    painter: QPainter,
    theme_key: str,
    place: int,
    shows: str,
    phase: float = 1.0,
    name: str = "",
    colour: str = "",
) -> None:
    """With `shows` in its window, and any other `name` or `colour`. The painter must be in its units."""
    colour = colour or machine_colour(place)
    pixels = max(round(SIZE.width() * painter.deviceTransform().m11()), 1)
    picture = _still_part(theme_key, colour, pixels)
    painter.drawPixmap(QRectF(QPointF(), SIZE), picture, QRectF(picture.rect()))
    draw_fitted(painter, _BADGE, name or letters(place), INK, 31)
    draw_fitted(painter, WINDOW, shows, INK, 31 * (1 + 0.3 * math.sin(math.pi * min(2.5 * phase, 1))))
    painter.save()
    _SCENERY[theme_key].moving_part(painter, colour, phase)
    painter.restore()


def stand_machine(
    painter: QPainter,
    foot: QPointF,
    scale: float,
    theme_key: str,
    place: int,
    shows: str,
    name: str = "",
    colour: str = "",
) -> None:
    """`paint_machine`, with the middle of its lower edge at `foot`."""
    painter.save()
    painter.translate(foot - QPointF(SIZE.width() / 2, SIZE.height()) * scale)
    painter.scale(scale, scale)
    paint_machine(painter, theme_key, place, shows, name=name, colour=colour)
    painter.restore()


def paint_row(painter: QPainter, scene: QRectF, theme_key: str, machines: int) -> None:
    """The first few machines on their backdrop. It leaves the painter moved and scaled."""
    paint_backdrop(painter, scene, theme_key)
    count = min(machines, 8)
    scale = min((scene.width() - 12) / max(count, 1) / 200, (scene.height() - 12) / 220)
    painter.translate(scene.center())
    painter.scale(scale, scale)
    painter.translate(-100 * count, -110)
    for place in range(count):
        paint_machine(painter, theme_key, place, "?")
        painter.translate(200, 0)
