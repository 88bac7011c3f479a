"""Plan it: how many meals bring an average's typical error down to a target?"""

import numpy as np

from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.words import number
from bandit_gui.lessons.tasks.task import Dice, Question, Task

_SHRINKINGS = (2, 4, 3)  # halving, halving twice, and one that needs the rule itself


class MoreMeals(Task, frozen=True, kw_only=True, tag="more_meals"):
    def question(self, dice: Dice, place: int) -> Question:
        times = _SHRINKINGS[place % len(_SHRINKINGS)]
        eaten, target = int(dice.integers(4, 13)), int(dice.integers(1, 5)) / 10
        error, needed = times * target, eaten * times**2

        def chart(until: int) -> Chart:
            meals = np.arange(1, until + 1)
            errors = Series("Typical error", 0, meals, error * np.sqrt(eaten / meals))
            line = Series("Target", None, np.array([1, until]), np.full(2, target))
            marks = tuple(Mark(errors.name, at, errors.y[at - 1]) for at in {eaten, until})
            ranges = (1, until), (0, errors.y[0])
            title = "How far off your average is"
            return Chart(title, "Meals", errors.name, (errors, line), "", *ranges, marks=marks)

        return Question(
            prompt=f"After **{eaten} meals** your average is typically off by **{number(error)}**. "
            f"How many meals in all bring that down to **{number(target)}**?",
            picture=chart(eaten),
            right=(needed,),
            tolerance=0.05 * needed,
            tempting=eaten * times,
            why=f"The error must be divided by {times}. That takes {times} × {times} = {times**2} times "
            f"the meals, which is **{needed}**.",
            solved=chart(needed),
        )
