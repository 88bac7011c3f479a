"""What the machines really pay, beside what the person saw."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent

from bandit_gui.casino.game.judging.sentences import sentence
from bandit_gui.casino.game.review import Review
from bandit_gui.core.words import counted, decimals_for, letters, number
from bandit_gui.ui.tabs.play.debrief.moving_truth import MeansByContext, MeansOverTime
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.painting import RIGHT, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import label

_PANEL_LINES, _NARROWEST_LINES = 9.2, 13.5
_MOST_DOTS = 150


class _Panels(Picture):
    def __init__(self) -> None:
        super().__init__("True payouts")
        self._review: Review | None = None
        self.texts: list[
            tuple[str, str, str]
        ] = []  # for each machine: its title, the truth, and what was seen

    def show_review(self, review: Review) -> None:
        self._review, words, setup = review, review.wording, review.deal.setup
        named, self.texts = setup.each_machine(), []
        for place, mean in enumerate(review.true_means.tolist()):
            seen, name = review.game.seen(place), named[review.deal.order[place]].name
            pulls = counted(len(seen), words.theme.pull)
            self.texts.append(
                (
                    f"{letters(place)}: {name}" if name else words.title(place),
                    f"True average {words.amount(mean)}" + " overall" * review.changing,
                    f"{pulls} averaged {words.amount(seen.mean())}" if len(seen) else "You never tried it",
                )
            )
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _grid(self) -> tuple[int, int]:
        rows = math.ceil(len(self.texts) / max(int(self.width() / (_NARROWEST_LINES * self.line)), 1))
        return rows, math.ceil(len(self.texts) / rows)

    def _fit(self) -> None:
        if self.texts:
            self.redraw(_PANEL_LINES * self._grid()[0], "; ".join(". ".join(texts) for texts in self.texts))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        assert self._review
        columns, height = self._grid()[1], _PANEL_LINES * self.line
        width = (self.width() + 8) / columns
        for place in range(len(self.texts)):
            panel = QRectF(place % columns * width, place // columns * height, width - 8, height - 6)
            if panel.intersects(exposed):
                self._paint_panel(painter, self._review, place, panel)

    def _paint_panel(self, painter: QPainter, review: Review, place: int, panel: QRectF) -> None:
        colours, line, (title, truth, saw) = theme.colours, self.line, self.texts[place]
        is_best = bool(review.is_best[:, place].all())
        fill(painter, panel, colours.notice if is_best else colours.window, radius=8)
        row = QRectF(panel.left() + 10, panel.top() + 6, panel.width() - 20, line)
        set_bold(painter, True)
        draw_text(painter, row.adjusted(0, 0, -3.5 * line * is_best, 0), title, colours.text)
        draw_text(painter, row, "★ Best" if is_best else "", colours.text, RIGHT)
        set_bold(painter, False)
        draw_text(painter, row.translated(0, line), truth, colours.text)
        draw_text(painter, row.translated(0, 2 * line), saw, colours.muted)
        plot = QRectF(row.left(), row.top() + 3.3 * line, row.width(), 2.7 * line)
        shapes, flipped = review.shapes, review.wording.factor < 0

        def across(paid: float) -> float:
            share = (paid - shapes.low) / (shapes.high - shapes.low)
            return plot.left() + plot.width() * (1 - share if flipped else share)

        heights = shapes.heights[place][:: -1 if flipped else 1]
        step = plot.width() / len(heights)
        for at in np.flatnonzero(heights).tolist():
            bar = QRectF(
                plot.left() + at * step, plot.bottom(), step - 0.6, -max(heights[at] * plot.height(), 1)
            )
            fill(painter, bar, art.machine_colour(place), 0.85, radius=1)
        painter.setPen(QColor(colours.edge))
        painter.drawLine(QLineF(plot.bottomLeft(), plot.bottomRight()))
        painter.setPen(QPen(QColor(colours.text), 1.5, Qt.PenStyle.DashLine))
        mean = across(review.true_means[place])
        painter.drawLine(QLineF(mean, plot.top(), mean, plot.bottom() + 1.2 * line))
        for at, paid in enumerate(review.game.seen(place)[-_MOST_DOTS:].tolist()):
            spot = QPointF(across(paid), plot.bottom() + line * (0.3 + 0.75 * (at * 0.618 % 1)))
            fill(painter, QRectF(spot - QPointF(2.5, 2.5), spot + QPointF(2.5, 2.5)), colours.text, 0.55)
        row.moveTop(plot.bottom() + 1.25 * line)
        left, right = sorted(map(review.wording.shown, shapes.ends))
        decimals = decimals_for(right - left, 2)
        for end, side in ((left, Qt.AlignmentFlag.AlignLeft), (right, RIGHT)):
            draw_text(painter, row, number(round(end, decimals), 15), colours.muted, side)


class Truth(Section):
    def __init__(self) -> None:
        self.panels, self.over_time, self.by_context = _Panels(), MeansOverTime(), MeansByContext()
        self.story = label(wrap=True)
        super().__init__("", self.story, self.over_time, self.by_context, self.panels)

    def show_review(self, review: Review) -> None:
        words = review.wording.theme
        self.heading.setText(f"The truth about the {words.machine}s")
        self.story.setText(sentence(review.judgement.hindsight, review.wording))
        pictures: dict[_Panels | MeansOverTime | MeansByContext, bool] = {
            self.by_context: review.has_contexts,
            self.over_time: review.changing and not review.has_contexts,
            self.panels: not review.has_contexts,
        }
        for picture, applies in pictures.items():
            picture.setVisible(applies)
            if applies:
                picture.show_review(review)
        self.caption.setText(_caption(review))


def _caption(review: Review) -> str:
    machine = review.wording.theme.machine
    if review.deal.groups.is_rough:
        return (
            f"Visitors are grouped by their strongest feature. ★ marks the {machine} with the best true "
            "average over a group; for one visitor in it, another can be better."
        )
    if review.has_contexts:
        return f"Each {machine} has its own true average in each situation. ★ marks the best one there."
    bars = (
        "The bars show how often each amount really comes up, and the dashed line is the true average. "
        "The dots are what you saw."
    )
    if review.changing:
        return (
            "The lines show how the true averages changed, with a dot for each of your choices. Below them, "
            f"the whole game is taken together. {bars}"
        )
    return bars
