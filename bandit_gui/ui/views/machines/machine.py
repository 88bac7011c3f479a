"""One machine: a button with a picture, and what the person has seen of it."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, letters, number
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.bars import BarScale
from bandit_gui.ui.widgets.painting import draw_fitted, draw_text, fill, smooth_painter
from bandit_gui.ui.widgets.text import tip

TALLNESS = 1.28  # of the picture, with room above it for the payout to pop out
RECENT = 10  # payouts shown
_ROOMY_LINES = 9
_LOSS = "#ff8f8f"
_CENTRE = Qt.AlignmentFlag.AlignHCenter


def keys_of(place: int) -> list[str]:
    """1 to 9 and 0 for the first ten machines, and its letter for the first 26."""
    return [str((place + 1) % 10)] * (place < 10) + [letters(place)] * (place < 26)


def figures_height(line: float, width: float) -> float:
    """A narrow machine shows its recent payouts as bars alone."""
    return line * (5.2 if width > _ROOMY_LINES * line else 3.2)


class Record(NamedTuple):
    """A person's pulls of one machine, in rounds like the current one."""

    seen: Array
    awaited: Array  # for each payout on its way, the round after which it comes
    has_contexts: bool = False

    def is_like(self, other: "Record") -> bool:
        same_pulls = np.array_equal(self.seen, other.seen) and np.array_equal(self.awaited, other.awaited)
        return same_pulls and self.has_contexts == other.has_contexts


class MachineButton(QAbstractButton):
    def __init__(self, parent: QWidget, place: int, wording: Wording) -> None:
        super().__init__(parent)
        self.place, self.wording = place, wording
        self.record = Record(np.empty(0), np.empty(0))
        self.bare_height: float | None = None  # of its picture, while a thought is drawn in place of its card
        self.shift_held = False  # during the click that is being reported
        self._scale = BarScale(0, 1, 0)
        self._phase, self._popping, self._sparks = 1.0, "", 0
        self._swings = False
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=650)
        self._animation.valueChanged.connect(self._animate)
        self._animation.finished.connect(self._rest)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._describe()

    @property
    def seen(self) -> Array:
        return self.record.seen

    @property
    def in_window(self) -> str:
        if len(self.record.awaited):  # an older payout would pass for the last pull's
            return "…"
        return self.wording.amount(self.seen[-1]) if len(self.seen) else "?"

    def show_record(self, record: Record, scale: BarScale, wording: Wording) -> None:
        """`scale` is the range of the recent amounts of all the machines."""
        is_new = wording is not self.wording or not record.is_like(self.record)
        if is_new or scale != self._scale:
            self.record, self._scale, self.wording = record, scale, wording
            self.update()
        if is_new:
            self._describe()

    def pop(self, text: str, thrill: float) -> None:
        """Only decoration: the news tells the payout too. `thrill` runs from 0 to 1."""
        if theme.animations:
            self._popping, self._sparks = text, round(14 * thrill**2)
            self._animation.stop()
            self._animation.start()

    def work_lever(self) -> None:
        """Apart from `pop`, as a late payout comes when another machine is pulled."""
        if theme.animations:
            self._swings = True
            self._animation.stop()
            self._animation.start()

    def _rest(self) -> None:
        self._swings, self._popping = False, ""

    def _animate(self, phase: float) -> None:
        self._phase = phase
        self.update()

    def _describe(self) -> None:
        words, seen = self.wording, self.seen
        awaited, has_contexts = self.record.awaited, self.record.has_contexts
        facts = "No result yet." if len(awaited) else "Not tried yet."
        if len(seen):
            latest = "; ".join(map(words.amount, seen[-RECENT:]))
            pulls, average = words.tally(seen)[0], words.amount(seen.mean())
            facts = f"{pulls}, average {average}. Latest: {latest}."
        if len(awaited):
            facts += (
                f" On the way: {counted(len(awaited), 'result')}, the next after round {number(awaited[0])}."
            )
        if has_contexts:
            facts = f"In rounds like this one: {facts}"
        keys = f"Key: {' or '.join(keys_of(self.place))}. " if keys_of(self.place) else ""
        several = "" if has_contexts else "Shift+click for ten."
        self.setAccessibleName(f"{words.theme.verb} {words.name(self.place)}")
        self.setAccessibleDescription(facts)
        self.setToolTip(tip(f"{words.title(self.place)}. {facts}\n{keys}{several}".strip()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.shift_held = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        super().mouseReleaseEvent(event)
        self.shift_held = False

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, line = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), self.fontMetrics().height()
        below = max(figures_height(line, self.width()), self.height() - self.width() * TALLNESS - 6)
        figures = whole.adjusted(3, whole.height() - below - 3, -3, -3)
        scale = min(whole.width(), figures.top() / TALLNESS) / art.SIZE.width()
        if self.bare_height is not None:
            figures.moveTop(self.height())
            scale = self.bare_height / art.SIZE.height()
        # Qt's own flag stays on if the machine moves away while a question is open.
        is_pointed_at = self.underMouse() and self.rect().contains(self.mapFromGlobal(QCursor.pos()))
        with smooth_painter(self) as painter:
            painter.setPen(QPen(QColor("white"), 2.5) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(255, 255, 255, 26 * is_pointed_at))
            painter.drawRoundedRect(whole, 10, 10)
            corner = QPointF(whole.center().x() - 100 * scale, figures.top() - art.SIZE.height() * scale)
            if self.bare_height is None:
                self._paint_figures(painter, figures, line)
                self._paint_key(painter, corner, scale, line)
            painter.translate(corner)
            painter.scale(scale, scale)
            art.paint_machine(
                painter, self.wording.key, self.place, self.in_window, self._phase if self._swings else 1
            )
            if len(self.record.awaited):
                self._paint_awaited(painter)
            if self._popping:
                self._paint_pop(painter)

    def _paint_awaited(self, painter: QPainter) -> None:
        tag = QRectF(30, 146, 140, 28)
        fill(painter, tag, art.INK, 0.92, 14)
        draw_fitted(
            painter, tag.adjusted(8, 0, -8, 0), f"{number(len(self.record.awaited))} on the way", "white", 18
        )

    def _paint_key(self, painter: QPainter, corner: QPointF, scale: float, line: float) -> None:
        if keys := keys_of(self.place):
            cap = QRectF(
                max(corner.x() + 26 * scale - 1.2 * line, 4),
                corner.y() + min(22 * scale - 1.15 * line, 0),
                1.15 * line,
                1.15 * line,
            )
            painter.setPen(QColor(255, 255, 255, 130))
            painter.setBrush(QColor(0, 0, 0, 70))
            painter.drawRoundedRect(cap, 4, 4)
            draw_text(painter, cap, keys[0], "white", _CENTRE)

    def _paint_figures(self, painter: QPainter, area: QRectF, line: float) -> None:
        words, roomy = self.wording, self.width() > _ROOMY_LINES * line
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(8, 10, 30, 165))
        painter.drawRoundedRect(area, 8, 8)
        if not len(self.seen):
            wide, narrow = "Not tried here yet" if self.record.has_contexts else "Not tried yet", "Untried"
            if len(self.record.awaited):
                wide, narrow = "No result yet", "Waiting"
            draw_text(painter, area, wide if roomy else narrow, art.PALE, _CENTRE)
            return
        inner = area.adjusted(4, 0.2 * line, -4, -0.25 * line)
        row = QRectF(inner.left(), inner.top(), inner.width(), line * (1.3 if roomy else 1))
        average = f"{'average' if roomy else 'avg'} {words.figure(words.shown(self.seen.mean()))}"
        draw_fitted(painter, row, average, "white", line * (1.05 if roomy else 0.82))
        row = QRectF(row.left(), row.bottom(), row.width(), line)
        tallies = words.tally(self.seen)
        fitting = (text for text in tallies if painter.fontMetrics().horizontalAdvance(text) < row.width())
        draw_text(painter, row, next(fitting, tallies[-1]), art.PALE, _CENTRE)
        self._paint_bars(painter, inner.adjusted(4, row.bottom() - inner.top() + 2, -4, 0), line * roomy)

    def recent_bars(self, area: QRectF, slots: int) -> list[tuple[QRectF, float]]:
        """For each of the latest payouts, its bar and its amount. A loss hangs down."""
        width, bars = area.width() / slots, []
        base = self._level(area, self._scale.base)
        for slot, amount in enumerate(self.wording.shown(self.seen[-slots:]).tolist()):
            top, bottom = sorted((base, self._level(area, amount)))
            bars.append(
                (QRectF(area.left() + slot * width + 1, top - 1, width - 2, bottom - top + 2), amount)
            )
        return bars

    def _level(self, area: QRectF, amount: float) -> float:
        low, high, _ = self._scale
        return area.bottom() - 1 - (area.height() - 2) * (amount - low) / ((high - low) or 1)

    def _paint_bars(self, painter: QPainter, area: QRectF, number_height: float) -> None:
        """With room for numbers, there are only as many bars as can each have their own beneath."""
        words, slots = self.wording, RECENT
        area = area.adjusted(0, 0, 0, -number_height)
        if number_height:
            amounts = *words.shown(self.seen[-RECENT:]), *map(round, self._scale)  # so that cards agree
            texts = (words.figure(amount, 2) for amount in amounts)
            widest = max(map(painter.fontMetrics().horizontalAdvance, texts)) + 0.3 * number_height
            slots = min(max(int(area.width() / widest), 1), RECENT)
        base = QRectF(area.left(), self._level(area, self._scale.base) - 0.5, area.width(), 1)
        painter.fillRect(base, QColor(255, 255, 255, 60))
        bars = self.recent_bars(area, slots)
        for slot, (bar, amount) in enumerate(bars, 1):
            is_last = slot == len(bars)
            usual = QColor(art.machine_colour(self.place)).lighter(125)
            painter.fillRect(bar, QColor(art.GOLD) if is_last else usual)
            if number_height:
                under = QRectF(bar.left() - 4, area.bottom(), bar.width() + 8, number_height)
                ink = _LOSS if amount < 0 else "white" if is_last else art.PALE
                draw_text(painter, under, words.figure(amount, 2), ink, _CENTRE)

    def _paint_pop(self, painter: QPainter) -> None:
        phase, rise = self._phase, 1 - (1 - self._phase) ** 3
        painter.setOpacity(min(3 * (1 - phase), 1))
        painter.setPen(QPen(QColor("#b9861c"), 1.2))
        painter.setBrush(QColor(art.GOLD))
        for spark in range(self._sparks):
            angle, speed = 1.15 * math.sin(2.4 * spark + 0.6), 85 + 19 * (spark % 4)
            place = QPointF(100 + 0.75 * speed * math.sin(angle) * rise, 112 - speed * math.cos(angle) * rise)
            painter.drawEllipse(
                place + QPointF(0, 60 * phase**2), 1.5 + 5 * abs(math.cos(9 * phase + spark)), 6.5
            )
        bubble = QRectF(44, 40 - 70 * rise, 112, 36)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(art.GOLD if self._sparks > 3 else "white"))
        painter.drawRoundedRect(bubble, 18, 18)
        draw_fitted(painter, bubble.adjusted(8, 0, -8, 0), self._popping, art.INK, 25)
