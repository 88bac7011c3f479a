"""The ways in which machines can change during a run."""

import itertools
from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, Self, TypeAlias

from msgspec.structs import replace

from bandit_gui.casino.machines import Machine
from bandit_gui.casino.means import Means, means_problem, picked
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Settings, Size, about
from bandit_gui.core.words import number

MAX_ROUNDS = 10_000_000  # pull counts stay exact in single precision
MAX_STEPS = 1000


class Drift(Settings, frozen=True, kw_only=True, tag="drift"):
    heading = "Means drift"
    summary = "Every mean takes a small random step each round."

    step: Annotated[
        Size, about("Drift per round", "The typical change of a mean in one round, in payout units.")
    ] = 0.02
    pull_back: Annotated[
        float,
        about(
            "Pull back to the first mean",
            "The share of the way back to its start that a mean moves each round.",
            ge=0,
            le=1,
        ),
    ] = 0.0


class Switch(Settings, frozen=True, kw_only=True, tag="switch"):
    heading = "Machines swap"
    summary = "Now and then each machine secretly takes over the payouts of the next."

    every: Annotated[int, about("Rounds between", "How long until the next swap.", ge=1, le=MAX_ROUNDS)] = 500


class ScriptStep(Settings, frozen=True, kw_only=True):
    round: Annotated[int, about("From round", "The first round with these means.", ge=1, le=MAX_ROUNDS)]
    means: Annotated[Means, about("Means", "Each machine's mean payout, in the order of the machines.")]


class Script(Settings, frozen=True, kw_only=True, tag="schedule"):
    heading = "Your script"
    summary = (
        "From rounds that you choose, the machines have new means. Until the first, they have their own."
    )

    steps: Annotated[
        tuple[ScriptStep, ...], about("Changes", "In the order of their rounds.", max_length=MAX_STEPS)
    ] = ()

    def __post_init__(self) -> None:
        for earlier, later in itertools.pairwise(step.round for step in self.steps):
            if later <= earlier:
                raise InputError(
                    f"Each change must come after the one before, but round {number(later)} follows round "
                    f"{number(earlier)}."
                )

    def steps_by(self, round_number: int) -> int:
        """How many of the steps have begun in this round."""
        return bisect_right(self.steps, round_number, key=lambda step: step.round)

    def problem(self, machines: dict[str, Machine]) -> str | None:
        rows = {f"The change in round {number(step.round)}": step.means for step in self.steps}
        return means_problem(machines, rows)

    def reordered(self, order: Sequence[int]) -> Self:
        return replace(
            self, steps=tuple(replace(step, means=picked(step.means, order)) for step in self.steps)
        )


Change: TypeAlias = Drift | Switch | Script
