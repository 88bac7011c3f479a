"""Where the unsound pulls come from: the better move at each, and the habit behind it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.judging.rating import SOUND_UP_TO, Grade, Ratings
from bandit_gui.casino.game.judging.remarks import Habit, Remark
from bandit_gui.core.arrays import Array

_LEAST_FLIGHTS = 3
_FLIGHTS_PER_WHIM = 3  # the least moves after a poor payout for each move after a good one
_FLIGHTY = 0.6  # how much likelier someone who flees is to move after a poor payout than after a good one


@dataclass(frozen=True)
class Habits:
    ratings: Ratings
    paid: Array  # by each pull
    may_change: bool  # the machines

    @cached_property
    def better(self) -> Array:
        """A sound pull for each round: the best average if that is one, as it needs the least explaining."""
        promise, given_away = self.ratings.appraisal
        plain = self.ratings.boards.leads & (given_away <= SOUND_UP_TO / 2)
        machines: Array = np.where(plain | ~plain.any(axis=1, keepdims=True), promise, -np.inf).argmax(axis=1)
        boards = self.ratings.boards
        if boards.lately is None:
            return machines
        # Of the sound pulls, one that has just done badly is the hardest to believe in.
        form = np.where((boards.known > 0) & (given_away <= SOUND_UP_TO), boards.lately, -np.inf)
        return np.where(boards.taken(form, machines) > -np.inf, form.argmax(axis=1), machines)

    @cached_property
    def slips(self) -> dict[Habit, Array]:
        """Every unsound pull of the player's, under one habit. The dearest habit is first."""
        ratings, boards = self.ratings, self.ratings.boards
        unsound = np.isin(ratings.grades, (Grade.DOUBTFUL, Grade.MISTAKE))
        untried = unsound & (boards.taken(boards.pulls, self.better) == 0)
        # Where the leader would have been a slip too, watching the averages is not the cure.
        leader_is_sound = (boards.leads & (ratings.appraisal.given_away <= SOUND_UP_TO)).any(axis=1)
        explored = boards.moves == Move.EXPLORE
        behind = (boards.moves == Move.STAY_BEHIND) & leader_is_sound
        by_move = {
            Habit.SETTLED_EARLY: ~explored & ~behind,
            Habit.STAYED_BEHIND: behind,
            Habit.KEPT_EXPLORING: explored,
        }
        if self.may_change:  # whoever stays put has missed a change, whatever the averages say
            wandered = explored & (boards.choices != boards.last_choices)
            by_move = {Habit.TRUSTED_OLD_NEWS: ~wandered, Habit.KEPT_EXPLORING: wandered}
        marks = {habit: unsound & ~untried & is_such for habit, is_such in by_move.items()}
        marks[Habit.LEFT_UNTRIED] = untried
        dearest_first = sorted(marks, key=lambda habit: -self.cost(marks[habit]))
        return {habit: np.flatnonzero(marks[habit]) for habit in dearest_first if marks[habit].any()}

    def cost(self, rounds: Array) -> float:
        """Rounded, so that the payouts' units never decide between equals."""
        return round(float(self.ratings.given_away[rounds].sum()), 5)

    def dearest(self) -> Remark | None:
        for habit, rounds in self.slips.items():
            moves = self.ratings.boards.moves
            alike = int((self.ratings.own & (moves == moves[rounds[0]])).sum())
            if habit is not Habit.KEPT_EXPLORING:
                return Remark(habit, count=len(rounds), out_of=alike * (habit is Habit.STAYED_BEHIND))
            is_early = rounds[-1] < len(moves) / 2
            return self._flight() or Remark(
                Habit.TOURED if is_early else habit, count=len(rounds), out_of=alike
            )
        return None

    def _flight(self) -> Remark | None:
        """Whether the player moved on after payouts below the average of all, and stayed after the others."""
        boards = self.ratings.boards
        count = boards.known.sum(axis=1)
        saw_last = self.ratings.own & (count > 0) & (count == boards.pulls.sum(axis=1))
        surprise = (self.paid[boards.previous] - boards.origin) * count - boards.totals.sum(axis=1)
        moved = boards.choices != boards.last_choices
        poor, good = saw_last & (surprise < 0), saw_last & (surprise > 0)
        after_poor, after_good = moved[poor], moved[good]
        if min(after_poor.sum(), len(after_good)) < _LEAST_FLIGHTS:
            return None
        # Whoever takes turns and then settles on the best also stays after good payouts, but only at the end.
        stayed_on_the_way = (good & ~moved)[: np.flatnonzero(moved)[-1]].any()
        if not stayed_on_the_way or after_poor.sum() < _FLIGHTS_PER_WHIM * after_good.sum():
            return None
        flight = Remark(Habit.FLED, count=int(after_poor.sum()), out_of=len(after_poor))
        return flight if after_poor.mean() - after_good.mean() >= _FLIGHTY else None
