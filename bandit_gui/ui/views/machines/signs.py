"""What hangs above and below the machines: this round's context, and the results on their way."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent

from bandit_gui.casino.contexts import LinearContexts
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.news import on_context, on_waiting
from bandit_gui.core.words import fixed, letters, number
from bandit_gui.ui.views.context_marks import context_colours, draw_mark
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.painting import CENTRE, RIGHT, draw_fitted, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture

_NAME_LINES, _FEATURE_LINES = 11, 14  # widths; a feature's is the least


class ContextSign(Picture):
    def __init__(self) -> None:
        super().__init__("This round's context")
        self.name, self._note, self._group = "", "", 0
        self.features: dict[str, float] = {}
        self.colour = ""
        self._explains_cards = True

    def show_game(self, game: Game) -> None:
        deal, contexts = game.deal, game.deal.setup.contexts
        self.setVisible(bool(contexts))
        self.name, self._note, self.features = deal.context_name(game.current), on_context(game), {}
        self._group = int(deal.groups.which[game.current])
        self.colour = context_colours(deal.groups.names)[self._group]
        if isinstance(contexts, LinearContexts) and deal.scenes:
            values = deal.scenes.features[game.current, 1:, 0].tolist()
            self.features = dict(zip(contexts.names(), values, strict=True))
        self._fit()

    def explain_cards(self, shown: bool) -> None:
        """Its note is about the machines' cards, and is not true of what a strategy has counted."""
        self._explains_cards = shown
        self._fit()

    def spoken(self) -> str:
        features = "".join(f" {name}: {number(value)}." for name, value in self.features.items())
        return f"This round: {self.name}.{features}" if self.name else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _rows(self) -> int:
        room = max(int((self.width() / self.line - _NAME_LINES - 1) / _FEATURE_LINES), 1)
        return max(math.ceil(len(self.features) / room), min(len(self.features), 3))

    def _fit(self) -> None:
        note = self._note * self._explains_cards
        self.redraw(max(self._rows(), 3) + 1 + 1.2 * self._explains_cards, f"{self.spoken()} {note}".strip())

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        line, rows = self.line, self._rows()
        columns = math.ceil(len(self.features) / rows) if rows else 0
        named = _NAME_LINES * line if rows else 6 * line + 2 * self.fontMetrics().horizontalAdvance(self.name)
        longest = max(map(self.fontMetrics().horizontalAdvance, self.features), default=0)
        width = min(named + columns * (longest + 9 * line) + line, self.width() - 4)
        sign = QRectF(
            (self.width() - width) / 2, 4, width, self.height() - 1.2 * line * self._explains_cards - 6
        )
        fill(painter, sign, art.NIGHT, 0.7, 12)
        painter.setPen(QPen(QColor(self.colour), 2.5))
        painter.drawRoundedRect(sign, 12, 12)
        mark = QRectF(sign.left() + 0.8 * line, sign.center().y() - 1.3 * line, 2.6 * line, 2.6 * line)
        draw_mark(painter, mark, self._group, self.colour, self.name)
        name = QRectF(mark.right() + 6, sign.top(), min(named, width) - 4 * line, sign.height())
        draw_fitted(painter, name, self.name, "white", (1.25 if rows else 1.6) * line)
        for place, (feature, value) in enumerate(self.features.items()):
            across, down = divmod(place, rows)
            each = (width - named - line) / columns
            top = sign.center().y() + (down - rows / 2) * line
            self._paint_feature(
                painter, QRectF(sign.left() + named + across * each, top, each, line), feature, value
            )
        if self._explains_cards:
            draw_text(
                painter, QRectF(0, sign.bottom() + 2, self.width(), 1.2 * line), self._note, art.PALE, CENTRE
            )

    def _paint_feature(self, painter: QPainter, row: QRectF, name: str, value: float) -> None:
        """A bar that grows left or right from the middle."""
        line = self.line
        track = QRectF(row.right() - 7 * line, row.top() + 0.2 * line, 4.4 * line, 0.6 * line)
        draw_text(painter, row.adjusted(0.5 * line, 0, -7.3 * line, 0), name, "white", RIGHT)
        draw_text(painter, row, "+" * (value > 0) + fixed(value, 2), art.PALE, RIGHT)
        fill(painter, track, "white", 0.15, 2)
        bar = QRectF(track.center().x(), track.top(), value * track.width() / 2, track.height())
        fill(painter, bar, art.GOLD if value > 0 else "#9adcff", radius=2)
        painter.setPen(QColor("white"))
        painter.drawLine(QLineF(bar.left(), row.top() + 1, bar.left(), row.bottom() - 1))


class Post(Picture):
    """A sealed envelope for each pull whose payout is not known yet, the oldest first."""

    def __init__(self) -> None:
        super().__init__("Results on their way")
        self.machines: list[int] = []
        self.sentence = ""

    def show_game(self, game: Game) -> None:
        self.machines, self.sentence = game.you.choices[game.known :].tolist(), on_waiting(game)
        self.setVisible(bool(self.sentence))
        self.redraw(2, self.sentence)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        line, whole = self.line, QRectF(self.rect()).adjusted(0, 2, 0, 0)
        fill(painter, whole, art.NIGHT, 0.65, 8)
        inner = whole.adjusted(10, 0, -10, 0)
        draw_text(painter, inner, self.sentence, "white")
        inner.setLeft(inner.left() + self.fontMetrics().horizontalAdvance(self.sentence) + line)
        width = 1.8 * line
        if not self.machines or inner.width() < width:
            return
        step = min((inner.width() - width) / max(len(self.machines) - 1, 1), width + 3)
        set_bold(painter, True)
        # Many overlap like a hand of cards. No more are drawn than can be told apart.
        for at in reversed(range(0, len(self.machines), math.ceil(3 / max(step, 1e-3)))):
            envelope = QRectF(inner.left() + at * step, inner.center().y() - 0.65 * line, width, 1.3 * line)
            painter.setPen(QColor(art.NIGHT))
            painter.setBrush(QColor(art.machine_colour(self.machines[at])))
            painter.drawRoundedRect(envelope, 3, 3)
            if at and step < width:
                continue
            painter.setPen(QColor(255, 255, 255, 110))
            flap = QPointF(envelope.center().x(), envelope.top() + 0.35 * line)
            painter.drawPolyline([envelope.topLeft(), flap, envelope.topRight()])
            draw_text(
                painter, envelope.adjusted(0, 0.2 * line, 0, 0), letters(self.machines[at]), "white", CENTRE
            )
