"""What the engine may skip for rules that it knows. Any other strategy gets the plain, guarded treatment."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.engine.ledger import EXTRAS, Ledger
from bandit_gui.strategies import averages, forgetting, linear, optimism, preferences, simple
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.detecting import ChangeDetecting
from bandit_gui.strategies.elimination import SuccessiveElimination
from bandit_gui.strategies.formula import Formula
from bandit_gui.strategies.gittins import Gittins
from bandit_gui.strategies.optimistic_start import OptimisticStart
from bandit_gui.strategies.perfect import PerfectPlay
from bandit_gui.strategies.second_looks import with_second_looks
from bandit_gui.strategies.seen import NotKept, Seen
from bandit_gui.strategies.selectors import Best, Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.thompson import Thompson
from bandit_gui.strategies.turn import Payout, Turn
from bandit_gui.strategies.win_stay import WinStayLoseShift

# These write to nothing that they are shown, read the same facts in every round, bear single precision, and
# accept a t for each run. The contract tests hold them to it. Their subclasses promise nothing.
TRUSTED = frozenset(
    {
        *(averages.Greedy, averages.EpsilonGreedy, averages.WeightedExploration, averages.Boltzmann),
        *(simple.Oracle, simple.Random, simple.ExploreThenCommit),
        *(optimism.ExplorationBonus, optimism.UCB, optimism.TunedUCB, optimism.MOSS, optimism.KLUCB),
        *(forgetting.ConstantStep, forgetting.DiscountedUCB, forgetting.DiscountedThompson),
        *(linear.LinUCB, linear.LinThompson, ChangeDetecting),
        *(preferences.GradientBandit, preferences.EXP3),
        *(SuccessiveElimination, Formula, Gittins, OptimisticStart, PerfectPlay, Thompson, WinStayLoseShift),
    }
)


@dataclass(frozen=True)
class Needs:
    extras: frozenset[str] = EXTRAS
    draws: bool = True
    guards: bool = True


def needs_of(strategy: Strategy, situation: Situation) -> Needs:
    if type(strategy) not in TRUSTED:
        return Needs()
    return _rehearsed(
        strategy,
        replace(
            situation,
            machines=min(situation.machines, 2),
            runs=1,
            contexts=1,
            features=1,
            seed=0,
            first_run=0,
        ),
    )


@lru_cache(maxsize=256)
def _rehearsed(strategy: Strategy, situation: Situation, extras: frozenset[str] = frozenset()) -> Needs:
    """Found by letting it play a few rounds on a ledger that lacks the extras, until it misses none."""
    ledger, state, turn = Ledger(situation, extras), strategy.start(situation), Turn.alone(0, 1)
    turn.reveal(ledger.q)
    try:
        for machine in np.arange(situation.machines)[:, None]:
            payout = Payout(
                machine, np.ones(1), None, strategy.pulled(state, ledger.seen(), machine), machine, "F"
            )
            ledger.enter_pull(machine, machine)
            ledger.enter_payout(machine, payout.amount, machine)
            state = strategy.update(state, ledger.seen(), payout)
        strategy.rule(state, ledger.seen(), turn)
    except NotKept as missing:
        return _rehearsed(strategy, situation, extras | {missing.args[0]})
    return Needs(extras, turn.has_drawn, guards=False)


def quick_ucb(strategy: optimism.UCB, ledger: Ledger, seen: Seen) -> Selector:
    """Its bonus is that of a machine pulled once, times 1/√n, which changes only where a machine paid."""
    highest = Best(ucb_scores(first_bonus(strategy, seen), ledger.inverse_root(), seen.q))
    return with_second_looks(highest, seen) if strategy.needs_second_looks() else highest


def first_bonus(strategy: optimism.UCB, seen: Seen, later: PerRun = 0) -> Array:
    """Of a machine pulled once, so many rounds `later`."""
    return np.asarray(optimism.ucb(0, 1, seen.t + later, strategy.optimism(seen)), seen.q.dtype)


def ucb_scores(bonus: Array, inverse_root: Array, q: Array) -> Array:
    scores = bonus * inverse_root
    scores += q
    return scores
