"""A strategy that its user types."""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.settings import about
from bandit_gui.strategies.arithmetic import Arithmetic, read_arithmetic
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.beliefs import Beliefs, Situation
from bandit_gui.strategies.scatter import Scatter
from bandit_gui.strategies.symbols import TYPED, VARIABLES
from bandit_gui.strategies.turn import Turn

_LONGEST_NAME = 32


def _deviation(beliefs: Beliefs, turn: Turn) -> Array:
    assert isinstance(beliefs, Scatter)
    return np.sqrt(beliefs.variance)


_READERS: dict[str, Callable[[Beliefs, Turn], PerRun]] = {
    "q": lambda beliefs, turn: turn.note("Estimate q", beliefs.q),
    "n": lambda beliefs, turn: beliefs.n,
    "sd": lambda beliefs, turn: turn.note("Own spread sd", _deviation(beliefs, turn)),
    "last": lambda beliefs, turn: np.arange(len(beliefs.n))[:, None] == beliefs.last_choice,
    "t": lambda beliefs, turn: beliefs.t,
    "N": lambda beliefs, turn: len(beliefs.n),
    "T": lambda beliefs, turn: beliefs.situation.rounds,
    "pooled": lambda beliefs, turn: beliefs.pooled_average,
    "spread": lambda beliefs, turn: beliefs.spread,
    "noise": lambda beliefs, turn: turn.note("Noise", turn.draws.standard_normal(beliefs.n.shape)),
}


class Formula(Scoring, frozen=True, kw_only=True, tag="formula"):
    heading = "Your own formula"
    summary = "Works out a score that you type for every machine, and pulls the highest."

    expression: Annotated[
        str,
        about(
            "Score",
            "Arithmetic on the variables listed above. A score that is no number, such as 0/0, comes last.",
            wide=True,
        ),
    ] = "q + spread*sqrt(log(t)/n)"
    try_each_first: Annotated[
        bool,
        about(
            "Try each first",
            "Pull every machine once before using the score. If not, an untried machine has q = 0 and n = 0, "
            "and 1/n is infinite.",
        ),
    ] = True

    def __post_init__(self) -> None:
        self.arithmetic()

    def arithmetic(self) -> Arithmetic:
        return read_arithmetic(self.expression, tuple(VARIABLES))

    @property
    def uses_draws(self) -> bool:  # type: ignore[override]  # here it depends on what was typed
        return "noise" in self.arithmetic().variables

    def default_name(self, machines: int) -> str:
        text = " ".join(self.expression.split())
        return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 1]}…"

    def formula(self) -> str:
        return TYPED + " ".join(self.expression.split())

    def adapts(self) -> bool:
        return not self.arithmetic().variables.isdisjoint({"spread", "pooled"})

    def opens(self) -> bool:
        return self.try_each_first

    def start(self, situation: Situation) -> Beliefs:
        return (Scatter if "sd" in self.arithmetic().variables else Beliefs)(situation, self.adapts())

    def score(self, beliefs: Beliefs, turn: Turn) -> Array:
        arithmetic = self.arithmetic()
        # In double precision, since nothing is known of the sizes that a typed formula reaches.
        values = {
            name: np.asarray(read(beliefs, turn), np.float64)
            for name, read in _READERS.items()
            if name in arithmetic.variables
        }
        return np.fmax(arithmetic(values), -np.inf, out=np.empty_like(beliefs.q, np.float64))  # NaN is last
