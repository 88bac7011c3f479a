"""The figures of the debrief: the skill, the ranking, and where the winnings came from."""

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

from bandit_gui.casino.game.judging.judgement import luckier_winner
from bandit_gui.casino.game.judging.sentences import sentence, skill_figure
from bandit_gui.casino.game.review import Review
from bandit_gui.core.words import decimals_for, fixed
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.tabs.play.leaderboard import Leaderboard
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.painting import RIGHT, draw_fitted, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture

_STEP_LINES = 2.4
_DECIMALS_OF_COINS = 2  # where every payout is a whole number


class SkillRing(Picture):
    def __init__(self) -> None:
        super().__init__("Skill")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._skill: float | None = None

    def show_skill(self, skill: float | None) -> None:
        self._skill = skill
        self.redraw(1, skill_figure(skill))

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * round(3.8 * self.line)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, ring = theme.colours, QRectF(self.rect()).adjusted(4, 4, -4, -4)
        for colour, share in ((colours.line, 1.0), (colours.good, self._skill or 0)):
            painter.setPen(QPen(QColor(colour), 6, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(ring, 90 * 16, -round(360 * 16 * share))
        inside, line = ring.adjusted(7, 0, -7, 0), self.line
        draw_fitted(
            painter, inside.translated(0, -0.3 * line), skill_figure(self._skill), colours.text, 0.9 * line
        )
        draw_fitted(painter, inside.translated(0, 0.55 * line), "skill", colours.muted, 0.7 * line)


class Ranking(Section):
    def __init__(self) -> None:
        self.leaderboard = Leaderboard()
        super().__init__("", self.leaderboard)

    def show_review(self, review: Review) -> None:
        words = review.wording.theme
        self.heading.setText(f"Final ranking by {words.winnings}")
        self.leaderboard.show_game(review.game, review.wording)
        self.leaderboard.setMinimumWidth(self.leaderboard.width_for_notes())  # the caption explains them
        totals = {player.name: player.totals[-1] for player in review.game.contestants()}
        oracle = ""
        for rival in (each for each in review.deal.rivals if each.sees_truth):
            oracle = " The Oracle is a player that is told the true averages, so it has no place."
            if totals[rival.name] < max(totals.values()):
                oracle += f" It cannot foresee {words.payout}s: those above it were luckier."
        winner = luckier_winner(review.game)
        upset = f" {sentence(winner, review.wording)}" if winner else ""
        best = f"the best {words.machine}" + " for the situation" * review.has_contexts
        self.caption.setText(f"Regret is what choices cost against always taking {best}.{upset}{oracle}")


class _Waterfall(Picture):
    def __init__(self) -> None:
        super().__init__("The sum")
        self.steps: list[tuple[str, str, float, float, str]] = []  # name, amount, from, to, colour's name

    def show_review(self, review: Review) -> None:
        words, split, rounds = review.wording, review.split, review.deal.rounds
        oracle, won = words.shown(split.oracle, rounds), words.shown(split.winnings, rounds)
        cost = words.factor * split.regret
        # Luck is what is left after rounding the others, so that the figures on screen add up too.
        decimals = decimals_for(max(abs(cost), abs(won - oracle + cost)) or abs(won), 3)
        if abs(oracle) >= 1 and (review.deal.paid % 1 == 0).all():
            decimals = min(decimals, _DECIMALS_OF_COINS)
        oracle, cost, won = (round(each, decimals) for each in (oracle, cost, won))
        chosen, whose = oracle - cost, "your" if review.judgement.ratings.own.all() else "all the"

        def figure(amount: float) -> str:
            return fixed(amount, 0 if round(amount, decimals) % 1 == 0 else decimals)

        def signed(change: float) -> str:
            return "+" * (round(change, decimals) > 0) + figure(change)

        self.steps = [
            ("Always choosing the best", figure(oracle), 0, oracle, "edge"),
            (f"The cost of {whose} choices", signed(chosen - oracle), oracle, chosen, "bad"),
            (
                f"Luck of the {words.theme.payout}s",
                signed(won - chosen),
                chosen,
                won,
                "good" if split.luck >= 0 else "bad",
            ),
            (f"Your {words.theme.winnings}", figure(won), 0, won, "accent"),
        ]
        self.redraw(
            _STEP_LINES * len(self.steps), "; ".join(f"{name}: {text}" for name, text, *_ in self.steps)
        )

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, line = theme.colours, self.line
        ends = [end for step in self.steps for end in step[2:4]]
        low, scale = min(ends), (self.width() - 2) / ((max(ends) - min(ends)) or 1)
        for at, (name, text, start, stop, colour) in enumerate(self.steps):
            row = QRectF(0, at * _STEP_LINES * line, self.width(), line)
            set_bold(painter, at == len(self.steps) - 1)
            draw_text(
                painter,
                row.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(text) - 6, 0),
                name,
                colours.text,
            )
            draw_text(painter, row, text, colours.text, RIGHT)
            bar = QRectF(
                (min(start, stop) - low) * scale,
                row.bottom() + 2,
                max(abs(stop - start) * scale, 2),
                0.85 * line,
            )
            painter.setPen(QColor(colours.line))
            painter.drawLine(QLineF(0, bar.center().y(), self.width(), bar.center().y()))
            fill(painter, bar, getattr(colours, colour))


class Winnings(Section):
    def __init__(self) -> None:
        self.waterfall = _Waterfall()
        super().__init__("", self.waterfall)

    def show_review(self, review: Review) -> None:
        words = review.wording
        self.heading.setText(f"Where your {words.theme.winnings} came from")
        self.waterfall.show_review(review)
        units = "In minutes." if words.theme.unit else words.remark
        self.caption.setText(
            f"Luck is how far the results were from the true averages of what was chosen. {units}".strip()
        )
