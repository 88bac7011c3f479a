"""Strokes that several self-painted widgets share."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QWidget

from bandit_gui.ui.theme import Colours, theme

CENTRE, RIGHT = Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight


def smooth_painter(widget: QWidget) -> QPainter:
    """Use it in a `with` block."""
    painter = QPainter(widget)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    return painter


def draw_swatch(painter: QPainter, area: QRectF, style: int | None, colours: Colours | None = None) -> None:
    """A sample of a player's line."""
    pen = (colours or theme.colours).pen(style, 2.5)
    pen.setCosmetic(False)
    if dashes := pen.dashPattern():  # shrunk until they repeat, or a long dash would pass for a solid line
        scale = min(area.width() / pen.widthF() / (sum(dashes) + 4), 1)
        pen.setDashPattern([length * scale for length in dashes])
    painter.setPen(pen)
    painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()))


def draw_text(
    painter: QPainter,
    area: QRectF,
    text: str,
    colour: str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> None:
    """One line, shortened with … if it does not fit."""
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
    painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, fitted)


def draw_fitted(
    painter: QPainter, area: QRectF, text: str, colour: str, size: float, bold: bool = True
) -> None:
    """Centred, `size` pixels high or as much smaller as it must be."""
    painter.save()
    font = painter.font()
    font.setBold(bold)
    font.setPixelSize(max(round(size), 1))
    width = QFontMetricsF(font).horizontalAdvance(text)
    if width > area.width():
        font.setPixelSize(max(int(font.pixelSize() * area.width() / width), 1))
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
    painter.restore()


def draw_hover_and_focus(painter: QPainter, widget: QWidget, radius: float = 6) -> None:
    """The background of a self-painted button, which needs `WA_Hover` set."""
    painter.setPen(QPen(QColor(theme.colours.accent), 2) if widget.hasFocus() else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colours.hover) if widget.underMouse() else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(widget.rect()).adjusted(1, 1, -1, -1), radius, radius)


def tick_step(span: float, parts: int = 5) -> float:
    """A round number that cuts the span into at most so many parts."""
    power = 10.0 ** math.floor(math.log10(max(span / parts, 1e-300)))
    return next(step * power for step in (1, 2, 5, 10) if step * power * parts >= span * (1 - 1e-9))


def draw_card(painter: QPainter, card: QWidget, is_marked: bool, is_hovered: bool) -> QRectF:
    """The background of a large self-painted button. Returns its area."""
    colours, area = theme.colours, QRectF(card.rect()).adjusted(2, 2, -2, -2)
    edge = colours.text if card.hasFocus() else colours.accent if is_marked else colours.line
    painter.setPen(QPen(QColor(edge), 2.5 if is_marked or card.hasFocus() else 1))
    wash = colours.hover if is_hovered else colours.accent_wash if is_marked else colours.surface
    painter.setBrush(QColor(wash))
    painter.drawRoundedRect(area, 12, 12)
    return area


def fill(
    painter: QPainter, area: QRectF, colour: QColor | str, opacity: float = 1, radius: float = 3
) -> None:
    shade = QColor(colour)
    shade.setAlphaF(opacity)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shade)
    painter.drawRoundedRect(area.normalized(), radius, radius)


def set_bold(painter: QPainter, bold: bool) -> None:
    font = painter.font()
    font.setBold(bold)
    painter.setFont(font)
