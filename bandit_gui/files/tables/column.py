"""A column of a table, read as numbers or as labels."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import folded, letters, number
from bandit_gui.files.tables.cells import DATE, NO_LABEL, is_blank, quoted, read_cells, read_packed, tidy
from bandit_gui.files.tables.packed import Cells

_SAMPLE = 500
# An amount in a currency that is unknown, or garbled by the wrong encoding, is a fault to point out.
_ODD_AMOUNT = re.compile(
    r"-?[^ -[\]-~]{1,3} ?-?\d[\d.,' ]*|-?\d[\d.,' ]*(?:[.,]\d\d ?\D{1,4}|[^ -~]{1,3}\.?)"
)


@dataclass
class Numbers:
    values: Array  # NaN where there is no number
    is_text: Array
    doubts: dict[str, Array]  # for each mark, where it was read as decimal but could stand for thousands
    marks: set[str] = field(default_factory=set)  # the decimal marks that its cells prove
    units: dict[str, int] = field(default_factory=dict)  # a place where each is used, on an amount but 0


class Column:
    def __init__(self, index: int, heading: str, cells: Cells, rows: Array) -> None:
        self.index, self.heading, self.cells, self._rows = index, tidy(heading), cells, rows
        self.name = self.heading or f"Column {letters(index)}"
        self._holds_nicknames = self.heading.casefold() in ("person", "nickname")  # even NA or null

    def __str__(self) -> str:
        return quoted(self.name)

    def place(self, marked: Array) -> str:
        """Where the first marked cell is, and what it holds: the start of a sentence."""
        at, name = int(marked.argmax()), f" ({self.heading})" if self.heading else ""
        text = quoted(self.cells.text(at))
        return f"Row {number(self._rows[at])}, column {letters(self.index)}{name} holds {text}"

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from the top and from all over, by steps that fall in with no pattern of the rows."""
        scattered = (np.arange(_SAMPLE) * 0.6180339887 % 1 * len(self.cells)).astype(int)
        picked = self.cells[sorted({*scattered.tolist(), *range(min(_SAMPLE, len(self.cells)))})].texts()
        if picked.count("") > 0.9 * len(picked):
            picked = self.cells[self.cells.filled][:_SAMPLE].texts()
        blanks = {""} if self._holds_nicknames else set(filter(is_blank, set(picked)))
        return [text for text in picked if text not in blanks]

    @cached_property
    def kinds(self) -> int:
        return len(set(map(str.casefold, self.sample)))

    @cached_property
    def first_numbers(self) -> Array:
        return (values := read_cells(self.sample[:400])[0])[np.isfinite(values)]

    @cached_property
    def holds_numbers(self) -> bool:
        """Mostly, that is. A few words among them are a fault to point out, not a reason to pass it over."""
        read = zip(self.sample, np.isnan(read_cells(self.sample)[0]).tolist(), strict=False)
        numbers = [text for text, is_text in read if not is_text or _ODD_AMOUNT.fullmatch(text[:60])]
        # F beside M, or "lost" beside "kept", is a word like any other.
        are_words = all(text.isalpha() and (len(text) == 1 or self.kinds == 2) for text in numbers)
        return len(numbers) >= (len(self.sample) if are_words else len(self.sample) / 2) > 0

    @cached_property
    def holds_words(self) -> bool:
        words = (not DATE.match(text[:60]) for text in self.sample)
        return not self.holds_numbers and 2 * sum(words) >= len(self.sample) > 0

    @cached_property
    def numbers(self) -> Numbers:
        size = len(self.cells)
        found = Numbers(np.empty(size), np.zeros(size, bool), {mark: np.zeros(size, bool) for mark in ".,"})
        for where, chunk in self.cells.chunks():
            values, styles, codes = read_packed(chunk)
            found.values[where] = values
            for code, style in enumerate(styles):
                cells = codes == code
                if style.is_text:
                    found.is_text[where] |= cells
                if style.unit not in found.units and (paying := cells & (np.abs(values) > 0)).any():
                    found.units[style.unit] = where.start + int(paying.argmax())
                if style.may_group:  # but 0,123 cannot be a hundred and twenty-three
                    found.doubts[style.mark][where] |= cells & (np.abs(values) >= 0.01 ** (style.unit == "%"))
                    cells &= ~found.doubts[style.mark][where]
                if style.mark and cells.any():
                    found.marks.add(style.mark)
        return found

    @cached_property
    def labels(self) -> tuple[list[str], Array]:
        """The names in natural order, each in its most usual spelling, and each row's place there or -1."""
        spellings, codes = self.cells.coded()
        names = [re.sub(r"^(-?\d+)[.,]0+$", r"\1", tidy(text)) for text in spellings]
        keys = list(map(label_key, names))
        missing = {""} if self._holds_nicknames else NO_LABEL
        are_plain = np.array([name.isascii() for name in names])
        rarest_first = np.lexsort((-np.arange(len(names)), are_plain, np.bincount(codes))).tolist()
        usual = {keys[code]: names[code] for code in rarest_first if keys[code] not in missing}
        places = {key: place for place, key in enumerate(sorted(usual, key=_natural_order))}
        return [usual[key] for key in places], np.array([places.get(key, -1) for key in keys], np.intp)[codes]


def label_key(name: str) -> str:
    return folded(name).replace("−", "-")


def _natural_order(name: str) -> list[str | int]:
    """Ad 2 before Ad 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"([0-9]+)", name))]
