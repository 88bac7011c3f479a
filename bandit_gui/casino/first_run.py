"""What a player believes in the experiment's first run, round by round, for the plot of its estimates."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.engine.mind import Mind

MOST_MACHINES = 12  # more lines could not be told apart


class EstimateLog:
    """A row for each recorded round, with a column for each of the first machines."""

    def __init__(self, rounds: int, machines: int) -> None:
        self._estimates, self._counts = np.zeros((2, rounds, min(machines, MOST_MACHINES)))
        self._filled = 0

    def note(self, mind: Mind) -> None:
        ledger = mind.ledger
        q = ledger.q if mind.state is None else mind.strategy.estimates(mind.state, mind.seen())
        self._estimates[self._filled] = q[:MOST_MACHINES, 0]
        self._counts[self._filled] = ledger.n[:MOST_MACHINES, 0]
        self._filled += 1

    def note_all(self, q: Array, n: Array) -> None:
        """Several rounds at once, as (machines, rounds)."""
        rows = slice(self._filled, self._filled + q.shape[1])
        self._estimates[rows], self._counts[rows] = q[:MOST_MACHINES].T, n[:MOST_MACHINES].T
        self._filled = rows.stop

    def so_far(self) -> Array:
        """NaN where a machine has not paid yet."""
        return np.where(self._counts[: self._filled] > 0, self._estimates[: self._filled], np.nan)
