"""A column of a table, read as numbers or as labels."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import letters, number
from bandit_gui.files.tables.cells import MISSING, NO_LABEL, is_blank, is_date, quoted, read_cell, tidy
from bandit_gui.files.tables.sheet import chunks

_SAMPLE = 300
_NOT_PLAIN = re.compile(r"[^-+\d.,eE\n]", re.ASCII)
_PROVES_MARK = re.compile(r"[.,](?!\d{3}$)|^-?0[.,]", re.MULTILINE)
_MONEY = {
    mark: re.compile(
        rf"(?:(?:-?[$€£]?(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d+)[{mark}]\d\d(?: ?[$€£])?)?\n)*+", re.ASCII
    )
    for mark, group in (".,", ",.")
}


@dataclass
class Numbers:
    with_point: Array  # NaN where there is no number
    with_comma: Array  # differs where a cell such as 1,234 can be read in two ways
    is_text: Array
    marks: set[str] = field(default_factory=set)  # the decimal marks that its cells prove
    units: dict[str, int] = field(default_factory=dict)  # a place where each is used, on an amount but 0


@dataclass(frozen=True)
class Labels:
    names: list[str]  # in natural order, the most usual of any spellings that differ in case or spaces
    codes: Array  # each row's place in `names`, or -1


class Column:
    def __init__(self, index: int, heading: str, cells: Array, rows: Array) -> None:
        self.index, self.heading, self.cells = index, tidy(heading), cells
        self.name = self.heading or f"Column {letters(index)}"
        self._rows = rows

    def place(self, position: int) -> str:
        """Where a cell is, and what it holds: the start of a sentence."""
        name = f" ({self.heading})" if self.heading else ""
        return (
            f"Row {number(int(self._rows[position]))}, column {letters(self.index)}{name} "
            f"holds {quoted(self.cells[position])}"
        )

    @cached_property
    def sample(self) -> list[str]:
        """Some of its filled cells, from top to bottom."""
        spread = self.cells[:: len(self.cells) // _SAMPLE + 1].tolist()
        filled = [text for text in spread if not is_blank(text)]
        if len(filled) < len(spread) / 10:
            filled = [
                text for _, texts in chunks(self.cells) for text in texts if text and not is_blank(text)
            ]
        return filled[:: len(filled) // _SAMPLE + 1]

    @cached_property
    def holds_numbers(self) -> bool:
        """Mostly, that is. A few words among them are a fault to point out, not a reason to pass it over."""
        numbers = [text for text in self.sample if read_cell(text)]
        # T, F, Y and N are truths only among themselves: a column of grades or sexes has some too.
        is_initials = len(numbers) < len(self.sample) and all(t.isalpha() and len(t) == 1 for t in numbers)
        return bool(numbers) and 2 * len(numbers) >= len(self.sample) and not is_initials

    @cached_property
    def holds_dates(self) -> bool:
        return not self.holds_numbers and 2 * sum(map(is_date, self.sample)) > len(self.sample)

    @cached_property
    def numbers(self) -> Numbers:
        size = len(self.cells)
        numbers = Numbers(np.empty(size), np.empty(size), np.zeros(size, bool))
        for where, texts in chunks(self.cells):
            if not _read_plain(texts, where, numbers):
                _read_each(texts, where, numbers)
        return numbers

    @cached_property
    def labels(self) -> Labels:
        spellings: dict[str, int] = {}
        codes = np.empty(len(self.cells), np.intp)
        for where, texts in chunks(self.cells):
            codes[where] = [spellings.setdefault(text, len(spellings)) for text in texts]
        names = [re.sub(r"^(-?\d+)[.,]0+$", r"\1", tidy(text)) for text in spellings]
        keys = [unicodedata.normalize("NFKC", name).casefold().rstrip(".") for name in names]
        rarest_first = np.argsort(-np.bincount(codes), kind="stable")[::-1].tolist()
        usual = {keys[code]: names[code] for code in rarest_first if keys[code] not in NO_LABEL}
        places = {key: place for place, key in enumerate(sorted(usual, key=_natural_order))}
        merged = np.array([places.get(key, -1) for key in keys], np.intp)
        return Labels([usual[key] for key in places], merged[codes])


def _read_plain(texts: list[str], where: slice, numbers: Numbers) -> bool:
    """The quick way, for bare numbers or amounts with cents, whose one decimal mark is beyond doubt."""
    joined = "\n".join(texts)
    unit = "".join(sign for sign in "$€£" if sign in joined)
    for mark, money in _MONEY.items():
        if len(unit) < 2 and (unit or "," in joined) and money.fullmatch(joined + "\n"):
            joined = joined.replace("," if mark == "." else ".", "").replace(" ", "").replace(unit, "")
            if len(texts := joined.split("\n")) != len(numbers.is_text[where]):
                return False  # a cell holds a line break
            break
    marks = {mark for mark in ".," if mark in joined}
    if _NOT_PLAIN.search(joined) or len(marks) > 1 or (marks and not _PROVES_MARK.search(joined)):
        return False
    try:
        values = [float(text.replace(",", ".") or "nan") for text in texts]
    except ValueError:
        return False
    numbers.with_point[where] = values
    numbers.with_comma[where] = read = numbers.with_point[where]
    numbers.marks |= marks
    if (amounts := np.abs(read) > 0).any():
        numbers.units.setdefault(unit, where.start + int(amounts.argmax()))
    return True


def _read_each(texts: list[str], where: slice, numbers: Numbers) -> None:
    places: dict[str, int] = {}
    codes = [places.setdefault(text, len(places)) for text in texts]
    cells = list(map(read_cell, places))
    values = np.array([(cell or MISSING)[:2] for cell in cells])[codes]
    numbers.with_point[where], numbers.with_comma[where] = values.T
    numbers.is_text[where] = np.array([cell is None for cell in cells])[codes]
    numbers.marks |= {cell.mark for cell in cells if cell and cell.mark}
    for code, cell in enumerate(cells):
        if cell and cell.unit not in numbers.units and abs(cell.with_point) > 0:
            numbers.units[cell.unit] = where.start + codes.index(code)


def _natural_order(name: str) -> list[str | int]:
    """Ad 2 before Ad 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"([0-9]+)", name))]
