"""Numbers, durations and names as people read them."""

import itertools
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bandit_gui.core.errors import InputError


@dataclass
class NumberMarks:
    decimal: str = "."
    thousands: str = ","


_FINEST_SHARE = 1e-6  # of their spread; among very many numbers some two are always closer

MARKS = NumberMarks()  # the window sets these from the user's locale; files never use them


def _localised(text: str) -> str:
    return text.translate({ord("."): MARKS.decimal, ord(","): MARKS.thousands, ord("-"): "−"})


def number(value: float, digits: int = 3, decimals: int = 0) -> str:
    """At least `digits` significant digits and `decimals` places, without trailing zeros: 0.125, 12,346."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else _localised(str(value).replace("inf", "∞"))
    if value and not 1e-6 <= abs(value) < 1e16:
        for_decimals = decimals and decimals + 1 + math.floor(math.log10(abs(value)))
        return _localised(f"{value:.{max(digits, for_decimals)}g}")
    text = f"{value:z,.{max(decimals_for(value, digits), decimals)}f}"
    return _localised(text.rstrip("0").rstrip(".") if "." in text else text)


def decimals_for(value: float, digits: int = 3) -> int:
    """The decimal places that show `digits` significant digits of a value."""
    return min(max(digits - 1 - math.floor(math.log10(abs(value))), 0), 20) if value else 0


def decimals_apart(values: Iterable[float], digits: int = 3, alike: float = 1e-13) -> int:
    """The decimal places for numbers that are shown together, so that those that differ read differently.

    They show `digits` digits of the largest number and two of the whole spread, and then as many more as
    the closest pair needs. A gap below the share `alike` of the largest number is only rounding.
    """
    ordered = sorted({float(value) for value in values if math.isfinite(value)}) or [0.0]
    largest, spread = max(-ordered[0], ordered[-1]), ordered[-1] - ordered[0]
    least_gap = max(alike * largest, _FINEST_SHARE * spread)
    pairs = [(low, high) for low, high in itertools.pairwise(ordered) if high - low > least_gap]
    decimals = max(decimals_for(largest, digits), decimals_for(spread, 2) if pairs else 0)
    while decimals < 20 and any(round(low, decimals) == round(high, decimals) for low, high in pairs):
        decimals += 1
    return decimals


def numbers(values: Iterable[float], digits: int = 3) -> list[str]:
    """`number` for each of several that are shown together."""
    values = list(values)
    decimals = decimals_apart(values, digits)
    return [number(value, digits, decimals) for value in values]


def percent_decimals(shares: Iterable[float], least: int = 0) -> int:
    """`decimals_apart` for `percent`."""
    return max(decimals_apart((100 * share for share in shares), 1, alike=1e-9), least)


def fixed(value: float, decimals: int) -> str:
    """For columns, whose numbers line up."""
    return _localised(f"{value:z,.{decimals}f}")


def percent(share: float, decimals: int = 0) -> str:
    return fixed(100 * share, decimals) + "%"


def counted(count: int, noun: str, plural: str = "") -> str:
    """1 run, 2,000 runs."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def duration(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 1.5 * length:
            return counted(round(seconds / length), unit)
    return counted(max(round(seconds), 1), "second")


def listed(names: list[str], most: int = 4) -> str:
    """A, B and C."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def letters(index: int) -> str:
    """A, B, ... Z, AA, AB, as spreadsheets name columns."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def folded(name: str) -> str:
    """Equal for names that a table's reader takes for one, such as Sam and SAM."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def distinct(names: Iterable[str], key: Callable[[str], str] = str) -> list[str]:
    """Number the repeats: UCB, UCB (2). Names repeat if their keys are equal."""
    result: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for name in names:
        candidate = name
        while key(candidate) in result:
            repeats[key(name)] += 1
            candidate = f"{name} ({repeats[key(name)] + 1})"
        result[key(candidate)] = candidate
    return list(result.values())


def typed(value: float) -> str:
    """A number for an input field, with every digit."""
    text = f"{value:,}" if isinstance(value, int) else repr(value).removesuffix(".0")
    return _localised(text).replace("−", "-")


def read_typed(text: str) -> int | float:
    """A number as someone types it: with the locale's thousands marks, and either decimal mark."""
    text = "".join(text.split()).replace("−", "-")
    thousands, decimal = re.escape(MARKS.thousands), re.escape(MARKS.decimal)
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}({thousands}\d{{3}})+({decimal}\d*)?", text):
        text = text.replace(MARKS.thousands, "")
    text = text.replace(MARKS.decimal, ".").replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d{1,40}\.?\d*|\.\d+)([eE][-+]?\d+)?", text) or math.isinf(float(text)):
        raise InputError("Type a number.")
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def read_typed_list(text: str) -> list[int | float]:
    """Numbers with spaces or semicolons between them, or commas where those can mean nothing else."""
    parts = re.sub(r",(?=\s|$)", " ", text).replace(";", " ").split()
    return [read_typed(each) for part in parts for each in _between_commas(part, len(parts) == 1)]


def _between_commas(part: str, is_whole_list: bool) -> list[str]:
    pieces = part.split(",")
    has_leading_zero = any(re.match(r"0\d", piece) for piece in pieces[1:])
    if len(pieces) <= 1 + (MARKS.decimal == ","):
        return [part]
    if re.fullmatch(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", part):
        if has_leading_zero or not is_whole_list:  # 100,200,300 alone may well be three
            return [part]
    elif MARKS.decimal != "," and not has_leading_zero and not re.fullmatch(r"[-+−]?\d*,\d+", part):
        return pieces
    raise InputError(f"{part[:40]} could be one number or several. Put a space between two numbers.")


def ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
