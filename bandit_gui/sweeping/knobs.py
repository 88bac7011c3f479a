"""The numeric settings that a sweep can vary, and the range to vary them over."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

import numpy as np
from msgspec import inspect

from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Amount, Field, Settings, about, changed, fields_of
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES

P = TypeVar("P", bound=Settings)
MAIN = "main"


class Range(Settings, frozen=True, kw_only=True):
    start: Annotated[Amount, about("From", "The first value to try.")]
    stop: Annotated[Amount, about("To", "The last value to try.")]
    points: Annotated[int, about("Values", "How many values to try.", ge=2, le=200)] = 15
    spacing: Annotated[
        Literal["linear", "log"],
        about(
            "Spacing",
            "Linear adds the same amount at each step; log multiplies by the same amount.",
            choices={"linear": "Linear", "log": "Log"},
        ),
    ] = "log"

    def __post_init__(self) -> None:
        if self.start >= self.stop:
            raise InputError("The range must end above its start.")
        if self.spacing == "log" and self.start < 1e-15:
            raise InputError("A log range must start above 0.")

    def values(self, whole: bool) -> list[float]:
        """Rounded, so that the best one reads well in the setup, but no further than keeps them apart."""
        exact = (np.geomspace if self.spacing == "log" else np.linspace)(self.start, self.stop, self.points)
        if whole:
            return sorted({round(value) for value in exact.tolist()})
        decimals = 1 - np.floor(np.log10(np.maximum(np.gradient(exact), 1e-300))).astype(int)
        inner = map(round, exact[1:-1].tolist(), decimals[1:-1].tolist())
        return sorted({self.start, *inner, self.stop})


@cache
def _own_fields(kind: type[Settings]) -> tuple[Field, ...]:
    """Those of a user's class, which need no description: `c: float = 2.0` is enough."""
    if not issubclass(kind, Strategy) or kind in STRATEGIES:
        return ()
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    own = (field for field in info.fields if field.name not in Strategy.__struct_fields__)
    return tuple(Field(field.name, field.name, "", field.type, False, {}) for field in own)


def numeric_fields(settings: Settings) -> dict[str, Field]:
    return {
        field.name: field
        for field in (*_own_fields(type(settings)), *fields_of(type(settings)))
        if isinstance(field.kind, inspect.IntType | inspect.FloatType)
        and field.name not in settings.unused_fields()
    }


@dataclass(frozen=True)
class PlayerKnob:
    """The setting called `key` in every strategy or learner that has it; or, for `MAIN`, each one's first."""

    key: str
    label: str

    def field_of(self, player: Settings) -> Field | None:
        fields = numeric_fields(player)
        return next(iter(fields.values()), None) if self.key == MAIN else fields.get(self.key)

    def set_in(self, player: P, value: float) -> P:
        field = self.field_of(player)
        assert field
        return changed(player, **{field.name: value})


@dataclass(frozen=True)
class SetupKnob(ABC):
    """A setting that all players meet, and none chooses."""

    key: str
    label: str
    field: Field

    @abstractmethod
    def set_in(self, setup: Any, /, value: float) -> Any:
        """A copy of the setup with that value."""


Knob: TypeAlias = PlayerKnob | SetupKnob
