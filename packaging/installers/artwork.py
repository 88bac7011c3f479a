"""`python -m installers.artwork FOLDER` draws the app's icon in the formats that each system wants."""

import struct
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installers.product import ICON

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def draw_all(folder: Path) -> None:
    (folder / "app.png").write_bytes(_png(256))
    (folder / "app.ico").write_bytes(_ico())
    (folder / "app.icns").write_bytes(_icns())
    # The Windows wizard's side panel, at twice its size for sharp screens.
    panel = _drawn(328, 628, QRectF(54, 110, 220, 220), "#dbe6ff")
    panel.convertToFormat(QImage.Format.Format_RGB888).save(str(folder / "wizard.bmp"))


def _drawn(width: int, height: int, place: QRectF, background: str = "transparent") -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(QColor(background))
    with QPainter(image) as painter:
        QSvgRenderer(ICON.read_bytes()).render(painter, place)
    return image


def _png(size: int) -> bytes:
    buffer = QBuffer()
    _drawn(size, size, QRectF(0, 0, size, size)).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


# Qt writes one size to a file; both formats are a table of contents and a PNG for each size.


def _ico() -> bytes:
    pictures = [_png(size) for size in _ICO_SIZES]
    table, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in zip(_ICO_SIZES, pictures, strict=True):
        table += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return table + b"".join(pictures)


def _icns() -> bytes:
    def block(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    return block(b"icns", b"".join(block(kind, _png(size)) for kind, size in _ICNS_SIZES.items()))


if __name__ == "__main__":
    draw_all(Path(sys.argv[1]))
