"""Fitting: its speed, and how often it finds the strategy that made the choices.

`python -m tests.benchmarks.fitting` prints the tables in docs/fitting.md.
"""

from collections import Counter

import numpy as np

from bandit_gui.casino.fitting.fit import fit_people, fit_person
from bandit_gui.casino.fitting.history import Person
from bandit_gui.casino.fitting.models import NAMES
from bandit_gui.core.pacing import last
from tests.benchmarks.harness import Figure, cpu_seconds
from tests.casino.players import DISTINCT, MACHINES, simulated

PLAYERS = 200


def fitted(model, pulls, coins):
    return [fit_person([game], MACHINES) for game in simulated(model, PLAYERS, pulls, coins)]


def measure(folder):
    people = [Person("", [game]) for model in NAMES for game in simulated(model, 60, 100)]
    yield Figure(
        "Fit 300 people × 100 pulls",
        cpu_seconds(lambda: last(fit_people(people, MACHINES)), 2),
        "s",
        at_most=4,
    )
    for pulls in (100, 10_000):
        games = simulated("boltzmann", 1, pulls)
        yield Figure(
            f"Fit one person, {pulls:,} pulls",
            1000 * cpu_seconds(lambda g=games: fit_person(g, MACHINES)),
            "ms",
        )
    found = {
        model: np.mean([fit.best.model == model for fit in fitted(model, 500, False)]) for model in NAMES
    }
    worst = min(found, key=found.get)
    yield Figure(
        "Strategy recovered from 500 pulls",
        100 * found[worst],
        "%",
        at_least=80,
        remark=f"the worst: {NAMES[worst]}",
    )


def print_tables():
    recovered = []
    for pulls, coins in ((500, False), (500, True), (100, False)):
        print(f"\n### {pulls} pulls, {'win-or-lose' if coins else 'bell-curve'} machines\n")
        print("| Played by |", " | ".join(NAMES.values()), "| Too few to tell |\n" + "|---" * 7 + "|")
        for model, name in NAMES.items():
            fits = fitted(model, pulls, coins)
            best = Counter(None if fit.too_few else fit.best.model for fit in fits)
            print(f"| {name} |", " | ".join(f"{best[key] / PLAYERS:.1%}" for key in (*NAMES, None)), "|")
            own = [each for fit in fits for each in fit.ranked if each.model == model]
            for setting, true in DISTINCT[model].items() if (pulls, coins) == (500, False) else ():
                low, middle, high = np.quantile([each.settings[setting] for each in own], [0.1, 0.5, 0.9])
                recovered.append(f"| {name} | {setting} | {true} | {middle:.2f} | {low:.2f} to {high:.2f} |")
    print("\n### Settings, from 500 pulls of bell-curve machines\n")
    print("| Strategy | Setting | True | Median fit | Middle 80% |", "|---" * 5 + "|", *recovered, sep="\n")


if __name__ == "__main__":
    print_tables()
