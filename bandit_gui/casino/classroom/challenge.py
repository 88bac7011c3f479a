"""A challenge, and the result that a student hands in."""

import hashlib
import secrets
from functools import cached_property
from typing import Annotated, Any, Self

from msgspec import Meta, json, to_builtins
from msgspec.structs import replace

from bandit_gui import APP_NAME
from bandit_gui.casino.classroom.codes import NUMBERS, code_for, number_in
from bandit_gui.casino.classroom.editions import editions
from bandit_gui.casino.classroom.word import word_for
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.deal import Deal, Place, game_problem
from bandit_gui.casino.game.game import Game, GameId, StudentsBefore
from bandit_gui.casino.game.payouts import floor_order
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Settings
from bandit_gui.core.words import counted
from bandit_gui.strategies.python_file import PythonFile, python_files

MAX_NICKNAME = 40
_EDITIONS, _LENGTHS = 200, 10_000  # that a code has room for
_SEALED = 100  # added to the edition in the code of a sealed challenge
_LUCKS = NUMBERS // (_EDITIONS * _LENGTHS)
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian names and of emoji
_LATER_SETTINGS = {
    "feedback",
    "contexts",
    "by_context",
    "score_last",
}  # that version 1 of the format first came without


def _as_first_written(data: Any) -> Any:
    """Without the later settings that are turned off, so that a stored challenge keeps its key."""
    if isinstance(data, dict):
        return {
            name: _as_first_written(part)
            for name, part in data.items()
            if part or name not in _LATER_SETTINGS
        }
    if isinstance(data, list | tuple) and data and isinstance(data[0], dict):
        return [_as_first_written(part) for part in data]
    return data


def without_code(setup: Experiment) -> Experiment:
    return replace(setup, strategies=tuple(s for s in setup.strategies if not isinstance(s, PythonFile)))


class Challenge(Settings, frozen=True, kw_only=True, dict=True):
    """Either a code, or a setup with the game's rounds and seed. It holds no payouts: they follow from it.

    In a sealed one each student meets the machines in an order of their own, and the truth waits for the
    teacher's word. Version 1.0 made only open ones.
    """

    code: Annotated[str, Meta(max_length=40)] = ""
    setup: Experiment | None = None
    sealed: bool = False  # of a setup; a code says so itself

    def __post_init__(self) -> None:
        if bool(self.code) == (self.setup is not None):
            raise InputError("A challenge has either a code or a setup.")
        if self.code and self.sealed:
            raise InputError('A challenge with a code has no "sealed": the code says whether it is.')
        if python_files(self.game_setup.strategies):
            raise InputError("It names a Python file, which a challenge never does.")
        if problem := game_problem(self.game_setup):
            raise InputError(problem)

    @classmethod
    def typed(cls, text: str) -> Self:
        return cls(code=code_for(number_in(text)))

    @classmethod
    def of_preset(cls, edition: int, rounds: int, luck: int | None = None, sealed: bool = True) -> Self:
        luck = secrets.randbelow(_LUCKS) if luck is None else luck
        return cls(code=code_for((luck * _LENGTHS + rounds - 1) * _EDITIONS + edition + sealed * _SEALED))

    @classmethod
    def of_setup(cls, setup: Experiment, rounds: int) -> Self:
        """With new luck, and without Python files or the description, which may give the answer away."""
        setup = replace(without_code(setup), rounds=rounds, seed=secrets.randbits(48), description="")
        return cls(setup=setup, sealed=True)

    @classmethod
    def of_game(cls, game: Game) -> Self:
        is_code = "-" in game.challenge
        return cls(code=game.challenge) if is_code else cls(setup=game.deal.setup, sealed=game.sealed)

    @cached_property
    def game_setup(self) -> Experiment:
        if self.setup is not None:
            return self.setup
        number = number_in(self.code)
        rest, edition = number // _EDITIONS, number % _SEALED
        if edition >= len(editions()):
            raise InputError(
                f"This version of {APP_NAME} does not know that code. Check it, or update the app."
            )
        # The whole number is the seed, so a shorter game never shows the luck of a longer one.
        return replace(editions()[edition].setup, rounds=rest % _LENGTHS + 1, seed=number)

    @cached_property
    def key(self) -> str:
        """What tells one challenge from another: its code, or a digest of its setup."""
        if self.code:
            return code_for(number_in(self.code))
        written = json.encode(_as_first_written(to_builtins(self.setup))) + b"sealed" * self.sealed
        return hashlib.blake2b(written, digest_size=8).hexdigest()

    @property
    def is_sealed(self) -> bool:
        return number_in(self.code) % _EDITIONS >= _SEALED if self.code else self.sealed

    def new_game(self, deal: Deal, theme: str) -> Game:
        """A student's game, from the challenge's own deal."""
        if self.is_sealed:
            deal = deal.in_order(secrets.SystemRandom().sample(deal.order, deal.machines))
        return Game(deal=deal, theme=theme, challenge=self.key, sealed=self.is_sealed)

    @property
    def title(self) -> str:
        return self.game_setup.title or "Class challenge"

    @property
    def name(self) -> str:
        return f"{self.title} ({self.key if self.code else self.key[:4].upper()})"

    @property
    def size(self) -> str:
        setup = self.game_setup
        return f"{counted(setup.machine_count(), 'machine')}, {counted(setup.rounds, 'round')}"


def word_of(challenge: Challenge) -> str:
    """What unlocks the truth; empty if it is not sealed. It is no property, which `load` would hand out."""
    return word_for(challenge.key) if challenge.is_sealed else ""


def tidy_nickname(text: str) -> str:
    """On one line, with nothing in it that could hide or reorder other text."""
    shown = "".join(c for c in text if c.isprintable() or c.isspace() or c in _JOINERS)
    return " ".join(shown.split()).strip(_JOINERS + " ")


def class_places(game: Game) -> list[int]:
    """For each of a student's machines, its place in the challenge's own order."""
    return list(map(floor_order(game.deal.setup).index, game.deal.order))


class Result(Settings, frozen=True, kw_only=True):
    """All that is handed in. There are no scores or payouts to trust, and no dates or reaction times."""

    nickname: Annotated[str, Meta(max_length=MAX_NICKNAME)]
    game: GameId
    practice: bool
    challenge: Challenge
    choices: tuple[Place, ...]  # in the challenge's own order, whichever the student saw
    students_before: StudentsBefore = 0

    def __post_init__(self) -> None:
        setup = self.challenge.game_setup
        if not tidy_nickname(self.nickname):
            raise InputError("It has no nickname.")
        if len(self.choices) > setup.rounds or max(self.choices, default=0) >= setup.machine_count():
            raise InputError("It has pulls that its challenge does not allow.")

    @classmethod
    def of(cls, game: Game, nickname: str) -> Self:
        places = class_places(game)
        return cls(
            nickname=tidy_nickname(nickname),
            game=game.id,
            practice=game.practice,
            challenge=Challenge.of_game(game),
            choices=tuple(places[pull.machine] for pull in game.pulls),
            students_before=game.students_before,
        )
