"""Lets a plain class that plays one run, as homework is written, play like any other strategy."""

import inspect
import random
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import generator
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.faults import FAULTS, CodeError, fault, files_of, now_playing, place_of
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Chosen, Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn

_PARAMETERS = {"__init__": ("machines", "rounds", "rng"), "choose": (), "update": ("machine", "payout")}


class PlaysOneRun(Protocol):
    """Made anew for each run, as `TheClass(machines, rounds, rng)`. Machines are numbered from 0."""

    def choose(self) -> int: ...

    def update(self, machine: int, payout: float) -> None: ...


@dataclass(slots=True)
class Instance:
    player: PlaysOneRun
    number: int  # in the experiment, from 0
    global_seed: int  # the last that was given to `_global_luck`
    choice: int | None = None  # for the coming round, once it has been asked

    def next_seed(self) -> int:
        self.global_seed += 1
        return self.global_seed


class OneRun(Strategy[Array], frozen=True, kw_only=True):
    """Its state holds a `Instance` for each run.

    `choose` may count rounds or use up random numbers, so it is called exactly once in every round: a second
    decision gets the same answer, and in someone else's history it is asked too, and then overruled.
    """

    kind: Any  # the plain class

    def __post_init__(self) -> None:
        for method, parameters in _PARAMETERS.items():
            if not _takes(self.kind, method, parameters):
                wanted = f"def {method}({', '.join(['self', *parameters])})"
                is_written = inspect.isfunction(getattr(self.kind, method, None))
                where = f"{place_of(self.kind, method)}: " if is_written else ""
                raise CodeError(f"{where}{self.kind.__name__} needs a method that begins: {wanted}")

    def default_name(self, machines: int) -> str:
        return str(self.kind.__name__)

    def opens(self, situation: Situation) -> bool:
        return False

    def start(self, situation: Situation) -> Array:
        state, first = np.empty(situation.runs, dtype=object), situation.first_run
        seed = int(generator(situation.seed, f"global draws from run {first}").integers(2**32))
        with self._calling("__init__", seed, None):
            for column in range(situation.runs):
                now_playing.run = first + column
                rng = generator(situation.seed, f"own draws in run {first + column}")
                player = self.kind(situation.machines, situation.rounds, rng)
                state[column] = Instance(player, first + column, seed)
        return state

    def rule(self, state: Array, seen: Seen, turn: Turn) -> Selector:
        self._ask(state, seen)
        return Chosen(np.array([run.choice for run in state], dtype=np.intp), seen.situation.machines)

    def pulled(self, state: Array, seen: Seen, machine: Array) -> None:
        self._ask(state, seen)
        for run in state:
            run.choice = None

    def update(self, state: Array, seen: Seen, payout: Payout) -> Array:
        amounts = payout.amount.astype(np.float64).tolist()
        with self._calling("update", state[0].next_seed(), round_of(seen) - 1):
            for run, machine, amount in zip(_in_turn(state), payout.machine.tolist(), amounts, strict=True):
                run.player.update(machine, amount)
        return state

    def _ask(self, state: Array, seen: Seen) -> None:
        if not (unasked := [run for run in state if run.choice is None]):
            return
        with self._calling("choose", unasked[0].next_seed(), round_of(seen)):
            for run in _in_turn(unasked):
                run.choice = _machine(run.player.choose(), seen.situation.machines)

    @contextmanager
    def _calling(self, method: str, seed: int, round_number: int | None) -> Iterator[None]:
        now_playing.round = round_number
        try:
            with _global_luck(seed):
                yield
        except FAULTS as error:
            otherwise = place_of(self.kind, method, round_number)
            raise fault(error, files_of(self.kind), otherwise, round_number) from error
        finally:
            now_playing.run, now_playing.round = 0, None


def _in_turn(runs: Iterable[Instance]) -> Iterator[Instance]:
    for run in runs:
        now_playing.run = run.number
        yield run


@contextmanager
def _global_luck(seed: int) -> Iterator[None]:
    """Homework often draws from `random` or `np.random`. The same seed must still give the same result."""
    numpy_before, python_before = np.random.get_state(legacy=False), random.getstate()  # noqa: NPY002
    # numpy puts a state back number by number, which is far quicker from a list than from an array.
    numpy_before["state"] = {name: np.asarray(part).tolist() for name, part in numpy_before["state"].items()}
    np.random.seed(seed % 2**32)  # noqa: NPY002
    random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(numpy_before)  # noqa: NPY002
        random.setstate(python_before)


def _machine(choice: object, machines: int) -> int:
    if isinstance(choice, int | np.integer) and not isinstance(choice, bool) and 0 <= choice < machines:
        return int(choice)
    raise InputError(
        f"choose returned {_shown(choice)}. "
        f"It must return a machine, as a whole number from 0 to {machines - 1}."
    )


def as_strategy(given: object) -> Strategy:
    """A strategy, a class of batched strategies, or a plain class that plays one run."""
    if isinstance(given, Strategy):
        return given
    if isinstance(given, type):
        return given() if issubclass(given, Strategy) else OneRun(kind=given)
    if hasattr(given, "choose"):
        name = type(given).__name__
        raise InputError(f"Give the class itself, {name} and not {name}(…): each run needs a new one.")
    raise InputError(f"{reprlib.repr(given)} is no strategy, and no class with choose and update.")


def _takes(kind: type, method: str, parameters: tuple[str, ...]) -> bool:
    function = getattr(kind, method, None)
    if not inspect.isfunction(inspect.getattr_static(kind, method, None)):
        return function is not None and function is not object.__init__  # such as a static method
    try:
        inspect.signature(getattr(kind, method)).bind("self", *parameters)
    except TypeError:
        return False
    return True


def round_of(seen: Seen) -> int:
    return seen.t if isinstance(seen.t, int) else int(np.max(seen.t))


def _shown(choice: object) -> str:
    if choice is None:
        return "nothing"
    return reprlib.repr(choice.item() if isinstance(choice, np.generic) else choice)
