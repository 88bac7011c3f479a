"""A lesson, as its file in `resources/lessons/` holds it."""

import tomllib
from functools import cache
from typing import Annotated

from msgspec import Meta

from bandit_gui.core.bundled import numbered_files
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Settings, convert
from bandit_gui.lessons.activities.catalogue import AnyActivity
from bandit_gui.lessons.facts import Facts, holds
from bandit_gui.lessons.tasks.catalogue import AnyTask


class Guess(Settings, frozen=True, kw_only=True):
    text: str
    reply: str = ""  # to someone who predicted this
    right_if: str = ""  # the run decides; without a condition it is never right

    def is_right(self, facts: Facts) -> bool:
        return bool(self.right_if) and holds(self.right_if, facts)


class Step(Settings, frozen=True, kw_only=True):
    """Read, predict, do, and read why."""

    title: str
    formerly: int = 0  # its number before lessons had tasks, under which progress may be stored
    introduction: str
    question: str = ""  # without one, the activity is open at once
    answers: tuple[Guess, ...] = ()
    activity: AnyActivity
    explanation: str
    claims: tuple[str, ...] = ()  # what the words take for granted; the tests run each one
    anecdote: bool = False  # it shows one piece of luck on purpose, so its claims hold for its seed alone
    try_this: str = ""  # without an idea to try, there is no tinkering

    def __post_init__(self) -> None:
        if len(self.answers) == 1 or bool(self.question) != bool(self.answers):
            raise InputError("A question needs at least two answers, and answers need a question.")


class Lesson(Settings, frozen=True, kw_only=True):
    title: str
    description: str
    takeaway: str
    margins: bool = True  # whether margins of error are taught by now, and so are shown
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    task: AnyTask


@cache
def lessons() -> dict[str, Lesson]:
    """By name, in teaching order."""
    found = {}
    for name, path in numbered_files("lessons", ".toml").items():
        try:
            found[name] = convert(tomllib.loads(path.read_text(encoding="utf-8")), Lesson)
        except (tomllib.TOMLDecodeError, InputError) as error:
            raise InputError(f"The lesson {path.name} is faulty. {error}") from None
    return found
