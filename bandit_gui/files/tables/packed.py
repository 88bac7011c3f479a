"""Many cells in one run of bytes, since making a Python string of each would take most of an import."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array

LONGEST = 64  # bytes; a longer cell is handled by itself
_CHUNK = 2**15  # so many cells at a time stay in the processor's cache
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], "<u8")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Cells:
    """A row, a column or a rectangle, which is indexed like an array."""

    data: bytes  # UTF-8 with no NUL inside a cell, and LONGEST spare bytes at the end
    starts: Array
    sizes: Array

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, where: Any) -> "Cells":
        return Cells(self.data, self.starts[where], self.sizes[where])

    @property
    def width(self) -> int:
        return self.starts.shape[1]

    @property
    def filled(self) -> Array:
        return self.sizes > 0

    def text(self, at: Any) -> str:
        return self.data[self.starts[at] : self.starts[at] + self.sizes[at]].decode()

    def texts(self) -> list[str]:
        spans = zip(self.starts.ravel().tolist(), (self.starts + self.sizes).ravel().tolist(), strict=True)
        return [self.data[start:end].decode() for start, end in spans]

    def rows(self) -> list[list[str]]:
        texts, width = self.texts(), self.width
        return [texts[start : start + width] for start in range(0, len(texts), width)]

    def places_of(self, text: str) -> Array:
        wanted = text.encode()
        places = np.flatnonzero(self.sizes == len(wanted))
        return places[self._windows(f"S{len(wanted)}")[self.starts[places]] == wanted] if wanted else places

    def ending(self, *endings: bytes) -> Array:
        """Which cells end in one of these, give or take letter case. They have one length, of at most 8."""
        size = len(endings[0])
        last = self._windows("<u8")[self.starts + np.maximum(self.sizes - size, 0)]
        last = (last | 0x2020202020202020) & _FIRST_BYTES[size]
        return np.logical_or.reduce([last == int.from_bytes(each, "little") for each in endings])

    def chunks(self) -> Iterator[tuple[slice, "Cells"]]:
        for start in range(0, len(self), _CHUNK):
            yield (where := slice(start, start + _CHUNK)), self[where]

    def words(self) -> Array:
        """As (words, cells): each cell's bytes in eights, with zeros after its end."""
        offsets = np.arange(0, np.clip(self.sizes.max(), 1, LONGEST), 8)[:, None]
        words = self._windows("<u8")[self.starts + offsets]
        words &= _FIRST_BYTES.take(self.sizes - offsets, mode="clip")
        return words

    def grouped(self, words: Array) -> tuple[Array, Array]:
        """Groups cells with equal `words`: where each group starts, and each cell's group.

        This is a hash table without a second try, so now and then equal cells are left in groups of one.
        """
        mixed, places = np.zeros(len(self), np.uint64), np.arange(len(self))
        for word in words:
            mixed = (mixed ^ word ^ (mixed >> 32)) * _MIXER
        slots, table = (mixed >> 49).view(np.int64), np.full(2**15, len(self))
        np.minimum.at(table, slots, places)
        firsts = table.take(slots)
        alone = (words.take(firsts, axis=1) != words).any(axis=0) | (self.sizes >= LONGEST)
        firsts[alone] = places[alone]
        leaders = np.flatnonzero(firsts == places)
        places[leaders] = np.arange(len(leaders))
        return leaders, places.take(firsts)

    def coded(self, characters: int | None = None) -> tuple[list[str], Array]:
        """The different texts in the order of their first use, and each cell's place among them.

        With `characters`, only so many at the start of each cell count.
        """
        places: dict[str, int] = defaultdict(itertools.count().__next__)
        codes = np.empty(len(self), np.intp)
        for where, cells in self.chunks():
            words = cells.words()
            if characters and not (words & 0x8080808080808080).any():  # a byte for each character
                words = Cells(self.data, cells.starts, np.minimum(cells.sizes, characters)).words()
            leaders, groups = cells.grouped(words)
            codes[where] = np.take([places[text[:characters]] for text in cells[leaders].texts()], groups)
        return list(places), codes

    def _windows(self, kind: str) -> Array:
        """An item of that kind starting at every byte."""
        return np.ndarray(max(len(self.data) - np.dtype(kind).itemsize + 1, 0), kind, self.data, strides=1)
