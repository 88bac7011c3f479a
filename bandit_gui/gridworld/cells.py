"""Cells are named as in a spreadsheet: C1 is the third from the left in the top row."""

import re
from typing import TypeAlias

from bandit_gui.core.errors import InputError
from bandit_gui.core.words import letters

MAX_SIDE = 30
MOVES = ("Up", "Right", "Down", "Left")  # clockwise, so the moves beside one are its slips
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))

Cell: TypeAlias = tuple[int, int]  # row and column, from 0

_COLUMNS = {letters(column): column for column in range(MAX_SIDE)}


def cell_name(cell: Cell) -> str:
    return f"{letters(cell[1])}{cell[0] + 1}"


def read_cell(name: str) -> Cell:
    parts = re.fullmatch(r"([A-Z]{1,2})([1-9][0-9]?)", name.upper())
    if not parts or parts[1] not in _COLUMNS or int(parts[2]) > MAX_SIDE:
        raise InputError(f'"{name[:20]}" is not a cell. Give its column and row, such as C1.')
    return int(parts[2]) - 1, _COLUMNS[parts[1]]


def read_cells(text: str, height: int = MAX_SIDE, width: int = MAX_SIDE) -> set[Cell]:
    """Cells and blocks such as "C1, A2:B5", or "all"."""
    cells: set[Cell] = set()
    for part in set(text.lower().replace(",", " ").split()):
        first, colon, last = part.upper().partition(":")
        corners = [(0, 0), (height - 1, width - 1)] if part == "all" else [read_cell(first)]
        rows, columns = zip(*corners, *([read_cell(last)] if colon else []), strict=True)
        if max(rows) >= height or max(columns) >= width:
            raise InputError(f"{part.upper()} is outside the map.")
        cells |= {
            (r, c) for r in range(min(rows), max(rows) + 1) for c in range(min(columns), max(columns) + 1)
        }
    return cells
