"""Practice: what a strategy would do next and why, and watching it play."""

import numpy as np
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from bandit_gui.casino.game.dealing import advisers, advising, first_adviser
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import decimals_apart, fixed, letters, number, percent
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.explanation import Explanation
from bandit_gui.strategies.linear import Linear
from bandit_gui.strategies.symbols import TYPED, symbols_in
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.table_view import Row, Table
from bandit_gui.ui.widgets.task import Task
from bandit_gui.ui.widgets.text import label, tip

_WATCH_MILLISECONDS = 600


def _written(values: Array) -> list[str]:
    """A column that lines up, with enough digits to show how its values differ."""
    finite = values[np.isfinite(values)]
    whole = (finite == finite.round()).all()
    decimals = 0 if whole else decimals_apart(finite)
    return [fixed(value, decimals) if np.isfinite(value) else number(value) for value in values.tolist()]


class Coach(QFrame):
    advised = Signal(object)  # the machine that it would pull, or None
    stepped = Signal(str, int)  # the strategy's name, and the machine that it pulls for the person
    backed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.explanation: Explanation | None = None
        self._game: Game | None = None
        self._advisers: dict[str, Strategy] = {}
        self._explained: Strategy | None = None  # whose working is on show
        self._steps_owed = 0  # asked for while it was still thinking
        self._names: list[str] = []
        self._units = ""
        self.choice = Choice("Strategy to ask")
        self.choice.let_shrink(16)
        self.back_button = Button(
            "Back", self.backed.emit, icon="step-back", tooltip="Take back one round (Ctrl+Left)"
        )
        self.watch_button = Button("Watch", icon="play", tooltip="Let it play on, one round at a time")
        self.watch_button.setCheckable(True)
        self.step_button = Button(
            "Step", self.step, icon="step", tooltip="Let it make this one move (Ctrl+Right)"
        )
        bind("Ctrl+Right", self.step_button, self.step, repeats=True)
        bind("Ctrl+Left", self.back_button, self.backed.emit, repeats=True)
        self.reason, self.formula = label(role="strong", wrap=True), label(role="formula", wrap=True)
        self._symbols = label(role="muted", wrap=True)
        self.table, self._task = Table("The strategy's working"), Task("Thinking…")
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        question = label("What would", "heading"), self.choice, label("do?", "heading")
        top = row(*question, STRETCH, self.back_button, self.watch_button, self.step_button, spacing=6)
        # It scrolls, so that a long reason does not move the machines from under the pointer.
        words = scrolling(self._task, self.reason, self.formula, self._symbols, STRETCH, spacing=4)
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        column(top, (row((words, 4), (self.table, 5), spacing=10), 1), on=self, margin=10, spacing=6)
        self._timer = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._timer.timeout.connect(self._step_if_ready)
        self.watch_button.toggled.connect(self._watch)
        self.choice.activated.connect(self._think)
        self._task.done.connect(self._explain)
        self._task.failed.connect(self._give_up)

    def show_game(self, game: Game, wording: Wording) -> None:
        old, self._game = self._game, game
        if old is None or old.deal is not game.deal:
            asked, self._advisers = self.choice.currentText(), advisers(game.deal)
            self.choice.clear()
            self.choice.addItems(list(self._advisers))
            still_suits = (
                old and asked in self._advisers and old.deal.setup.contexts == game.deal.setup.contexts
            )
            self.choice.setCurrentText(asked if still_suits else first_adviser(game.deal))
        self._names = [wording.title(place) for place in range(game.deal.machines)]
        self._units = "Its numbers are payouts, before any stake. " + wording.remark if wording.remark else ""
        self.back_button.setEnabled(game.played > 0)
        self._think()

    def step(self) -> None:
        if self.explanation:
            self.stepped.emit(self.choice.currentText(), self.explanation.choice)
        elif self._task.busy:
            self._steps_owed += 1

    def rest(self) -> None:
        """Stop playing by itself."""
        self._steps_owed = 0
        self.watch_button.setChecked(False)

    def forget(self) -> None:
        """Drop any advice that is on its way."""
        self._task.stop()
        self.explanation = None

    def hideEvent(self, event: QHideEvent) -> None:
        self.rest()

    def _step_if_ready(self) -> None:
        if self.explanation:
            self.step()

    def _watch(self, watching: bool) -> None:
        self.watch_button.setText("Pause" if watching else "Watch")
        self.watch_button.set_icon("pause" if watching else "play")
        if watching:
            self._timer.start()
            self._step_if_ready()
        else:
            self._timer.stop()

    def _think(self) -> None:
        game, names, self.explanation = self._game, self._names, None
        self.advised.emit(None)
        if game is None or game.finished:
            self._task.stop()
            self.rest()
            return
        strategy = self._advisers[self.choice.currentText()]
        self.choice.setToolTip(tip(strategy.summary))
        self._task.start(lambda: advising(game, strategy, names), patience=0.005)
        if self._task.busy and strategy != self._explained:
            self._show_only("")

    def _give_up(self, why: str) -> None:
        self.rest()
        self._show_only(why or "Stopped. Choose a strategy to ask again.")

    def _show_only(self, words: str) -> None:
        self._explained = None
        self.reason.setText(words)
        for working in self._working():  # which is that of an earlier answer
            working.hide()

    def _working(self) -> tuple[QWidget, ...]:
        return self.formula, self._symbols, self.table

    def _explain(self, explanation: Explanation) -> None:
        self.explanation = explanation
        for working in self._working():
            working.show()
        assert self._game
        strategy = self._explained = self._advisers[self.choice.currentText()]
        is_blind = self._game.deal.setup.contexts and not (
            strategy.separates_contexts() or isinstance(strategy, Linear)
        )
        self.reason.setText(explanation.reason + " It ignores the context." * bool(is_blind))
        self.formula.setText(explanation.formula)
        self._symbols.setText(f"{symbols_in(explanation.formula.removeprefix(TYPED))} {self._units}".strip())
        steps = explanation.working
        # There is room for the history that it goes by. That of one visitor among many is not on show.
        if len(steps) < 2 and (is_blind or not self._game.deal.groups.is_rough):
            history = self._game.seen if is_blind else self._game.seen_here
            seen = list(map(history, range(self._game.deal.machines)))
            averages = np.array([paid.mean() if len(paid) else np.nan for paid in seen])
            steps = {"Pulls n": np.array(list(map(len, seen))), "Estimate q": averages} | steps
        columns = {"Choice": "◀ marks its pick."} | dict.fromkeys(steps, "")
        numbers, written = list(steps.values()), [_written(values) for values in steps.values()]
        if explanation.chances is not None:
            columns["Chance"] = (
                f"How often it picks each one from here, in {number(explanation.repeats)} sets of draws."
                if explanation.repeats
                else "How likely it was to pick each one, given the numbers to the left."
            )
            numbers.append(explanation.chances)
            written.append([percent(each, 0 if explanation.repeats else 1) for each in numbers[-1].tolist()])
        rows = []
        for place in range(self._game.deal.machines):
            name = letters(place) + " ◀" * (place == explanation.choice)
            cells = [name, *(texts[place] for texts in written)]
            rows.append(Row(cells, [name, *(float(values[place]) for values in numbers)]))
        self.table.show_rows(columns, rows)
        shown_at = [row.values[0] for row in self.table.rows].index(rows[explanation.choice].values[0])
        self.table.selectRow(shown_at)
        self.table.scrollTo(self.table.currentIndex())
        self.advised.emit(explanation.choice)
        if self._steps_owed:
            self._steps_owed -= 1
            self.step()
