"""What a planner has in mind, in a form to show: its model of the world, or its tree of futures."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.dynamics import Dynamics

_THINNEST = 1 / 200  # of the simulations; a branch with no more is not followed further


@dataclass(frozen=True)
class Model:
    """Where each move leads and what it pays. A move that nothing is known of has no chances."""

    entered: Array  # (results, moves, cells): the cell that each result runs into
    chances: Array  # (results, moves, cells)
    rewards: Array  # (moves, cells), on average

    @classmethod
    def true(cls, dynamics: Dynamics) -> "Model":
        shape = len(MOVES), len(MOVES), dynamics.size
        entered, chances = dynamics.entered[:, None], dynamics.chances.T[..., None]
        return cls(
            np.broadcast_to(entered, shape),
            np.broadcast_to(chances, shape),
            dynamics.chances @ dynamics.reward,
        )

    def leads(self, cell: int, move: int) -> dict[int, float]:
        """The chance of each cell that the move can run into, the likeliest first."""
        chances = np.bincount(self.entered[:, move, cell], self.chances[:, move, cell])
        order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]
        return {int(there): float(chances[there]) for there in order}


@dataclass(frozen=True)
class Branch:
    """The simulations that began with the same moves."""

    moves: tuple[int, ...]
    visits: int
    value: float  # what they collected on average, from the last of those moves on
    branches: tuple["Branch", ...]

    def walk(self) -> Iterator["Branch"]:
        yield self
        for branch in self.branches:
            yield from branch.walk()


@dataclass(frozen=True)
class Search:
    """The futures imagined before one step, in order, as (simulations, steps ahead)."""

    moves: Array  # −1 after an exit
    returns: Array  # the discounted reward from that move on

    def tree(self, simulations: int | None = None) -> Branch:
        """After so many simulations, or all. A branch ends where only one of them went."""
        fewest = max(len(self.moves) * _THINNEST, 1)

        def grown(moves: tuple[int, ...], among: Array) -> Branch:
            depth, branches = len(moves), []
            if depth < self.moves.shape[1] and (len(among) > fewest or not moves):
                taken = self.moves[among, depth]
                branches = [
                    grown((*moves, move), among[taken == move]) for move in sorted({*taken.tolist()} - {-1})
                ]
            value = float(self.returns[among, max(depth - 1, 0)].mean())
            return Branch(moves, len(among), value, tuple(branches))

        return grown((), np.arange(len(self.moves))[:simulations])
