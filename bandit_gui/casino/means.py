"""Rows of means, one for each machine, that stand in for the machines' own in some rounds."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from bandit_gui.casino.machines import MAX_MACHINES, Machine
from bandit_gui.core.settings import Amount
from bandit_gui.core.words import counted, number

Means = Annotated[tuple[Amount, ...], Meta(max_length=MAX_MACHINES)]


def picked(row: Sequence[float], order: Sequence[int]) -> tuple[float, ...]:
    return tuple(row[place] for place in order)


def length_problem(subject: str, row: Sequence[float], machines: int) -> str | None:
    if len(row) == machines:
        return None
    return (
        f"{subject} has {counted(len(row), 'number')}. It needs one for each machine, so {number(machines)}."
    )


def means_problem(machines: Mapping[str, Machine], rows: Mapping[str, Sequence[float]]) -> str | None:
    """Why the machines, by name, cannot have these rows of means. A row's key starts a sentence."""
    for subject, row in rows.items():
        if problem := length_problem(subject, row, len(machines)):
            return problem
        for (name, machine), mean in zip(machines.items(), row, strict=True):
            if machine.drift_range is None:
                return f"Machine {name} pays fixed amounts, so it cannot be given another mean."
            low, high = machine.drift_range
            if mean < low:
                return f"{subject} gives machine {name} a mean of {number(mean)}, but it never pays below 0."
            if mean > high:
                return f"{subject} gives machine {name} a chance of {number(mean, 9)}, which is above 1."
    return None
