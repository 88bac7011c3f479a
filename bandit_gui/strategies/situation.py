"""What a strategy is told before the game."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Any

import numpy as np

from bandit_gui.core.arrays import Array, layout
from bandit_gui.core.settings import Settings, about

MAX_WAIT = 1_000_000


class Payouts(Enum):
    """The kind of payout that all the machines share."""

    WIN_OR_LOSE = "0 or 1"
    FRACTION = "between 0 and 1"
    EXPONENTIAL = "exponential"
    COUNT = "Poisson counts"
    ANY = "any amount"

    @property
    def within_0_and_1(self) -> bool:
        return self in (Payouts.WIN_OR_LOSE, Payouts.FRACTION)


class Feedback(Settings, frozen=True, kw_only=True):
    """When a player learns what a pull paid. With both, a payout waits out its delay and then for a batch."""

    heading = "Late payouts"
    summary = "A player learns what a pull paid only some rounds later, or in batches."

    delay: Annotated[
        int,
        about(
            "Delay, in rounds", "How many more pulls are made before a payout is known.", ge=0, le=MAX_WAIT
        ),
    ] = 0
    batch: Annotated[
        int,
        about("Batch size", "Payouts are reported together after every so many rounds.", ge=1, le=MAX_WAIT),
    ] = 1

    @property
    def is_late(self) -> bool:
        return self.delay > 0 or self.batch > 1

    def known(self, pulls: int) -> int:
        """How many payouts are known after so many pulls: always the oldest ones."""
        return max(pulls - pulls % self.batch - self.delay, 0)


@dataclass(frozen=True)
class Situation:
    """All that a strategy may know in advance. It plays `runs` separate games side by side."""

    machines: int
    rounds: int
    payouts: Payouts = Payouts.ANY
    runs: int = 1
    feedback: Feedback = field(default_factory=Feedback)
    contexts: int = 1  # how many different ones there are; 0 if none comes twice
    features: int = 1  # how many numbers describe one
    ranked: tuple[range, ...] = ()  # groups of machines that are listed best first; no rule may use this
    seed: int = 0
    first_run: int = 0  # the number of this batch's first run in the experiment
    precision: type = np.float64  # the engine's choice

    def table(self, value: float = 0.0, dtype: Any = None) -> Array:
        """A new (machines, runs) array. Give `dtype=float` if it must keep every digit of long sums."""
        order = layout(self.machines, self.runs)
        return np.full((self.machines, self.runs), value, dtype or self.precision, order)
