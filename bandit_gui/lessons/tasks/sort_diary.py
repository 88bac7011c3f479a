"""Be the algorithm: from a diary that mixes sun and rain, pick the best machine for today."""

from dataclasses import replace

import numpy as np

from bandit_gui.core.words import fixed, letters
from bandit_gui.lessons.records import Diary, DiaryEntry
from bandit_gui.lessons.tasks.task import Dice, Question, Task

_CONTEXTS = ("Sun", "Rain")
_PROMPTS = ("Today the **sun** shines. Which machine is best?", "Today it **rains**. Which machine is best?")
_MACHINES, _PULLS, _CLEAR_LEAD = 4, 6, 1.5


class SortDiary(Task, frozen=True, kw_only=True, tag="sort_diary"):
    def question(self, dice: Dice, place: int) -> Question:
        """Mostly the best overall is wrong today. Now and then it is right, so that shunning it fails too."""
        today, is_surprising = int(dice.integers(2)), place == 0 or dice.random() < 0.75
        while True:
            diary = _diary(dice)
            here, usual = diary.averages(today), int(diary.averages(None).argmax())
            best, (second, top) = int(here.argmax()), np.sort(here)[-2:]
            if top - second >= _CLEAR_LEAD and (best != usual) == is_surprising:
                break
        why = f"**{letters(best)}** averages {fixed(top, 1)} in this weather."
        if is_surprising:
            why += (
                f" {letters(usual)} looks best over all days, but here it averages {fixed(here[usual], 1)}."
            )
        return Question(
            prompt=_PROMPTS[today],
            picture=diary,
            options=tuple(map(letters, range(_MACHINES))),
            right=(best,),
            tempting=usual,
            why=why,
            solved=replace(diary, is_sorted=True),
        )


def _diary(dice: Dice) -> Diary:
    """Every machine was pulled at least twice in each weather."""
    means = dice.integers(1, 9, (len(_CONTEXTS), _MACHINES))
    entries = [
        DiaryEntry(context, machine, float(means[context, machine] + dice.integers(-1, 2)))
        for machine in range(_MACHINES)
        for context in dice.permutation([0, 0, 1, 1, *dice.integers(2, size=_PULLS - 4)]).tolist()
    ]
    return Diary(_CONTEXTS, _MACHINES, tuple(entries), is_sorted=False)
