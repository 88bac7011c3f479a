"""Fitting: its speed, and how often it finds the strategy that made the choices.

`python -m tests.benchmarks.fitting` prints the tables in docs/fitting.md.
"""

from collections import Counter

import numpy as np

from bandit_gui.casino.fitting.fit import Verdict, fit_people, fit_person
from bandit_gui.casino.fitting.history import Person
from bandit_gui.casino.fitting.models import NAMES
from bandit_gui.core.pacing import last
from tests.benchmarks.harness import Figure, cpu_seconds
from tests.casino.misfits import MISFITS, misfit
from tests.casino.players import DISTINCT, MACHINES, simulated

PLAYERS = 500
ALIKE = [
    ("kalman", {"random": 1.0, "directed": 2.0}),
    ("boltzmann_bonus", {"temperature": 0.4, "k": 1.0}),
    ("epsilon_greedy", {"epsilon": 0.8}),
]


def fitted(games):
    return [fit_person([game], MACHINES) for game in games]


def named(fit):
    return fit.best and fit.best.model


def measure(folder):
    people = [Person("", [game]) for model in NAMES for game in simulated(model, 34, 100)][:300]
    seconds = cpu_seconds(lambda: last(fit_people(people, MACHINES)), 2)
    yield Figure("Fit 300 people × 100 pulls", seconds, "s", at_most=4)
    for pulls in (100, 10_000):
        games = simulated("boltzmann", 1, pulls)
        seconds = cpu_seconds(lambda games=games: fit_person(games, MACHINES))
        yield Figure(f"Fit one person, {pulls:,} pulls", 1000 * seconds, "ms")
    for coins in (False, True):
        found = {
            m: np.mean([named(fit) == m for fit in fitted(simulated(m, PLAYERS, 100, coins))]) for m in NAMES
        }
        worst = min(found, key=found.get)
        title = f"Strategy recovered from 100 pulls, {machines(coins)}"
        yield Figure(title, 100 * found[worst], "%", at_least=90, remark=f"the worst: {NAMES[worst]}")


def machines(coins):
    return "win-or-lose machines" if coins else "bell-curve machines"


def print_confusion(title, rows):
    heads = [*map(str, range(1, len(NAMES) + 1)), "None fits", "Too close", "Wrong and clear"]
    print(f"\n### {title}\n\n| Played by |", " | ".join(heads), "|\n" + "|---" * (len(heads) + 1) + "|")
    for name, true, games in rows:
        fits = fitted(games)
        best = Counter(map(named, fits))
        close = sum(fit.verdict is Verdict.TOO_CLOSE for fit in fits)
        wrong = sum(fit.verdict in (Verdict.CLEAR, Verdict.STRONG) and named(fit) != true for fit in fits)
        cells = [share(best[key], len(fits), key == true) for key in (*NAMES, None)]
        print(f"| {name} |", " | ".join([*cells, share(close, len(fits)), share(wrong, len(fits))]), "|")


def share(count, players, is_right=False):
    text = f"{100 * count / players:.1f}" if count else ""
    return f"**{text or 0}**" if is_right else text


def written(settings):
    return ", ".join(f"{name} {value:g}" for name, value in settings.items())


def print_tables():
    for coins in (False, True):
        rows = [(f"{i} {NAMES[m]}", m, simulated(m, PLAYERS, 100, coins)) for i, m in enumerate(NAMES, 1)]
        print_confusion(machines(coins).capitalize(), rows)
    rows = [(f"{NAMES[m]}: {written(alike)}", m, simulated(m, PLAYERS, 100, **alike)) for m, alike in ALIKE]
    print_confusion("Settings that resemble another strategy", rows)
    rows = [(name, None, [misfit(name, 100, MACHINES, 0.1, seed) for seed in range(50)]) for name in MISFITS]
    print_confusion("Rules that are not in the list", rows)
    print("\n### Settings, from 100 pulls of bell-curve machines\n")
    print("| Strategy | Setting | True | Median fit | Middle 80% |\n" + "|---" * 5 + "|")
    for model, name in list(NAMES.items())[1:]:
        own = [fit.best for fit in fitted(simulated(model, PLAYERS, 100)) if named(fit) == model]
        for setting, true in DISTINCT[model].items():
            values = [each.settings[setting] for each in own if setting in each.settings]
            low, middle, high = np.quantile(values, [0.1, 0.5, 0.9])
            print(f"| {name} | {setting} | {true:g} | {middle:.2g} | {low:.2g} to {high:.2g} |")


if __name__ == "__main__":
    print_tables()
