"""What the person could know from their own pulls. Nothing here looks at the truth."""

import numpy as np

from bandit_gui.casino.game.game import Contestant, Game
from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import student_t

_BORROWED = 2  # pulls' worth of the overall spread, so that two equal payouts do not look like certainty


def estimates(game: Game) -> tuple[Array, Array]:
    """Each machine's average (NaN if untried), and a rough 95% margin (infinite while nothing has varied)."""
    averages, margins = np.full(game.deal.machines, np.nan), np.full(game.deal.machines, np.inf)
    paid = game.you.paid
    overall = paid.var(ddof=1) if game.played and np.ptp(paid) else np.inf
    for machine in np.unique(game.you.choices):
        seen = game.seen(machine)
        freedom = len(seen) - 1 + _BORROWED
        variance = (seen.var() * len(seen) + _BORROWED * overall) / freedom
        averages[machine], margins[machine] = seen.mean(), student_t(freedom) * np.sqrt(variance / len(seen))
    return averages, margins


def exploring(game: Game) -> Array:
    return explored(game.you, game.deal.machines)


def explored(player: Contestant, machines: int) -> Array:
    """For each pull, whether it explored: it did not take a machine with the best average seen by then."""
    rounds = np.arange(len(player.choices))
    seen = np.zeros((2, len(rounds) + 1, machines))
    seen[0, rounds + 1, player.choices], seen[1, rounds + 1, player.choices] = 1, player.paid
    pulls, totals = seen.cumsum(axis=1)[:, :-1]
    averages = np.divide(totals, pulls, out=np.full(pulls.shape, -np.inf), where=pulls > 0)
    taken, best = averages[rounds, player.choices], averages.max(axis=1)
    marks: Array = np.isinf(taken) | (taken < best - 1e-13 * np.abs(best))
    return marks
