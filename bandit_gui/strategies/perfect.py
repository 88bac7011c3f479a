"""Perfect play of a small win-or-lose game, by dynamic programming over every possible tally.

A tally is each machine's wins and losses: 2N counts. With S₁ ≤ S₂ ≤ ... as their running sums, its place is
Σ C(Sⱼ + j − 1, j). That numbers the tallies without gaps, those with fewer pulls first.
"""

import math
from bisect import bisect_right
from functools import lru_cache

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.roles import Ground
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Selector
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Turn

MAX_MACHINES = 6
MAX_WORK = 10_000_000  # tallies × machines


def _tallies(counts: int, pulls: int) -> int:
    """How many ways so many counts can add up to fewer than `pulls`."""
    return math.comb(pulls + counts - 1, counts)


def most_rounds(machines: int) -> int:
    return bisect_right(range(1, 10_000), MAX_WORK, key=lambda T: machines * _tallies(2 * machines, T))


class Foresight:
    """The wins still to come from every tally, with perfect play and all win chances equally likely."""

    def __init__(self, machines: int, rounds: int) -> None:
        counts = 2 * machines
        self._ways = np.array([[_tallies(j, s) for s in range(rounds + 2)] for j in range(1, counts + 1)])
        starts = self._ways[-1]
        self._to_come = np.zeros(starts[rounds] + 1)  # the last entry stands for every finished game
        # The tallies of a round, less their last count, are the first so many of the final round's.
        sums = self._sums_at(np.arange(starts[rounds] - starts[rounds - 1]), counts - 1)
        after = self._places_after(sums)
        tally = np.diff(sums, axis=0, prepend=np.int16(0), append=np.int16(0))
        for pulls in reversed(range(rounds)):
            here = self._to_come[starts[pulls] : starts[pulls + 1]]
            later, size = self._to_come[starts[pulls + 1] :], len(here)
            tally[-1, :size] = pulls - sums[-1, :size]
            for win in range(0, counts, 2):
                pair = np.s_[win : win + 2, :size]
                np.maximum(here, _worth(*tally[pair], *later.take(after[pair], mode="clip")), out=here)

    def worth(self, wins: Array, losses: Array) -> Array:
        """The wins to expect from now on, for each machine that could be pulled next."""
        tally = np.stack([wins, losses], axis=1).reshape(2 * len(wins), -1).astype(np.intp)
        later = self._to_come.take(self._places_after(tally.cumsum(axis=0))[:-1], mode="clip")
        return _worth(wins, losses, later[::2], later[1::2])

    def _sums_at(self, places: Array, counts: int) -> Array:
        sums = np.empty((counts, len(places)), np.int16)
        for j in reversed(range(counts)):
            sums[j] = self._ways[j].searchsorted(places, side="right") - 1
            places = places - self._ways[j].take(sums[j])
        return sums

    def _places_after(self, sums: Array) -> Array:
        """Row i is the place once count i has grown by one; the extra last row is the place as it is."""
        places = np.empty((len(sums) + 1, sums.shape[1]), np.int32)
        terms = [ways.take(row, mode="clip") for ways, row in zip(self._ways, sums, strict=False)]
        places[-1] = sum(terms)
        for j in reversed(range(len(sums))):
            places[j] = places[j + 1] + self._ways[j].take(sums[j] + 1, mode="clip") - terms[j]
        return places


def _worth(wins: Array, losses: Array, after_win: Array, after_loss: Array) -> Array:
    return ((wins + 1) * (1 + after_win) + (losses + 1) * after_loss) / (wins + losses + 2)


foresight_for = lru_cache(maxsize=2)(Foresight)  # kept out of the state, which travels between processes


class PerfectPlay(Strategy[None], frozen=True, kw_only=True, tag="perfect"):
    heading = "Perfect play"
    summary = "Thinks through every way that a short win-or-lose game could go, and makes the best pull."

    def formula(self) -> str:
        return "most wins expected by round T, if any win chance is as likely as any other"

    def objection(self, situation: Situation) -> str | None:
        if situation.payouts is not Payouts.WIN_OR_LOSE:
            return "can only think through machines that pay 1 or nothing. Gittins plays any machine."
        if situation.machines > MAX_MACHINES:
            return f"can think through {MAX_MACHINES} machines at most. Gittins has no such limit."
        if situation.rounds > (most := most_rounds(max(situation.machines, 1))):
            machines = counted(situation.machines, "machine")
            return (
                f"can think through {number(most)} rounds at most with {machines}. Gittins has no such limit."
            )
        return None

    def opens(self, situation: Situation) -> bool:
        return False

    def rule(self, state: None, seen: Seen, turn: Turn) -> Selector:
        foresight = foresight_for(seen.situation.machines, seen.situation.rounds)
        wins = np.rint(seen.n * seen.q).astype(float)
        losses = seen.n - wins
        turn.note("Chance to win now", _worth(wins, losses, np.zeros(1), np.zeros(1)))
        return Best(
            turn.note("Wins to come", foresight.worth(wins, losses)),
            "promises the most wins by the end",
            Ground.FORESIGHT,
        )
