"""Turns the mistakes that a new strategy can make into clear messages, before they become wrong results."""

import dataclasses
from typing import Any

import numpy as np

from bandit_gui.core.errors import InputError
from bandit_gui.engine.columns import arrays_in
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.selectors import Selector
from bandit_gui.strategies.situation import Situation


class ContractError(InputError):
    """A strategy broke the contract."""

    def __init__(self, strategy: Strategy, situation: Situation, fault: str) -> None:
        super().__init__(f"{strategy.name or strategy.default_name(situation.machines)}: {fault}")

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return InputError, (str(self),)


def state_fault(state: Any, situation: Situation) -> str | None:
    runs = situation.runs
    if not (state is None or isinstance(state, np.ndarray | tuple) or dataclasses.is_dataclass(state)):
        return f"Its state is a {type(state).__name__}. Make it an array, or a dataclass of arrays."
    if situation.contexts > 1 and dataclasses.is_dataclass(state):
        for field in dataclasses.fields(state):
            if not arrays_in(getattr(state, field.name)):
                return f"To learn each context separately, its state's {field.name} must be an array too."
    for array in arrays_in(state):
        if array.shape[-1:] != (runs,):
            return (
                f"Its state holds an array of shape {array.shape}, whose last axis is not the {runs} runs. "
                "Make it with situation.table(), or np.zeros(situation.runs)."
            )
    return None


def selector_fault(selector: object, situation: Situation, t: int) -> str | None:
    if not isinstance(selector, Selector):
        return f"Its rule returned a {type(selector).__name__}. Return a selector, such as Best(scores)."
    with np.errstate(all="ignore"):
        chances = selector.chances()
    if chances.shape != (shape := (situation.machines, situation.runs)):
        return f"Its scores have the shape {chances.shape}. They need one for each machine and run, {shape}."
    if not chances.min() >= 0:
        return f"In round {t} a score or weight is no number, such as 0/0, or a weight is negative."
    return None
