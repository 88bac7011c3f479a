"""What a player believes in the experiment's first run, round by round, for the plot of its estimates."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.engine.mind import Mind

MOST_MACHINES = 12  # more lines could not be told apart


class EstimateLog:
    """A row for each recorded round, with a column for each of the first machines."""

    def __init__(self, rounds: int, machines: int) -> None:
        self._estimates = np.zeros((rounds, min(machines, MOST_MACHINES)))
        self._filled, self._all_paid = 0, False

    def note(self, mind: Mind, column: int = 0) -> None:
        """`column` is the first run's, or in a leap the round's."""
        ledger, row = mind.ledger, self._filled
        q = ledger.q if mind.state is None else mind.strategy.estimates(mind.state, mind.seen())
        self._estimates[row] = q[:MOST_MACHINES, column]
        self._filled += 1
        if not self._all_paid:
            counts = ledger.n[:MOST_MACHINES, column].tolist()
            self._all_paid = 0 not in counts
            self._estimates[row, [place for place, count in enumerate(counts) if not count]] = np.nan

    def so_far(self) -> Array:
        """NaN where a machine has not paid yet."""
        return self._estimates[: self._filled]
