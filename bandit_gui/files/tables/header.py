"""Finds the row of column names among titles, export details and data."""

import re
from collections import Counter

from bandit_gui.core.words import number
from bandit_gui.files.tables.cells import TRUTHS, is_blank, is_value, read_cell
from bandit_gui.files.tables.options import NO_HEADER, Question

SEARCHED_ROWS = 40
_UNIT = re.compile(r"[(\[].*[)\]]|[%$€£¥#-]?|usd|eur|gbp|units?|ms|s|sec|min|kg|cm|pts|text", re.IGNORECASE)

Rows = dict[int, list[str]]  # the first filled rows, by their numbers


def find_header(rows: Rows) -> int:
    """The number of the row that names the columns, or NO_HEADER."""
    columns = list(zip(*rows.values(), strict=True))
    counts = [Counter(column) for column in columns]
    of_values = [place for place, column in enumerate(columns) if _mostly_values(column)]
    width = sum(any(column[len(column) // 2 :]) for column in columns)
    header, best, seen_data = NO_HEADER, 0, False
    numbers = list(rows)[:SEARCHED_ROWS]
    for position, row_number in enumerate(numbers):
        row, above = rows[row_number], [rows[earlier] for earlier in numbers[:position]]
        names = any(_is_word(row[place]) for place in of_values or range(len(row)))
        # A label that comes again further down is data, unless the whole row does, or it stands among names.
        repeats = list(rows.values()).count(row)
        again = [
            counts[p][text] > repeats for p, text in enumerate(row) if _is_word(text) and p not in of_values
        ]
        is_data = any(again) and (all(again) or any(map(is_value, row)))
        if is_data or not names or 2 * _filled(row) < width:
            seen_data |= is_data or any(map(is_value, row))
            continue
        if seen_data:
            after_details = row_number - 1 not in rows and all(map(_is_detail, above))
            if not after_details and _filled(row) <= max(map(_filled, above)):
                continue
            seen_data, best = False, 0
        score = len(set(row) - {""}) - sum(bool(re.search(r"\d", text)) for text in row if is_value(text))
        is_name_row = not is_units(row) and (score > best or not any(map(is_value, row)))
        if score >= best and (is_name_row or not header):
            header, best = row_number, score
            if not of_values:
                break
    return header or _numbered_header(rows)


def is_units(row: list[str]) -> bool:
    return any(row) and all(_UNIT.fullmatch(text) for text in row) and not all(map(is_blank, row))


def is_remark(row: list[str]) -> bool:
    """A title or footnote: one cell of words, on the left."""
    return _filled(row) == 1 and _is_word(row[0])


def _mostly_values(column: tuple[str, ...]) -> bool:
    filled = [text for text in column if not is_blank(text)]
    later = filled[len(filled) // 2 :][-20:]
    return bool(later) and 2 * sum(map(is_value, later)) >= len(later)


def _is_word(text: str) -> bool:
    return not is_blank(text) and not is_value(text)


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _is_detail(row: list[str]) -> bool:
    """Such as "Exported by, Sam"."""
    return _filled(row) <= 2 and _is_word(row[0])


def _numbered_header(rows: Rows) -> int:
    """Machines can be called 1, 2, 3 or after their prices, and a column can be called "win"."""
    numbers = [row_number for row_number, row in rows.items() if not is_remark(row)]
    if len(numbers) < 2:
        return NO_HEADER
    first, *rest = (rows[row_number] for row_number in numbers)
    names, unlike = [], []
    for text, *below in zip(first, *rest, strict=True):
        values = [cell for other in below if not is_blank(other) and (cell := read_cell(other)) is not None]
        if text.lower() in TRUTHS and values and not any(other.lower() in TRUTHS for other in below):
            return numbers[0]
        if values and not is_blank(text) and (cell := read_cell(text)) is not None:
            names.append(cell)
            unlike.append(not 2 * min(values) - max(values) <= cell <= 2 * max(values) - min(values))
    counts_up = len(names) > 1 and names in (list(range(len(names))), list(range(1, len(names) + 1)))
    if len(rest) >= 10 and names and (all(unlike) or (counts_up and len(names) > 2)):
        if counts_up and any(unlike):
            return numbers[0]
        answers = {"Column names": {"header_row": numbers[0]}, "Payouts": {"header_row": NO_HEADER}}
        raise Question(
            f"Row {number(numbers[0])} holds numbers. Are they names or payouts?", "header_row", answers
        )
    return NO_HEADER
