"""Machines that pay from a list of amounts."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from bandit_gui.casino.machines import payers
from bandit_gui.casino.machines.base import MEAN, Machine, WithinPeriods, wins_in_words
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Amount, Chance, Settings, about
from bandit_gui.core.words import counted, number, percent
from bandit_gui.strategies.situation import Payouts

MAX_RECORDED_PAYOUTS = 5_000_000


class Listed(Machine, frozen=True, kw_only=True):
    """A machine with a list of amounts and chances."""

    def outcomes(self) -> tuple[Array, Array]:
        raise NotImplementedError

    def expected(self) -> float:
        amounts, chances = self.outcomes()
        return math.fsum(amounts * chances)

    def deviation(self) -> float:
        amounts, chances = self.outcomes()
        return math.sqrt((amounts - self.expected()) ** 2 @ chances)

    def payouts(self) -> Payouts:
        return _kind_of(self.outcomes()[0])

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Listed([machine.outcomes() for machine in machines])


class Poisson(Listed, frozen=True, kw_only=True, tag="poisson"):
    heading = "Counts (Poisson)"
    summary = "Pays a whole number, like the customers who arrive in an hour."

    mean: Annotated[float, MEAN, Meta(ge=0, le=10_000)] = 2.0

    def expected(self) -> float:
        return self.mean

    def deviation(self) -> float:
        return math.sqrt(self.mean)

    def payouts(self) -> Payouts:
        return Payouts.COUNT

    def outcomes(self) -> tuple[Array, Array]:
        if self.mean == 0:
            return np.zeros(1), np.ones(1)
        reach = 9 * self.deviation() + 15  # counts beyond it are rarer than any draw can hit
        counts = np.arange(max(int(self.mean - reach), 0), int(self.mean + reach), dtype=np.float64)
        # Each count is mean/count times as likely as the one before.
        logs = np.concatenate([[0.0], np.cumsum(math.log(self.mean) - np.log(counts[1:]))])
        weights = np.exp(logs - logs.max())
        return counts, weights / weights.sum()


class Prize(Settings, frozen=True, kw_only=True):
    amount: Annotated[Amount, about("Amount", "What it pays; a loss is negative.")] = 0.0
    chance: Annotated[Chance, about("Chance", "How often it pays this, from 0 to 1.")] = 0.0


class PayTable(Listed, frozen=True, kw_only=True, tag="pay_table"):
    heading = "Pay table"
    summary = "Pays set amounts with set chances: jackpots, losses, anything you can list."

    prizes: Annotated[
        tuple[Prize, ...],
        about("Prizes", "Any chance that is left over pays nothing.", min_length=1, max_length=100),
    ] = (Prize(amount=1.0, chance=0.3), Prize(amount=20.0, chance=0.02))

    def __post_init__(self) -> None:
        total = math.fsum(prize.chance for prize in self.prizes)
        if total > 1 + 1e-9:
            raise InputError(f"The chances add up to {number(total, 10)}, which is more than 1.")

    def outcomes(self) -> tuple[Array, Array]:
        left_over = 1 - math.fsum(prize.chance for prize in self.prizes)
        rows = [(prize.amount, prize.chance) for prize in self.prizes if prize.chance > 0]
        amounts, chances = np.array(rows + [(0.0, left_over)] * (left_over > 1e-9), dtype=np.float64).T
        return amounts, chances

    def describe(self, decimals: int = 0) -> str:
        amounts, chances = self.outcomes()
        top = amounts.argmax()
        return f"{super().describe(decimals)}; {number(amounts[top])} in {percent(chances[top], 1)} of pulls"


class InOrder(Listed, frozen=True, kw_only=True, tag="in_order"):
    """Its payout depends on the player's pulls of it, and not on the round: see `InOrderLists`."""

    heading = "A typed list"
    summary = "Pays the amounts that you type, one for each pull of it, to replay a worked example exactly."

    values: Annotated[
        tuple[Amount, ...],
        about(
            "Payouts, in order",
            "Its first pull pays the first, and so on; after the last it starts again. Their average is "
            "its true mean.",
            min_length=1,
            max_length=1000,
        ),
    ] = (3.0, 14.0, 14.0, 18.0)

    def outcomes(self) -> tuple[Array, Array]:
        amounts, counts = np.unique(self.values, return_counts=True)
        return amounts, counts / len(self.values)

    def describe(self, decimals: int = 0) -> str:
        first = "; ".join(number(value, 6) for value in self.values[:5])
        return f"pays in a loop: {first}" + "…" * (len(self.values) > 5)

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        """What each would pay if it were pulled in every round."""
        return payers.Recorded([np.array(machine.values) for machine in machines], [True] * len(machines))


class InOrderLists:
    """Puts a player's payouts right where they come from a typed list."""

    def __init__(self, machines: Sequence[Machine]) -> None:
        lists = [machine.values if isinstance(machine, InOrder) else (0.0,) for machine in machines]
        self._applies = np.array([isinstance(machine, InOrder) for machine in machines])
        self._amounts, self._lengths = np.concatenate(lists), np.array([len(each) for each in lists])
        self._starts = np.cumsum(self._lengths) - self._lengths

    @classmethod
    def of(cls, machines: Sequence[Machine]) -> Self | None:
        return cls(machines) if any(isinstance(machine, InOrder) for machine in machines) else None

    def pay(self, which: Array, earlier_pulls: Array, otherwise: Array) -> Array:
        place = self._starts[which] + earlier_pulls.astype(np.intp) % self._lengths[which]
        return np.where(self._applies[which], self._amounts[place], otherwise)


class Recorded(Machine, frozen=True, kw_only=True, dict=True, tag="recorded"):
    heading = "Your data"
    summary = "Pays amounts from a table that you imported."

    values: Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=MAX_RECORDED_PAYOUTS)]
    order: Annotated[
        Literal["resample", "replay"],
        about(
            "Pays",
            "In order, round 1 pays the first row, round 2 the second, and at the end it starts again.",
            choices={"resample": "A row drawn at random", "replay": "The rows in order"},
        ),
    ] = "resample"
    within_periods: WithinPeriods | UnsetType = UNSET

    @classmethod
    def of(cls, amounts: Array, **settings: Any) -> Self:
        """Quick for millions of amounts: only the extremes need checking, and the array is kept."""
        extremes = cls(values=(amounts.min(), amounts.max()), **settings)
        machine = replace(extremes, values=tuple(amounts.data))
        vars(machine)["amounts"] = amounts
        return machine

    def __hash__(self) -> int:
        return hash((self.name, len(self.values), self.values[:100]))  # all of them would take too long

    @cached_property
    def amounts(self) -> Array:
        return np.array(self.values, dtype=np.float64)

    @cached_property
    def _facts(self) -> tuple[float, float, Payouts]:
        return float(self.amounts.mean()), float(self.amounts.std()), _kind_of(self.amounts)

    def expected(self) -> float:
        return self._facts[0]

    def deviation(self) -> float:
        return self._facts[1]

    def payouts(self) -> Payouts:
        return self._facts[2]

    def describe(self, decimals: int = 0) -> str:
        if self.payouts() is Payouts.WIN_OR_LOSE:
            return wins_in_words(self.expected(), len(self.values), decimals)
        return f"{super().describe(decimals)} over {counted(len(self.values), 'pull')}"

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Recorded([m.amounts for m in machines], [m.order == "replay" for m in machines])


def _kind_of(amounts: Array) -> Payouts:
    if amounts.min() < 0 or amounts.max() > 1:
        return Payouts.ANY
    return Payouts.WIN_OR_LOSE if ((amounts == 0) | (amounts == 1)).all() else Payouts.FRACTION
