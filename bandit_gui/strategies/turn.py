"""What a strategy is handed for one decision: its dice, and somewhere to note its working."""

from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Noise, Stream, generator


class Turn:
    """The dice of one round. Reading `coin` or `roll` uses nothing up, so it affects no other strategy."""

    def __init__(self, dice: Noise, draws: np.random.Generator) -> None:
        self._dice = dice
        self.at: Any = 0  # the index into the dice's (rounds, runs)
        self.draws = draws  # the strategy's own, for posterior samples
        self.true_means: Array | None = None  # given to the Oracle alone
        self.notes: dict[str, Array] | None = None  # kept only while explaining

    @classmethod
    def alone(cls, seed: int, round_number: int, runs: int = 1) -> "Turn":
        """A turn that depends on no earlier one, so that a game can preview and undo freely."""
        dice = Stream(seed, "dice", range(runs)).block(range(round_number - 1, round_number))
        return cls(dice, generator(seed, f"draws in round {round_number}"))

    @property
    def coin(self) -> Array:
        """A uniform number for each run that decides whether to explore."""
        return self._dice.pair[0][self.at]

    @property
    def roll(self) -> Array:
        """Another, that decides which machine among the candidates."""
        return self._dice.pair[1][self.at]

    def note(self, label: str, values: Array) -> Array:
        """Record a (machines, runs) step of the working for an explanation, and pass it through."""
        if self.notes is not None:
            self.notes[label] = np.array(values, dtype=np.float64)
        return values
