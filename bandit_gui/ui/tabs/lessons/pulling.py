"""A short game on Play's machines, above a grid of every payout: seen, and at the end unseen too."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.luck import new_seed
from bandit_gui.core.words import fixed, letters, number, numbers
from bandit_gui.lessons.activities import Play
from bandit_gui.ui.tabs.lessons.exhibit import Exhibit
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.stage import Stage
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import card, column, row
from bandit_gui.ui.widgets.painting import draw_text
from bandit_gui.ui.widgets.picture import CENTRE, Picture, fill, set_bold
from bandit_gui.ui.widgets.text import announce, label

_ROW_LINES = 1.5


class _Payouts(Picture):
    def show_game(self, game: Game) -> None:
        self._game, self._means = game, numbers(game.deal.truth[0].tolist())
        means = (f"{letters(at)} {mean}" for at, mean in enumerate(self._means))
        truth = f" True means: {'; '.join(means)}." if game.finished else ""
        self.redraw(_ROW_LINES * game.deal.machines, f"You have seen {game.played} payouts.{truth}")

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        game, colours, line = self._game, theme.colours, self.line
        left, right = 1.3 * line, 5.4 * line
        width, height = (self.width() - left - right) / game.deal.rounds, _ROW_LINES * line
        decimals = int(width > painter.fontMetrics().horizontalAdvance("10.0"))
        for machine in range(game.deal.machines):
            top = machine * height
            set_bold(painter, True)
            draw_text(painter, QRectF(0, top, left, height), letters(machine), colours.text)
            mean = f"mean {self._means[machine] if game.finished else '?'}"
            draw_text(painter, QRectF(self.width() - right + 6, top, right - 6, height), mean, colours.text)
            for at, paid in enumerate(game.deal.paid[:, machine].tolist()):
                cell = QRectF(left + at * width, top, width, height).adjusted(1, 1, -1, -1)
                is_past = at < game.played
                if is_past and game.pulls[at].machine == machine:
                    fill(painter, cell, art.GOLD)
                    art.write(painter, cell, fixed(paid, decimals), art.INK, 0.78 * line)
                    continue
                fill(painter, cell, colours.hover, 1 if is_past else 0.45)
                set_bold(painter, False)
                shown = fixed(paid, decimals) if game.finished else "?" * is_past
                draw_text(painter, cell.adjusted(-9, 0, 9, 0), shown, colours.muted, CENTRE)


class PullingGame(Exhibit):
    started_by_button = False

    def __init__(self) -> None:
        super().__init__()
        self.stage, self._payouts, self._unlocked = Stage(), _Payouts("Every payout"), False
        self._heading = label(role="heading", wrap=True)
        self.again_button = Button("Play again", self._again, icon="dice", tooltip="Shuffle the machines")
        grid = card(row((self._heading, 1), self.again_button), self._payouts)
        column((self.stage, 1), grid, on=self)
        self.stage.pulled.connect(self._pull)

    def prepare(self, activity: Play, ending: Game | None) -> None:
        self._activity = activity
        self._show(ending or activity.deal(new_seed()))

    def unlock(self, unlocked: bool) -> None:
        self._unlocked = unlocked
        self._show(self.game)

    def _pull(self, machine: int, times: int) -> None:
        if self.game.finished or not self._unlocked:
            return
        self._show(self.game.pull(machine, times=times))
        paid = number(self.game.you.paid[-1])
        self.stage.pop(machine, paid, float((self.game.you.paid < self.game.you.paid[-1]).mean()))
        self.stage.work_lever(machine)
        announce(self, f"Machine {letters(machine)} paid {paid}.")
        self.began.emit()
        if self.game.finished:
            self.ended.emit(self.game)

    def _again(self) -> None:
        self.prepare(self._activity, None)
        self.stage.setFocus()
        self.cleared.emit()

    def _show(self, game: Game) -> None:
        self.game, won = game, number(game.you.totals[-1])
        self.stage.show_game(game, Wording(game))
        self._payouts.show_game(game)
        self.again_button.setVisible(game.finished)
        message = f"Round {game.played + 1} of {game.deal.rounds}. "
        message += f"You have won {won} so far." if game.played else "Click a machine, or press its letter."
        if game.finished:
            message = f"That was the last round. You won {won}."
        self.stage.message.setText(message if self._unlocked else "Make your prediction first.")
        self._heading.setText(
            "What you saw, in gold, and what you missed"
            if game.finished
            else "What you have seen, round by round"
        )
