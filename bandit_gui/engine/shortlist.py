"""The few of very many machines that can lead in the coming rounds."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.picking import one_of_each


class Shortlist:
    """Cells of a (machines, runs) table in Fortran order, run after run. Some runs have more than others."""

    def __init__(self, scores: Array, at_most: Array, depth: int, also: Array | None = None) -> None:
        """It holds the cells that may rise to the best `depth` or so of the `scores`, and `also` these."""
        machines, runs = scores.shape
        # Any floor gives the right choices, so a quick one will do: from the best of each few machines.
        few = max(machines // (4 * depth), 1)
        bests = scores.T[:, : machines - machines % few].reshape(runs, few, -1).max(axis=1)
        self._floor = np.partition(bests, -depth)[:, -depth].copy()
        listed = (at_most >= self._floor).ravel("F")
        if also is not None:
            listed[also] = True
        (self.cells,) = listed.nonzero()
        self._edges = self.cells.searchsorted(np.arange(runs + 1) * machines)
        self._starts, self._lengths = self._edges[:-1], np.diff(self._edges)
        self._machines = self.cells - (np.arange(runs) * machines).repeat(self._lengths)
        self.picked = self._starts  # the places in `cells` that `highest` gave last

    def for_each_cell(self, of_each_run: Array) -> Array:
        return of_each_run.repeat(self._lengths)

    def highest(self, scores: Array, roll: Array) -> Array | None:
        """As `picking.highest`, from the listed cells' scores; None if a machine left out might lead."""
        top = np.maximum.reduceat(scores, self._starts)
        if np.count_nonzero(top >= self._floor) < len(top):
            return None
        (leaders,) = (scores == self.for_each_cell(top)).nonzero()
        self.picked = one_of_each(leaders, self._edges, roll) if len(leaders) > len(top) else leaders
        return self._machines[self.picked]
