"""The machines that strategies are checked on."""

from collections.abc import Sequence
from typing import TypeAlias

from bandit_gui.casino.machines import (
    AnyMachine,
    Bernoulli,
    Drawn,
    Exponential,
    LogNormal,
    Normal,
    PayTable,
    Poisson,
    Prize,
    Uniform,
)
from bandit_gui.strategies.situation import Payouts

Casino: TypeAlias = Sequence[AnyMachine]


def _coins(*chances: float) -> Casino:
    return [Bernoulli(p=p) for p in chances]


def _normals(*means: float, sd: float = 1) -> Casino:
    return [Normal(mean=mean, sd=sd) for mean in means]


def _gamble(chance: float) -> PayTable:
    return PayTable(prizes=(Prize(amount=18, chance=chance), Prize(amount=-5, chance=1 - chance)))


# In each, the first machine is the worst and the last is the best.
CASINOS: dict[Payouts, Casino] = {
    Payouts.WIN_OR_LOSE: _coins(0.3, 0.5, 0.6),
    Payouts.FRACTION: [Uniform(low=low, high=low + 0.5) for low in (0.25, 0.375, 0.5)],
    Payouts.EXPONENTIAL: [Exponential(mean=mean) for mean in (0.5, 1, 1.5)],
    Payouts.COUNT: [Poisson(mean=mean) for mean in (0.5, 1, 1.5)],
    Payouts.ANY: _normals(-0.5, 0, 0.5),
}
# Each name completes "With …".
ODD_CASINOS: dict[str, Casino] = {
    "one machine": _coins(0.5),
    "machines that always or never win": _coins(0, 1, 1),
    "no wins at all": _coins(0, 0),
    "nothing paid": [Exponential(mean=0)] * 2,
    "counts of none and of thousands": [Poisson(mean=0), Poisson(mean=10_000)],
    "constant losses": _normals(-2, -2, -2, sd=0),
    "huge payouts": [*_normals(-1e15, 1e15, sd=1e15), LogNormal(mean=1e15, sigma=3)],
    "tiny payouts": [Exponential(mean=1e-200), Exponential(mean=1e-30)],
    "payouts of 18 and −5": [_gamble(0.5), _gamble(0.2)],
    "more machines than rounds": [Drawn(count=40, kind="normal")],
}
# Homework may take payouts to be 0 or 1, so that is what it is held to.
HOMEWORK = [_coins(0.3, 0.5, 0.7), _coins(0.6, 0.55, 0.2, 0.4, 0.5), _coins(0.15, 0.1)]
LOSSES = _normals(-3, -2, -2.5)
