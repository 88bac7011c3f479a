"""What a player believes in the experiment's first run, round by round, for the plot of its estimates."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.engine.mind import Mind

MOST_MACHINES = 12  # more lines could not be told apart
_FIRST = slice(1)


class EstimateLog:
    """A row for each recorded round, with a column for each of the first machines."""

    def __init__(self, rounds: int, machines: int) -> None:
        self._estimates = np.zeros((rounds, min(machines, MOST_MACHINES)))
        self._filled, self._all_paid = 0, False

    def note(self, mind: Mind, columns: Array | slice = _FIRST) -> None:
        """A row for each of the `columns`: the first run's, or in a leap those of several rounds."""
        ledger = mind.ledger
        q = ledger.q if mind.state is None else mind.strategy.estimates(mind.state, mind.seen())
        estimates = q[:MOST_MACHINES, columns].T
        rows = self._estimates[self._filled : self._filled + len(estimates)]
        rows[:] = estimates
        self._filled += len(rows)
        if not self._all_paid:
            unpaid = ledger.n[:MOST_MACHINES, columns].T == 0
            rows[unpaid] = np.nan
            self._all_paid = not np.count_nonzero(unpaid)

    def so_far(self) -> Array:
        """NaN where a machine has not paid yet."""
        return self._estimates[: self._filled]
