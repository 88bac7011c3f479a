"""Picks among four moves by table look-up, to the same effect as a selector's own `pick`.

With a few hundred runs the time goes on numpy's calls and not on their work, and settling ties takes many.
"""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Noise
from bandit_gui.strategies.selectors import Best, Either, Selector, Sometimes, Uniform
from bandit_gui.strategies.turn import Turn

_LOTS = 12  # can be shared evenly among one, two, three or four moves
_SETS = [[move for move in range(4) if bits >> move & 1] or [0] for bits in range(16)]
_WINNERS = np.array([moves[lot * len(moves) // _LOTS] for moves in _SETS for lot in range(_LOTS)], np.intp)
_BITS = _LOTS << np.arange(4, dtype=np.uint8)
ALL_MOVES = np.array(15 * _LOTS, np.uint8)


def leading_set(scores: Array) -> Array:
    """For (moves, runs): which moves share the highest score, as one byte for each run."""
    leaders = scores == np.maximum.reduce(scores, 0)
    return _BITS.dot(leaders.view(np.uint8))


class MoveTurn(Turn):
    """The dice of a stretch of steps; `at` says which step it is."""

    def __init__(self, dice: Noise) -> None:
        super().__init__(dice, (0, "unused"))  # no strategy here has draws of its own
        self.at = slice(None)
        self._coins = self.coin.astype(np.float64)
        self._lots = (self.roll * np.float64(_LOTS)).astype(np.uint8)

    def one_of(self, sets: Array) -> Array:
        return _WINNERS.take(self._lots[self.at] + sets)

    def pick(self, selector: Selector) -> Array:
        # By exact type, since `isinstance` is slow on abstract classes.
        if type(selector) is Best:
            return self.one_of(leading_set(selector.scores))
        if (
            type(selector) is Sometimes
            and type(selector.explore) is Uniform
            and type(selector.exploit) is Best
        ):
            sets = leading_set(selector.exploit.scores)
            np.putmask(sets, self._coins[self.at] < selector.epsilon, ALL_MOVES)
            return self.one_of(sets)
        if type(selector) is Either:
            return np.where(selector.condition, self.pick(selector.first), self.pick(selector.second))
        return selector.pick(self)
