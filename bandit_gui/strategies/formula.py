"""A strategy that its user types."""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.settings import about
from bandit_gui.strategies.arithmetic import Arithmetic, read_arithmetic
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.roles import Role
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.symbols import TYPED, VARIABLES
from bandit_gui.strategies.turn import Turn

_LONGEST_NAME = 32


_READERS: dict[str, Callable[[Seen, Turn], PerRun]] = {
    "q": lambda seen, turn: turn.note("Estimate q", seen.q, Role.ESTIMATE),
    "n": lambda seen, turn: seen.n,
    "sd": lambda seen, turn: turn.note("Own spread sd", np.sqrt(seen.variance), Role.SPREAD),
    "last": lambda seen, turn: np.arange(len(seen.n))[:, None] == seen.latest.pulled,
    "t": lambda seen, turn: seen.t,
    "N": lambda seen, turn: len(seen.n),
    "T": lambda seen, turn: seen.situation.rounds,
    "pooled": lambda seen, turn: seen.pooled,
    "spread": lambda seen, turn: seen.spread,
    "noise": lambda seen, turn: turn.note("Noise", turn.draws.standard_normal(seen.n.shape)),
}


class Formula(Scoring[None], frozen=True, kw_only=True, tag="formula"):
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

    def default_name(self, machines: int) -> str:
        text = " ".join(self.expression.split())
        return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 1]}…"

    def formula(self) -> str:
        return TYPED + " ".join(self.expression.split())

    def opens(self, situation: Situation) -> bool:
        return self.try_each_first

    def score(self, state: None, seen: Seen, turn: Turn) -> Array:
        arithmetic = self.arithmetic()
        # In double precision, since nothing is known of the sizes that a typed formula reaches.
        values = {
            name: np.asarray(read(seen, turn), np.float64)
            for name, read in _READERS.items()
            if name in arithmetic.variables
        }
        return np.fmax(arithmetic(values), -np.inf, out=np.empty_like(seen.q, np.float64))  # NaN is last
