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
_MASKS = (np.tri(LONGEST + 1, LONGEST, -1, np.uint8) * np.uint8(255)).view("<u8")  # of the first n bytes
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Cells:
    """A row, a column or a rectangle, which is indexed like an array."""

    data: bytes  # UTF-8: each cell and a NUL, and then LONGEST spare bytes
    starts: Array
    stops: Array  # after the NUL; a cell that a short row lacks has none, and stops where it starts

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, where: Any) -> "Cells":
        return Cells(self.data, self.starts[where], self.stops[where])

    @property
    def width(self) -> int:
        return self.starts.shape[1]

    @property
    def sizes(self) -> Array:
        return np.maximum(self.stops - self.starts - 1, 0)

    @property
    def filled(self) -> Array:
        return self.stops - self.starts > 1

    def text(self, at: Any) -> str:
        return self.data[self.starts[at] : self.stops[at]][:-1].decode()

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

    def places_ending(self, *endings: bytes) -> Array:
        """Of the cells that end in one of these, give or take letter case. They have one length."""
        data, size = self._windows("u1"), len(endings[0])
        last = data.take(self.stops - 2) | 32  # which rules out most cells quickly
        places = np.flatnonzero(np.logical_or.reduce([last == each[-1] for each in endings]))
        places = places[self[places].sizes >= size]
        tails = (self._windows(f"V{size}")[self.stops[places] - size - 1].view(np.uint8) | 32).view(
            f"S{size}"
        )
        return places[np.logical_or.reduce([tails == each for each in endings])]

    def chunks(self) -> Iterator[tuple[slice, "Cells"]]:
        for start in range(0, len(self), _CHUNK):
            yield (where := slice(start, start + _CHUNK)), self[where]

    def words(self, most: int = LONGEST) -> Array:
        """As (words, cells): at most so many of each cell's bytes, in eights, with zeros after them."""
        sizes = np.minimum(self.sizes, most)
        count = max(-(-int(sizes.max()) // 8), 1)
        words = self._windows(f"V{8 * count}")[self.starts].view("<u8").reshape(-1, count)
        words &= _MASKS[:, :count].take(sizes, axis=0)
        return np.ascontiguousarray(words.T)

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
            words = cells.words(characters or LONGEST)
            if characters and (words & 0x8080808080808080).any():  # some take several bytes
                words = cells.words()
            leaders, groups = cells.grouped(words)
            codes[where] = np.take([places[text[:characters]] for text in cells[leaders].texts()], groups)
        return list(places), codes

    def _windows(self, kind: str) -> Array:
        """An item of that kind starting at every byte."""
        return np.ndarray(max(len(self.data) - np.dtype(kind).itemsize + 1, 0), kind, self.data, strides=1)
