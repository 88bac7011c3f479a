"""One strategy playing a batch of runs: the simulator's inner loop."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.first_run import EstimateLog
from bandit_gui.casino.floor import Stretch
from bandit_gui.casino.machines import InOrderLists
from bandit_gui.core.arrays import Array, PerRun, accumulate_rows
from bandit_gui.core.luck import Noise
from bandit_gui.core.statistics import Estimate
from bandit_gui.engine.choosers import chooser_for
from bandit_gui.engine.mind import mind_for
from bandit_gui.engine.redraws import Redraws
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Turn

PAID, REGRET, BEST_PULLS = range(3)  # the rows of a tally

_LEAST_LEAP, _LONGEST_LEAP_CELLS = 16, 16_384
_LEAP_COST = 4  # in ordinary rounds
_DRAWN_CELL_COST = 3  # in cells without a draw


class Pulled(NamedTuple):
    """A round of every run, before its strategy has learned from it."""

    seen: Seen
    opens: bool  # whether untried machines come first
    turn: Turn  # with the notes of the working
    selector: Selector
    machine: Array
    amount: Array
    truth: Array


class Player:
    def __init__(
        self, strategy: Strategy, situation: Situation, draws: np.random.Generator, lists: InOrderLists | None
    ) -> None:
        self.mind = mind_for(strategy, situation)
        self.tally = np.zeros((3, situation.runs))
        self.unscored: PerRun = 0.0  # the tally of the rounds that the table leaves out
        self.log: EstimateLog | None = None  # only where the batch holds the first run
        self._due: deque[int] = deque()  # the rows of this stretch that are still to be noted there
        self._draws, self._lists = draws, lists
        cell_cost = _DRAWN_CELL_COST if self.mind.draws else 1
        self._longest_leap = _LONGEST_LEAP_CELLS // (cell_cost * situation.machines)
        self._can_leap = self.mind.can_leap and not lists and self._longest_leap >= 4 * _LEAST_LEAP
        self._short_leap = max(self._longest_leap // 32, _LEAST_LEAP)  # hardly dearer than a shorter one
        self._guess, self._length = np.zeros(1, np.intp), self._short_leap  # for the next leap
        self._watcher: Callable[[Pulled], None] | None = None

    def watch(self, watcher: Callable[[Pulled], None]) -> None:
        """Show it every round from now on, which changes no result."""
        self._watcher, self._can_leap = watcher, False

    def play(self, stretch: Stretch, dice: Noise, recorded: Array | slice) -> Estimate:
        """Play the stretch, and return the tally after its `recorded` rounds, as (rounds, 3)."""
        rows = np.empty((len(stretch.means), *self.tally.shape))
        paid, means = rows[:, PAID], rows[:, REGRET]
        turn = Turn(dice, self._draws)
        if self.log:
            self._due = deque(range(len(rows)) if isinstance(recorded, slice) else recorded.tolist())
        steady = stretch.means[0] is stretch.means[-1] and not stretch.scenes
        play = self._leap if self._can_leap and steady else self._step
        with np.errstate():  # which also restores the buffer size
            # Small, or numpy copies a table's rows into it just to combine them with one row or number.
            np.setbufsize(1024 if self.mind.ledger.n.flags.c_contiguous else 256)
            play(stretch, turn, range(len(rows)), paid, means)
            np.equal(means, stretch.best, out=rows[:, BEST_PULLS])
            np.subtract(stretch.best, means, out=means)
        rows[0] += self.tally
        self.tally = accumulate_rows(rows)[-1].copy()
        return Estimate.of(rows[recorded])

    def _step(self, stretch: Stretch, turn: Turn, rounds: range, paid: Array, means: Array) -> None:
        """Play round by round, noting each payout and the true mean behind it."""
        mind, ledger, sees_truth = self.mind, self.mind.ledger, self.mind.strategy.sees_truth
        choose = chooser_for(mind, turn).choose
        for row in rounds:
            turn.at = row
            truth, context = stretch.means[row], stretch.scenes and stretch.context(row)
            turn.context = context
            if sees_truth:
                turn.reveal(truth)
            if self._watcher:
                turn.notes, turn.has_drawn = {}, False
                selector = mind.decide(turn)
                choice = selector.pick(turn)
            else:
                choice = choose(row)
            cells = ledger.cells(choice)
            mean = truth.ravel("K").take(cells, out=means[row], mode="wrap")
            payout = stretch.pay(row, choice, mean)
            if self._lists:
                payout = self._lists.pay(choice, ledger.pulls.ravel("K")[cells], payout)
            paid[row] = payout
            if self._watcher:
                self._watcher(Pulled(mind.seen(), mind.opens, turn, selector, choice, payout, truth))
            mind.observe(choice, payout, context, cells)
            if self._due and self._due[0] == row and self.log:
                self._due.popleft()
                self.log.note(mind)

    def _leap(self, stretch: Stretch, turn: Turn, rounds: range, paid: Array, means: Array) -> None:
        """`_step` for a single run, with the same result: its coming rounds take the place of a batch.

        Guess the next pulls, decide all those rounds at once as if the guess came true, and keep the part
        that did. The decisions that were not kept are the next guess.
        """
        truth, mind, row, credit = stretch.means[0], self.mind, rounds.start, 0
        if mind.draws and mind.opens:  # an opening pull draws nothing, but in a batch it would
            row = min(max(len(truth) + 1 - mind.ledger.t, 0), rounds.stop)
            self._step(stretch, turn, range(row), paid, means)
        # A batch has one more column than its guess, whose decision is not used.
        rows = np.minimum(np.arange(rounds.stop + 1), rounds.stop - 1)
        while row < rounds.stop:
            length = min(self._length, rounds.stop - row)
            guess = self._guess.take(rows[:length], mode="clip")
            at = (slice(row, row + length), 0)
            mean = truth[:, 0].take(guess)
            payout = stretch.pay(at, guess, mean)
            mind.ledger = future = mind.ledger.along(guess, payout)
            turn.at = (rows[row : row + length + 1], 0)
            if mind.strategy.sees_truth:
                turn.reveal(np.broadcast_to(truth, future.n.shape))
            if mind.draws:
                turn.draw_from(redraws := Redraws(self._draws, len(truth)))
            choice = mind.decide(turn).pick(turn)
            wrong = choice[:-1] != guess
            kept = first if wrong[first := int(wrong.argmax())] else length
            if mind.draws:
                redraws.keep(kept)
                turn.draw_from(self._draws)
            paid[at], means[at] = payout, mean
            noted = []
            while self._due and self._due[0] < row + kept:
                noted.append(self._due.popleft() - row + 1)
            if noted and self.log:
                self.log.note(mind, np.array(noted))
            mind.ledger = future.after(kept)
            row, self._guess = row + kept, choice[kept:]
            self._length = min(max(2 * kept, self._length * 3 // 4, self._short_leap), self._longest_leap)
            credit = min(credit + kept - _LEAP_COST, 200)
            if credit < -50:  # it changes its mind too often for guessing to pay
                pause = range(row, min(row + 200, rounds.stop))
                self._step(stretch, turn, pause, paid, means)
                row, credit = pause.stop, 0
