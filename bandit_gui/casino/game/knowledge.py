"""What the person could know from their own pulls. Nothing here looks at the truth."""

import numpy as np

from bandit_gui.casino.game.deal import Deal
from bandit_gui.casino.game.game import Game
from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import student_t

_BORROWED = 2  # pulls' worth of the overall spread, so that two equal payouts do not look like certainty


def estimates(game: Game) -> tuple[Array, Array]:
    """Each machine's average here (NaN if none is known), and a rough 95% margin (∞ until payouts vary)."""
    averages, margins = np.full(game.deal.machines, np.nan), np.full(game.deal.machines, np.inf)
    paid = game.you.paid[: game.known]
    overall = paid.var(ddof=1) if game.known and np.ptp(paid) else np.inf
    for machine in np.unique(game.you.choices):
        if not len(seen := game.seen_here(machine)):
            continue
        freedom = len(seen) - 1 + _BORROWED
        variance = (seen.var() * len(seen) + _BORROWED * overall) / freedom
        averages[machine], margins[machine] = seen.mean(), student_t(freedom) * np.sqrt(variance / len(seen))
    return averages, margins


def why_no_fit(deal: Deal) -> str:
    """Why play in this game cannot be compared with the strategies. Empty if it can."""
    if deal.setup.contexts:
        return "This cannot be told here: the strategies compared ignore what you saw before each choice."
    if deal.feedback.is_late:
        return (
            "This cannot be told with late payouts, because the strategies compared learn each one at once."
        )
    return ""
