"""The question asked of an A/B log: what would each strategy have earned, against splitting pulls evenly?"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from typing import Any

import numpy as np

from bandit_gui.casino.machines import Recorded
from bandit_gui.casino.player import PAID, REGRET
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.words import counted, decimals_apart, fixed, number, percent

COLUMN = "vs even split"
EXPLANATION = "What it earns over all rounds beyond pulling every machine equally often, as an A/B test does."


@dataclass(frozen=True)
class Gain:
    """One strategy's earnings over all rounds so far, with any stake taken off."""

    earned: float
    gain_over_even_split: float
    gain_margin: float | None  # of the 95% interval; none for a single run


@dataclass(frozen=True)
class EvenSplit:
    earned: float  # exact
    gains: list[Gain]  # in the experiment's order

    def written(self) -> list[str]:
        decimals = decimals_apart((gain.gain_over_even_split for gain in self.gains), alike=1e-9)
        return [
            ("+" if round(gain.gain_over_even_split, decimals) > 0 else "")
            + fixed(gain.gain_over_even_split, decimals)
            + ("" if gain.gain_margin is None else f" ± {fixed(gain.gain_margin, decimals)}")
            for gain in self.gains
        ]

    def sentence(self, snapshot: Snapshot, learners: list[int]) -> str:
        opening = f"In {counted(snapshot.round, 'round')}, an even split earns {number(self.earned, 4)}"
        if not learners:
            return f"{opening}."
        place = max(learners, key=lambda place: self.gains[place].earned)
        best, name = self.gains[place], snapshot.experiment.strategy_names()[place]
        if best.gain_over_even_split <= (best.gain_margin or 0):
            return f"{opening}; no strategy that has to learn clearly earns more."
        share = f" ({percent(best.gain_over_even_split / self.earned, 1)})" if self.earned > 0 else ""
        return f"{opening}; {name} would have earned {number(best.gain_over_even_split)}{share} more."


def even_split(snapshot: Snapshot) -> EvenSplit | None:
    """None unless there are several machines, and all pay from the user's data."""
    experiment, rounds = snapshot.experiment, snapshot.round
    machines = [machine for machine in experiment.machines if isinstance(machine, Recorded)]
    if len(machines) < max(len(experiment.machines), 2) or snapshot.scored < rounds:
        return None
    stakes = experiment.stake * rounds
    even = float(np.mean([_expected_total(machine, rounds) for machine in machines])) - stakes
    if any(machine.order == "replay" for machine in machines):
        tallies = snapshot.now[:, PAID]  # when a machine is pulled matters too, so only payouts can tell
        earned = tallies.mean - stakes
    else:
        tallies = snapshot.now[:, REGRET]  # which leaves out the luck of the payouts
        earned = snapshot.oracle_payoff * rounds - tallies.mean
    margins = [None] * len(earned) if tallies.margin is None else tallies.margin.tolist()
    gains = zip(earned.tolist(), margins, strict=True)
    return EvenSplit(even, [Gain(total, total - even, margin) for total, margin in gains])


def with_gains(table: list[Sequence[Any]], split: EvenSplit | None) -> list[Sequence[Any]]:
    """A header and a row for each strategy, with the gains as further columns."""
    if split is None:
        return table
    more = [[field.name for field in fields(Gain)], *map(astuple, split.gains)]
    return [[*row, *extra] for row, extra in zip(table, more, strict=True)]


def _expected_total(machine: Recorded, rounds: int) -> float:
    part = rounds % len(machine.values) if machine.order == "replay" else 0
    return (rounds - part) * machine.expected() + float(machine.amounts[:part].sum())
