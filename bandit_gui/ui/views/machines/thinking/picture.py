"""A thought drawn on a row of machines. Any strategy's is, since only its selector and notes are read."""

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.casino.advice import Voice, picture_in_words
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, letters, number
from bandit_gui.engine.thinking import UNDECIDED, Thought
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.art import NIGHT, PALE
from bandit_gui.ui.views.machines.thinking.columns import Columns
from bandit_gui.ui.views.machines.thinking.dials import paint_side
from bandit_gui.ui.views.machines.thinking.frame import Frame, frame_of
from bandit_gui.ui.widgets.painting import CENTRE, draw_fitted, draw_text, fill, smooth_painter

_MOVE_MILLISECONDS = 550
_AXIS_LINES, _SIDE_LINES, _HEAD_LINES = 3.2, 7.2, 2.7
_ROOMY_STALL_LINES = 8


class ThinkingPicture(QWidget):
    """With `scenery`, a theme's key, it paints the machines too. Without, a stage puts its own in `stall`."""

    def __init__(self, scenery: str = "") -> None:
        super().__init__()
        self.setAccessibleName("What the strategy is thinking")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.thought: Thought | None = None
        self.frame: Frame | None = None  # as it is on screen, perhaps on its way to the thought's
        self._scenery, self._voice = scenery, Voice(())
        self._windows: dict[int, str] = {}
        self._move: tuple[Frame, Frame] | None = None
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_MOVE_MILLISECONDS)
        self._animation.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._animation.valueChanged.connect(self._animate)

    def show_thought(
        self, thought: Thought, voice: Voice, truth: Array | None = None, paid: float | None = None
    ) -> None:
        """`truth` is the machines' means, and `paid` what the choice paid, where the viewer may know them."""
        self._animation.stop()
        self.thought, self._voice, goal = thought, voice, frame_of(thought, voice, truth)
        self._windows = {} if paid is None else {thought.choice: voice.amount(paid)}
        self.setAccessibleDescription(picture_in_words(thought, voice))
        if self.frame and theme.animations and self.isVisible():
            self._move = self.frame._replace(needle=self.frame.needle % 1 - 2), goal  # two turns back
            self._animate(0.0)
            self._animation.start()
        else:
            self.frame = goal
            self.update()

    def clear(self) -> None:
        self._animation.stop()
        self.thought = self.frame = None
        self.setAccessibleDescription("")
        self.update()

    def stall(self, place: int, count: int) -> QRectF:
        """A machine's column, at whose foot it stands. No thought moves it from under the pointer."""
        row = self._row(count)
        width = row.width() / count
        return QRectF(row.left() + place * width, row.top(), width, row.height())

    def machine_height(self, count: int) -> float:
        row = self._row(count)
        return min(row.width() / count * art.SIZE.height() / art.SIZE.width(), 0.3 * row.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(20, 10) * self.fontMetrics().height()

    def _side_width(self, count: int) -> float:
        """The wheel gets what room the machines can spare."""
        line = self.fontMetrics().height()
        spare = self.width() / line - _AXIS_LINES - _ROOMY_STALL_LINES * count
        return min(max(spare, _SIDE_LINES), 1.8 * _SIDE_LINES) * line

    def _row(self, count: int) -> QRectF:
        line = self.fontMetrics().height()
        room = QRectF(self.rect()).adjusted(_AXIS_LINES * line, 4, -self._side_width(count), -line - 6)
        spare = max(room.width() - 13 * line * count, 0) / 2
        return room.adjusted(spare, 0, -spare, 0)

    def _animate(self, share: float) -> None:
        if self._move:
            self.frame = self._move[0].towards(self._move[1], share)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, line, thought = QRectF(self.rect()), self.fontMetrics().height(), self.thought
        with smooth_painter(self) as painter:
            if self._scenery:
                art.paint_backdrop(painter, whole, self._scenery)
            fill(painter, whole, NIGHT, 0.55, 10)
            if thought is None or self.frame is None:
                return
            count = len(thought.n)
            row, chosen = self._row(count), self.stall(thought.choice, count).adjusted(0, 0, 0, line + 2)
            painter.setPen(QPen(QColor(art.GOLD), 1.5))
            painter.setBrush(QColor(255, 212, 94, 24))
            if thought.choice != UNDECIDED:
                painter.drawRoundedRect(chosen, 8, 8)
            plot = row.adjusted(0, _HEAD_LINES * line, 0, -self.machine_height(count) - 6)
            Columns(painter, thought, self._voice, self.frame, plot, line).paint()
            side = QRectF(
                row.right() + 0.6 * line, 0.6 * line, self._side_width(count) - line, whole.height() - line
            )
            paint_side(painter, side, thought, self._voice, self.frame)
            for place in range(count):
                self._paint_foot(painter, thought, place)

    def _paint_foot(self, painter: QPainter, thought: Thought, place: int) -> None:
        """The machine, and as much about it as fits beneath."""
        count, line, voice = len(thought.n), self.fontMetrics().height(), self._voice
        stall, scale = self.stall(place, count), self.machine_height(count) / art.SIZE.height()
        is_chosen, is_tiny = place == thought.choice, stall.width() < 3.2 * line
        if self._scenery and stall.width() > 4:
            ground = QPointF(stall.center().x(), stall.bottom())
            art.stand_machine(painter, ground, scale, self._scenery, place, self._windows.get(place, ""))
        foot, ink = QRectF(stall.left(), stall.bottom(), stall.width(), line), art.GOLD if is_chosen else PALE
        if is_tiny:  # its badge is too small to read
            if stall.width() > 0.8 * line or is_chosen:
                draw_fitted(painter, foot.adjusted(-line, 0, line, 0), letters(place), ink, 0.7 * line)
            return
        pulls, late = counted(thought.n[place], voice.pull), thought.pulls[place] - thought.n[place]
        texts = [f"{pulls}, {number(late)} to come"] * bool(late) + [pulls, f"{number(thought.n[place])}×"]
        if place in self._windows:  # whose payout is on show, but not yet in the count
            texts = [f"{pulls} + this one", f"{number(thought.n[place])} + 1"]
        if self._scenery and voice.names[place] != letters(place):
            texts = [*(f"{voice.names[place]}: {text}" for text in texts), voice.names[place]]
        fitting = (text for text in texts if self.fontMetrics().horizontalAdvance(text) < foot.width() - 4)
        draw_text(painter, foot, next(fitting, texts[-1]), ink, CENTRE)
