"""Runs a step's experiment without a window."""

from msgspec.structs import replace

from bandit_gui.casino.simulate import simulation
from bandit_gui.casino.sweep.run import run_sweep
from bandit_gui.core.progress import finish
from bandit_gui.gridworld.simulate import simulation as world_simulation
from bandit_gui.gridworld.watch import watch
from bandit_gui.lessons.activities import Compare, Demonstrate, Learn, Sweep, Watch
from bandit_gui.lessons.facts import holds
from bandit_gui.lessons.lesson import lessons

_JOBS = {
    Compare: lambda activity: simulation(activity.setup),
    Sweep: lambda activity: run_sweep(activity.plan()),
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


def facts_of(step, other_luck=0):
    setup = step.activity.setup
    activity = replace(step.activity, setup=replace(setup, seed=setup.seed + other_luck))
    return activity.facts(finish(_JOBS[type(activity)](activity)))


def faults(step, facts):
    """The claims that fail, and a complaint unless exactly one answer is right."""
    right = [answer.text for answer in step.answers if answer.is_right(facts)]
    failed = [claim for claim in step.claims if not holds(claim, facts)]
    return failed + [f"right answers: {right}"] * (len(right) != 1)
