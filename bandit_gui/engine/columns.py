"""Works on every array of a strategy's state or of `Seen` at once. Their last axis is the runs."""

import copy
import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Situation

T = TypeVar("T")


def mapped(change: Callable[..., Array], thing: T, *alike: T) -> T:
    """A copy with each array replaced by `change` of it, and of its counterparts in the things `alike`."""
    parts: Any = thing
    if isinstance(thing, np.ndarray):
        parts = change(thing, *alike)
    elif isinstance(thing, tuple):
        each = [mapped(change, *members) for members in zip(thing, *alike, strict=True)]
        parts = parts._make(each) if hasattr(thing, "_make") else tuple(each)
    elif names := _field_names(thing):
        parts = copy.copy(thing)
        for name in names:
            part = mapped(change, *(getattr(one, name) for one in (thing, *alike)))
            object.__setattr__(parts, name, part)  # a state may be frozen
    return parts


def arrays_in(thing: object) -> list[Array]:
    found: list[Array] = []

    def collect(array: Array) -> Array:
        found.append(array)
        return array

    mapped(collect, thing)
    return found


def read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def _field_names(thing: object) -> tuple[str, ...]:
    if isinstance(thing, Seen):
        return Seen.__slots__
    if dataclasses.is_dataclass(thing) and not isinstance(thing, Situation):
        return tuple(field.name for field in dataclasses.fields(thing))
    return ()
