"""Thompson sampling: pull each machine as often as it is likely to be the best."""

from bandit_gui.strategies import posteriors
from bandit_gui.strategies.base import State, Strategy
from bandit_gui.strategies.roles import Role
from bandit_gui.strategies.second_looks import with_second_looks
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Selector
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Turn


class Guessing(Strategy[State], frozen=True, kw_only=True):
    """Pulls the highest of one draw from each machine's posterior."""

    def formula(self) -> str:
        return "highest random guess at θ, drawn to fit the payouts seen"

    def opens(self, situation: Situation) -> bool:
        """Only a win chance has a prior that needs no payout to give it a scale."""
        return situation.payouts is not Payouts.WIN_OR_LOSE

    def highest_guess(self, seen: Seen, turn: Turn) -> Selector:
        q, n = turn.note("Estimate q", seen.q, Role.ESTIMATE), seen.n
        match seen.situation.payouts:
            case Payouts.WIN_OR_LOSE:
                guesses = posteriors.guess_win_chance(turn.draws, q, n)
            case Payouts.EXPONENTIAL:
                guesses = posteriors.guess_exponential_mean(turn.draws, q, n, seen.pooled)
            case _:
                guesses = posteriors.guess_any_mean(turn.draws, q, n, seen.squares, seen.spread)
        return Best(turn.note("Random guess", guesses, Role.AMOUNT), "drew the highest guess at its mean")


class Thompson(Guessing[None], frozen=True, kw_only=True, tag="thompson"):
    heading = "Thompson sampling"
    summary = "Makes a random but plausible guess at every machine's true mean, and pulls the highest guess."

    def default_name(self, machines: int) -> str:
        return "Thompson"

    def rule(self, state: None, seen: Seen, turn: Turn) -> Selector:
        return with_second_looks(self.highest_guess(seen, turn), seen, turn)
