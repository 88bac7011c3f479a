"""A task, its questions, and a student's try at it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Settings
from bandit_gui.lessons.dial import knob_of, turned, values_of
from bandit_gui.sweeping.knobs import Range

Dice = np.random.Generator


@dataclass(frozen=True, kw_only=True)
class Question:
    """Its answer is the place of one of the `options`, or without options a number that is typed."""

    prompt: str  # like `why`, with **bold**, and with numbers as `core/words.py` writes them
    picture: object = None  # of a type that `ui/tabs/lessons/pictures/questions.py` lists
    options: tuple[str, ...] = ()
    goes: int = 1  # values that may be tried on a slider
    right: tuple[float, ...]  # any of these
    tolerance: float = 0.0  # for a typed number
    tempting: float  # what someone answers who has not understood, or leaves everything as it is
    why: str  # the worked answer, shown once it is answered
    faults: tuple[str, ...] = ()  # for each option, what is wrong with it, said before the hint
    solved: object = None  # the picture to show with it, if that is another

    def accepts(self, answer: float) -> bool:
        return any(abs(answer - each) <= self.tolerance + 1e-9 for each in self.right)


class Task(Settings, frozen=True, kw_only=True):
    """Subclass it with a tag in a file of its own, write `question`, and list it in `catalogue.py`."""

    title: str
    introduction: str
    hint: str  # after a miss
    in_a_row: Annotated[int, Meta(ge=1, le=6)] = 3

    def question(self, dice: Dice, place: int) -> Question:
        """The one at this place in a try, from 0. It is made off the GUI thread, in a second at most."""
        raise NotImplementedError


class CasinoTask(Task, frozen=True, kw_only=True):
    setup: Experiment
    vary: dict[str, Range] = {}  # noqa: RUF012  (settings, named as in a sweep, that each question draws anew)

    def casino(self, dice: Dice) -> Experiment:
        setup = replace(self.setup, seed=int(dice.integers(1, 10**6)))
        for key, span in self.vary.items():
            knob = knob_of(setup, key)
            values = values_of(setup, knob, span)
            setup = turned(setup, knob, values[dice.integers(len(values))])
        return setup

    def casinos(self, dice: Dice, most: int, refusal: str) -> Iterator[Experiment]:
        """One after another, until the caller finds one fair to ask about."""
        for _ in range(most):
            yield self.casino(dice)
        raise InputError(refusal)


class Clue(Settings, frozen=True, kw_only=True):
    prompt: str
    why: str  # how its curve or its pulls give it away


class ClueTask(CasinoTask, frozen=True, kw_only=True):
    """Which of these unnamed players is that strategy?"""

    clues: dict[str, Clue]  # by the name of each strategy that is asked about

    def asked(self, place: int) -> str:
        return list(self.clues)[place % len(self.clues)]


@dataclass
class Try:
    """It ends with the first miss, or with enough right answers in a row."""

    task: Task
    seed: int
    marks: list[bool] = field(default_factory=list)

    @property
    def is_failed(self) -> bool:
        return not all(self.marks)

    @property
    def is_passed(self) -> bool:
        return sum(self.marks) == self.task.in_a_row

    def question(self, place: int) -> Question:
        return self.task.question(np.random.default_rng([self.seed, place]), place)
