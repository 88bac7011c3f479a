"""Beliefs that also know how much each machine's payouts vary."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.strategies.beliefs import Beliefs, Situation

PRIOR_FREEDOM = 3  # the least for which a Student posterior has a variance


class Scatter(Beliefs):
    """`squares` sums each machine's squared distances from its own average."""

    def __init__(self, situation: Situation, track_spread: bool = True) -> None:
        super().__init__(situation, track_spread)
        self.squares = situation.table()

    def _estimate(self, cells: Array, paid: Array, sums: Array, pulls: Array) -> Array:
        # Welford's update, which loses no digits to a huge mean.
        average = sums / pulls
        self.squares.ravel("K")[cells] += (paid - average) ** 2 * (pulls / np.maximum(pulls - 1, 1))
        return average

    @property
    def variance(self) -> Array:
        """Of each machine's payouts so far, dividing by n."""
        return self.squares / self.divisor

    @property
    def evidence(self) -> Array:
        """How many payouts `q` and `squares` stand for."""
        return self.n

    def likely_squares(self) -> tuple[Array, Array]:
        """`squares` and their degrees of freedom, with a prior that a machine varies as all payouts do."""
        freedom = np.maximum(self.evidence, 1)
        freedom += PRIOR_FREEDOM - 1
        return self.squares + PRIOR_FREEDOM * self.spread**2, freedom
