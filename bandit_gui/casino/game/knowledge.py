"""What the person could know from their own pulls. Nothing here looks at the truth."""

import numpy as np

from bandit_gui.casino.game.game import Game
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
    """For each pull, whether it explored: it did not take a machine with the best average seen by then."""
    pulls, totals = np.zeros((2, game.deal.machines))
    averages, marks = np.full(game.deal.machines, -np.inf), np.empty(game.played, dtype=bool)
    for played, (machine, paid) in enumerate(zip(game.you.choices, game.you.paid, strict=True)):
        best = averages.max()
        marks[played] = not pulls[machine] or averages[machine] < best - 1e-13 * abs(best)
        pulls[machine] += 1
        totals[machine] += paid
        averages[machine] = totals[machine] / pulls[machine]
    return marks
