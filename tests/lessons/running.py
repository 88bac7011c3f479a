"""Runs a step's experiment without a window."""

import math
from collections import Counter

from msgspec.structs import replace

from bandit_gui.casino.simulate import simulation
from bandit_gui.core.progress import finish
from bandit_gui.gridworld.simulate import simulation as world_simulation
from bandit_gui.gridworld.watch import watch
from bandit_gui.lessons.activities.simulations import Compare, Demonstrate, Nights, Slide, Think
from bandit_gui.lessons.activities.worlds import Learn, Watch
from bandit_gui.lessons.facts import holds
from bandit_gui.lessons.lesson import lessons
from bandit_gui.lessons.tasks.task import Try

_JOBS = {
    Compare: lambda activity: simulation(activity.setup),
    Slide: lambda activity: activity.dial().sweeping(),
    Nights: lambda activity: activity.job(),
    Think: lambda activity: activity.job(),
    Learn: lambda activity: world_simulation(activity.setup),
    Watch: lambda activity: watch(activity.setup),
    Demonstrate: lambda activity: activity.setup.run(),
}
EXPERIMENTS = {
    f"{name}-{number}": step
    for name, lesson in lessons().items()
    for number, step in enumerate(lesson.steps, 1)
    if type(step.activity) in _JOBS
}
TASKS = {name: lesson.task for name, lesson in lessons().items()}


def tries_at(task, count):
    return [[Try(task, seed).question(place) for place in range(task.in_a_row)] for seed in range(count)]


def _by_guessing(question):
    options, goes = len(question.options), question.goes
    return 1 - math.comb(options - len(question.right), goes) / math.comb(options, goes)


def chances_without_skill(tries):
    """Of passing by blind guesses, and by always giving the tempting answer.

    Where a number is typed, the guesser knows which answer is right most often.
    """
    questions = [question for each in tries for question in each]
    commonest = Counter(question.right[0] for question in questions).most_common(1)[0][0]
    typed = sum(question.accepts(commonest) for question in questions) / len(questions)
    blind = [math.prod(_by_guessing(q) if q.options else typed for q in each) for each in tries]
    tempted = [all(question.accepts(question.tempting) for question in each) for each in tries]
    return sum(blind) / len(tries), sum(tempted) / len(tries)


def facts_of(step, other_luck=0):
    setup = step.activity.setup
    activity = replace(step.activity, setup=replace(setup, seed=setup.seed + other_luck))
    return activity.facts(finish(_JOBS[type(activity)](activity)))


def faults(step, facts):
    """The claims that fail, and a complaint unless exactly one answer is right."""
    right = [answer.text for answer in step.answers if answer.is_right(facts)]
    failed = [claim for claim in step.claims if not holds(claim, facts)]
    return failed + [f"right answers: {right}"] * (len(right) != bool(step.answers))
