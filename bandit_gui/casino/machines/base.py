"""What every machine is: its settings, a few facts about its payouts, and a way to pay."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self, TypeAlias

import numpy as np
from msgspec import Meta

from bandit_gui.casino.machines import payers
from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream
from bandit_gui.core.settings import Amount, Name, Settings, about
from bandit_gui.core.words import counted, number
from bandit_gui.strategies.situation import Payouts

MAX_MACHINES = 2_000
MEAN = about("Mean payout", "What it pays on average, in the long run.")
# For a table whose split changed: how far comparing within its periods moves a machine's average, and the
# share of its pulls' worth that such a comparison keeps.
WithinPeriods: TypeAlias = tuple[Amount, Annotated[float, Meta(gt=0, le=1)]]


class Machine(Settings, frozen=True, kw_only=True):
    """Subclass with a tag, fill in the methods, and add the class to `MACHINE_GROUPS`."""

    # Where a drifting mean may wander; None if the amounts are fixed, so that the mean cannot move.
    drift_range: ClassVar[tuple[float, float] | None] = None

    name: Name = ""

    def expected(self) -> float:
        """The true mean."""
        raise NotImplementedError

    def deviation(self) -> float:
        """The standard deviation of a payout."""
        raise NotImplementedError

    def payouts(self) -> Payouts:
        return Payouts.ANY

    def describe(self, decimals: int = 0) -> str:
        """Its numbers, in a few words. `decimals` tells its mean from those that it is shown beside."""
        return f"mean {number(self.expected(), 3, decimals)}"

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        """Pays for all the casino's machines of this kind at once."""
        raise NotImplementedError

    def outcomes(self) -> tuple[Array, Array] | None:
        """Its amounts and their chances, if they can be listed."""
        return None

    def sample(self, count: int) -> Array:
        """Typical payouts, always the same ones, for pictures."""
        noise = Stream(0, "picture", range(1)).block(range(count))
        which, mean = np.zeros(count, dtype=np.intp), np.full(count, self.expected())
        return self.payer([self]).pay(noise, (slice(None), 0), which, mean)


def wins_in_words(share: float, pulls: int, decimals: int) -> str:
    """What a table says of a machine that wins or loses."""
    return f"won {number(100 * share, 3, decimals - 2)}% of {counted(pulls, 'pull')}"
