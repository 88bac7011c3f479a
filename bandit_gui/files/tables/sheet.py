"""A rectangle of cells as text, and the limits on its size."""

import io
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from bandit_gui.core.arrays import Array, keep_freed_memory
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.core.words import number
from bandit_gui.files.tables.packed import LONGEST, Cells

MAX_MEGABYTES = 100
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_500
MAX_CELLS = 20_000_000
_BLOCK = 600  # cells are stored so few at a time that their rows are freed before the garbage collector runs
_WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))

Piece: TypeAlias = tuple[bytes, Array]  # cells in UTF-8, each ended by a NUL, and which of them end a row


@dataclass(frozen=True)
class Sheet:
    cells: Cells  # (rows, columns), without spaces around them
    fields: Array  # how many cells each row was written with
    separator: str  # empty for a spreadsheet

    @cached_property
    def filled(self) -> Array:
        """The rows that have anything in them."""
        return self.cells.stops[:, -1] - self.cells.starts[:, 0] > self.fields


def check_size(rows: int, columns: int) -> None:
    for size, most, noun in (
        (columns, MAX_COLUMNS, "columns"),
        (rows, MAX_ROWS, "rows"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > most:
            raise InputError(f"The table is larger than the limit of {number(most)} {noun}.")


def check_limit(count: float, most: int, noun: str) -> None:
    if count > most:
        raise InputError(f"That makes {number(count)} {noun}, and the limit is {number(most)}.")


def sheet_of(pieces: Iterable[Piece], separator: str, pace: Pace) -> Sheet:
    keep_freed_memory()
    data, bounds, fields = io.BytesIO(), io.BytesIO(), io.BytesIO()  # they grow without being copied
    bounds.write(bytes(4))
    rows, width, unfinished = 0, 1, 0  # a row may go on in the next piece
    for piece, ends_row in pieces:
        pace()
        counts = np.diff(np.flatnonzero(ends_row), prepend=-1 - unfinished, append=len(ends_row) - 1)
        rows, width, unfinished = rows + len(counts) - 1, max(width, int(counts.max())), counts[-1]
        check_size(rows, width)
        fields.write(counts[:-1].astype(np.int32).data)
        piece = _stripped(piece)
        stops = np.flatnonzero(np.frombuffer(piece, np.uint8) == 0) + (data.tell() + 1)
        bounds.write(stops.astype(np.int32).data)
        data.write(piece)
    data.write(bytes(LONGEST))
    edges, written = (np.frombuffer(each.getvalue(), np.int32) for each in (bounds, fields))
    if len(edges) <= rows * width:  # short rows are filled up with cells that take no room
        is_written = np.append(False, np.arange(width) < written[:, None])
        edges = edges[is_written.cumsum(dtype=np.int32)]
    cells = Cells(data.getvalue(), edges[:-1].reshape(rows, width), edges[1:].reshape(rows, width))
    return Sheet(cells, written, separator)


def pieces_of(rows: Iterable[Sequence[str]], width: int) -> Iterator[Piece]:
    """Of rows that all have that width."""
    rows = iter(rows)
    while block := list(itertools.islice(rows, _BLOCK // width + 1)):
        text = "\0".join(itertools.chain(*block, [""]))
        yield text.encode(), np.arange(1, len(block) * width + 1) % width == 0


def _stripped(piece: bytes) -> bytes:
    """Without spaces around its cells. Looking for them is far quicker than stripping each cell."""
    if _is_padded(text := b"\0" + piece) and _is_padded(text := text.replace(b"\0 ", b"\0")):  # as in "a, b"
        return "\0".join(map(str.strip, piece.decode().split("\0"))).encode()
    return text[1:]


def _is_padded(cells: bytes) -> bool:
    data = np.frombuffer(cells, np.uint8)
    is_end, is_space = data == 0, data - 1 < ord(" ")
    if (is_end[:-1] & is_space[1:]).any() or (is_space[:-1] & is_end[1:]).any():
        return True
    text = "" if cells.isascii() else cells.decode()
    return any(f"\0{space}" in text or f"{space}\0" in text for space in _WIDE_SPACES if space in text)
