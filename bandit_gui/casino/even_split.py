"""The results table's column for a table's machines: what each strategy earns beyond an even split."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from typing import Any

from bandit_gui.casino.answering.worth import GainRange
from bandit_gui.casino.snapshot import Snapshot

COLUMN = "vs even split"
EXPLANATION = (
    "What it earns over all rounds beyond pulling every machine equally often. "
    "In brackets is the range that holds 95% of the runs."
)


@dataclass(frozen=True)
class Gain:
    """One strategy's earnings over all rounds so far, with any stake taken off. One run has no range."""

    earned: float
    gain_over_even_split: float
    gain_margin: float | None  # half the width of the range
    gain_low: float | None
    gain_high: float | None


@dataclass(frozen=True)
class EvenSplit:
    earned: float
    ranges: list[GainRange]  # in the experiment's order

    @property
    def gains(self) -> list[Gain]:
        return [
            Gain(self.earned + each.mean, each.mean, each.margin, each.low, each.high) for each in self.ranges
        ]

    def written(self) -> list[str]:
        decimals = min((each.decimals() for each in self.ranges if each.mean), default=0)
        return [each.written(decimals) for each in self.ranges]


def even_split(snapshot: Snapshot) -> EvenSplit | None:
    """None unless the machines are a table's."""
    table = snapshot.table
    return EvenSplit(table.even_split_earned, list(map(GainRange.of, table.gains))) if table else None


def with_gains(table: list[Sequence[Any]], split: EvenSplit | None) -> list[Sequence[Any]]:
    """A header and a row for each strategy, with the gains as further columns."""
    if split is None:
        return table
    more = [[field.name for field in fields(Gain)], *map(astuple, split.gains)]
    return [[*row, *extra] for row, extra in zip(table, more, strict=True)]
