"""Value iteration as the textbook has it: from zero, one sweep at a time."""

from dataclasses import dataclass

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import number
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.dynamics import Dynamics
from bandit_gui.gridworld.evaluation import best_moves

_NOTICEABLE = 1e-4  # of the largest value
_ROUNDING = 1e-12  # equal sums differ by less than this share, as their terms come in different orders


@dataclass(frozen=True)
class Iteration:
    dynamics: Dynamics
    count: int  # of sweeps so far
    q: Array  # (moves, cells)
    before: Array  # the Q that this sweep read

    @classmethod
    def blank(cls, dynamics: Dynamics) -> "Iteration":
        zeros = np.zeros((len(MOVES), dynamics.size))
        return cls(dynamics, 0, zeros, zeros)

    def next(self) -> "Iteration":
        q = self.dynamics.move_values(self.q.max(axis=0)) * self.dynamics.reachable
        return Iteration(self.dynamics, self.count + 1, q, self.q)

    def policy(self) -> Array:
        return best_moves(self.q, _ROUNDING)

    def changed(self) -> Array:
        """The cells whose worth this sweep changed noticeably, the most changed first."""
        change = np.abs(self.q.max(axis=0) - self.before.max(axis=0))
        noticed = np.count_nonzero(change > _NOTICEABLE * np.abs(self.q.max(axis=0)).max())
        return np.argsort(-change, kind="stable")[:noticed]

    def backup(self, cell: int) -> str:
        """The sum that gave a cell's best move its Q."""
        dynamics, move = self.dynamics, int(self.q[:, cell].argmax())
        chances = dynamics.chances[move]
        reward = chances @ dynamics.reward[:, cell]
        there = chances @ (self.before.max(axis=0)[dynamics.target[:, cell]] * ~dynamics.ends[:, cell])
        return (
            f"New Q({dynamics.name(cell)}, {MOVES[move]}) = reward + discount×best Q there"
            f"{', on average' * bool(dynamics.slip)}\n= {number(reward, 4)} + {number(dynamics.discount, 6)}"
            f"×{number(there, 4)} = {number(self.q[move, cell], 4)}"
        )
