"""Why a strategy makes its next pull."""

from dataclasses import dataclass

from bandit_gui.core.arrays import Array


@dataclass(frozen=True)
class Explanation:
    choice: int
    reason: str
    formula: str
    working: dict[str, Array]  # a value for each machine under each label, in the order computed
    chances: Array | None  # of each machine being picked, before any dice or draws; None if unknown
    repeats: int = 0  # of the decision, where the chances had to be counted; 0 where they are exact
