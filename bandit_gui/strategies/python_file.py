"""A strategy in a user's Python file. It only names the file, which runs once the user has allowed that.

Permission is kept in this process's memory and nowhere else, so no file can grant it.
"""

import inspect
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from msgspec import Meta

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import listed
from bandit_gui.strategies.base import Scoring, Strategy
from bandit_gui.strategies.faults import FAULTS, CodeError, fault, now_playing, place
from bandit_gui.strategies.one_run import as_strategy, round_of
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn

_allowed: dict[Path, bool] = {}  # whether each may run in this very process, and not only in a child


def full_path(path: Path | str) -> Path:
    """Found without a look at the disk: on Windows, a look at a stranger's path can reach their server."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def allow(path: Path | str, here: bool = False) -> None:
    """Only for a file that the user has picked or approved. With `here`, nothing can stop it but Ctrl+C."""
    _allowed[full_path(path)] = here
    if here:
        _classes.cache_clear()  # so that the file is read anew
        _loaded.cache_clear()


def is_allowed(path: Path) -> bool:
    return path in _allowed


def runs_here(path: Path) -> bool:
    return _allowed.get(path, False)


def python_files(strategies: Iterable[Strategy]) -> list[Path]:
    return list(dict.fromkeys(each.path for each in strategies if isinstance(each, PythonFile)))


class PythonFile(Strategy, frozen=True, kw_only=True, tag="python"):
    heading = "Python file"
    summary = "A strategy of your own, written as a short class in Python."

    file: Annotated[str, Meta(max_length=4096, pattern=r"\A[^\x00-\x1f]*\Z")] = ""  # in memory, its full path
    class_name: Annotated[str, Meta(max_length=200)] = ""

    @property
    def path(self) -> Path:
        return Path(self.file)

    def default_name(self, machines: int) -> str:
        return self.class_name or self.heading

    def formula(self) -> str:
        own = self.real().formula() if runs_here(self.path) else ""
        return own or f"class {self.class_name} in {self.path.name}"

    def objection(self, situation: Situation) -> str | None:
        if not is_allowed(self.path):
            return f"is Python code in {self.path.name}, which you have not allowed to run."
        return None

    def opens(self, situation: Situation) -> bool:
        with self._blamed():
            return self.real().opens(situation)

    def start(self, situation: Situation) -> Any:
        with self._blamed():
            if objection := self.real().objection(situation):
                raise CodeError(f"{self.class_name} {objection}")
            return self.real().start(situation)

    def pulled(self, state: Any, seen: Seen, machine: Array) -> Any:
        with self._blamed(round_of(seen)):
            return self.real().pulled(state, seen, machine)

    def update(self, state: Any, seen: Seen, payout: Payout) -> Any:
        with self._blamed(round_of(seen) - 1):
            return self.real().update(state, seen, payout)

    def decide(self, state: Any, seen: Seen, turn: Turn) -> Selector:
        with self._blamed(round_of(seen)):
            return self.real().decide(state, seen, turn)

    def real(self) -> Strategy:
        """The user's own, from a file that may run here."""
        return _loaded(self.file, self.class_name)

    @contextmanager
    def _blamed(self, round_number: int | None = None) -> Iterator[None]:
        now_playing.round = round_number
        try:
            yield
        except CodeError:
            raise
        except FAULTS as error:
            raise fault(error, {self.file}, place(self.file, None, round_number), round_number) from error
        finally:
            now_playing.round = None


def not_among(strategies: Iterable[Strategy], found: Iterable[PythonFile]) -> list[PythonFile]:
    there = {(each.path, each.class_name) for each in strategies if isinstance(each, PythonFile)}
    return [each for each in found if (each.path, each.class_name) not in there]


def strategies_in(path: Path) -> list[PythonFile]:
    """Runs the file, which must be allowed to run `here`, and checks the shape of each class."""
    found = [PythonFile(file=str(path), class_name=name) for name in _classes(path)]
    for each in found:
        with each._blamed():
            each.real()
    return found


@cache
def _loaded(file: str, class_name: str) -> Strategy:
    classes = _classes(Path(file))
    if class_name not in classes:
        raise CodeError(
            f"{Path(file).name} has no strategy called {class_name}. It has {listed([*classes])}."
        )
    return as_strategy(classes[class_name])


@cache
def _classes(path: Path) -> dict[str, type]:
    module = _run(path)
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__ and _is_strategy(name, value)
    }
    if not classes:
        raise CodeError(
            f"{path.name} holds no strategy. It needs a class with the methods choose and update."
        )
    return classes


def _run(path: Path) -> ModuleType:
    """The one place where a user's file is run. Its source is read each time: no stale bytecode."""
    if not runs_here(path):
        raise CodeError(f"{path.name} has not been allowed to run.")
    if not os.path.isfile(path):  # noqa: PTH113 - which never raises
        raise CodeError(f"Cannot open {path}: there is no such file.")
    module = ModuleType(f"<{path}>")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # where dataclasses look for it
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that a random.py beside it hides nothing
    try:
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    except FAULTS as error:
        raise fault(error, {str(path)}, path.name, None) from error
    return module


def _is_strategy(name: str, kind: type) -> bool:
    """Not a helper, a second name, or a base that leaves the choice to its subclasses."""
    if name.startswith("_") or name != kind.__name__ or inspect.isabstract(kind):
        return False
    method = "choose"
    if issubclass(kind, Strategy):
        method = "score" if issubclass(kind, Scoring) else "rule"
    code = getattr(getattr(kind, method, None), "__code__", None)
    is_blank = code is not None and "NotImplementedError" in code.co_names
    return hasattr(kind, method) and not (is_blank and kind.__subclasses__())
