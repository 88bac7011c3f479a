"""Says what went wrong in a user's own code, and where."""

import inspect
import traceback
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from bandit_gui.core.errors import InputError

FAULTS = (Exception, SystemExit)  # all that such code can raise, except the user's own Ctrl+C
_LONGEST_MESSAGE = 400


class CodeError(InputError):
    """A fault in a user's code. The message already names the place."""


@dataclass
class Whereabouts:
    """What a user's code is playing just now, so that its prints can be told apart."""

    run: int = 0  # also for code that plays all runs, or none
    round: int | None = None


now_playing = Whereabouts()


def files_of(kind: type) -> set[str]:
    """Where a class's methods were written, leaving out those that it inherits from this package."""
    ancestors = [each for each in kind.__mro__ if not each.__module__.startswith("bandit_gui.")]
    methods = [value for each in ancestors for value in vars(each).values() if inspect.isfunction(value)]
    return {method.__code__.co_filename for method in methods}


def place(file: str, line: int | None = None, round_number: int | None = None) -> str:
    parts = [Path(file).name, line and f"line {line}", round_number and f"round {round_number}"]
    return ", ".join(part for part in parts if part)


def place_of(kind: type, method: str, round_number: int | None = None) -> str:
    """Where the method begins."""
    code = getattr(inspect.unwrap(getattr(kind, method)), "__code__", None)
    if code is None:
        return place(kind.__name__, None, round_number)
    return place(code.co_filename, code.co_firstlineno, round_number)


def fault(
    error: BaseException, files: Collection[str], otherwise: str, round_number: int | None
) -> CodeError:
    """Blames the last line that ran in one of `files`, or if none did, the place `otherwise`."""
    lines = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [place(file, line, round_number) for file, line in lines if file in files]
    words = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, words = [place(error.filename, error.lineno, round_number)], error.msg
    if isinstance(error, SystemExit):
        words = "It calls exit(), which would end the whole program."
    elif not isinstance(error, InputError):
        words = f"{type(error).__name__}: {words}" if words else type(error).__name__
    return CodeError(f"{places[-1] if places else otherwise}: {words[:_LONGEST_MESSAGE]}")
