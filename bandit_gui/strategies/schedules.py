"""How a setting such as ε or the temperature falls as the rounds go by."""

from typing import Annotated, Literal

import numpy as np

from bandit_gui.core.arrays import PerRun
from bandit_gui.core.settings import about
from bandit_gui.core.words import number

Schedule = Annotated[
    Literal["constant", "linear", "inverse", "exponential"],
    about(
        "Over time",
        "Whether it explores less as the rounds go by.",
        choices={
            "constant": "Stays the same",
            "linear": "Falls in a straight line",
            "inverse": "Falls as 1/t",
            "exponential": "Keeps halving",
        },
    ),
]
DecayRounds = Annotated[
    int,
    about(
        "Pace, in rounds",
        "A straight line reaches 0 at this round, 1/t starts to fall at it, and halving takes this long.",
        ge=1,
        le=100_000_000,
    ),
]


def remaining(schedule: Schedule, rounds: int, t: PerRun) -> PerRun:
    """The share of the starting value that is left in round t."""
    match schedule:
        case "constant":
            return 1.0
        case "linear":
            return np.maximum(1 - t / rounds, 0)
        case "inverse":
            return np.minimum(rounds / t, 1)
        case "exponential":
            return np.exp2(-t / rounds)


def written(start: str, schedule: Schedule, rounds: int) -> str:
    """The schedule as a formula."""
    pace = number(rounds)
    factors = {
        "linear": f"max(1 − t/{pace}, 0)",
        "inverse": f"min({pace}/t, 1)",
        "exponential": f"½^(t/{pace})",
    }
    if schedule == "constant":
        return start
    return factors[schedule] if start == "1" else f"{start} × {factors[schedule]}"
