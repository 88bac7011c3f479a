"""Machines whose payouts have a shape around a mean, which can drift."""

import math
from collections.abc import Collection, Sequence
from typing import Annotated, Any, Self

import numpy as np
from msgspec import UNSET, Meta, UnsetType

from bandit_gui.casino.machines import payers
from bandit_gui.casino.machines.base import MEAN, Machine, WithinPeriods, wins_in_words
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Amount, Chance, Size, about
from bandit_gui.core.words import decimals_apart, number
from bandit_gui.strategies.situation import Payouts

_SD = about("Spread", "The standard deviation: how far a payout typically lands from the mean.")
MAX_TRIALS = 10**15
_ANY_MEAN = (-math.inf, math.inf)
_POSITIVE_MEAN = (0.0, math.inf)


class Exponential(Machine, frozen=True, kw_only=True, tag="exponential"):
    heading = "Skewed (exponential)"
    summary = "Mostly pays a little and now and then a lot."
    drift_range = _POSITIVE_MEAN

    mean: Annotated[Size, MEAN] = 1.0

    def expected(self) -> float:
        return self.mean

    def deviation(self) -> float:
        return self.mean

    def payouts(self) -> Payouts:
        return Payouts.EXPONENTIAL

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Exponential()


class Bernoulli(Machine, frozen=True, kw_only=True, tag="bernoulli"):
    heading = "Win or lose"
    summary = "Pays 1 or nothing, like a bent coin."
    drift_range = (0.0, 1.0)

    p: Annotated[Chance, about("Chance to win", "From 0 (never) to 1 (always).")] = 0.5
    # The trials that `p` was counted over. Unset, it is not written, so a challenge keeps its digest.
    trials: Annotated[int, Meta(ge=1, le=MAX_TRIALS)] | UnsetType = UNSET
    within_periods: WithinPeriods | UnsetType = UNSET

    def outdated_by(self, fields: Collection[str]) -> dict[str, Any]:
        # A chance that was typed was never counted.
        return {"trials": UNSET, "within_periods": UNSET} if "p" in fields else {}

    def expected(self) -> float:
        return self.p

    def deviation(self) -> float:
        return math.sqrt(self.p * (1 - self.p))

    def payouts(self) -> Payouts:
        return Payouts.WIN_OR_LOSE

    def describe(self, decimals: int = 0) -> str:
        if self.trials:
            return wins_in_words(self.p, self.trials, decimals)
        return f"wins {number(100 * self.p, 3, decimals - 2)}% of the time"

    def outcomes(self) -> tuple[Array, Array]:
        return np.array([0.0, 1.0]), np.array([1 - self.p, self.p])

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Coin()


class Normal(Machine, frozen=True, kw_only=True, tag="normal"):
    heading = "Bell curve (normal)"
    summary = "Pays around its mean, as often above as below; it can pay less than nothing."
    drift_range = _ANY_MEAN

    mean: Annotated[Amount, MEAN] = 1.0
    sd: Annotated[Size, _SD] = 1.0

    def expected(self) -> float:
        return self.mean

    def deviation(self) -> float:
        return self.sd

    def describe(self, decimals: int = 0) -> str:
        return f"mean {number(self.mean, 3, decimals)}, spread {number(self.sd)}"

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Normal([machine.sd for machine in machines])


class Uniform(Machine, frozen=True, kw_only=True, tag="uniform"):
    heading = "Flat (uniform)"
    summary = "Pays any amount between two limits, all equally likely."
    drift_range = _ANY_MEAN

    low: Annotated[Amount, about("Lowest payout", "The least it ever pays.")] = 0.0
    high: Annotated[Amount, about("Highest payout", "The most it ever pays.")] = 1.0

    def __post_init__(self) -> None:
        if self.low > self.high:
            raise InputError("The lowest payout must not be above the highest.")

    def expected(self) -> float:
        return (self.low + self.high) / 2

    def deviation(self) -> float:
        return (self.high - self.low) / math.sqrt(12)

    def payouts(self) -> Payouts:
        return Payouts.FRACTION if self.low >= 0 and self.high <= 1 else Payouts.ANY

    def describe(self, decimals: int = 0) -> str:
        decimals = max(decimals, decimals_apart([self.low, self.high]))
        return f"from {number(self.low, 3, decimals)} to {number(self.high, 3, decimals)}"

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Uniform([machine.high - machine.low for machine in machines])


class LogNormal(Machine, frozen=True, kw_only=True, tag="lognormal"):
    heading = "Long tail (log-normal)"
    summary = "Pays little most of the time, with rare very large payouts, like incomes."
    drift_range = _POSITIVE_MEAN

    mean: Annotated[Size, MEAN] = 1.0
    sigma: Annotated[
        float,
        about("Tail, σ", "The spread of the payouts' logarithm: more means rarer, larger wins.", ge=0, le=3),
    ] = 1.0

    def expected(self) -> float:
        return self.mean

    def deviation(self) -> float:
        return self.mean * math.sqrt(math.expm1(self.sigma**2))

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.LogNormal([machine.sigma for machine in machines])
