"""Keeps an automatic setting from giving up on a machine for good.

Such a setting takes its unit from the payouts seen, which are mostly the favourite's. If the favourite is
steady the unit shrinks to nothing, and a wilder machine that began badly would never be tried again.
"""

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.strategies.roles import Ground
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Seldom, Selector
from bandit_gui.strategies.situation import Payouts
from bandit_gui.strategies.turn import Turn

WILD = 3  # times the usual variance
LOOKS = 6  # times the root of a machine's fair share of the rounds so far
_ROUNDING = 1e-9  # of the variance of all payouts: a machine with less has never varied

# In the other families a machine's mean settles its variance, so none can be wilder than it looks.
FREE_TO_DIFFER = (Payouts.FRACTION, Payouts.ANY)
_WHY = "is owed a second look: its payouts are too few, too even or too wild to trust"


def never_varied(seen: Seen) -> Array:
    """Such a machine may be a sure thing, or a lottery whose prize has not come yet."""
    return seen.squares <= _ROUNDING * seen.spread**2 * seen.n


def doubtful(seen: Seen, wild: float) -> Array:
    """The machines whose payouts have never varied, or have `wild` times the usual variance."""
    freedom = seen.freedom
    usual = (seen.squares.sum(axis=0) + seen.spread**2) / (freedom.sum(axis=0) + 1)
    return (freedom > 0) & (never_varied(seen) | (seen.squares > wild * usual * freedom))


def least_pulls(rounds: PerRun) -> PerRun:
    """One more for each tenfold, since a wild machine's first few payouts can lie close by chance."""
    return np.floor(np.log10(np.maximum(rounds, 1))) * (rounds >= 100)  # a first pull is no second look


def owed_first(
    usual: Selector, seen: Seen, in_doubt: Array, due: PerRun, due_to_all: PerRun, turn: Turn | None
) -> Selector:
    """The machine that is owed the most pulls, in the runs where any is. Those `in_doubt` are `due` more."""
    if seen.pulls is not seen.n:  # payouts on their way may lift the doubt, so it at most doubles the pulls
        in_doubt = in_doubt & (seen.pulls < 2 * seen.n)
    due, due_to_all = (np.ceil(each).astype(seen.pulls.dtype) for each in (due, due_to_all))
    is_owed = (in_doubt & (seen.pulls < due)) | (seen.pulls < due_to_all)
    if not np.count_nonzero(is_owed):
        return usual
    owed = due_to_all - seen.pulls + in_doubt * np.maximum(due - due_to_all, 0)
    if turn is not None and turn.notes is not None:
        turn.note("Owed", np.maximum(owed, 0))
    return Seldom(is_owed.any(axis=0), Best(owed, _WHY, Ground.SECOND_LOOK), usual)


def with_second_looks(usual: Selector, seen: Seen, turn: Turn | None = None) -> Selector:
    if seen.situation.payouts not in FREE_TO_DIFFER:
        return usual
    rounds = seen.t / seen.situation.contexts  # that this memory has met, about
    fair_share = rounds / len(seen.n)
    # A root, so that ten times the rounds cost about three times the pulls.
    due, due_to_all = (
        np.minimum(each, fair_share / 2) for each in (LOOKS * np.sqrt(fair_share), least_pulls(rounds))
    )
    return owed_first(usual, seen, doubtful(seen, WILD), due, due_to_all, turn)
