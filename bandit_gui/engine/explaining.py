"""Explains a strategy's next pull from the very numbers that make it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array, layout
from bandit_gui.engine.columns import arrays_in, mapped
from bandit_gui.engine.shortcuts import TRUSTED
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.explanation import Explanation
from bandit_gui.strategies.formula import Formula
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Selector
from bandit_gui.strategies.turn import Context, Turn

_TRIAL_CELLS = 600_000  # machines × repeats of a decision that rests on draws


def explain(strategy: Strategy, state: Any, seen: Seen, turn: Turn, names: Sequence[str]) -> Explanation:
    """Make the first run's decision and keep its working. The turn's `draws` are used as in any decision."""
    notes: dict[str, Array] = {}
    turn.notes, turn.has_drawn = notes, False
    selector = strategy.decide(state, seen, turn)
    turn.notes = None
    choice = int(selector.pick(turn)[0])
    repeats = _TRIAL_CELLS // len(seen.n) if turn.has_drawn else 0
    chances = (
        decided_often(strategy, state, seen, turn.context, repeats)[1]
        if repeats
        else selector.chances()[:, 0]
    )
    return Explanation(
        choice,
        selector.reason(turn, choice, names[choice]),
        strategy.formula(),
        {label: values[:, 0] for label, values in notes.items()},
        chances if selector.knows_chances else None,
        repeats,
    )


def first_run_repeated(repeats: int, seen: Seen, others: Any) -> tuple[Seen, Any]:
    """A batch in which every run is the first one."""

    def repeated(array: Array) -> Array:
        if not array.ndim:
            return array
        return np.asarray(array[..., :1].repeat(repeats, axis=-1), order=layout(len(seen.n), repeats))

    many = mapped(repeated, seen)
    many.situation = replace(seen.situation, runs=repeats)
    return many, mapped(repeated, others)


def decided_often(
    strategy: Strategy, state: Any, seen: Seen, context: Context | None, repeats: int
) -> tuple[Selector, Array]:
    """The first run's decision many times over, with new draws, and the chances that this counts."""
    machines, trial = len(seen.n), Turn.alone(0, 1, repeats)
    many, (states, trial.context) = first_run_repeated(repeats, seen, (state, context))
    selector = strategy.decide(states, many, trial)
    chances = selector.chances().mean(axis=1)
    if type(strategy) not in TRUSTED:
        return selector, chances
    # These treat all machines alike, so machines with the same record have exactly the same chance.
    records = [table[..., 0].reshape(-1, machines).T for table in arrays_in((state, seen)) if table.ndim > 1]
    if isinstance(strategy, Formula) and "last" in strategy.arithmetic().variables:
        records.append(np.arange(machines)[:, None] == seen.latest.pulled[0])
    _, kinds = np.unique(np.hstack(records), axis=0, return_inverse=True)
    return selector, (np.bincount(kinds.ravel(), chances) / np.bincount(kinds.ravel()))[kinds.ravel()]
