"""UCT's search before one step, as a tree that can be wound back to see it grow."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.core.words import counted, number
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.insides import Branch, Search
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.world.board import ARROW_KEYS
from bandit_gui.ui.views.world.scene import SIGNS
from bandit_gui.ui.widgets.controls import Slider
from bandit_gui.ui.widgets.layouts import column, row
from bandit_gui.ui.widgets.painting import draw_fitted, fill
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import announce, label

Moves = tuple[int, ...]
_LEAST_ROOM = 0.19  # of the width, for each first move's label
_GROWING_MS = 1500
_HINT = "More futures took the thicker branches."


def _words(branch: Branch) -> str:
    moves = " ".join(SIGNS[move] for move in branch.moves)
    return f"{moves}: {counted(branch.visits, 'visit')}; from its last move on, worth {number(branch.value)}."


def _spots(whole: Branch) -> dict[Moves, float]:
    """How far across each branch lies, from 0 to 1. It gets room by its visits in the finished tree."""
    spots = {whole.moves: 0.5}

    def spread(parent: Branch, left: float, width: float, least: float) -> None:
        visits = sum(branch.visits for branch in parent.branches)
        for branch in parent.branches:
            room = width * (least + (1 - least * len(parent.branches)) * branch.visits / visits)
            spots[branch.moves] = left + room / 2
            spread(branch, left, room, 0)
            left += room

    spread(whole, 0, 1, _LEAST_ROOM)
    return spots


class TreePicture(Picture):
    """Point at a branch, or climb about with the arrow keys, to read it."""

    pointed = Signal()

    def __init__(self) -> None:
        super().__init__("Its tree of imagined futures")
        self.tree = self._whole = Branch((), 0, 0.0, ())
        self._branches: dict[Moves, Branch] = {}
        self._chosen: Moves = ()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def show_tree(self, tree: Branch, whole: Branch, root: str, style: int) -> None:
        """`tree` is as much of `whole` as has grown."""
        if whole is not self._whole:
            self._spots, self._depth = _spots(whole), max(len(each.moves) for each in whole.walk())
        self.tree, self._whole, self._root, self._style = tree, whole, root, style
        self._branches = {branch.moves: branch for branch in tree.walk()}
        firsts = [
            f"{MOVES[each.moves[0]]}: {counted(each.visits, 'visit')}, worth {number(each.value)}."
            for each in tree.branches
        ]
        self.redraw(7, " ".join([f"The futures imagined from {root}.", *firsts]))
        self._choose(self._chosen)

    def reading(self) -> str:
        return _words(self._branches[self._chosen]) if self._chosen else ""

    def _choose(self, moves: Moves) -> None:
        self._chosen = moves if moves in self._branches else ()
        self.update()
        self.pointed.emit()

    def spot_of(self, moves: Moves) -> QPointF:
        line, x = self.line, self._spots[moves] * self.width()
        if len(moves) < 2:
            return QPointF(x, (2.6 if moves else 0.6) * line)
        return QPointF(
            x, 3.6 * line + (self.height() - 3.9 * line) * (len(moves) - 1) / max(self._depth - 1, 3)
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._branches:
            at = event.position()
            self._choose(min(self._branches, key=lambda moves: QLineF(self.spot_of(moves), at).length()))

    def leaveEvent(self, event: QEvent) -> None:
        self._choose(())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if Qt.Key(event.key()) not in ARROW_KEYS or not self._branches:
            super().keyPressEvent(event)
            return
        here = self._branches[self._chosen]
        level = [moves for moves in self._branches if len(moves) == len(here.moves)]
        place = level.index(here.moves)
        busiest = max(here.branches, key=lambda branch: branch.visits, default=here)
        ways = here.moves[:-1], level[(place + 1) % len(level)], busiest.moves, level[place - 1]
        self._choose(ways[ARROW_KEYS[Qt.Key(event.key())]])
        announce(self, self.reading())

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        line, colours = self.line, theme.colours
        for moves, branch in self._branches.items():
            if moves:
                start, end = self.spot_of(moves[:-1]), self.spot_of(moves)
                start += QPointF(0, line * (len(moves) == 2))  # from under the label
                end -= QPointF(0, 0.8 * line * (len(moves) == 1))
                path, middle = QPainterPath(start), (start.y() + end.y()) / 2
                path.cubicTo(QPointF(start.x(), middle), QPointF(end.x(), middle), end)
                is_read = self._chosen[: len(moves)] == moves
                ink = QColor(colours.text) if is_read else colours.of(self._style)
                thickness = 0.8 + 0.8 * line * branch.visits / self._whole.visits
                painter.strokePath(path, QPen(ink, thickness, c=Qt.PenCapStyle.RoundCap))
        best = max((branch.value for branch in self.tree.branches), default=0)
        for branch in self.tree.branches:
            box = QRectF(0, 0, min(_LEAST_ROOM * self.width() - 3, 6 * line), 2 * line)
            box.moveCenter(self.spot_of(branch.moves))
            is_best = branch.value == best
            painter.setPen(QPen(colours.of(self._style) if is_best else QColor(colours.edge), 1 + is_best))
            painter.setBrush(QColor(colours.surface))
            painter.drawRoundedRect(box, 5, 5)
            texts = (
                f"{SIGNS[branch.moves[0]]} {counted(branch.visits, 'visit')}",
                f"worth {number(branch.value, 2)}",
            )
            for place, text in enumerate(texts):
                area = QRectF(box.left() + 3, box.top() + (0.1 + 0.85 * place) * line, box.width() - 6, line)
                draw_fitted(painter, area, text, colours.text, 0.68 * line, is_best)
        root = QRectF(self.width() / 2 - 1.2 * line, 1, 2.4 * line, 1.1 * line)
        fill(painter, root, colours.accent if self.hasFocus() else colours.text, radius=0.55 * line)
        draw_fitted(painter, root, self._root, colours.surface, 0.72 * line)


class TreeView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self.slider = TreePicture(), Slider("Futures imagined so far", 1)
        self.slider.setMinimum(1)
        self._count, self.caption = label(role="muted"), label(_HINT, role="muted")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._search: Search | None = None
        self._growth = QVariantAnimation(self, duration=_GROWING_MS)
        column((self.picture, 1), self.caption, row((self.slider, 1), self._count), on=self, spacing=1)
        self._growth.valueChanged.connect(self.slider.setValue)
        self.slider.actionTriggered.connect(self._growth.stop)
        self.slider.valueChanged.connect(self._draw)
        self.picture.pointed.connect(lambda: self.caption.setText(self.picture.reading() or _HINT))

    def show_search(self, search: Search, root: str, style: int, grow: bool) -> None:
        if search is self._search:
            return
        self._growth.stop()
        self._search, self._whole, self._root, self._style = search, search.tree(), root, style
        self.slider.blockSignals(True)
        self.slider.setMaximum(self._whole.visits)
        self.slider.setValue(self._whole.visits)
        if grow and theme.animations:
            self._growth.setKeyValues([(0.0, 1), (1.0, self._whole.visits)])
            self._growth.start()
        self.slider.blockSignals(False)
        self._draw()

    def _draw(self) -> None:
        assert self._search
        count, most = self.slider.value(), self._whole.visits
        tree = self._whole if count == most else self._search.tree(count)
        self.picture.show_tree(tree, self._whole, self._root, self._style)
        self._count.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{most} of {most} futures  "))
        self._count.setText(f"{number(count)} of {counted(most, 'future')}")
