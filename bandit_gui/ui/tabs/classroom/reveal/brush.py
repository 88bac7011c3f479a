"""A slide is drawn 1,600 units wide and 900 high, and scaled to the screen."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from bandit_gui.ui.widgets.painting import draw_text

SLIDE = QRectF(0, 0, 1600, 900)
STAGE = QRectF(70, 225, 1460, 520)  # for the picture
WHITE = "#ffffff"
SMALLEST = 36  # type of a 25th of the screen's height can be read from the back of a hall
LEFT = Qt.AlignmentFlag.AlignLeft


def set_size(painter: QPainter, size: float, bold: bool = True) -> None:
    font = painter.font()
    font.setPixelSize(round(size))
    font.setBold(bold)
    painter.setFont(font)


def words(
    painter: QPainter,
    area: QRectF,
    text: str,
    colour: str = WHITE,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
    size: float = SMALLEST,
) -> None:
    """One line, cut short rather than made too small to read."""
    set_size(painter, size)
    draw_text(painter, area, text, colour, align)


def paragraph(painter: QPainter, area: QRectF, text: str, colour: str, size: int, bold: bool) -> None:
    """Centred, wrapped, and smaller only if it must be."""
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    for tried in range(size, size // 3, -2):
        set_size(painter, tried, bold)
        needed = painter.boundingRect(area, flags, text)
        if needed.height() <= area.height() and needed.width() <= area.width():
            break
    painter.setPen(QColor(colour))
    painter.drawText(area, flags, text)


def pen(colour: str, width: float, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def rule(painter: QPainter, line: QLineF, colour: str, width: float, dashed: bool = False) -> None:
    painter.setPen(pen(colour, width, dashed))
    painter.drawLine(line)


def spread(heights: list[float], top: float, bottom: float, gap: float = 46) -> list[float]:
    """Labels' heights, moved apart as little as keeps them from overlapping."""
    order, moved = sorted(range(len(heights)), key=heights.__getitem__), list(heights)
    least = top
    for rank, index in enumerate(order):
        moved[index] = min(max(heights[index], least), bottom - gap * (len(order) - 1 - rank))
        least = moved[index] + gap
    return moved
