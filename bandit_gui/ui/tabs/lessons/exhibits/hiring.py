"""The secretary game: hire or reject against the rule, or set the rule's cut-off."""

from collections import Counter

from bandit_gui.core.luck import new_seed
from bandit_gui.core.words import counted, ordinal
from bandit_gui.lessons.activities.games import Hire, LookThenLeap
from bandit_gui.lessons.secretary import FixedQueue, Interviews, Leap
from bandit_gui.ui.tabs.lessons.exhibits.base import Exhibit
from bandit_gui.ui.tabs.lessons.parts import NamedSlider
from bandit_gui.ui.tabs.lessons.pictures.candidates import Queue
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.text import announce, label


class HiringGame(Exhibit):
    def __init__(self) -> None:
        super().__init__()
        self._queue, self._unlocked = Queue(), False
        self.message, self.score = label(role="heading", wrap=True), label(role="strong", wrap=True)
        self._scores: dict[int, Counter[str]] = {}  # for each number of candidates
        self.hire_button = Button("Hire (H)", self._hire, role="primary", tooltip="Stop on this candidate")
        self.reject_button = Button("Reject (R)", self._reject, icon="right", tooltip="See the next one")
        self.again_button = Button("New candidates", self._again, icon="dice", tooltip="Play again (N)")
        key = label(
            "The higher the pillar, the better. Its number is the rank among all seen so far.", "muted", True
        )
        buttons = row(STRETCH, self.hire_button, self.reject_button, self.again_button, STRETCH)
        column((card(self.message, key, (self._queue, 1), buttons, margin=12), 1), self.score, on=self)
        for key_name, button in (
            ("H", self.hire_button),
            ("R", self.reject_button),
            ("N", self.again_button),
        ):
            bind(key_name, button, button.click)

    def prepare(self, activity: Hire, ending: Interviews | None) -> None:
        self._activity = activity
        self._show(ending or activity.deal(new_seed()))

    def unlock(self, unlocked: bool) -> None:
        self._unlocked = unlocked
        self._show(self.game)

    def _reject(self) -> None:
        self._move(self.game.rejected())

    def _hire(self) -> None:
        game = self.game.hired()
        self._scores.setdefault(len(game.ranks), Counter()).update(
            games=1, you=int(game.ranks[game.place] == 1), rule=int(game.ranks[game.rule_place] == 1)
        )
        self._move(game)
        self.again_button.setFocus()
        self.ended.emit(game)

    def _again(self) -> None:
        self.prepare(self._activity, None)
        self.reject_button.setFocus()
        self.cleared.emit()

    def _move(self, game: Interviews) -> None:
        self._show(game)
        announce(self, self.message.text())
        self.began.emit()

    def _show(self, game: Interviews) -> None:
        self.game, count = game, len(game.ranks)
        is_open = self._unlocked and not game.finished
        self.hire_button.setEnabled(is_open)
        self.reject_button.setEnabled(is_open and game.place < count - 1)
        for button in (self.hire_button, self.reject_button):
            button.setHidden(game.finished)
        self.again_button.setVisible(game.finished)
        if self._unlocked:
            self._queue.show_game(game)
        else:
            self._queue.show_waiting(count)
        self.message.setText(
            _situation(game) if self._unlocked else "Make your prediction, and the first comes in."
        )
        score = self._scores.get(count, Counter())
        self.score.setVisible(bool(score))
        self.score.setText(
            f"Of {counted(score['games'], 'game')}, you hired the very best in {score['you']}, and "
            f"the rule in {score['rule']}."
        )


class CutoffSlider(Exhibit):
    """It ends once the student has found the very best, and has seen the rule leap too soon or too late."""

    def __init__(self) -> None:
        super().__init__()
        self._queue, self.control = Queue(), NamedSlider()
        self.message = label(role="heading", wrap=True)
        key = label("The higher the pillar, the better. The dashed line is the one to beat.", "muted", True)
        column((card(self.message, key, (self._queue, 1), margin=12), 1), card(self.control), on=self)
        self.control.slider.valueChanged.connect(self._slide)

    def prepare(self, activity: LookThenLeap, ending: FixedQueue | None) -> None:
        self._setup, self._has_won, self._has_ended = activity.setup, False, ending is not None
        self.control.offer("Cut-off", [str(cutoff) for cutoff in range(self._setup.candidates)], 0)
        self._show(self._setup.leap(0))

    def invitation(self) -> str:
        return (
            "Found! Now slide on, until it misses."
            if self._has_won
            else "Slide until the rule hires the star."
        )

    def _slide(self, cutoff: int) -> None:
        self._show(leap := self._setup.leap(cutoff))
        announce(self, self.message.text())
        self._has_won |= leap.is_best
        self.began.emit()
        if self._has_won and not leap.is_best and not self._has_ended:
            self._has_ended = True
            self.ended.emit(self._setup)

    def _show(self, leap: Leap) -> None:
        self._queue.show_leap(leap)
        if leap.is_best:
            self.message.setText(f"It hires candidate {leap.hired + 1}, the very best!")
        elif leap.ranks.index(1) < leap.cutoff:
            self.message.setText("Too late: it sent the best away, and is left with the last.")
        else:
            self.message.setText(f"Too soon: it hires the {ordinal(leap.ranks[leap.hired])} best.")


def _situation(game: Interviews) -> str:
    def best(rank: int) -> str:
        return "best" if rank == 1 else f"{ordinal(rank)} best"

    count, rank = len(game.ranks), game.known_ranks()[game.place]
    if game.finished:
        return (
            f"You hired the {best(rank)} of {count}. The rule hired the {best(game.ranks[game.rule_place])}."
        )
    opening = f"Candidate {game.place + 1} of {count}"
    if not game.place:
        return f"{opening} is here. There is nobody to compare with yet."
    return f"{opening} is the {best(rank)} so far." + " There is nobody else." * (game.place == count - 1)
