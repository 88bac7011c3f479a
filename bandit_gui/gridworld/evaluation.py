"""The exact value of policies, for many runs at once.

Cells are taken out one by one, each passing its traffic on to those that remain (state reduction, after
Grassmann, Taksar and Heyman, 1985). Only a band as wide as the map is ever in play, so this is far quicker
than a general solver. No chance is ever subtracted, so a policy that circles for ever is recognised exactly.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.pacing import last
from bandit_gui.gridworld.dynamics import Dynamics

_START, _GONE, _REWARD = -3, -2, -1  # the columns after the band's
_NEVER = 1e-30  # a way out with less chance than this is none
_ENDLESS = 1e200  # stands for ∞, which a chance of 0 would turn into NaN


def best_moves(q: Array, tolerance: float = 0.0) -> Array:
    """Marks the greedy policy: each cell's best moves, among which it draws lots."""
    best = q.max(axis=0)
    return q >= (best - tolerance * np.abs(best) if tolerance else best)


class Judge:
    """A policy is a (moves, cells, runs) array that marks the moves it draws from."""

    def __init__(self, dynamics: Dynamics) -> None:
        self._dynamics = dynamics
        grid = np.arange(dynamics.size).reshape(dynamics.layout.height, -1)
        cells = (grid if grid.shape[0] >= grid.shape[1] else grid.T).ravel()  # across the short side
        self._cells = np.append(cells[dynamics.reachable[cells] & (cells != dynamics.start)], dynamics.start)
        count = len(self._cells)
        rank = np.zeros(dynamics.size, np.intp)
        rank[self._cells] = np.arange(count)
        targets = rank[dynamics.target[:, self._cells]]
        directions, sources = ((targets != np.arange(count)) & (targets != count - 1)).nonzero()
        targets = targets[directions, sources]
        self._band = 1 + int(np.abs(sources - targets)[sources != count - 1].max(initial=0))
        # A link between two cells enters the band just before the first of them leaves it.
        due = np.minimum(sources, targets)
        order = due.argsort()
        self._links = directions[order], sources[order]
        rows = np.where(sources == count - 1, self._band, sources % self._band)[order]
        columns = targets[order] % self._band
        edges = itertools.pairwise(due[order].searchsorted(np.arange(count)).tolist())
        self._arrivals = [(slice(*edge), rows[slice(*edge)], columns[slice(*edge)]) for edge in edges]
        self.work = count * (self._band + 1) * (self._band + 3)  # numbers touched for one run
        self.runs_at_once = max(60_000 * count // self.work, 1)  # what fits the processor's cache

    def start_values(self, policy: Array) -> Array:
        """Each run's value of the start; without discount it can be ±∞."""
        return _with_infinities(last(self._reduce(policy))[_REWARD])

    def cell_values(self, policy: Array) -> Array:
        """The value of every cell under one (moves, cells) policy; 0 where it cannot be reached."""
        *rows, start = (row[:, 0] for row in self._reduce(policy[..., None]))
        values, known = np.zeros(self._dynamics.size), np.zeros(self._band + 3)
        values[self._dynamics.start] = known[_START] = start[_REWARD]
        known[_REWARD] = 1
        for rank in reversed(range(len(rows))):
            values[self._cells[rank]] = known[rank % self._band] = rows[rank] @ known
        return _with_infinities(values)

    def _reduce(self, policy: Array) -> Iterator[Array]:
        """Yield, for each cell as it leaves, where its traffic goes and what it collects on the way."""
        dynamics, cells, band = self._dynamics, self._cells, self._band
        marked = policy[:, cells]
        flow = np.tensordot(dynamics.chances, marked / marked.sum(axis=0), 1)
        weight = dynamics.future_weight[:, cells]
        rates = weight * (dynamics.target[:, cells] == dynamics.start), 1 - weight, dynamics.reward[:, cells]
        own = np.stack([(flow * rate[..., None]).sum(axis=0) for rate in rates], axis=1)
        links = flow[self._links] * dynamics.discount
        front = np.zeros((band + 1, band + 3, policy.shape[-1]))
        passed_on = np.empty_like(front)
        for rank, (arriving, rows, columns) in enumerate(self._arrivals):
            slot = rank % band
            front[rows, columns] += links[arriving]
            front[slot, _START:] += own[rank]
            row = self._leaving(front[slot], slot)
            front += np.multiply(front[:, slot, None], row, out=passed_on)
            front[slot] = front[:, slot] = 0
            yield row
        front[band, _START:] += own[-1]
        yield self._leaving(front[band], _START)

    def _leaving(self, row: Array, own_column: int) -> Array:
        """A cell's row, given that it does not come back to itself."""
        row[own_column] = 0
        total = np.add.reduce(row[:_REWARD], axis=0)
        if total.min() < _NEVER:
            closed = total < _NEVER
            lap = row[_REWARD, closed]
            is_level = np.abs(lap) <= 1e-13 * np.abs(self._dynamics.reward).max()
            row[_REWARD, closed] = np.where(is_level, 0, np.sign(lap) * _ENDLESS)
            row[_GONE, closed] = total[closed] = 1
        return row / total


def _with_infinities(values: Array) -> Array:
    return np.where(np.abs(values) > _ENDLESS**0.5, np.copysign(np.inf, values), values)
