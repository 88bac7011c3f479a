"""A chart as a figure for a slide or a page: on white, with its title and legend."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from bandit_gui import APP_NAME
from bandit_gui.core.chart import Chart
from bandit_gui.core.figure_look import FigureLook
from bandit_gui.ui.plots.canvas import Canvas
from bandit_gui.ui.theme import LIGHT
from bandit_gui.ui.widgets.painting import draw_swatch, draw_text

_MARGIN = 20
_SLIDE, _SMALLEST = QSize(960, 540), QSize(480, 300)  # in the units that a figure is laid out in
_PIXELS_PER_INCH = 144  # so that 1920 by 1080 is as large as a slide


@dataclass(frozen=True)
class Figure:
    chart: Chart
    hidden: Collection[str] = ()
    log_x: bool = False
    bands: bool = True
    zoom: QRectF | None = None
    look: FigureLook = field(default_factory=FigureLook)

    @property
    def _size(self) -> QSize:
        return QSize(self.look.width, self.look.height)

    @property
    def _unit(self) -> float:
        """In pixels. Any size has a slide's area in units, unless a side is then too short for text."""
        width, height = self.look.width, self.look.height
        by_area = math.sqrt(width * height / (_SLIDE.width() * _SLIDE.height()))
        return min(by_area, width / _SMALLEST.width(), height / _SMALLEST.height())

    def drawn(self, suffix: str) -> Callable[[], bytes]:
        """Draw it now, as only the GUI thread may. The result gives the file's bytes, on any thread."""
        if suffix == ".png":
            return partial(png, self.image())
        data = self.svg() if suffix == ".svg" else self.pdf()
        return lambda: data

    def image(self, scale: float = 1) -> QImage:
        image = QImage(self._size * scale, QImage.Format.Format_RGB32)
        self._paint_on(image, scale)
        return image

    def svg(self) -> bytes:
        buffer = _buffer()
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version has no clipping
        generator.setOutputDevice(buffer)
        generator.setResolution(_PIXELS_PER_INCH)
        generator.setSize(self._size)
        generator.setViewBox(QRect(0, 0, self.look.width, self.look.height))
        generator.setTitle(self.look.title or self.chart.title)
        generator.setDescription(f"Made with {APP_NAME}")
        self._paint_on(generator)
        return bytes(buffer.data().data())

    def pdf(self) -> bytes:
        buffer = _buffer()
        writer = QPdfWriter(buffer)
        writer.setTitle(self.look.title or self.chart.title)
        writer.setCreator(APP_NAME)
        writer.setResolution(_PIXELS_PER_INCH)
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(
            QPageSize(QSizeF(self._size) * (72 / _PIXELS_PER_INCH), QPageSize.Unit.Point, "", exact)
        )
        writer.setPageMargins(QMarginsF())
        self._paint_on(writer)
        return bytes(buffer.data().data())

    def _paint_on(self, device: QPaintDevice, scale: float = 1) -> None:
        canvas, look = Canvas(), self.look.filled(self.chart)
        failures: list[Exception] = []
        canvas.on_failure = failures.append
        width, height = math.ceil(look.width / self._unit), math.ceil(look.height / self._unit)
        room = QRect(_MARGIN, 14, width - 2 * _MARGIN, height // 4)
        title = _Paragraph(look.title or "", room, 22, bold=True)
        caption = _Paragraph(look.caption or "", room.translated(0, title.height), 14)
        top = room.top() + title.height + caption.height + 4
        canvas.chart, canvas.hidden, canvas.log_x, canvas.bands = (
            replace(self.chart, x_label=look.x_label or "", y_label=look.y_label or ""),
            self.hidden,
            self.log_x,
            self.bands,
        )
        canvas.restyle(LIGHT, _font(15), 2.5)
        shown = [series for series in canvas.visible_series() if not series.follows]
        line = min(26, (height - top - _MARGIN) / max(len(shown), 1))
        legend_font = _font(max(min(15, int(line * 0.8)), 1))
        widest = max(
            (QFontMetrics(legend_font).horizontalAdvance(series.name) for series in shown), default=0
        )
        legend_width = 50 + min(widest, 0.3 * width)
        area = QRectF(_MARGIN - 8, top, width - 2 * _MARGIN - legend_width + 8, height - top - 10)
        canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        canvas.resize(area.size().toSize())
        canvas.show()
        canvas.redraw()
        if self.zoom:
            canvas.view.setRange(self.zoom, padding=0)
            canvas.mark_zoomed()
        canvas.getPlotItem().layout.activate()
        with QPainter(device) as painter:
            painter.scale(scale * self._unit, scale * self._unit)
            painter.fillRect(QRectF(0, 0, width, height), QColor(LIGHT.surface))
            canvas.scene().prepareForPaint()
            canvas.scene().render(painter, area, QRectF(canvas.rect()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            title.paint(painter, LIGHT.text)
            caption.paint(painter, LIGHT.muted)
            painter.setFont(legend_font)
            for place, series in enumerate(shown):
                row = QRectF(area.right(), top + 6 + place * line, 36, line)
                draw_swatch(painter, row, series.style, LIGHT)
                draw_text(painter, row.adjusted(44, 0, legend_width - 26, 0), series.name, LIGHT.text)
        canvas.hide()
        canvas.deleteLater()
        if failures:  # half a plot must not be saved as a figure
            raise failures[0]


class _Paragraph:
    """Wrapped, and in smaller type if it would not fit its room otherwise."""

    def __init__(self, text: str, room: QRect, largest: int, bold: bool = False) -> None:
        self._text, self._room = text, room
        for pixels in range(largest, 5, -1):
            self._font = _font(pixels, bold)
            needed = QFontMetrics(self._font).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
            if needed.height() <= room.height() and needed.width() <= room.width():
                break
        self.height = min(needed.height(), room.height()) + 4 if text else 0

    def paint(self, painter: QPainter, colour: str) -> None:
        painter.setFont(self._font)
        painter.setPen(QColor(colour))
        painter.drawText(self._room, Qt.TextFlag.TextWordWrap, self._text)


def png(image: QImage) -> bytes:
    """Slow, but safe on any thread."""
    buffer = _buffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _font(pixels: int, bold: bool = False) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same widths at any scale
    return font
