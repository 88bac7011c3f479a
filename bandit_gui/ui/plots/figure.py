"""A chart as a slide-ready figure: 16:9, on white, with its title and legend."""

from collections.abc import Collection
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from bandit_gui import APP_NAME
from bandit_gui.core.chart import Chart
from bandit_gui.ui.plots.canvas import Canvas
from bandit_gui.ui.theme import LIGHT
from bandit_gui.ui.widgets.painting import draw_swatch, draw_text

_WIDTH, _HEIGHT, _MARGIN, _TOP = 960, 540, 20, 72


@dataclass(frozen=True)
class Figure:
    chart: Chart
    hidden: Collection[str] = ()
    log_x: bool = False
    bands: bool = True
    zoom: QRectF | None = None

    def image(self, scale: float = 2) -> QImage:
        image = QImage(QSize(_WIDTH, _HEIGHT) * scale, QImage.Format.Format_RGB32)
        self._paint_on(image, scale)
        return image

    def svg(self) -> bytes:
        buffer = _buffer()
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version has no clipping
        generator.setOutputDevice(buffer)
        generator.setSize(QSize(_WIDTH, _HEIGHT))
        generator.setViewBox(QRect(0, 0, _WIDTH, _HEIGHT))
        generator.setTitle(self.chart.title)
        generator.setDescription(f"Made with {APP_NAME}")
        self._paint_on(generator)
        return bytes(buffer.data().data())

    def pdf(self) -> bytes:
        buffer = _buffer()
        writer = QPdfWriter(buffer)
        writer.setTitle(self.chart.title)
        writer.setCreator(APP_NAME)
        writer.setResolution(72)
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(QPageSize(QSizeF(_WIDTH, _HEIGHT), QPageSize.Unit.Point, "", exact))
        writer.setPageMargins(QMarginsF())
        self._paint_on(writer)
        return bytes(buffer.data().data())

    def _paint_on(self, device: QPaintDevice, scale: float = 1) -> None:
        canvas = Canvas()
        canvas.chart, canvas.hidden, canvas.log_x, canvas.bands = (
            self.chart,
            self.hidden,
            self.log_x,
            self.bands,
        )
        canvas.restyle(LIGHT, _font(15), 2.5)
        shown = canvas.visible_series()
        line = min(26, (_HEIGHT - _TOP - _MARGIN) / max(len(shown), 1))
        legend_font = _font(min(15, int(line * 0.8)))
        widest = max(
            (QFontMetrics(legend_font).horizontalAdvance(series.name) for series in shown), default=0
        )
        legend_width = 50 + min(widest, 280)
        area = QRectF(_MARGIN - 8, _TOP, _WIDTH - 2 * _MARGIN - legend_width + 8, _HEIGHT - _TOP - 10)
        canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        canvas.resize(area.size().toSize())
        canvas.show()
        canvas.redraw()
        if self.zoom:
            canvas.view.setRange(self.zoom, padding=0)
            canvas.mark_zoomed()
        canvas.getPlotItem().layout.activate()
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            painter.fillRect(QRectF(0, 0, _WIDTH, _HEIGHT), QColor(LIGHT.surface))
            canvas.scene().prepareForPaint()
            canvas.scene().render(painter, area, QRectF(canvas.rect()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(_font(22, bold=True))
            draw_text(painter, QRectF(_MARGIN, 12, _WIDTH - 2 * _MARGIN, 32), self.chart.title, LIGHT.text)
            painter.setFont(_font(14))
            draw_text(painter, QRectF(_MARGIN, 44, _WIDTH - 2 * _MARGIN, 22), self.chart.caption, LIGHT.muted)
            painter.setFont(legend_font)
            for place, series in enumerate(shown):
                row = QRectF(area.right(), _TOP + 6 + place * line, 36, line)
                draw_swatch(painter, row, series.style, LIGHT)
                draw_text(painter, row.adjusted(44, 0, legend_width - 26, 0), series.name, LIGHT.text)
        canvas.hide()
        canvas.deleteLater()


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
