"""A folder of results, from opening it to the last fit."""

from functools import partial

import numpy as np

from bandit_gui.casino.classroom.challenge import Challenge, Result
from bandit_gui.casino.classroom.charts import class_charts
from bandit_gui.casino.classroom.editions import newest_editions
from bandit_gui.casino.classroom.marking import marking
from bandit_gui.casino.fitting.fit import fit_people
from bandit_gui.core.pacing import last
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import RESULT, reading
from tests.benchmarks.harness import Figure, cpu_seconds


def hand_in(folder, students, challenge):
    setup, dice = challenge.game_setup, np.random.default_rng(1)
    folder.mkdir()
    for seat in range(students):
        habits = dice.dirichlet(np.ones(setup.machine_count()))
        choices = tuple(dice.choice(len(habits), setup.rounds, p=habits).tolist())
        result = Result(
            nickname=f"S{seat}", game=f"{seat:016x}", practice=False, challenge=challenge, choices=choices
        )
        (folder / f"{seat}{RESULT.suffix}").write_bytes(RESULT.encode(result))


def leaderboard(folder, challenge):
    marked = finish(marking(challenge, finish(reading(folder)).handed_in))
    class_charts(marked)
    return marked


def fits(marked):
    return last(fit_people(marked.people(), marked.deal.machines))


def measure(folder):
    for students, rounds in ((30, 100), (300, 100), (300, 1000)):
        challenge = Challenge.of_preset(newest_editions()["hard"], rounds, luck=1)
        place, size = folder / f"class {students} {rounds}", f"{students} results of {rounds} rounds"
        hand_in(place, students, challenge)
        loading = cpu_seconds(partial(leaderboard, place, challenge), repeats=2)
        yield Figure(f"Leaderboard and curves, {size}", loading, "s", at_most=3)
        yield Figure(f"Fits, {size}", cpu_seconds(partial(fits, leaderboard(place, challenge)), 1), "s")
