"""Thompson sampling: pull each machine as often as it is likely to be the best."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.strategies import draws
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.beliefs import Beliefs, Payouts, Situation
from bandit_gui.strategies.scatter import Scatter
from bandit_gui.strategies.selectors import Best, Selector
from bandit_gui.strategies.turn import Turn


class Thompson(Strategy, frozen=True, kw_only=True, tag="thompson"):
    heading = "Thompson sampling"
    summary = "Makes a random but plausible guess at every machine's true mean, and pulls the highest guess."
    uses_draws = True

    def default_name(self, machines: int) -> str:
        return "Thompson"

    def formula(self) -> str:
        return "highest random guess at θ, drawn to fit the payouts seen"

    def start(self, situation: Situation) -> Beliefs:
        if situation.payouts in (Payouts.WIN_OR_LOSE, Payouts.EXPONENTIAL):
            return Beliefs(situation, track_spread=situation.payouts is Payouts.EXPONENTIAL)
        return Scatter(situation)

    def decide(self, beliefs: Beliefs, turn: Turn) -> Selector:
        # Only a win chance has a prior that needs no payout to give it a scale.
        knows_scale = beliefs.situation.payouts is Payouts.WIN_OR_LOSE
        return self.rule(beliefs, turn) if knows_scale else super().decide(beliefs, turn)

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        turn.note("Estimate q", beliefs.q)
        return Best(turn.note("Random guess", _guesses(beliefs, turn)), "drew the highest guess at its mean")


def _guesses(beliefs: Beliefs, turn: Turn) -> Array:
    """A draw from each machine's posterior."""
    n = beliefs.evidence if isinstance(beliefs, Scatter) else beliefs.n
    match beliefs.situation.payouts:
        case Payouts.WIN_OR_LOSE:
            return draws.win_chance(turn.draws, n * beliefs.q, n)
        case Payouts.EXPONENTIAL:
            return (n * beliefs.q + beliefs.cast(beliefs.pooled_average)) / draws.gamma(turn.draws, n)
    assert isinstance(beliefs, Scatter)
    squares, freedom = beliefs.likely_squares()
    squares /= n if beliefs.all_tried else np.where(n > 0, n, 1)
    return beliefs.q + np.sqrt(squares, out=squares) * draws.student_over_root(turn.draws, freedom)
