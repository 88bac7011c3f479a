"""An address as a QR code, for the phones at the back of a hall."""

import re
from urllib.parse import quote

import segno
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from bandit_gui.core.errors import InputError
from bandit_gui.ui.widgets.picture import Picture

_LONGEST = 500  # characters; a longer address makes squares too fine to scan from a seat


def web_address(typed: str) -> str:
    """As a phone must be given it. Empty if nothing is typed."""
    if not (text := typed.strip()):
        return ""
    address = text if "://" in text else f"https://{text}"
    if re.match(r"(?i)https?://(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])([:/?#]|\Z)", address):
        raise InputError(
            "That address works only on this computer, so it gets no QR code. Put the page online."
        )
    if not re.match(r"(?i)https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|\Z)", address):
        raise InputError(
            "Phones need a web address, such as example.org/game.html. Put the page online first."
        )
    scheme, host, rest = re.split(r"(?<=://)([^/?#]+)", address, maxsplit=1)
    address = scheme + host + quote(rest, safe="%/?#&=:;,+@!$'()*~", errors="replace")
    if len(address.encode()) > _LONGEST:
        raise InputError("That address is too long to scan from a seat. Use a shorter link to the page.")
    return address


class QrCode(Picture):
    """Black on white in both themes, as not every phone reads the reverse."""

    def __init__(self) -> None:
        super().__init__("QR code")
        self.squares: list[list[int]] = []  # with the white margin that scanners need

    def show_address(self, address: str) -> None:
        self.squares = [list(row) for row in segno.make_qr(address).matrix_iter()] if address else []
        self.setVisible(bool(address))
        self.redraw(8, address)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        count = len(self.squares)
        side = max(min(self.width(), self.height()) // max(count, 1), 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.translate((self.width() - count * side) // 2, (self.height() - count * side) // 2)
        for down, row in enumerate(self.squares):
            for across, is_dark in enumerate(row):
                square = QRect(across * side, down * side, side, side)
                painter.fillRect(square, QColor("black" if is_dark else "white"))
