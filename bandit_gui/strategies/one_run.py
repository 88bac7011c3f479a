"""Lets a plain class that plays one run, as homework is written, play like any other strategy."""

import inspect
import reprlib
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import generator
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.faults import FAULTS, CodeError, fault, files_of, place_of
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
class Run:
    player: PlaysOneRun
    choice: int | None = None  # for the coming round, once it has been asked


class OneRun(Strategy[Array], frozen=True, kw_only=True):
    """Its state holds a `Run` for each run.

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
        state = np.empty(situation.runs, dtype=object)
        for column in range(situation.runs):
            rng = generator(situation.seed, f"own draws in run {situation.first_run + column}")
            try:
                state[column] = Run(self.kind(situation.machines, situation.rounds, rng))
            except FAULTS as error:
                raise self._fault(error, "__init__", None) from error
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
        try:
            for run, machine, amount in zip(state, payout.machine.tolist(), amounts, strict=True):
                run.player.update(machine, amount)
        except FAULTS as error:
            raise self._fault(error, "update", _round(seen) - 1) from error
        return state

    def _ask(self, state: Array, seen: Seen) -> None:
        machines = seen.situation.machines
        for run in state:
            if run.choice is not None:
                continue
            try:
                choice = run.player.choose()
            except FAULTS as error:
                raise self._fault(error, "choose", _round(seen)) from error
            if isinstance(choice, bool) or not (
                isinstance(choice, int | np.integer) and 0 <= choice < machines
            ):
                raise CodeError(
                    f"{place_of(self.kind, 'choose', _round(seen))}: choose returned {_shown(choice)}. "
                    f"It must return a machine, as a whole number from 0 to {machines - 1}."
                )
            run.choice = int(choice)

    def _fault(self, error: BaseException, method: str, round_number: int | None) -> CodeError:
        return fault(error, files_of(self.kind), place_of(self.kind, method, round_number), round_number)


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


def _round(seen: Seen) -> int:
    return int(np.max(seen.t))


def _shown(choice: object) -> str:
    if choice is None:
        return "nothing"
    return reprlib.repr(choice.item() if isinstance(choice, np.generic) else choice)
