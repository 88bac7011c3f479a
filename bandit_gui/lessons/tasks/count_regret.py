"""Count it: the regret of a short game, from the true means and where the pulls went."""

from dataclasses import dataclass

import numpy as np

from bandit_gui.core.words import letters
from bandit_gui.lessons.tasks.task import Dice, Question, Task


@dataclass(frozen=True)
class Tally:
    means: tuple[int, ...]
    pulls: tuple[int, ...]


class CountRegret(Task, frozen=True, kw_only=True, tag="count_regret"):
    def question(self, dice: Dice, place: int) -> Question:
        count = min(2 + place, 3)
        means, pulls = dice.choice(np.arange(2, 10), count, replace=False), dice.integers(2, 10, count)
        costs, names = means.max() - means, [letters(at) for at in range(count)]
        regret = int(costs @ pulls)
        working = (
            f"Each pull of {name} costs {cost}, which makes {pulled} × {cost} = {pulled * cost}."
            if cost
            else f"{name} is the best, so its pulls cost nothing."
            for name, cost, pulled in zip(names, costs, pulls, strict=True)
        )
        return Question(
            prompt="What is the regret of this game?",
            picture=Tally(tuple(means.tolist()), tuple(pulls.tolist())),
            right=(regret,),
            tempting=int(pulls[costs > 0].sum()),  # the wrong pulls, whatever they cost
            why=f"{' '.join(working)} The regret is **{regret}**.",
        )
