"""Why a strategy makes its next pull, from the very numbers that make it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bandit_gui.core.arrays import Array
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.beliefs import Beliefs
from bandit_gui.strategies.turn import Turn


@dataclass(frozen=True)
class Explanation:
    choice: int
    reason: str
    formula: str
    working: dict[str, Array]  # a value for each machine under each label, in the order computed
    chances: Array  # of each machine being picked, given the working


def explain(strategy: Strategy, beliefs: Beliefs, turn: Turn, names: Sequence[str]) -> Explanation:
    """Make the first run's decision and keep its working. The turn's `draws` are used as in any decision."""
    notes: dict[str, Array] = {}
    turn.notes = notes
    selector = strategy.decide(beliefs, turn)
    turn.notes = None
    choice = int(selector.pick(turn)[0])
    return Explanation(
        choice,
        selector.reason(turn, choice, names[choice]),
        strategy.formula(),
        {label: values[:, 0] for label, values in notes.items()},
        selector.chances()[:, 0],
    )
