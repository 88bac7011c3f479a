"""The characters' faces."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from bandit_gui.casino.game.characters import Character, character_of
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.strategies.base import Strategy


@cache
def _drawing(face: str) -> QSvgRenderer:
    return QSvgRenderer((RESOURCES / "faces" / f"{face}.svg").read_bytes())


def draw_face(painter: QPainter, area: QRectF, character: Character) -> None:
    """As large as fits, in the middle of the area."""
    side = min(area.width(), area.height())
    square = QRectF(0, 0, side, side)
    square.moveCenter(area.center())
    _drawing(character.face).render(painter, square)


def face_icon(strategy: Strategy) -> QIcon:
    """Blank for a strategy that is no character."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    if character := character_of(strategy):
        with QPainter(pixmap) as painter:
            draw_face(painter, QRectF(pixmap.rect()), character)
    return QIcon(pixmap)
