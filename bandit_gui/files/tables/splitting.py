"""Finds the cells of delimited text, as Python's `csv` does when it skips initial spaces, but in bulk."""

from collections.abc import Iterator

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number
from bandit_gui.files.tables.sheet import Piece

_PIECE = 2**18  # bytes
_ENORMOUS = 2**19  # for one cell
_QUOTE, _SPACE, _LINE_END, _RETURN = b'" \n\r'
_STAND_IN, _DROPPED = b"\xfe", b"\xff"  # neither occurs in UTF-8


def split(text: bytes, separator: str) -> Iterator[Piece]:
    """`text` is UTF-8 without a NUL."""
    rest, row, written = b"", 1, separator.encode()
    mark = written if len(written) == 1 else _STAND_IN
    for start in range(0, len(text), _PIECE):
        closing = b"\n" * (start + _PIECE >= len(text) and text[-1] != _LINE_END)
        # Each piece starts where a cell does, so nothing needs to be known of the text before it.
        raw = b"".join([b"\n", rest, text[start : start + _PIECE], closing])
        raw = raw if mark == written else raw.replace(written, mark)
        data = np.frombuffer(raw, np.uint8).copy()
        if _RETURN in raw:  # one at the very end waits for the next piece
            returns = np.flatnonzero(data[:-1] == _RETURN)
            data[returns] = np.where(data[returns + 1] == _LINE_END, _DROPPED[0], _LINE_END)
        is_end = (data == mark[0]) | (data == _LINE_END)
        if separator == " ":  # many count as one
            is_end[1:] &= ~is_end[:-1] | (data[1:] == _LINE_END)
        if _QUOTE in raw:
            is_end &= ~_unquote(data, mark[0])
        ends = np.flatnonzero(is_end)
        ends_row, rest = data.take(ends[1:]) == _LINE_END, raw[ends[-1] + 1 :]
        if len(raw) > _ENORMOUS and np.diff(ends, append=len(raw))[0] > _ENORMOUS:
            raise InputError(f"Row {number(row)} has an enormous cell. Is a quotation mark never closed?")
        row += int(np.count_nonzero(ends_row))
        data *= ~is_end
        piece = data[1 : ends[-1] + 1].tobytes().replace(mark, written)
        yield piece.translate(None, _DROPPED) if _DROPPED in piece else piece, ends_row
    if rest:
        raise InputError(f"Row {number(row)} has a quotation mark that is never closed.")


def _unquote(data: Array, separator: int) -> Array:
    """Which bytes are inside quotation marks. The marks that are no part of a cell become _DROPPED."""
    quotes = np.flatnonzero(data == _QUOTE)
    firsts = np.flatnonzero(np.diff(quotes, prepend=-1) > 1)
    runs, lengths = quotes[firsts], np.diff(firsts, append=len(quotes))
    before = data[runs - 1]
    if separator != _SPACE and (before == _SPACE).any():
        solid = np.flatnonzero(data != _SPACE)
        before = data[solid[solid.searchsorted(runs) - 1]]
    could_open, is_odd = (before == separator) | (before == _LINE_END), lengths & 1 > 0
    # An even run of marks changes nothing. An odd one closes an open quotation, or else opens one if it can.
    turns = (is_odd & could_open).cumsum()
    is_open = (turns - np.maximum.accumulate(turns * (is_odd & ~could_open))) & 1 > 0
    was_open = np.append(False, is_open[:-1])
    kept = np.where(was_open | could_open, (lengths - ~was_open) >> 1, lengths)
    data[quotes[np.arange(len(quotes)) >= (firsts + kept).repeat(lengths)]] = _DROPPED[0]
    return np.append(False, is_open).repeat(np.diff(runs, prepend=0, append=len(data)))
