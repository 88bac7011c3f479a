"""What became of the truly best machine. Nobody could know which it was, so this blames nobody."""

import numpy as np

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.remarks import Hindsight, Remark
from bandit_gui.core.arrays import Array

_FEW_PULLS = 5


def on_the_best(game: Game, is_best: Array, looked_enough: bool) -> Remark:
    """`is_best` is (rounds, machines)."""
    choices, always_best = game.you.choices, is_best.all(axis=0)
    if always_best.all():
        return Remark(Hindsight.ALL_EQUAL)
    if not always_best.any():
        hits = int(is_best[np.arange(game.played), choices].sum())
        by_context = Remark(Hindsight.BY_CONTEXT, count=hits, out_of=game.played)
        return by_context if game.deal.setup.contexts else _on_changes(game)
    pulls = np.bincount(choices, minlength=game.deal.machines)
    best = int(np.where(always_best, pulls, -1).argmax())
    mean, seen, favourite = (
        float(game.deal.truth[:, best].mean()),
        game.seen(best),
        game.seen(int(pulls.argmax())),
    )
    if not len(seen):
        return Remark(Hindsight.FAIRLY_MISSED if looked_enough else Hindsight.NEVER_TRIED, best, average=mean)
    is_steady = len(game.deal.means) == 1
    if is_steady and len(seen) <= _FEW_PULLS and seen.mean() < min(mean, favourite.mean()):
        return Remark(Hindsight.LOOKED_POOR, best, count=len(seen), average=mean, other_average=seen.mean())
    return Remark(Hindsight.GOT_SHARE, best, count=len(seen), out_of=game.played, average=mean)


def _on_changes(game: Game) -> Remark:
    """The longest spell of a new best machine."""
    best = game.deal.truth.argmax(axis=1)
    starts = np.diff(best).nonzero()[0] + 1
    lengths = np.diff(starts, append=len(best))
    start, length = int(starts[lengths.argmax()]), int(lengths.max())
    pulls = int((game.you.choices[start : start + length] == best[start]).sum())
    return Remark(Hindsight.CHANGED, int(best[start]), count=pulls, round=start + 1, rounds=length)
