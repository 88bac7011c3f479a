"""A rectangle of cells as text, and the limits on its size."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.core.words import number

MAX_MEGABYTES = 100
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_500
MAX_CELLS = 20_000_000
CHUNK = 10_000  # cells are handled this many at a time, so that the window's thread gets its turns
_BLOCK = 600  # cells are stored so few at a time that their rows are freed before the garbage collector runs
_TEXT = np.dtypes.StringDType()  # a quarter of the memory of as many Python strings


@dataclass(frozen=True)
class Sheet:
    cells: Array  # (rows, columns), without spaces around them
    fields: Array  # how many cells each row was written with
    separator: str  # empty for a spreadsheet
    may_have_totals: bool = True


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


def sheet_of(
    rows: Iterable[Sequence[str]], separator: str, pace: Pace, may_have_totals: bool = True
) -> Sheet:
    blocks: list[Array] = []
    rows, fields, width = iter(rows), [], 1
    while block := list(itertools.islice(rows, _BLOCK // width + 1 if blocks else 10)):
        pace()
        fields += (lengths := list(map(len, block)))
        width = max(width, *lengths)
        check_size(len(fields), width)
        if min(lengths) < width:
            block = [[*row, *[""] * (width - len(row))] for row in block]
        texts = map(str.strip, itertools.chain.from_iterable(block))
        blocks.append(np.fromiter(texts, np.dtypes.StringDType(), len(block) * width).reshape(-1, width))
    cells, end = np.empty((len(fields), width), _TEXT), len(fields)
    while blocks:
        last = blocks.pop()
        cells[end - len(last) : end, : last.shape[1]] = last
        end -= len(last)
    return Sheet(cells, np.fromiter(fields, int), separator, may_have_totals)


def chunks(cells: Array) -> Iterator[tuple[slice, list[str]]]:
    """A column, piece by piece."""
    for start in range(0, len(cells), CHUNK):
        yield slice(start, start + CHUNK), cells[start : start + CHUNK].tolist()
