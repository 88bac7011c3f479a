"""Every name of `import bandit_gui as bg`. `X as X` is how a module tells type checkers that it offers X."""

import typing as _typing

from bandit_gui.api.checking import CheckReport as CheckReport
from bandit_gui.api.checking import check_strategy as check_strategy
from bandit_gui.api.results import Results as Results
from bandit_gui.api.results import SweepResults as SweepResults
from bandit_gui.api.results import WorldResults as WorldResults
from bandit_gui.api.running import compare as compare
from bandit_gui.api.running import replace as replace
from bandit_gui.api.running import run as run
from bandit_gui.api.running import sweep as sweep
from bandit_gui.api.storing import load as load
from bandit_gui.api.storing import load_strategies as load_strategies
from bandit_gui.api.storing import preset as preset
from bandit_gui.api.storing import presets as presets
from bandit_gui.api.storing import save as save
from bandit_gui.api.tables import Table as Table
from bandit_gui.api.tracing import Trace as Trace
from bandit_gui.casino.changes import Drift as Drift
from bandit_gui.casino.changes import Script as Script
from bandit_gui.casino.changes import ScriptStep as ScriptStep
from bandit_gui.casino.changes import Switch as Switch
from bandit_gui.casino.classroom.challenge import Challenge as Challenge
from bandit_gui.casino.classroom.challenge import Result as _Result
from bandit_gui.casino.contexts import Feature as Feature
from bandit_gui.casino.contexts import LinearContexts as LinearContexts
from bandit_gui.casino.contexts import NamedContext as NamedContext
from bandit_gui.casino.contexts import NamedContexts as NamedContexts
from bandit_gui.casino.experiment import Experiment as Experiment
from bandit_gui.casino.game.game import Game as Game
from bandit_gui.casino.machines import MACHINES as _MACHINES
from bandit_gui.casino.machines import Prize as Prize
from bandit_gui.core.errors import InputError as InputError
from bandit_gui.gridworld.learners import LEARNER_GROUPS as _LEARNER_GROUPS
from bandit_gui.gridworld.setup import WorldSetup as WorldSetup
from bandit_gui.gridworld.world import Layout as Layout
from bandit_gui.gridworld.world import Reward as Reward
from bandit_gui.gridworld.world import World as World
from bandit_gui.strategies.base import Scoring as Scoring
from bandit_gui.strategies.base import Strategy as Strategy
from bandit_gui.strategies.catalogue import STRATEGIES as _STRATEGIES
from bandit_gui.strategies.roles import Role as Role
from bandit_gui.strategies.seen import Seen as Seen
from bandit_gui.strategies.selectors import Best as Best
from bandit_gui.strategies.selectors import Either as Either
from bandit_gui.strategies.selectors import Proportional as Proportional
from bandit_gui.strategies.selectors import Selector as Selector
from bandit_gui.strategies.selectors import Sometimes as Sometimes
from bandit_gui.strategies.selectors import Uniform as _Uniform
from bandit_gui.strategies.selectors import softmax as softmax
from bandit_gui.strategies.situation import Feedback as Feedback
from bandit_gui.strategies.situation import Payouts as Payouts
from bandit_gui.strategies.situation import Situation as Situation
from bandit_gui.strategies.turn import Context as Context
from bandit_gui.strategies.turn import Payout as Payout
from bandit_gui.strategies.turn import Turn as Turn

ChallengeResult = _Result  # beside `Results`, its own name would mislead
Evenly = _Uniform  # the selector; `Uniform` is the machine

if _typing.TYPE_CHECKING:  # which cannot read the catalogues; a test names any line that is missing here
    from bandit_gui.casino.machines.drawn import Drawn as Drawn
    from bandit_gui.casino.machines.listed import InOrder as InOrder
    from bandit_gui.casino.machines.listed import PayTable as PayTable
    from bandit_gui.casino.machines.listed import Poisson as Poisson
    from bandit_gui.casino.machines.listed import Recorded as Recorded
    from bandit_gui.casino.machines.shapes import Bernoulli as Bernoulli
    from bandit_gui.casino.machines.shapes import Exponential as Exponential
    from bandit_gui.casino.machines.shapes import LogNormal as LogNormal
    from bandit_gui.casino.machines.shapes import Normal as Normal
    from bandit_gui.casino.machines.shapes import Uniform as Uniform
    from bandit_gui.gridworld.learners import DynaQ as DynaQ
    from bandit_gui.gridworld.learners import DynaQPlus as DynaQPlus
    from bandit_gui.gridworld.learners import ModelBased as ModelBased
    from bandit_gui.gridworld.learners import QLearning as QLearning
    from bandit_gui.gridworld.learners import Sarsa as Sarsa
    from bandit_gui.gridworld.learners import Uct as Uct
    from bandit_gui.strategies.averages import Boltzmann as Boltzmann
    from bandit_gui.strategies.averages import EpsilonGreedy as EpsilonGreedy
    from bandit_gui.strategies.averages import Greedy as Greedy
    from bandit_gui.strategies.averages import WeightedExploration as WeightedExploration
    from bandit_gui.strategies.detecting import ChangeDetecting as ChangeDetecting
    from bandit_gui.strategies.elimination import SuccessiveElimination as SuccessiveElimination
    from bandit_gui.strategies.forgetting import ConstantStep as ConstantStep
    from bandit_gui.strategies.forgetting import DiscountedThompson as DiscountedThompson
    from bandit_gui.strategies.forgetting import DiscountedUCB as DiscountedUCB
    from bandit_gui.strategies.formula import Formula as Formula
    from bandit_gui.strategies.gittins import Gittins as Gittins
    from bandit_gui.strategies.linear import LinThompson as LinThompson
    from bandit_gui.strategies.linear import LinUCB as LinUCB
    from bandit_gui.strategies.optimism import KLUCB as KLUCB
    from bandit_gui.strategies.optimism import MOSS as MOSS
    from bandit_gui.strategies.optimism import UCB as UCB
    from bandit_gui.strategies.optimism import ExplorationBonus as ExplorationBonus
    from bandit_gui.strategies.optimism import TunedUCB as TunedUCB
    from bandit_gui.strategies.optimistic_start import OptimisticStart as OptimisticStart
    from bandit_gui.strategies.perfect import PerfectPlay as PerfectPlay
    from bandit_gui.strategies.preferences import EXP3 as EXP3
    from bandit_gui.strategies.preferences import GradientBandit as GradientBandit
    from bandit_gui.strategies.simple import ExploreThenCommit as ExploreThenCommit
    from bandit_gui.strategies.simple import Oracle as Oracle
    from bandit_gui.strategies.simple import Random as Random
    from bandit_gui.strategies.thompson import Thompson as Thompson
    from bandit_gui.strategies.win_stay import WinStayLoseShift as WinStayLoseShift
else:
    globals().update(
        (kind.__name__, kind)
        for kinds in (_STRATEGIES, _MACHINES, *_LEARNER_GROUPS.values())
        for kind in kinds
    )
    __all__ = sorted(name for name in globals() if not name.startswith("_"))
