"""Count it: the regret of a short game, of a gambler who only earns, and of one who only learns."""

from dataclasses import dataclass

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, letters
from bandit_gui.lessons.tasks.task import Dice, Question, Task

_MACHINES = 3


@dataclass(frozen=True)
class Tally:
    heading: str
    means: list[int]
    pulls: list[int]
    averages: list[int] | None = None  # of what the player has seen
    scenery: str = "casino"
    pull: str = "pull"  # what one is called there


class CountRegret(Task, frozen=True, kw_only=True, tag="count_regret"):
    def question(self, dice: Dice, place: int) -> Question:
        means = dice.choice(np.arange(4, 10), _MACHINES, replace=False)
        return (_played, _only_earning, _only_learning)[place % 3](dice, means)


def _working(means: Array, pulls: Array) -> str:
    costs = means.max() - means
    sums = (
        f"Each pull of {letters(at)} costs {cost}, which makes {pulled} × {cost} = {pulled * cost}."
        for at, (cost, pulled) in enumerate(zip(costs, pulls, strict=True))
        if cost and pulled
    )
    return f"{' '.join(sums)} The regret is **{costs @ pulls}**."


def _played(dice: Dice, means: Array) -> Question:
    pulls, costs = dice.integers(2, 10, _MACHINES), means.max() - means
    heading = f"A game of {counted(int(pulls.sum()), 'round')}"
    return Question(
        prompt="What is the regret of this game?",
        picture=Tally(heading, means.tolist(), pulls.tolist()),
        right=(int(costs @ pulls),),
        tempting=int(pulls[costs > 0].sum()),  # the wrong pulls, whatever they cost
        why=f"{letters(int(means.argmax()))} is the best, and costs nothing. {_working(means, pulls)}",
    )


def _only_earning(dice: Dice, means: Array) -> Question:
    """Its favourite is well known, and so far ahead of the others' one payout that it stays ahead."""
    favourite, rounds = int(dice.choice(np.argsort(means)[:-1])), 10 * int(dice.integers(2, 10))
    is_favourite = np.arange(_MACHINES) == favourite
    averages = np.where(is_favourite, means, means[favourite] - dice.integers(2, 4, _MACHINES))
    pulls = np.where(is_favourite, dice.integers(30, 60), 1)
    return Question(
        prompt=f"**Greedy** only exploits. How much regret will its next **{rounds} rounds** add?",
        picture=Tally("Greedy's game so far", means.tolist(), pulls.tolist(), averages.tolist()),
        right=(rounds * int(means.max() - means[favourite]),),
        tempting=0,  # as if it would find the best
        why=f"It stays on {letters(favourite)}, its best average, and so never learns that "
        f"{letters(int(means.argmax()))} is better. {_working(means, rounds * is_favourite)}",
    )


def _only_learning(dice: Dice, means: Array) -> Question:
    each, known = 10 * int(dice.integers(1, 5)), means.tolist()
    return Question(
        prompt=f"**Random** only explores. How much regret will its next **{each * _MACHINES} rounds** add, "
        "on average?",
        picture=Tally("Random's game so far", known, dice.integers(90, 110, _MACHINES).tolist(), known),
        right=(each * int((means.max() - means).sum()),),
        tempting=0,  # as if it would use what it knows
        why=f"Its averages are right, but it never cashes in: each machine gets about {each} pulls. "
        + _working(means, np.full(_MACHINES, each)),
    )
