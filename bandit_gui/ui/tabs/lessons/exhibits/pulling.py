"""Short games on Play's machines: above a grid of every payout, or above the game's record."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.luck import new_seed
from bandit_gui.core.words import fixed, letters, number, numbers
from bandit_gui.lessons.activities.games import Play, PlayOnRecord
from bandit_gui.lessons.records import diary_of, strips_of
from bandit_gui.ui.tabs.lessons.exhibits.base import Exhibit
from bandit_gui.ui.tabs.lessons.pictures.records import DiaryPicture, StripsPicture
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.stage import Stage
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import card, column, row
from bandit_gui.ui.widgets.painting import CENTRE, draw_fitted, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture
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
                    draw_fitted(painter, cell, fixed(paid, decimals), art.INK, 0.78 * line)
                    continue
                fill(painter, cell, colours.hover, 1 if is_past else 0.45)
                set_bold(painter, False)
                shown = fixed(paid, decimals) if game.finished else "?" * is_past
                draw_text(painter, cell.adjusted(-9, 0, 9, 0), shown, colours.muted, CENTRE)


class _StageGame(Exhibit):
    game: Game

    def __init__(self) -> None:
        super().__init__()
        self.stage, self._unlocked = Stage(), True
        self.stage.pulled.connect(self._pull)

    def _show(self, game: Game) -> None:
        self.game = game
        self.stage.show_game(game, Wording(game))
        self.stage.message.setText(self._message(game))

    def _message(self, game: Game) -> str:
        if game.finished:
            return f"That was the last round. You won {number(game.you.totals[-1])}."
        return f"Round {game.played + 1} of {game.deal.rounds}. {self._nudge(game)}"

    def _nudge(self, game: Game) -> str:
        return "Click a machine, or press its letter."

    def _pull(self, machine: int, times: int) -> None:
        if self.game.finished or not self._unlocked:
            return
        self._show(game := self.game.pull(machine, times=times))
        self.stage.work_lever(machine)
        if game.deal.feedback.is_late:
            announce(self, self.stage.post.sentence)
        else:
            paid = game.you.paid
            self.stage.pop(machine, number(paid[-1]), float((paid < paid[-1]).mean()))
            news = f"Machine {letters(machine)} paid {number(paid[-1])}. {self.stage.sign.spoken()}"
            announce(self, news.strip())
        self.began.emit()
        if game.finished:
            self.ended.emit(game)


class PullingGame(_StageGame):
    def __init__(self) -> None:
        super().__init__()
        self._payouts, self._unlocked = _Payouts("Every payout"), False
        self._heading = label(role="heading", wrap=True)
        self.again_button = Button("Play again", self._again, icon="dice", tooltip="Shuffle the machines")
        grid = card(row((self._heading, 1), self.again_button), self._payouts)
        column((self.stage, 1), grid, on=self)

    def prepare(self, activity: Play, ending: Game | None) -> None:
        self._activity = activity
        self._show(ending or activity.deal(new_seed()))

    def unlock(self, unlocked: bool) -> None:
        self._unlocked = unlocked
        self._show(self.game)

    def _again(self) -> None:
        self.prepare(self._activity, None)
        self.stage.setFocus()
        self.cleared.emit()

    def _message(self, game: Game) -> str:
        return super()._message(game) if self._unlocked else "Make your prediction first."

    def _nudge(self, game: Game) -> str:
        return f"You have won {number(game.you.totals[-1])} so far." if game.played else super()._nudge(game)

    def _show(self, game: Game) -> None:
        super()._show(game)
        self._payouts.show_game(game)
        self.again_button.setVisible(game.finished)
        self._heading.setText(
            "What you saw, in gold, and what you missed"
            if game.finished
            else "What you have seen, round by round"
        )


class RecordedGame(_StageGame):
    def __init__(self) -> None:
        super().__init__()
        self._strips, self._diary = StripsPicture(), DiaryPicture()
        column((self.stage, 1), card(self._strips, self._diary), on=self)

    def prepare(self, activity: PlayOnRecord, ending: Game | None) -> None:
        self._show(ending or activity.deal())

    def _show(self, game: Game) -> None:
        super()._show(game)
        has_contexts = bool(game.deal.setup.contexts)
        self._diary.setVisible(has_contexts)
        self._strips.setHidden(has_contexts)
        if has_contexts:
            self._diary.show_diary(diary_of(game))
        else:
            self._strips.show_strips(strips_of(game))
