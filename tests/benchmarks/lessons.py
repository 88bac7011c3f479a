"""How long the lessons keep a student waiting, and whether their claims hold with much other luck."""

from functools import partial

from bandit_gui.core.progress import results_in
from bandit_gui.lessons.activities import Slide
from tests.benchmarks.harness import Figure, cpu_seconds, real_window, seconds
from tests.lessons.running import EXPERIMENTS, TASKS, chances_without_skill, facts_of, faults, tries_at

OTHER_SEEDS = 8
TRIES = 30


def rough_curve(activity):
    dial = activity.dial()
    return next(results_in(dial.sharpening(len(dial.values) // 2)))


def sliders_and_tasks():
    slides = {name: step.activity for name, step in EXPERIMENTS.items() if isinstance(step.activity, Slide)}
    times = {name: 1000 * cpu_seconds(partial(rough_curve, each)) for name, each in slides.items()}
    slowest = max(times, key=times.get)
    yield Figure("A slider's rough curve, slowest", times[slowest], "CPU ms", at_most=150, remark=slowest)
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
