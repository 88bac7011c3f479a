"""A map as tables: where each step leads and what it pays. Cells are numbered row by row."""

from functools import lru_cache

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream
from bandit_gui.gridworld.cells import OFFSETS, cell_name
from bandit_gui.gridworld.world import CLIFF, EXIT, WALL, Layout, World


class Dynamics:
    """Tables are (directions, cells). A direction is the way that a move really went, after any slip."""

    def __init__(self, world: World, layout: Layout) -> None:
        self.layout, self.slip, self.discount = layout, world.slip, world.discount
        tiles = layout.tiles().values()
        grounds, pays = np.array([t.ground for t in tiles]), np.array([t.reward for t in tiles])
        self.size, self.start = len(tiles), layout.start[0] * layout.width + layout.start[1]
        here = np.arange(self.size)
        rows, columns = np.divmod(here, layout.width)
        self.faced = np.stack(  # the neighbour that way; at the map's edge, the cell itself
            [
                (rows + down).clip(0, layout.height - 1) * layout.width
                + (columns + right).clip(0, layout.width - 1)
                for down, right in OFFSETS
            ]
        )
        self.entered = np.where(grounds[self.faced] == WALL, here, self.faced)
        self.ends, self.falls = grounds[self.entered] == EXIT, grounds[self.entered] == CLIFF
        self.target = np.where(self.ends | self.falls, self.start, self.entered)  # where the next step begins
        collected = np.where(self.entered == here, 0, pays[self.entered])
        self.reward = np.where(self.falls, -world.cliff_cost, collected - world.step_cost)
        self.future_weight = np.where(self.ends, 0, world.discount)  # an exit's future is worth 0
        ahead = np.eye(4)
        sideways = np.roll(ahead, 1, 0) + np.roll(ahead, -1, 0)
        self.chances = (1 - world.slip) * ahead + world.slip / 2 * sideways  # (moves, directions), symmetric
        self._direction_starts = np.arange(8) % 4 * self.size
        self.reachable = self._flood()

    def _flood(self) -> Array:
        """Whether each cell can be stood on, coming from the start."""
        neighbours, found, edge = self.target.T.tolist(), {self.start}, {self.start}
        while edge:
            edge = {cell for known in edge for cell in neighbours[known]} - found
            found |= edge
        return np.isin(np.arange(self.size), list(found))

    @property
    def has_way_out(self) -> bool:
        return bool(self.ends[:, self.reachable].any())

    def walled_off(self) -> list[int]:
        """The cells with a reward that no step from the start ever runs into."""
        pays = np.array([tile.reward > 0 for tile in self.layout.tiles().values()])
        pays[self.entered[:, self.reachable]] = False
        return [int(cell) for cell in pays.nonzero()[0]]

    def name(self, cell: int) -> str:
        return cell_name(divmod(int(cell), self.layout.width))

    def veers(self, luck: Array) -> Array:
        """The quarter turns that uniform numbers add to moves."""
        return (luck < self.slip) + 2 * (luck < self.slip / 2)

    def outcomes(self, cells: Array, moves: Array, veers: Array) -> Array:
        """Where these steps lie in the flattened tables."""
        return self._direction_starts[moves + veers] + cells

    def move_values(self, values: Array) -> Array:
        """The worth of each move, as (moves, cells), given the worth of each cell."""
        return self.chances @ (self.reward + self.future_weight * values[self.target])


@lru_cache(maxsize=8)
def dynamics_of(world: World) -> tuple[Dynamics, ...]:
    """One for each phase."""
    return tuple(Dynamics(world, layout) for layout in world.layouts())


def slip_luck(seed: int, runs: range) -> Stream:
    """Everyone in a run slips on the same steps, the person who plays included."""
    return Stream(seed, "slips", runs)
