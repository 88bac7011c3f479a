"""A world on screen. The mouse or the arrow keys point at a cell."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import letters
from bandit_gui.gridworld.cells import OFFSETS, Cell, cell_name
from bandit_gui.gridworld.world import FLOOR, START, Layout, Tile
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.world import scene as strokes
from bandit_gui.ui.views.world.scene import ROOM_FOR_NUMBERS, Scene
from bandit_gui.ui.widgets.painting import draw_fitted, smooth_painter
from bandit_gui.ui.widgets.text import announce

ARROW_KEYS = {Qt.Key.Key_Up: 0, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 2, Qt.Key.Key_Left: 3}
_LARGEST_SIDE = 130


class WorldMap(QFrame):
    """`details` says more about a cell, given its number."""

    pointed = Signal()  # `reading` has changed

    def __init__(self, name: str, layout: Layout, details: Callable[[int], str] = lambda cell: "") -> None:
        super().__init__()
        self.scene = Scene(layout)
        self.cursor_cell: Cell = layout.start
        self._hovered: Cell | None = None
        self._marked: Cell | None = None
        self._details, self._tiles = details, layout.tiles()
        self._ground: tuple[object, QPixmap] = None, QPixmap()
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=170)
        self._glide.valueChanged.connect(self.update)
        self._glide.finished.connect(self.update)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 130)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        theme.changed.connect(self.update)

    def show_scene(self, scene: Scene, glide: bool = False) -> None:
        """With `glide`, the walker moves along its trail."""
        layout = scene.layout
        if layout != self.scene.layout:
            self._tiles, self._hovered = layout.tiles(), None
            self.cursor_cell = self._clamped(self.cursor_cell, layout)
        self.scene = scene
        self._glide.stop()
        if glide and theme.animations and scene.trail:
            self._glide.start()
        self.update()
        self.pointed.emit()

    def keyboard_cell(self) -> Cell | None:
        return self.cursor_cell if self.hasFocus() else None

    def pointed_cell(self) -> Cell | None:
        """The cell under the mouse or the keyboard's cursor."""
        return self._hovered or self.keyboard_cell()

    def mark(self, cell: Cell | None) -> None:
        """Frame the cell that a picture nearby is about."""
        self._marked = cell
        self.update()

    def reading(self) -> str:
        """The cell that is pointed at, in words."""
        if (cell := self.pointed_cell()) is None:
            return ""
        tile = self._shown_tiles().get(cell)
        if tile is None or tile.ground not in (FLOOR, START):
            return f"{cell_name(cell)}: {tile.describe() if tile else 'fog'}"
        details = self._details(cell[0] * self.scene.layout.width + cell[1])
        what = "" if details and tile == Tile() else tile.describe()
        return f"{cell_name(cell)}: {'; '.join(filter(None, [what, details]))}"

    def _shown_tiles(self) -> dict[Cell, Tile]:
        return self._tiles if self.scene.known is None else dict(self.scene.known)

    def _frame(self) -> tuple[QPoint, int]:
        """The map's corner and a cell's side. The margins hold the cells' names."""
        layout, margin = self.scene.layout, self.fontMetrics().height()
        room = self.size() - QSize(margin + 6, margin + 3)
        side = max(min(room.width() // layout.width, room.height() // layout.height, _LARGEST_SIDE), 1)
        spare = (room - QSize(layout.width, layout.height) * side) / 2
        return QPoint(margin + 3 + spare.width(), margin + spare.height()), side

    def area_of(self, cell: Cell) -> QRectF:
        corner, side = self._frame()
        return QRectF(corner.x() + cell[1] * side, corner.y() + cell[0] * side, side, side)

    def cell_at(self, point: QPointF) -> Cell | None:
        corner, side = self._frame()
        cell = math.floor((point.y() - corner.y()) / side), math.floor((point.x() - corner.x()) / side)
        return cell if cell in self._tiles else None

    @staticmethod
    def _clamped(cell: Cell, layout: Layout) -> Cell:
        return min(max(cell[0], 0), layout.height - 1), min(max(cell[1], 0), layout.width - 1)

    def _point(self, hovered: Cell | None) -> None:
        self._hovered = hovered
        self.update()
        self.pointed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (cell := self.cell_at(event.position())) != self._hovered:
            self._point(cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.cursor_cell = self.cell_at(event.position()) or self.cursor_cell
        self._point(self.cell_at(event.position()))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._point(None)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := ARROW_KEYS.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
            return
        (row, column), (down, right) = self.cursor_cell, OFFSETS[move]
        self.cursor_cell = self._clamped((row + down, column + right), self.scene.layout)
        self._point(None)
        announce(self, self.reading())

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, colours, (corner, side) = self.scene, theme.colours, self._frame()
        whole = QRectF(corner, QSize(scene.layout.width, scene.layout.height) * side)
        with smooth_painter(self) as painter:
            painter.drawImage(whole, strokes.shading(scene, round(side * self.devicePixelRatioF()), colours))
            painter.drawPixmap(0, 0, self._ground_picture())
            written = scene.q if scene.heat is None and side >= ROOM_FOR_NUMBERS else None
            is_roomy = written is None and not (scene.walker is not None and self._pays(scene.walker))
            radius = max(side * (0.24 if is_roomy else 0.14), 5)
            self._draw_trail(painter, radius)  # under the numbers, one of which it has just changed
            self._draw_policy(painter, whole, side, written)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colours.series[3]), 2.5, Qt.PenStyle.DashLine))
            for cell in scene.outlined:
                painter.drawRect(self.area_of(cell).adjusted(1, 1, -1, -1))
            if scene.walker is not None:
                spot = self._trail().p2() if self._is_gliding() else self.standing_spot(scene.walker)
                strokes.draw_walker(painter, spot, radius, colours.of(scene.style), colours)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            self.draw_pointers(painter, whole)

    def draw_pointers(self, painter: QPainter, whole: QRectF) -> None:
        for cell, width in ((self._hovered, 1.5), (self._marked, 2), (self.keyboard_cell(), 3)):
            if cell:
                painter.setPen(QPen(QColor(theme.colours.text), width))
                painter.drawRoundedRect(self.area_of(cell), 3, 3)

    def _ground_picture(self) -> QPixmap:
        """All that stays the same from step to step."""
        scene, ratio = self.scene, self.devicePixelRatioF()
        has_triangles = scene.q is not None and scene.heat is None
        key = self._shown_tiles(), scene.layout, self.size(), ratio, theme.colours, self.font(), has_triangles
        if key != self._ground[0]:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setRenderHints(
                    QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
                )
                painter.setFont(self.font())
                self._draw_names(painter)
                self._draw_ground(painter, has_triangles)
            self._ground = key, picture
        return self._ground[1]

    def _draw_names(self, painter: QPainter) -> None:
        layout, line, side = self.scene.layout, self.fontMetrics().height(), self._frame()[1]
        every, muted = math.ceil(line / side), theme.colours.muted
        for column in range(0, layout.width, every):
            middle = self.area_of((0, column))
            area = QRectF(middle.center().x() - line, middle.top() - line, 2 * line, line)
            draw_fitted(painter, area, letters(column), muted, line * 0.68, bold=False)
        for row in range(0, layout.height, every):
            middle = self.area_of((row, 0))
            area = QRectF(middle.left() - line - 2, middle.top(), line, side)
            draw_fitted(painter, area, str(row + 1), muted, line * 0.68, bold=False)

    def _draw_ground(self, painter: QPainter, has_triangles: bool) -> None:
        colours, shown, (corner, side) = theme.colours, self._shown_tiles(), self._frame()
        areas = {
            (r, c): QRectF(corner.x() + c * side, corner.y() + r * side, side, side) for r, c in self._tiles
        }
        if has_triangles and side >= 20:
            faint = QColor(colours.edge)
            faint.setAlphaF(0.45)
            painter.setPen(QPen(faint, 1))
            for area in areas.values():
                painter.drawLines(
                    [QLineF(area.topLeft(), area.bottomRight()), QLineF(area.topRight(), area.bottomLeft())]
                )
        for cell, area in areas.items():
            if cell not in shown:
                painter.fillRect(area, QColor(colours.line))
                draw_fitted(painter, area, "?", colours.edge, side * 0.4)
            elif shown[cell] != Tile():
                strokes.draw_tile(painter, area, shown[cell], colours)
        painter.setPen(QColor(colours.muted if has_triangles and side >= ROOM_FOR_NUMBERS else colours.edge))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawRects(list(areas.values()))

    def _draw_policy(self, painter: QPainter, whole: QRectF, side: int, q: Array | None) -> None:
        """Arrows, and the numbers of `q`."""
        scene, ink = self.scene, theme.colours.text
        is_open = np.array([tile.ground in (FLOOR, START) for tile in self._tiles.values()])
        if scene.arrows is not None:
            coins = np.array([tile.reward != 0 for tile in self._tiles.values()])
            pixels, share = round(side * self.devicePixelRatioF()), 0.24 if q is None else 0.1
            painter.drawImage(
                whole, strokes.arrows(scene.arrows & is_open, coins, scene.layout.width, pixels, ink, share)
            )
        if q is None:
            return
        for place, texts in zip(is_open.nonzero()[0].tolist(), strokes.q_labels(q[:, is_open]), strict=True):
            middle = self.area_of(divmod(place, scene.layout.width)).center()
            for (down, right), text in zip(OFFSETS, texts, strict=True):
                area = QRectF(0, 0, side * 0.33, side * 0.2)
                area.moveCenter(middle + QPointF(0.3 * right, 0.35 * down) * side)
                draw_fitted(painter, area, text, ink, max(min(side * 0.15, 13), side / 8), bold=False)

    def _pays(self, cell: int) -> bool:
        return bool(self._tiles.get(divmod(cell, self.scene.layout.width), Tile()).reward)

    def standing_spot(self, cell: int) -> QPointF:
        """The middle of a cell, or a corner if a reward is written there."""
        area = self.area_of(divmod(cell, self.scene.layout.width))
        return area.center() + QPointF(-0.32, 0.32) * area.width() * self._pays(cell)

    def _is_gliding(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Running

    def _trail(self) -> QLineF:
        """The latest step, as far as the walker has come."""
        assert self.scene.trail
        step = QLineF(*map(self.standing_spot, self.scene.trail))
        return QLineF(step.p1(), step.pointAt(self._glide.currentValue())) if self._is_gliding() else step

    def _draw_trail(self, painter: QPainter, radius: float) -> None:
        if self.scene.trail:
            faint = theme.colours.of(self.scene.style)
            faint.setAlphaF(0.28)
            painter.setPen(QPen(faint, radius * 0.6, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(self._trail())


class CellReading(QLabel):
    """One line on the cell that is pointed at, or else a hint."""

    def __init__(self, hint: str, *boards: WorldMap) -> None:
        super().__init__(hint, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", "muted")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hint, self._boards = hint, boards
        for board in boards:
            board.pointed.connect(self.refresh)

    def refresh(self) -> None:
        boards = sorted(self._boards, key=lambda board: not board.underMouse())
        self.setText(next(filter(None, (board.reading() for board in boards)), self.hint))
