"""How long the lessons keep a student waiting, and whether their claims hold with much other luck."""

from functools import partial

from tests.benchmarks.harness import Figure, cpu_seconds, real_window, seconds
from tests.lessons.running import EXPERIMENTS, facts_of, faults

OTHER_SEEDS = 8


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
    with real_window(folder) as driver:
        from bandit_gui.ui.tabs.lessons.tab import LessonsTab

        yield Figure("Opening the tab", 1000 * seconds(lambda: driver.open_tab(LessonsTab), repeats=1), "ms")
        entry = driver.window.tab(LessonsTab).contents.entries["optimism"]
        yield Figure("Opening a lesson", 1000 * seconds(lambda: driver.click(entry), repeats=1), "ms")
