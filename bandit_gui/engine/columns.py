"""Works on every array of a strategy's state or of `Seen` at once. Their last axis is the runs."""

import copy
import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Situation

T = TypeVar("T")


def mapped(change: Callable[..., Array], thing: T, *alike: T) -> T:
    """A copy with each array replaced by `change` of it, and of its counterparts in the things `alike`."""
    parts: Any = thing
    kind: type = type(thing)
    if isinstance(thing, np.ndarray):
        parts = change(thing, *alike)
    elif isinstance(thing, tuple):
        each = [mapped(change, *members) for members in zip(thing, *alike, strict=True)]
        parts = parts._make(each) if hasattr(thing, "_make") else tuple(each)
    elif names := _field_names(kind):
        # A user's strategy is shown such a copy of `Seen` thrice a round, and `copy` is slow with slots.
        parts = object.__new__(Seen) if kind is Seen else copy.copy(thing)
        for name in names:
            part = getattr(thing, name)
            if alike:
                part = mapped(change, part, *(getattr(one, name) for one in alike))
            elif part is not None:
                part = mapped(change, part)
            object.__setattr__(parts, name, part)  # a state may be frozen
    return parts


def arrays_in(thing: object) -> list[Array]:
    if isinstance(thing, np.ndarray):
        return [thing]
    kind: type = type(thing)
    parts = thing if isinstance(thing, tuple) else [getattr(thing, name) for name in _field_names(kind)]
    return [array for part in parts for array in arrays_in(part)]


def read_only(array: Array) -> Array:
    view = array.view()
    view.setflags(write=False)
    return view


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    if issubclass(kind, Seen):
        return Seen.__slots__
    if dataclasses.is_dataclass(kind) and not issubclass(kind, Situation):
        return tuple(field.name for field in dataclasses.fields(kind))
    return ()
