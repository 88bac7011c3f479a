"""How long the lessons keep a student waiting, and whether their claims hold with much other luck."""

from functools import partial

from msgspec.structs import replace

from bandit_gui.core.progress import finish, results_in
from bandit_gui.lessons.activities.simulations import Slide, Think
from bandit_gui.lessons.dial import Dial
from tests.benchmarks.harness import Figure, cpu_seconds, real_window, seconds
from tests.lessons.running import EXPERIMENTS, TASKS, chances_without_skill, facts_of, faults, tries_at

OTHER_SEEDS = 8
TRIES = 30


def first_picture(activity, position):
    """With nothing worked out before. The sliders of tasks and of the queue only pick a finished picture."""
    dial = Dial(activity.setup, activity.knob, activity.span)
    if isinstance(activity, Think):
        return finish(replace(activity, setup=dial.setup_at(position)).job())
    return next(results_in(dial.sharpening(position)))


def whole_rough_curve(activity, position):
    dial = activity.dial()
    rounds = dial.setup_at(position).rounds
    return next(
        each for each in results_in(dial.sharpening(position)) if min(s.x[-1] for s in each.series) == rounds
    )


def sliders_and_tasks():
    for name, step in EXPERIMENTS.items():
        if isinstance(activity := step.activity, Slide | Think) and activity.span:
            positions = range(len(Dial(activity.setup, activity.knob, activity.span).values))
            slowest = max(cpu_seconds(partial(first_picture, activity, at)) for at in positions)
            yield Figure(f"First picture, slowest position: {name}", 1000 * slowest, "CPU ms", at_most=150)
            if isinstance(activity, Slide):
                slowest = max(cpu_seconds(partial(whole_rough_curve, activity, at)) for at in positions)
                yield Figure(f"Whole rough curve: {name}", 1000 * slowest, "CPU ms", at_most=200)
    chances = {name: chances_without_skill(tries_at(task, TRIES)) for name, task in TASKS.items()}
    for at, (way, most) in enumerate({"blind guesses": 5, "the tempting answers": 10}.items()):
        easiest = max(chances, key=lambda name, at=at: chances[name][at])
        yield Figure(f"Tries passed by {way}", 100 * chances[easiest][at], "%", at_most=most, remark=easiest)


def measure(folder):
    times = {name: cpu_seconds(partial(facts_of, step), repeats=1) for name, step in EXPERIMENTS.items()}
    slowest = max(times, key=times.get)
    yield Figure("Slowest step's run", times[slowest], "CPU s", at_most=2, remark=slowest)
    yield Figure("All steps' runs", sum(times.values()), "CPU s", remark=f"{len(times)} steps")
    failed = [
        f"{name} with seed +{luck}"
        for name, step in EXPERIMENTS.items()
        for luck in range(1, OTHER_SEEDS + 1)
        if not step.anecdote and faults(step, facts_of(step, luck))
    ]
    name = f"Runs against a claim, with {OTHER_SEEDS} other seeds"
    yield Figure(name, len(failed), "runs", at_most=0, remark=", ".join(failed))
    yield from sliders_and_tasks()
    with real_window(folder) as driver:
        from bandit_gui.ui.tabs.lessons.tab import LessonsTab

        yield Figure("Opening the tab", 1000 * seconds(lambda: driver.open_tab(LessonsTab), repeats=1), "ms")
        entry = driver.window.tab(LessonsTab).contents.entries["optimism"]
        yield Figure("Opening a lesson", 1000 * seconds(lambda: driver.click(entry), repeats=1), "ms")
