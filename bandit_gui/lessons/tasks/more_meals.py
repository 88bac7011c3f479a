"""Eat out: how many meals does an average need, and which first impressions get mended?"""

import numpy as np

from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.words import letters, number
from bandit_gui.lessons.tasks.count_regret import Tally
from bandit_gui.lessons.tasks.task import Dice, Question, Task

_LUCKY, _UNLUCKY, _STEADY = range(3)  # what a restaurant's meals have been; a fourth is plainly poor


class MoreMeals(Task, frozen=True, kw_only=True, tag="more_meals"):
    def question(self, dice: Dice, place: int) -> Question:
        return (_meals_needed, _last_favourite, _lasting_error)[place % 3](dice)


def _meals_needed(dice: Dice) -> Question:
    times = int(dice.integers(2, 5))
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


def _town(dice: Dice) -> tuple[Tally, list[int]]:
    """Four restaurants in any order, and the place of each kind. The lucky one's average is furthest off."""
    middle, order = int(dice.integers(5, 8)), dice.permutation(4)
    means, averages = middle + np.array([-2, 1, 0, -3]), middle + np.array([3, -3, 0, -2])
    meals = np.array([1, 1, dice.integers(20, 40), 1])
    heading = "From now on, the diner goes to the best average"
    tally = Tally(
        heading, means[order].tolist(), meals[order].tolist(), averages[order].tolist(), "restaurants", "meal"
    )
    return tally, order.argsort().tolist()


def _about_town(tally: Tally, prompt: str, right: int, tempting: int, why: str) -> Question:
    names = tuple(map(letters, range(len(tally.means))))
    prompt = f"A regular at {names[np.argmax(tally.pulls)]} has just tried the other three. {prompt}"
    return Question(prompt=prompt, picture=tally, options=names, right=(right,), tempting=tempting, why=why)


def _last_favourite(dice: Dice) -> Question:
    tally, places = _town(dice)
    lucky, unlucky, steady, _ = map(letters, places)
    prompt = "Where will this diner most likely be eating, 100 evenings from now?"
    why = (
        f"{lucky} only had a lucky day: the diner goes back, and its average sinks. Then **{steady}** leads "
        f"for good. {unlucky} is better, but never gets a second chance."
    )
    return _about_town(tally, prompt, places[_STEADY], places[_UNLUCKY], why)


def _lasting_error(dice: Dice) -> Question:
    tally, places = _town(dice)
    lucky, unlucky, _, _ = map(letters, places)
    prompt = "After 100 more evenings, which average will most likely be furthest from its true mean?"
    why = (
        f"{lucky} is furthest off now, but too high an average brings the diner back, and that mends it. "
        f"Too low a one keeps the diner away, so **{unlucky}** stays wrong."
    )
    return _about_town(tally, prompt, places[_UNLUCKY], places[_LUCKY], why)
