"""What a strategy is handed in a round: its dice and context before the pull, and later the payout."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.luck import Noise, Stream, generator
from bandit_gui.strategies.roles import Role


class Context(NamedTuple):
    """What each run sees before it pulls, such as the weather."""

    which: Array  # (runs,), the context's place in the setup
    features: Array  # (features, runs), the numbers that describe it


@dataclass(slots=True)
class Payout:
    """What one pull of each run paid. With late payouts, other pulls have been made since.

    `entry`, `put` and `add` reach each run's pulled machine in any array that ends in (machines, runs).
    """

    machine: Array
    amount: Array
    context: Context | None  # of the round in which it was pulled
    receipt: Any  # what the strategy's `pulled` returned then
    # The engine's: the machines' places in a table that is flattened in this memory order.
    cells: Array
    order: Literal["C", "F"]

    def entry(self, table: Array) -> Array:
        table, at = self._locate(table)
        return table[at]

    def put(self, table: Array, values: PerRun) -> None:
        table, at = self._locate(table)
        table[at] = np.asarray(values, table.dtype)

    def add(self, table: Array, values: PerRun) -> None:
        table, at = self._locate(table)
        table[at] += values

    def _locate(self, table: Array) -> tuple[Array, Any]:
        if table.ndim == 2 and table.flags[self.order]:
            return table.ravel(self.order), self.cells
        return table, (..., self.machine, np.arange(len(self.machine)))


class Turn:
    """The dice of one round. Reading `coin` or `roll` uses nothing up, so it affects no other strategy."""

    def __init__(self, dice: Noise, draws: np.random.Generator | tuple[int, str]) -> None:
        """`draws` is a generator, or the seed and purpose of one that is made only if it is needed."""
        self.dice = dice
        self.at: Any = 0  # the index into the dice's (rounds, runs)
        self.context: Context | None = None
        self.has_drawn = False
        self.notes: dict[str, Array] | None = None  # kept only while explaining
        self.roles: dict[str, Role] = {}  # of the notes
        self._draws = draws
        self._true_means: Array | None = None

    @classmethod
    def alone(cls, seed: int, round_number: int, runs: int = 1, dice: Noise | None = None) -> "Turn":
        """A turn that depends on no earlier one, so that a game can preview and undo freely.

        Dice are slow to make, so another turn of the same round may lend its own.
        """
        dice = dice or Stream(seed, "dice", range(runs)).block(range(round_number - 1, round_number))
        return cls(dice, (seed, f"draws in round {round_number}"))

    @property
    def coin(self) -> Array:
        """A uniform number for each run that decides whether to explore."""
        return self.dice.first[self.at]

    @property
    def roll(self) -> Array:
        """Another, that decides which machine among the candidates."""
        return self.dice.second[self.at]

    @property
    def draws(self) -> np.random.Generator:
        """The strategy's own generator, for any other randomness."""
        if isinstance(self._draws, tuple):
            self._draws = generator(*self._draws)
        self.has_drawn = True
        return self._draws

    def draw_from(self, draws: Any) -> None:
        """The engine's, to put a stand-in in the generator's place."""
        self._draws = draws

    @property
    def true_means(self) -> Array:
        if self._true_means is None:
            raise LookupError("Only the Oracle is told the true means.")
        return self._true_means

    def reveal(self, true_means: Array) -> None:
        self._true_means = true_means

    def note(self, label: str, values: Array, role: Role = Role.PLAIN) -> Array:
        """Record a (machines, runs) step of the working for an explanation, and pass it through."""
        if self.notes is not None:
            self.notes[label], self.roles[label] = np.array(values, dtype=np.float64), role
        return values
