"""Settings: one declaration yields the file schema, the validation, the form and the tooltip."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, inspect
from msgspec.structs import FieldInfo

from bandit_gui.core.errors import InputError

LARGEST_AMOUNT = 1e15  # squares and long sums of payouts stay far from overflow

T = TypeVar("T")


class _Checking(msgspec.StructMeta):
    """Checks what a constructor is given. Decoding a file checks as it goes, and does not come this way."""

    def __call__(cls: Any, *in_order: Any, **given: Any) -> Any:
        try:
            if in_order:
                given = _named(cls, in_order, given)
            values = {name: _checked_by_name(cls, name, value) for name, value in given.items()}
        except InputError as error:
            raise type(error)(f"{cls.__name__}: {error}") from None
        try:
            return _unchecked(cls, values)
        except TypeError:
            for name, field in _declared(cls).items():
                if field.required and name not in values:
                    raise InputError(f'{cls.__name__}: "{name}" is missing.') from None
            raise


class Settings(msgspec.Struct, metaclass=_Checking, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Base of everything a user configures. Rules between fields raise InputError in `__post_init__`."""

    heading: ClassVar[str] = ""  # what pickers call this kind
    summary: ClassVar[str] = ""  # one plain sentence

    def unused_fields(self) -> set[str]:
        """Fields that have no effect given the others; forms and sweeps leave them out."""
        return set()

    def outdated_by(self, fields: Collection[str]) -> dict[str, Any]:
        """New values for other fields, which no longer hold once these are changed."""
        return {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Whatever exists can travel to a worker, which a refusal on arrival would kill."""
        return _unchecked, (type(self), msgspec.structs.asdict(self))

    @classmethod
    def checked(cls, field: str, value: Any) -> Any:
        """`value` as that field keeps it, or an InputError. Override it to accept another form of a value."""
        if value is msgspec.UNSET and _declared(cls)[field].default is value:  # as unpickling passes it
            return value
        kind, value = _declared(cls)[field].type, value.item() if isinstance(value, np.generic) else value
        try:
            return msgspec.convert(value, kind, strict=False)
        except msgspec.ValidationError:
            return convert(_plain(value), kind)
        except TypeError:  # a field of a user's own class, with a type that msgspec cannot check
            return value


def about(label: str, explanation: str, **bounds: Any) -> Meta:
    """Describe a field. A field without this is stored but never shown.

    Besides msgspec's bounds it takes `choices` (a label for each value of a Literal), `unset`
    (what None is called) and `wide` (text that needs a whole row).
    """
    extra: dict[str, Any] = {key: bounds.pop(key) for key in ("choices", "unset", "wide") if key in bounds}
    return Meta(title=label, description=explanation, extra=extra, **bounds)


Amount = Annotated[float, Meta(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)]
Size = Annotated[float, Meta(ge=0, le=LARGEST_AMOUNT)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Name = Annotated[
    str, about("Name", "Leave it empty for an automatic name.", max_length=80, unset="automatic")
]
Title = Annotated[str, Meta(max_length=200)]
Description = Annotated[str, Meta(max_length=2000)]
Seed = Annotated[int, about("Seed", "The number that all luck is made from: same seed, same result.", ge=0)]


@dataclass(frozen=True)
class Field:
    """A field that users see."""

    name: str
    label: str
    explanation: str
    kind: inspect.Type  # with its bounds, and without None
    optional: bool
    extra: dict[str, Any]


@cache
def fields_of(kind: type[Settings]) -> tuple[Field, ...]:
    """The described fields of a settings class, its own before those it inherits."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    fields = {}
    for field in info.fields:
        if not isinstance(field.type, inspect.Metadata) or not field.type.extra_json_schema:
            continue
        inner, words = field.type.type, field.type.extra_json_schema
        optional = isinstance(inner, inspect.UnionType) and inner.includes_none
        if isinstance(inner, inspect.UnionType):
            rest = tuple(member for member in inner.types if not isinstance(member, inspect.NoneType))
            inner = rest[0] if len(rest) == 1 else inspect.UnionType(rest)
        extra = field.type.extra or {}
        fields[field.name] = Field(field.name, words["title"], words["description"], inner, optional, extra)
    return tuple(fields[name] for name in _own_first(kind, fields))


def changed(settings: T, **values: Any) -> T:
    """A copy with new values, which alone are checked. A refusal names neither the class nor the field."""
    assert isinstance(settings, Settings)
    checked = {name: settings.checked(name, value) for name, value in values.items()}
    return _unchecked(
        type(settings), msgspec.structs.asdict(settings) | settings.outdated_by(values) | checked
    )


def _unchecked(kind: Any, values: dict[str, Any]) -> Any:
    return msgspec.StructMeta.__call__(kind, **values)


@cache
def _declared(kind: type[Settings]) -> dict[str, FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind)}


def _named(kind: type[Settings], in_order: tuple[Any, ...], given: dict[str, Any]) -> dict[str, Any]:
    named = dict(zip(kind.__match_args__, in_order, strict=False))
    if len(named) < len(in_order) or named.keys() & given.keys():
        example = next(iter(_own_first(kind, _declared(kind))), "name")
        raise InputError(f"Give each setting once and by its name, as in {kind.__name__}({example}=…).")
    return named | given


def _checked_by_name(kind: type[Settings], name: str, value: Any) -> Any:
    if name not in _declared(kind):
        known = ", ".join(_own_first(kind, _declared(kind))) or "none"
        raise InputError(f'There is no setting called "{name}". It has: {known}.')
    try:
        return kind.checked(name, value)
    except InputError as error:
        raise type(error)(re.sub(r"^(\w+): Must ", r"\1 must ", f"{name}: {error}")) from None


def _own_first(kind: type[Settings], names: Iterable[str]) -> list[str]:
    declared = [name for ancestor in kind.__mro__ for name in get_annotations(ancestor)]
    return sorted(names, key=declared.index)


def _plain(value: Any) -> Any:
    """Without numpy's and pandas' numbers and arrays, ranges and generators, which msgspec refuses."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, list | tuple | range | Iterator):
        return [_plain(item) for item in value]
    return value


def convert(value: object, kind: Any) -> Any:
    """Turn plain data into `kind`, or say in plain words why it does not fit."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(plain_words(error)) from None


_REWORDINGS = [
    (r"Expected `(?:int|float)` >= (\S+?)(?:\.0)?$", r"must be at least \1"),
    (r"Expected `(?:int|float)` <= (\S+?)(?:\.0)?$", r"must be at most \1"),
    (r"Expected `(?:int|float)` > (\S+?)(?:\.0)?$", r"must be more than \1"),
    (r"Expected `(?:int|float)` < (\S+?)(?:\.0)?$", r"must be less than \1"),
    (r"Expected `str` of length <= (\d+)", r"must have at most \1 characters"),
    (r"Expected `array` of length <= (\d+)", r"must have at most \1 entries"),
    (r"Expected `array` of length >= 1$", r"must not be empty"),
    (r"Expected `int`, got `float`", "must be a whole number"),
    (r"Expected `(.+)`, got `(.+)`", r"must be `\1`, not `\2`"),
    (r"Object missing required field `(.+)`", r'"\1" is missing'),
    (r"Object contains unknown field `(.+)`", r'there is no setting called "\1"'),
    (r"Invalid (?:enum )?value (.+)", r"\1 is not one of the known choices"),
    (r"`int( \| null)?`", "a whole number"),
    (r"`float( \| null)?`", "a number"),
    (r"`str`", "text"),
    (r"`bool`", "true or false"),
    (r"`array`", "a list"),
    (r"`object( \| null)?`", "a group of settings"),
    (r"`null`", "empty"),
    (r"\b1000000000000000\b", "1e15"),
]


def plain_words(error: msgspec.ValidationError) -> str:
    """Reword msgspec's message: "machines, entry 2, p: must be at most 1."."""
    fault, _, path = str(error).partition(" - at `$")
    fault = fault[:300]
    for pattern, words in _REWORDINGS:
        fault = re.sub(pattern, words, fault)
    place = re.sub(r"\[(\d+)\]", lambda index: f".entry {int(index[1]) + 1}", path.rstrip("`"))
    place = place.strip(".").replace(".", ", ")
    sentence = f"{place}: {fault}" if place else fault[:1].upper() + fault[1:]
    return sentence.rstrip(".") + "."
