"""Every strategy, grouped as the picker shows them: the simple ones first."""

from typing import TYPE_CHECKING, TypeAlias, Union

from bandit_gui.strategies.averages import Boltzmann, EpsilonGreedy, Greedy, WeightedExploration
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.detecting import ChangeDetecting
from bandit_gui.strategies.elimination import SuccessiveElimination
from bandit_gui.strategies.forgetting import ConstantStep, DiscountedThompson, DiscountedUCB
from bandit_gui.strategies.formula import Formula
from bandit_gui.strategies.gittins import Gittins
from bandit_gui.strategies.linear import LinThompson, LinUCB
from bandit_gui.strategies.optimism import KLUCB, MOSS, UCB, ExplorationBonus, TunedUCB
from bandit_gui.strategies.optimistic_start import OptimisticStart
from bandit_gui.strategies.perfect import PerfectPlay
from bandit_gui.strategies.preferences import EXP3, GradientBandit
from bandit_gui.strategies.python_file import PythonFile
from bandit_gui.strategies.simple import ExploreThenCommit, Oracle, Random
from bandit_gui.strategies.thompson import Thompson
from bandit_gui.strategies.win_stay import WinStayLoseShift

GROUPS: dict[str, tuple[type[Strategy], ...]] = {
    "Start here": (ExploreThenCommit, EpsilonGreedy, Greedy, Random, WinStayLoseShift, Oracle),
    "Exploring with taste": (WeightedExploration, Boltzmann, GradientBandit, SuccessiveElimination),
    "Optimism": (OptimisticStart, ExplorationBonus, UCB, TunedUCB, MOSS, KLUCB),
    "Reasoning with chances": (Thompson, Gittins, PerfectPlay),
    "For machines that change": (ConstantStep, DiscountedUCB, DiscountedThompson, ChangeDetecting, EXP3),
    "For contexts": (LinUCB, LinThompson),
    "Make your own": (Formula, PythonFile),
}
STRATEGIES = tuple(kind for group in GROUPS.values() for kind in group if kind is not PythonFile)  # built in

if TYPE_CHECKING:
    AnyStrategy: TypeAlias = Strategy
else:
    AnyStrategy = Union[(*STRATEGIES, PythonFile)]
