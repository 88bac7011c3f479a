"""Machines that are drawn afresh for every run."""

from typing import Annotated, Any, Literal

import numpy as np

from bandit_gui.casino.machines.base import MAX_MACHINES, Machine
from bandit_gui.casino.machines.shapes import Bernoulli, Exponential, Normal
from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Noise
from bandit_gui.core.settings import LARGEST_AMOUNT, Amount, Settings, Size, about


class Drawn(Settings, frozen=True, kw_only=True, tag="drawn"):
    """Several machines whose means are drawn afresh for every run, and sorted so that the first is best."""

    heading = "Random machines"
    summary = "Several machines with new hidden means in every run, so that no strategy suits them by chance."

    count: Annotated[int, about("Machines", "How many to draw.", ge=1, le=MAX_MACHINES)] = 4
    kind: Annotated[
        Literal["exponential", "bernoulli", "normal"],
        about(
            "Kind",
            "Win chances are drawn evenly from 0 to 1. Other means come from a bell curve; skewed machines "
            "drop its sign.",
            choices={
                "exponential": Exponential.heading,
                "bernoulli": Bernoulli.heading,
                "normal": Normal.heading,
            },
        ),
    ] = "exponential"
    centre: Annotated[Amount, about("Centre of the means", "The middle of the bell curve of means.")] = 0.0
    variety: Annotated[Size, about("Spread of the means", "How much the machines differ.")] = 1.0
    sd: Annotated[Size, about("Spread of payouts", "How far a payout typically lands from its mean.")] = 1.0

    def unused_fields(self) -> set[str]:
        return {"exponential": {"sd"}, "bernoulli": {"centre", "variety", "sd"}, "normal": set()}[self.kind]

    def with_mean(self, mean: float) -> Machine:
        mean = min(max(mean, -LARGEST_AMOUNT), LARGEST_AMOUNT)
        if self.kind == "normal":
            return Normal(mean=mean, sd=self.sd)
        return Bernoulli(p=mean) if self.kind == "bernoulli" else Exponential(mean=mean)

    def typical(self) -> Machine:
        """One machine that stands for the group wherever the exact mean does not matter."""
        means = {"exponential": abs(self.centre) + self.variety, "bernoulli": 0.5, "normal": self.centre}
        return self.with_mean(means[self.kind])

    def means(self, noise: Noise) -> Array:
        """(count, runs) means from as much noise."""
        means: Any = noise.uniform if self.kind == "bernoulli" else self.centre + self.variety * noise.normal
        return np.sort(np.abs(means) if self.kind == "exponential" else means, axis=0)[::-1]

    def describe(self, decimals: int = 0) -> str:
        return "new means in every run"
