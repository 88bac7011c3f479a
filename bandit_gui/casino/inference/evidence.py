"""All that a table says about its machines before anything is simulated."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bandit_gui.casino.inference.differences import clearly_behind, differ, rows_behind_lead
from bandit_gui.casino.inference.periods import like_for_like
from bandit_gui.casino.inference.posteriors import Posteriors, steadied
from bandit_gui.casino.inference.samples import Samples
from bandit_gui.casino.machines import Machine
from bandit_gui.core.arrays import Array

SURE = 0.95  # the chance to be best from which a machine is called the best
LONG_SHOT = 0.01  # a smaller chance to be best keeps no machine in the running
_FEWEST_FLIPS = 10  # for a coin to be called the best
_LOPSIDED = 1.5  # times the pulls of the least-pulled machine


@dataclass(frozen=True)
class Sample:
    """Each array has an entry for each machine."""

    pulls: Array
    sizes: Array  # what the pulls are worth, which is less if they are compared within periods
    means: Array
    are_coins: bool
    payout_range: tuple[float, float]
    extremes: list[tuple[float, float]]  # each machine's lowest and highest amount; none for coins
    posteriors: Posteriors
    chances_best: Array
    expected_losses: Array  # a pull, against the truly best machine
    differ: bool
    leader: int  # has the highest average
    rows_behind_lead: tuple[int, int] | None  # a machine, and how few of its rows make the whole lead
    pooled_means: Array | None  # the table's plain averages, where `means` compare within its periods instead

    @property
    def has_winner(self) -> bool:
        is_sure = self.differ and float(self.chances_best[self.leader]) >= SURE
        return is_sure and not self.rows_behind_lead and not self.leader_is_barely_tried

    @property
    def leader_is_barely_tried(self) -> bool:
        return self.are_coins and float(self.sizes[self.leader]) < _FEWEST_FLIPS

    @property
    def nothing_paid(self) -> bool:
        return not self.means.any() and (self.are_coins or self.payout_range == (0, 0))

    @property
    def rival(self) -> int:
        """The likeliest to be better than the leader."""
        return max(self._others(), key=lambda each: (self.chances_best[each], self.means[each]))

    def contenders(self) -> list[int]:
        """The leader, and then the machines that may still beat it, the likeliest first."""
        if self.has_winner:
            return [self.leader]
        out = clearly_behind(self.means, self.posteriors, self.leader) | (self.chances_best < LONG_SHOT)
        out &= self.differ
        out[self.rival] = False
        others = (each for each in self._others() if not out[each])
        return [self.leader, *sorted(others, key=lambda each: -self.chances_best[each])]

    @property
    def looks_steered(self) -> bool:
        """Whether the better machines got far more pulls, as they do in a log that a bandit collected."""
        most = self.sizes.argmax()
        is_lopsided = self.sizes[most] > _LOPSIDED * self.sizes.min() + 10
        return bool(is_lopsided and self.means[most] > np.median(self.means)) and self.pooled_means is None

    def _others(self) -> list[int]:
        return [each for each in range(len(self.means)) if each != self.leader]


@lru_cache(maxsize=1)  # the page, the shards and every trial of a sweep ask about the same table
def evidence_of(machines: tuple[Machine, ...]) -> Sample:
    totals = Samples.of(machines)
    samples = like_for_like(machines, totals) or totals
    posteriors = Posteriors.of(samples)
    chances, losses = steadied(samples, posteriors).contest()
    leader = int(np.lexsort((-chances.round(9), -samples.means))[0])
    return Sample(
        totals.sizes,
        samples.sizes,
        samples.means,
        not samples.rows,
        totals.payout_range(),
        [(float(rows.min()), float(rows.max())) for rows in totals.rows],
        posteriors,
        chances,
        losses,
        differ(samples, posteriors),
        leader,
        rows_behind_lead(samples, leader),
        None if samples is totals else totals.means,
    )
