"""Every strategy, grouped as the picker shows them: the simple ones first."""

from typing import TYPE_CHECKING, TypeAlias, Union

from bandit_gui.strategies.averages import Boltzmann, EpsilonGreedy, Greedy, WeightedExploration
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.formula import Formula
from bandit_gui.strategies.optimism import UCB, ExplorationBonus
from bandit_gui.strategies.simple import ExploreThenCommit, Oracle, Random

GROUPS: dict[str, tuple[type[Strategy], ...]] = {
    "Start here": (ExploreThenCommit, EpsilonGreedy, Greedy, Random, Oracle),
    "Exploring with taste": (WeightedExploration, Boltzmann),
    "Optimism": (ExplorationBonus, UCB),
    "Make your own": (Formula,),
}
STRATEGIES = tuple(kind for group in GROUPS.values() for kind in group)

if TYPE_CHECKING:
    AnyStrategy: TypeAlias = Strategy
else:
    AnyStrategy = Union[STRATEGIES]  # noqa: UP007 - msgspec tells the members apart by their tags
