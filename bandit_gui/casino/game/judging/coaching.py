"""A hint from the learner that rates the game, so that the review never faults whoever follows it."""

import math

import numpy as np

from bandit_gui.casino.game.deal import Deal
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.boards import boards_of
from bandit_gui.casino.game.judging.learner import promises
from bandit_gui.casino.game.judging.rating import obstacle_to_rating, outlooks, plausible, two_amounts
from bandit_gui.casino.game.ladder import ladder
from bandit_gui.engine.thinking import Thought
from bandit_gui.strategies.roles import Ground, Role

COACH = "Coach"
COACH_HABIT = "Weighs what a choice brings against what it teaches, just as the review of your game does."
_FORMULA = "highest λ, where λ = E[θ] + K·E[max(θ − λ, 0)] and K grows with T − t"


def can_coach(deal: Deal) -> bool:
    return obstacle_to_rating(deal) is None


def _ceiling(game: Game) -> float:
    """The highest payout there can be, where a player may know it."""
    if amounts := two_amounts(game.deal):
        return amounts[1]
    return ladder()[game.level].top if game.level in ladder() else math.inf


def coaching(game: Game) -> Thought:
    """About the next pull of an unfinished game."""
    player = game.pull(0).you  # a board is what was known before a pull, whichever that is
    boards = boards_of(game.deal, player)
    views = outlooks(game.deal, player, boards)
    seen, beliefs, rounds_left = views[plausible(game.deal, player, views)[:, -1].argmax()]
    promise = promises(seen, beliefs, rounds_left)[-1]
    choice, n = int(promise.argmax()), boards.known[-1].astype(int)
    likely = boards.origin[-1] + beliefs.expected[-1]
    # A belief's tail runs on past what is possible.
    scores = np.minimum(likely + (promise - beliefs.mean[-1]) * beliefs.unit[-1], _ceiling(game))
    steps = {
        "Average": (boards.averages(game.played), Role.AMOUNT),
        "Estimate": (likely, Role.ESTIMATE),
        "Worth of learning": (scores - likely, Role.EXTRA),
        "Promise λ": (scores, Role.AMOUNT),
    }
    is_opening = not (n[choice] or boards.squared[-1].any())  # until payouts vary, a promise has no scale
    return Thought(
        choice,
        "",
        _FORMULA,
        {} if is_opening else {label: values for label, (values, _) in steps.items()},
        None,
        roles={label: role for label, (_, role) in steps.items()},
        ground=Ground.UNTRIED if is_opening else Ground.SCORE,
        n=n,
        pulls=boards.pulls[-1].astype(int),
        averages=boards.averages(game.played),
        estimates=seen.averages(game.played) if is_opening else likely,
        scores=None if is_opening else scores,
        in_payouts=True,
        spin=None,
        counts_by_context=bool(game.deal.setup.contexts),
        ignores_context=False,
        is_wary=True,
    )
