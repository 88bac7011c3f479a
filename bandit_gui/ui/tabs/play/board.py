"""The game being played: the machines, the leaderboard, and the controls."""

import time

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.game.charts import payoff_chart
from bandit_gui.casino.game.dealing import handing_over
from bandit_gui.casino.game.game import SETTLED_AFTER, Game
from bandit_gui.casino.game.news import arrivals, news, on_order
from bandit_gui.casino.game.themes import THEMES, Wording
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, letters, number
from bandit_gui.strategies.base import Strategy
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.play.coach import Coach
from bandit_gui.ui.tabs.play.debrief.confetti import Confetti
from bandit_gui.ui.tabs.play.estimates import Estimates
from bandit_gui.ui.tabs.play.handing import HandMenu
from bandit_gui.ui.tabs.play.ladder.rival import RivalCard
from bandit_gui.ui.tabs.play.leaderboard import Leaderboard
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.challenge import to_show
from bandit_gui.ui.views.machines.stage import SEVERAL, Stage
from bandit_gui.ui.widgets.controls import Button, Choice, ProgressBar
from bandit_gui.ui.widgets.dialogs import ask, wait_for_steps
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.text import announce, label, tip

_PRACTICE = "This makes it a practice game, which is left out of your progress."
_NO_STARS = "This makes it a practice game, which earns no gold stars."


def _thrill(paid: float, earlier: Array) -> float:
    """How a payout compares with the others seen, never with those that were on offer."""
    others = earlier[earlier != paid]
    return float((others < paid).mean()) if len(others) else 0.7 * (paid > 0)


def _on_estimates(game: Game) -> str:
    if game.deal.setup.contexts:
        return "Dots are the averages in rounds like this one; the bars show how far off they may be."
    if game.deal.setup.change:
        return "Dots are the averages so far. The truth can change, and leave the bars behind."
    return "Dots are the averages so far; the truth is very likely within the bars."


def _on_staying(game: Game) -> str:
    """While the button is greyed out, it says what it waits for."""
    if game.deal.setup.contexts:
        wait = f"after {SETTLED_AFTER} alike in each case"
        return "Keep these choices to the end" if game.has_settled else f"Keep to the end ({wait})"
    return "Stay here to the end" if game.has_settled else f"Stay to the end (after {SETTLED_AFTER} in a row)"


class Board(QWidget):
    """`tools`, which the tab supplies, stand at the top right."""

    changed = Signal()  # by the person, or by a strategy in their place

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.game: Game | None = None
        self._wording: Wording | None = None
        self._ready_at = time.monotonic()  # when the person could first have made this pull
        self.stage, self.leaderboard = Stage(), Leaderboard(most_rows=9)
        self.coach, self.estimates = Coach(self.stage.thinking), Estimates()
        self.estimates.setToolTip(tip("A bar that ends in an arrow goes on beyond the picture."))
        self._how_sure = label(role="muted", wrap=True)
        self._unsure = card(label("How sure can you be?", "heading"), (self.estimates, 1), self._how_sure)
        self.chart_view = ChartView(compact=True)
        self.chart_view.legend.hide()  # the leaderboard is its legend
        self.round_label, self.practice_label = label(role="title"), label("Practice", role="formula")
        self._scores_title, self._remark = label(role="heading"), label(role="muted", wrap=True)
        self._progress = ProgressBar("Rounds played")
        self.theme_choice = Choice("Theme", {key: each.title for key, each in THEMES.items()})
        self.theme_choice.setToolTip(
            tip("The same game in other words and pictures. Choose before you start.")
        )
        self.ten_button = Button(
            action=self._pull_ten, tooltip="Repeat your last choice ten times (Ctrl+Enter)"
        )
        self.ten_button.setAccessibleName("")
        self.stay_button = Button(
            action=self._stay, tooltip="Repeat your last choice in every round left (Ctrl+End)"
        )
        self.stay_button.setAccessibleName("")
        self.hints_button = Button(
            "Hints", icon="hint", name="hints", tooltip=f"Ask or watch a strategy (Ctrl+T). {_PRACTICE}"
        )
        self.hints_button.setCheckable(True)
        self.undo_button = Button(
            "Undo", self.undo, icon="undo", name="undo", tooltip=f"Take back a round (Ctrl+Z). {_PRACTICE}"
        )
        self.hand_button = Button(
            "Hand over",
            icon="forward",
            name="hand_over",
            tooltip=f"Let a strategy play the rest. {_PRACTICE}",
        )
        self.hand_menu, self.rival = HandMenu(self, self._hand_over), RivalCard()
        self.hand_button.setMenu(self.hand_menu)
        self._fleeting = self.stay_button, self.theme_choice, self.undo_button, self.coach.steps.back_button
        self._lay_out(tools)
        self.confetti = Confetti(self.stage)
        self.setFocusProxy(self.stage)
        bind("Ctrl+T", self.hints_button, self.hints_button.toggle)
        bind("Ctrl+Enter", self.ten_button, self._pull_ten)
        bind("Ctrl+End", self.stay_button, self._stay)
        self.stage.pulled.connect(self.pull)
        self.theme_choice.activated.connect(self._change_theme)
        self.hints_button.toggled.connect(self._show_hints)
        self.hand_menu.aboutToShow.connect(self._list_advisers)
        self.coach.working.button.toggled.connect(self._arrange)
        self.coach.stepped.connect(self._step)
        self.coach.steps.backed.connect(self.undo)

    def _lay_out(self, tools: tuple[QWidget, ...]) -> None:
        top = row(self.round_label, self.practice_label, (self._progress, 1), self.theme_choice, *tools)
        helps = row(
            self.ten_button,
            self.stay_button,
            STRETCH,
            self.hints_button,
            self.undo_button,
            self.hand_button,
            spacing=6,
        )
        scores = card(self._scores_title, self.leaderboard, self._remark, spacing=4)
        side = column((self.rival, 1), scores, (self.chart_view, 1), (self._unsure, 1))
        main = column((self.stage, 1), self.coach, helps)
        column(top, (row((main, 9), (side, 4), spacing=10), 1), on=self)
        self._arrange()
        self.practice_label.hide()

    def begin(self, game: Game) -> None:
        """Show a new or reopened game."""
        self.hints_button.setChecked(False)
        self._wording = Wording(game)
        self.rival.show_game(game)
        self._arrange()
        welcome = f"Welcome back. Your game goes on from round {number(game.current + 1)}."
        self._show(game, welcome if game.played and not game.finished else "")
        self.theme_choice.select(self._wording.key)

    def pull(self, machine: int, times: int = 1) -> None:
        if self.game and not self.game.finished:
            self.coach.rest()
            self._advance(self.game.pull(machine, round(time.monotonic() - self._ready_at, 3), times))

    def undo(self) -> None:
        if self.game and self.game.played and not self.game.finished and self._may_help("Undo"):
            self.coach.rest()
            self._show(self.game.undo(), f"Round {number(self.game.played)} was taken back.")
            self.changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._ready_at = time.monotonic()

    def _pull_ten(self) -> None:
        if self.game and self.game.pulls:
            self.pull(self.game.pulls[-1].machine, SEVERAL)

    def _stay(self) -> None:
        if self.game and self.game.has_settled and not self.game.finished:
            self.coach.rest()
            self._advance(self.game.stay(round(time.monotonic() - self._ready_at, 3)))

    def _step(self, name: str, machine: int) -> None:
        if self.game and not self.game.finished:
            self._advance(self.game.pulled_by(name, [machine]))

    def _advance(self, game: Game) -> None:
        assert self.game
        before, words = self.game, self._words_for(game)
        told = news(before, game, words)
        self._show(game, told)
        for machine, paid in arrivals(before, game).items():
            is_gain = not words.theme.unit and words.shown(float(paid.mean())) > 0
            thrill = _thrill(float(paid.mean()), before.you.paid[: before.known])
            self.stage.pop(machine, "+" * is_gain + words.amount(paid.sum(), len(paid)), thrill)
        if words.cheer(game.you.paid[before.known : game.known]) and theme.animations:
            self.confetti.throw()
        self.stage.work_lever(game.pulls[-1].machine)
        announce(self, " ".join(filter(None, [told, self.stage.post.sentence, self.stage.sign.spoken()])))
        self.changed.emit()

    def _show(self, game: Game, message: str = "") -> None:
        self.game, words, rounds = game, self._words_for(game), game.deal.rounds
        # Not hasFocus: just after a question, the window is not yet active again.
        focused = next((each for each in self._fleeting if each is self.window().focusWidget()), None)
        self.stage.show_game(game, words)
        self.stage.message.setText(message or words.goal)
        self.round_label.setText(f"Round {number(min(game.played + 1, rounds))} of {number(rounds)}")
        self.practice_label.setText("Practice" if game.practice else "Challenge")
        self.practice_label.setVisible(game.practice or bool(game.challenge))
        self._progress.setRange(0, rounds)
        self._progress.advance_to(game.played)
        self._scores_title.setText(
            words.theme.winnings.capitalize() + f" in {words.units()}" * bool(words.units())
        )
        shown = to_show(game)
        self.leaderboard.show_game(shown, words)
        self._show_remark(game, words)
        if game.known:
            self.chart_view.show_chart(payoff_chart(game, words), live=True)
        elif game.played:
            self.chart_view.show_message("The curves start when the first results arrive.")
        else:
            self.chart_view.show_message(
                f"Click a {words.theme.machine}, or press its key.\n\n"
                f"Each of your {words.theme.pull}s is a "
                "round for your opponents too, and you all have exactly the same luck." + on_order(game)
            )
        last = f" {letters(game.pulls[-1].machine)}" if game.pulls else ""
        self.ten_button.setText(f"{words.theme.verb}{last} ×{min(SEVERAL, rounds - game.current)}")
        self.ten_button.setVisible(self.stage.several > 1 and not self._is_bare)
        self.stay_button.setText(_on_staying(game))
        self.stay_button.setVisible(not (game.deal.groups.is_rough or game.challenge))
        self.stay_button.setEnabled(game.has_settled and not game.finished)
        self.ten_button.setEnabled(0 < game.played < rounds)
        # In a challenge, one stray click on these would cost a student their only scored game.
        may_help = not (game.finished or shown.sealed) and (game.practice or not game.challenge)
        self.undo_button.setEnabled(may_help and game.played > 0)
        for button in (self.hints_button, self.hand_button):
            button.setEnabled(may_help)
        self.theme_choice.setVisible(not (game.played or words.level))
        if self.hints_button.isChecked():
            self.estimates.show_game(game, words)
            self._how_sure.setText(_on_estimates(game))
            self.coach.show_game(game, words)
        if game.finished:
            self.stage.show_thinking(False)
        if focused and not (focused.isVisible() and focused.isEnabled()):
            self.stage.setFocus()  # Qt would pick the next button, for the next Space to press
        self._ready_at = time.monotonic()

    def _words_for(self, game: Game) -> Wording:
        """Averages that come close need more digits. A new wording redraws every machine, so it is rare."""
        words = Wording(game)
        if self._wording is None or words.decimals != self._wording.decimals:
            self._wording = words
        return self._wording

    def _show_remark(self, game: Game, words: Wording) -> None:
        absent = len(game.deal.setup.strategies) - len(game.deal.opponents)
        remarks = [
            "A challenge has no hints or undo." if game.challenge and not game.practice else "",
            f"Known up to round {number(game.known)}, for everyone." if 0 < game.known < game.played else "",
            "Nobody knows a result yet." if game.played and not game.known else "",
            words.remark,
            f"{counted(absent, 'strategy', 'strategies')} cannot play this game." if absent else "",
        ]
        self._remark.setText(" ".join(filter(None, remarks)))
        self._remark.setVisible(any(remarks))

    def _change_theme(self) -> None:
        if self.game:
            remember("play/theme", self.theme_choice.currentData())
            game = replace(self.game, theme=self.theme_choice.currentData())
            self._wording = Wording(game)
            self._show(game)
            self.changed.emit()

    @property
    def _is_bare(self) -> bool:
        return bool(self._wording and self._wording.level and self._wording.level.bare)

    def _arrange(self) -> None:
        hints = self.hints_button.isChecked()
        maths = hints and self.coach.working.button.isChecked()
        for button in (self.hints_button, self.undo_button, self.hand_button):
            button.setVisible(not self._is_bare)
        self.coach.setVisible(hints)
        self.chart_view.setVisible(not (maths or self._is_bare))
        self.rival.setVisible(bool(self._wording and self._wording.level) and not maths)
        self._unsure.setVisible(maths)
        self.stage.show_thinking(hints)

    def _may_help(self, answer: str) -> bool:
        """Asks before a scored game becomes practice."""
        if (game := self.game) is None or to_show(game).sealed:
            return False
        if game.practice:
            return True
        agreed = ask(self, _NO_STARS if game.level else _PRACTICE, lose=answer)
        return bool(agreed) and self.game is game  # another window may have played on meanwhile

    def _show_hints(self, shown: bool) -> None:
        if shown and not self._may_help("Show hints"):
            with QSignalBlocker(self.hints_button):
                self.hints_button.setChecked(False)
            return
        self._arrange()
        if self.game and shown:
            self._show(self.game.as_practice(), "The gold frame marks its pick. The choice is still yours.")
            self.changed.emit()
        elif self.game:
            self.coach.forget()
            self._show(self.game)

    def _list_advisers(self) -> None:
        if self.game:
            self.hand_menu.offer(self.game.deal)

    def _hand_over(self, name: str, strategy: Strategy) -> None:
        self.coach.rest()
        if (game := self.game) is None or game.finished or not self._may_help("Hand over"):
            return
        ended = wait_for_steps(
            self,
            f"{name} is playing the rest…",
            lambda pace: handing_over(game, name, strategy),
        )
        if ended:
            self._show(ended, f"{name} played the last {counted(ended.played - game.played, 'round')}.")
            self.changed.emit()
