"""Every kind of slot machine, grouped as the picker shows them."""

from typing import TYPE_CHECKING, TypeAlias, Union

from bandit_gui.casino.machines.base import MAX_MACHINES, Machine
from bandit_gui.casino.machines.drawn import Drawn
from bandit_gui.casino.machines.listed import (
    MAX_RECORDED_PAYOUTS,
    InOrder,
    InOrderLists,
    PayTable,
    Poisson,
    Prize,
    Recorded,
)
from bandit_gui.casino.machines.shapes import MAX_TRIALS, Bernoulli, Exponential, LogNormal, Normal, Uniform

__all__ = [
    "MACHINES",
    "MACHINE_GROUPS",
    "MAX_MACHINES",
    "MAX_RECORDED_PAYOUTS",
    "MAX_TRIALS",
    "AnyMachine",
    "Bernoulli",
    "Drawn",
    "Exponential",
    "InOrder",
    "InOrderLists",
    "LogNormal",
    "Machine",
    "Normal",
    "PayTable",
    "Poisson",
    "Prize",
    "Recorded",
    "Uniform",
]

MACHINE_GROUPS: dict[str, tuple[type[Machine | Drawn], ...]] = {
    "Start here": (Bernoulli, Exponential, Normal, Drawn),
    "More shapes": (Uniform, LogNormal, Poisson, PayTable, InOrder),
}
# Recorded machines come from importing a table, so the picker does not offer them.
MACHINES = (*(kind for group in MACHINE_GROUPS.values() for kind in group), Recorded)

if TYPE_CHECKING:
    AnyMachine: TypeAlias = Machine | Drawn
else:
    AnyMachine = Union[MACHINES]  # noqa: UP007 - msgspec tells the members apart by their tags
