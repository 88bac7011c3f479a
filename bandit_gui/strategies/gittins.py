"""An index that weighs what a pull pays now against what it teaches for the rounds that are left.

The constants were tuned together, on the casinos that docs/methods.md names.
"""

import math
from functools import cache

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.beliefs import Beliefs, Payouts, Situation
from bandit_gui.strategies.divergences import BOUNDS
from bandit_gui.strategies.scatter import Scatter
from bandit_gui.strategies.selectors import Best, Either, Selector
from bandit_gui.strategies.turn import Turn

PATIENCE = 2.0  # how much a round still to come counts, for each payout seen
CROWD = 20  # more machines than this must share those rounds
PRIOR_REACH = 1.5  # the imagined payout lies at most so many deviations below a machine's average
VARIANCE_PRIOR = 2  # the prior for a variance counts as so many payouts
MOST_SAY = 10  # and no machine has a greater say than so many in the variance that all share
LEAN = 0.25  # how much a lean toward jackpots raises the index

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
    steps = np.log1p(weight)
    steps *= _STEPS_PER_LOG
    return _index_table(weight.dtype).take(steps.astype(np.intp), mode="clip")


class Leaning(Scatter):
    """Also knows how far a run's payouts lean toward rare large wins."""

    def __init__(self, situation: Situation) -> None:
        super().__init__(situation)
        self._cubes = np.zeros(situation.runs)

    def learn(self, choice: Array, paid: Array, cells: Array) -> None:
        # The running third moment about the average (Pébay, 2008).
        count, spread = self.t, self.spread
        step = (paid - self.pooled_average) / count
        self._cubes += step * (count - 1) * (step * step * count * (count - 2) - 3 * spread * spread)
        super().learn(choice, paid, cells)

    @property
    def lean(self) -> Array:
        """Third moment over variance, or 0 if negative: about the size of a jackpot, where there is one."""
        variance = self.spread**2
        return self.cast(np.maximum(self._cubes, 0) / (self.t - 1) / np.where(variance > 0, variance, np.inf))

    def likely_variance(self) -> Array:
        """The variance that the machines share, unless a machine's own payouts clearly say otherwise."""
        freedom = self.divisor - 1
        say = MOST_SAY / (freedom + MOST_SAY)
        shared = (say * self.squares).sum(axis=0) + VARIANCE_PRIOR * self.spread**2
        shared /= (say * freedom).sum(axis=0) + VARIANCE_PRIOR
        freedom += VARIANCE_PRIOR
        own, doubt = (self.squares + VARIANCE_PRIOR * shared) / freedom, 1 + 2 / np.sqrt(freedom)
        return np.minimum(np.maximum(shared, own / doubt), own * doubt)


class Gittins(Scoring, frozen=True, kw_only=True, tag="gittins"):
    heading = "Gittins index"
    summary = "Weighs what a pull pays now against what it teaches for the rounds left. The one to beat."

    def default_name(self, machines: int) -> str:
        return "Gittins"

    def formula(self) -> str:
        return "highest λ, where λ = E[θ] + K·E[max(θ − λ, 0)] and K ∝ (T − t)/(n + 1)"

    def start(self, situation: Situation) -> Beliefs:
        return Beliefs(situation) if situation.payouts in _EXACT_FAMILIES else Leaning(situation)

    def decide(self, beliefs: Beliefs, turn: Turn) -> Selector:
        """Opening pulls only give the payouts a scale, so with very many machines it tries just some."""
        situation = beliefs.situation
        if beliefs.all_tried or situation.payouts is Payouts.WIN_OR_LOSE:
            return self.rule(beliefs, turn)
        is_early = np.broadcast_to(beliefs.t <= 2 * math.sqrt(situation.rounds), beliefs.last_choice.shape)
        if is_early.all():
            return super().decide(beliefs, turn)
        if not is_early.any():
            return self.rule(beliefs, turn)
        return Either(is_early, super().decide(beliefs, turn), self.rule(beliefs, turn))

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        return Best(turn.note("Index λ", self.score(beliefs, turn)), "has the highest index")

    def score(self, beliefs: Beliefs, turn: Turn) -> Array:
        # The prior is one imagined payout from each machine, at the level of a typical machine.
        q, typical, evidence = turn.note("Estimate q", beliefs.q), _typical(beliefs), beliefs.n + 1
        rounds_left = np.maximum(beliefs.situation.rounds - beliefs.t, 0)
        patience = PATIENCE * min(CROWD / len(q), 1)
        z = standard_index(beliefs.cast(patience * rounds_left) / evidence)
        budget = z * z / evidence
        if not isinstance(beliefs, Leaning):
            mean = turn.note("Likely mean", q + (typical - q) / evidence)
            return BOUNDS[beliefs.situation.payouts](mean, budget / 2)
        variance = beliefs.likely_variance()
        # Limited, or the better of two outstanding machines would be dragged below the one pulled more.
        shift = np.maximum(typical - q, -PRIOR_REACH * np.sqrt(variance))
        mean = q + shift / evidence
        if not beliefs.all_tried:
            tried = beliefs.n > 0
            between = ((q - typical) ** 2 * tried).sum(axis=0) / tried.sum(axis=0, dtype=q.dtype)
            mean, variance = np.where(tried, mean, typical), np.where(tried, variance, between)
        bonus = np.sqrt(variance * budget) + LEAN * beliefs.lean * budget
        return turn.note("Likely mean", mean) + turn.note("Worth of learning", bonus)


def _typical(beliefs: Beliefs) -> Array:
    """The average `q` of each run's tried machines. A win chance starts from a half."""
    tried = len(beliefs.n) if beliefs.all_tried else np.maximum(np.count_nonzero(beliefs.n, axis=0), 1)
    typical = beliefs.q.sum(axis=0) / beliefs.cast(tried)
    if beliefs.situation.payouts is Payouts.WIN_OR_LOSE:
        typical += (0.5 - typical) * beliefs.cast(2 / (beliefs.t + 1))
    return typical
