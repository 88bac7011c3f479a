"""Array helpers for batches of runs."""

import ctypes
import sys
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
PerRun: TypeAlias = Any  # one number for the whole batch, or an array with one for each run


def layout(machines: int, runs: int) -> Literal["C", "F"]:
    """Memory order for a (machines, runs) array: numpy is quick only along a long contiguous axis."""
    return "C" if machines <= 100 and runs > 2 * machines else "F"


def keep_freed_memory() -> None:
    """Stop glibc from handing freed arrays back to the system, which costs a tight loop a fifth of its time.

    It keeps as much as twice the largest block that it has seen freed.
    """
    np.empty(16_000_000, dtype=np.uint8)


def return_freed_memory() -> None:
    """glibc keeps what a thread has freed for that thread alone, so another's arrays would come on top."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


def accumulate_rows(rows: Array) -> Array:
    """Replace each row by the sum of the rows so far, in place."""
    if rows[0].size < 200:
        return np.add.accumulate(rows, axis=0, out=rows)
    # The same additions in the same order, but numpy's accumulate does not vectorise across a row.
    previous = rows[0]
    for row in rows[1:]:
        row += previous
        previous = row
    return rows
