"""The kinds of slot machine. Each is its settings, a few facts about its payouts, and a way to pay."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeAlias, Union

import numpy as np
from msgspec import Meta

from bandit_gui.casino import payers
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import Noise, Stream
from bandit_gui.core.settings import LARGEST_AMOUNT, Amount, Chance, Name, Settings, Size, about
from bandit_gui.core.words import counted, number, percent
from bandit_gui.strategies.beliefs import Payouts

MAX_MACHINES = 2_000
MAX_RECORDED_PAYOUTS = 5_000_000

_MEAN = about("Mean payout", "What it pays on average, in the long run.")
_SD = about("Spread", "The standard deviation: how far a payout typically lands from the mean.")
_ANY_MEAN = (-math.inf, math.inf)
_POSITIVE_MEAN = (0.0, math.inf)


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

    def describe(self) -> str:
        """Its numbers, in a few words."""
        return f"mean {number(self.expected())}"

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


class Exponential(Machine, frozen=True, kw_only=True, tag="exponential"):
    heading = "Skewed (exponential)"
    summary = "Mostly pays a little and now and then a lot."
    drift_range = _POSITIVE_MEAN

    mean: Annotated[Size, _MEAN] = 1.0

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

    def expected(self) -> float:
        return self.p

    def deviation(self) -> float:
        return math.sqrt(self.p * (1 - self.p))

    def payouts(self) -> Payouts:
        return Payouts.WIN_OR_LOSE

    def describe(self) -> str:
        return f"wins {number(100 * self.p)}% of the time"

    def outcomes(self) -> tuple[Array, Array]:
        return np.array([0.0, 1.0]), np.array([1 - self.p, self.p])

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Coin()


class Normal(Machine, frozen=True, kw_only=True, tag="normal"):
    heading = "Bell curve (normal)"
    summary = "Pays around its mean, as often above as below; it can pay less than nothing."
    drift_range = _ANY_MEAN

    mean: Annotated[Amount, _MEAN] = 1.0
    sd: Annotated[Size, _SD] = 1.0

    def expected(self) -> float:
        return self.mean

    def deviation(self) -> float:
        return self.sd

    def describe(self) -> str:
        return f"mean {number(self.mean)}, spread {number(self.sd)}"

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

    def describe(self) -> str:
        return f"from {number(self.low)} to {number(self.high)}"

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Uniform([machine.high - machine.low for machine in machines])


class LogNormal(Machine, frozen=True, kw_only=True, tag="lognormal"):
    heading = "Long tail (log-normal)"
    summary = "Pays little most of the time, with rare very large payouts, like incomes."
    drift_range = _POSITIVE_MEAN

    mean: Annotated[Size, _MEAN] = 1.0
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

    mean: Annotated[float, _MEAN, Meta(ge=0, le=10_000)] = 2.0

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

    def describe(self) -> str:
        amounts, chances = self.outcomes()
        top = amounts.argmax()
        return f"{super().describe()}; {number(amounts[top])} in {percent(chances[top], 1)} of pulls"


class Recorded(Machine, frozen=True, kw_only=True, dict=True, tag="recorded"):
    heading = "Your data"
    summary = "Pays amounts from a table that you imported."

    values: Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=MAX_RECORDED_PAYOUTS)]
    order: Annotated[
        Literal["resample", "replay"],
        about(
            "Pays",
            "In order, round 1 pays the first value, round 2 the second, and at the end it starts again.",
            choices={"resample": "A value drawn at random", "replay": "The values in order"},
        ),
    ] = "resample"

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

    def describe(self) -> str:
        return f"{super().describe()} over {counted(len(self.values), 'value')}"

    @classmethod
    def payer(cls, machines: Sequence[Self]) -> payers.Payer:
        return payers.Recorded([m.amounts for m in machines], [m.order == "replay" for m in machines])


def _kind_of(amounts: Array) -> Payouts:
    if amounts.min() < 0 or amounts.max() > 1:
        return Payouts.ANY
    return Payouts.WIN_OR_LOSE if ((amounts == 0) | (amounts == 1)).all() else Payouts.FRACTION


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

    def describe(self) -> str:
        return "new means in every run"


MACHINE_GROUPS: dict[str, tuple[type[Machine | Drawn], ...]] = {
    "Start here": (Bernoulli, Exponential, Normal, Drawn),
    "More shapes": (Uniform, LogNormal, Poisson, PayTable),
}
# Recorded machines come from importing a table, so the picker does not offer them.
MACHINES = (*(kind for group in MACHINE_GROUPS.values() for kind in group), Recorded)

if TYPE_CHECKING:
    AnyMachine: TypeAlias = Machine | Drawn
else:
    AnyMachine = Union[MACHINES]  # noqa: UP007 - msgspec tells the members apart by their tags
