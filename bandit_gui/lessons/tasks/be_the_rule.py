"""Be the algorithm: whom does look-then-leap hire, and how long should it look?"""

from dataclasses import replace

from bandit_gui.core.words import number, percent
from bandit_gui.lessons.secretary import Cutoffs, Leap, Vacancy, exact_chance, rule_cutoff
from bandit_gui.lessons.tasks.task import Dice, Question, Task

_CANDIDATES = 12


class BeTheRule(Task, frozen=True, kw_only=True, tag="be_the_rule"):
    def question(self, dice: Dice, place: int) -> Question:
        return _how_long(dice) if place == self.in_a_row - 1 else _whom(dice, too_soon=place == 0)


def _whom(dice: Dice, too_soon: bool) -> Question:
    """A leap `too_soon` hires neither the very best nor the last, which are the easy guesses."""
    while True:
        queue = Vacancy(candidates=_CANDIDATES).deal(int(dice.integers(1, 10**6)))
        leap = Leap(queue.ranks, int(dice.integers(2, 7)))
        if leap.hired > leap.cutoff and not (too_soon and leap.ranks.index(1) <= leap.hired):
            break
    why = f"It hires candidate **{leap.hired + 1}**, the first after the cut-off who beats everyone before."
    if leap.ranks.index(1) < leap.cutoff:
        why = "The best was among those only looked at. Nobody beats them, so it is left with the **last**."
    return Question(
        prompt=f"The cut-off is **{leap.cutoff}**. Which candidate does the rule hire?",
        picture=replace(leap, is_shown=False),
        options=tuple(map(str, range(1, _CANDIDATES + 1))),
        right=(leap.hired,),
        tempting=leap.ranks.index(1),
        why=why,
        solved=leap,
    )


def _how_long(dice: Dice) -> Question:
    count = 10 * int(dice.integers(3, 21))
    cutoff = rule_cutoff(count)
    return Question(
        prompt=f"Now **{count}** people apply. About how many should you only look at?",
        picture=Cutoffs(candidates=count),
        right=(cutoff,),
        tolerance=0.045 * count,
        tempting=count / 2,
        why=f"About 37% of {count}, which is **{number(cutoff)}**. "
        f"That hires the very best in {percent(exact_chance(count, cutoff))} of queues.",
    )
