"""An index that weighs what a pull pays now against what it teaches for the rounds that are left.

The constants were tuned together, on the casinos that docs/methods.md names.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.near_one import log1p
from bandit_gui.strategies import second_looks
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.divergences import BOUNDS
from bandit_gui.strategies.roles import Role
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Either, Selector
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Payout, Turn
from bandit_gui.strategies.variances import pooled_variances

PATIENCE = 2.0  # how much a round still to come counts, for each payout seen
CROWD = 20  # more machines than this must share those rounds
PRIOR_REACH = 1.5  # the imagined payout lies at most so many deviations below a machine's average
LEAN = 0.25  # how much a lean toward jackpots raises the index
LONG_TAIL = 0.25  # the weight of the long-tailed index, where the machines are plainly unlike
WILD = 10  # times the usual variance, for a second look; below that the index sees to it

_EXACT_FAMILIES = (Payouts.WIN_OR_LOSE, Payouts.EXPONENTIAL)
_STEPS_PER_LOG = 500


@cache
def _index_table(real: np.dtype) -> Array:
    z = np.linspace(1e-3, 6, 2000)
    excess = np.exp(-z * z / 2) / math.sqrt(2 * math.pi) - z * [math.erfc(x / math.sqrt(2)) / 2 for x in z]
    logs = (np.arange(20 * _STEPS_PER_LOG) + 0.5) / _STEPS_PER_LOG
    return np.interp(logs, np.log1p(z / excess), z).astype(real)


def standard_index(weight: Array) -> Array:
    """The z that solves z = weight × E[(Z − z)⁺] for a standard normal Z."""
    steps = log1p(weight)
    steps *= _STEPS_PER_LOG
    return _index_table(weight.dtype).take(steps.astype(np.intp), mode="clip")


@dataclass
class ThirdMoment:
    """Each run's summed cubes about the average, with the average and spread that they were last taken at."""

    cubes: Array
    pooled: Array
    spread: Array


Cubes: TypeAlias = ThirdMoment | None  # None where the family of the payouts is known


def lean(cubes: Array, seen: Seen) -> Array:
    """Third moment over variance, or 0 if negative: about the size of a jackpot, where there is one."""
    variance = seen.spread**2
    third = np.maximum(cubes, 0) / np.maximum(seen.count, 1)
    return (third / np.where(variance > 0, variance, np.inf)).astype(variance.dtype)


def blended(z: Array, long_tailed: Array, unlikeness: Array) -> Array:
    """Where the machines are unlike, few payouts say little of a variance, and a posterior has long tails."""
    return (1 - (1 - LONG_TAIL) * unlikeness) * z + LONG_TAIL * unlikeness * long_tailed


class Gittins(Scoring[Cubes], frozen=True, kw_only=True, tag="gittins"):
    heading = "Gittins index"
    summary = "Weighs what a pull pays now against what it teaches for the rounds left. The one to beat."

    def default_name(self, machines: int) -> str:
        return "Gittins"

    def formula(self) -> str:
        return "highest λ, where λ = E[θ] + K·E[max(θ − λ, 0)] and K ∝ (T − t)/(n + 1)"

    def start(self, situation: Situation) -> Cubes:
        return None if situation.payouts in _EXACT_FAMILIES else ThirdMoment(*np.zeros((3, situation.runs)))

    def update(self, state: Cubes, seen: Seen, payout: Payout) -> Cubes:
        if state is None:
            return None
        # The running third moment about the average (Pébay, 2008).
        count = seen.count
        step = (payout.amount - state.pooled) / count
        cubes = state.cubes + step * (count - 1) * (step * step * count * (count - 2) - 3 * state.spread**2)
        return ThirdMoment(cubes, seen.pooled, seen.spread)

    def decide(self, state: Cubes, seen: Seen, turn: Turn) -> Selector:
        """Opening pulls only give the payouts a scale, so with very many machines it tries just some."""
        if seen.all_tried or seen.situation.payouts is Payouts.WIN_OR_LOSE:
            return self.rule(state, seen, turn)
        is_early = seen.n.sum(axis=0) + 1 <= 2 * math.sqrt(seen.situation.rounds)
        if is_early.all():
            return super().decide(state, seen, turn)
        if not is_early.any():
            return self.rule(state, seen, turn)
        return Either(is_early, super().decide(state, seen, turn), self.rule(state, seen, turn))

    def rule(self, state: Cubes, seen: Seen, turn: Turn) -> Selector:
        highest = Best(
            turn.note("Index λ", self.score(state, seen, turn), Role.AMOUNT), "has the highest index"
        )
        share = seen.rounds_left / len(seen.n)
        due = np.sqrt(share)
        # A machine is in doubt only after two payouts.
        if seen.situation.payouts not in second_looks.FREE_TO_DIFFER or np.all(due <= 2):
            return highest
        in_doubt = second_looks.doubtful(seen, WILD)
        return second_looks.owed_first(highest, seen, in_doubt, due, second_looks.least_pulls(share), turn)

    def score(self, state: Cubes, seen: Seen, turn: Turn) -> Array:
        # The prior is one imagined payout from each machine, at the level of a typical machine.
        q, typical, evidence = turn.note("Average q", seen.q, Role.AMOUNT), _typical(seen), seen.n + 1
        patience = PATIENCE * min(CROWD / len(q), 1)
        # Payouts on their way will teach as much without another pull, though they move no mean yet.
        promised = evidence if seen.pulls is seen.n else np.maximum(seen.pulls + 1, evidence)
        z = standard_index(patience * seen.rounds_left / promised)
        budget = z * z / promised
        if state is None:
            mean = turn.note("Likely mean", q + (typical - q) / evidence, Role.ESTIMATE)
            return BOUNDS[seen.situation.payouts](mean, budget / 2)
        variance, unlikeness = pooled_variances(seen.freedom, seen.squares, seen.spread)
        # Limited, or the better of two outstanding machines would be dragged below the one pulled more.
        mean = q + np.maximum(typical - q, -PRIOR_REACH * np.sqrt(variance)) / evidence
        if not seen.all_tried:
            tried = np.sign(seen.n)
            between = ((q - typical) ** 2 * tried).sum(axis=0) / np.maximum(tried.sum(axis=0), 1)
            untried = 1 - tried
            mean, variance = mean * tried + typical * untried, variance * tried + between * untried
        # With long tails the index grows as the root of the pulls to be gained, and not as their logarithm.
        reach = blended(z, np.sqrt(seen.rounds_left / len(q) / promised), unlikeness)
        # Others' jackpots speak for a machine that is like them, or has not yet shown what it is like.
        kinship = 1 - unlikeness * ~second_looks.never_varied(seen)
        bonus = reach * np.sqrt(variance / promised) + LEAN * lean(state.cubes, seen) * kinship * budget
        mean = turn.note("Likely mean", mean, Role.ESTIMATE)
        return mean + turn.note("Worth of learning", bonus, Role.EXTRA)


def _typical(seen: Seen) -> Array:
    """The average `q` of each run's tried machines. A win chance starts from a half."""
    tried = len(seen.n) if seen.all_tried else np.maximum(np.sign(seen.n).sum(axis=0), 1)
    typical = seen.q.sum(axis=0) / tried
    if seen.situation.payouts is Payouts.WIN_OR_LOSE:
        typical += (0.5 - typical) * (2 / (seen.n.sum(axis=0) + 2))
    return typical
