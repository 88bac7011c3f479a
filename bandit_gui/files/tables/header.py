"""Finds the row of column names among titles, export details and data."""

import re
from collections import Counter

from bandit_gui.core.words import number
from bandit_gui.files.tables.cells import TRUTHS, is_blank, is_value, read_cell
from bandit_gui.files.tables.options import NO_HEADER, TableQuestion

SEARCHED_ROWS = 40
_UNIT = re.compile(r"[(\[].*[)\]]|[%$€£¥#-]?|usd|eur|gbp|units?|ms|s|sec|min|kg|cm|pts|text", re.IGNORECASE)

Rows = dict[int, list[str]]  # the first filled rows, by their numbers


def find_header(rows: Rows) -> int:
    """The number of the row that names the columns, or NO_HEADER: the best of those above the data."""
    columns = list(zip(*rows.values(), strict=True))
    of_values = [place for place, column in enumerate(columns) if _mostly_values(column)]
    labels = {place: Counter(column) for place, column in enumerate(columns) if place not in of_values}
    width = sum(any(column[len(column) // 2 :]) for column in columns)
    candidates, is_under_data = [], False
    for at, row in list(rows.items())[:SEARCHED_ROWS]:
        # A label that comes again further down is data, unless the whole row does, or it stands among names.
        copies, has_values = list(rows.values()).count(row), any(map(is_value, row))
        again = [counts[row[place]] > copies for place, counts in labels.items() if _is_word(row[place])]
        is_data = any(again) and (all(again) or has_values)
        has_names = any(_is_word(row[place]) for place in of_values or labels)
        if is_data or not has_names or 2 * _filled(row) < width:
            is_under_data |= is_data or has_values
        elif not is_under_data:
            candidates.append(at)
        elif _follows_details(rows, at):
            candidates, is_under_data = [at], False
    if not candidates:
        return _numbered_header(rows)
    return max(candidates, key=lambda at: _merit(rows[at], at)) if of_values else candidates[0]


def _follows_details(rows: Rows, at: int) -> bool:
    """Such as "Rows, 120", which look like data, but are narrower than the table or set apart from it."""
    above = [row for earlier, row in rows.items() if earlier < at]
    are_apart = at - 1 not in rows and all(_filled(row) <= 2 and _is_word(row[0]) for row in above)
    return are_apart or _filled(rows[at]) > max(map(_filled, above))


def _merit(row: list[str], at: int) -> tuple[bool, int, int]:
    """Column names are many, and neither units nor numbers. Of two rows of words, the first is a title."""
    values = [text for text in row if is_value(text)]
    numbers = [text for text in values if text.lower() not in TRUTHS]  # a column can be called "win"
    return not is_units(row), len(set(row) - {""}) - len(numbers), 0 if values else at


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
    counts_up = len(names) > 2 and names in (list(range(len(names))), list(range(1, len(names) + 1)))
    if len(rest) >= 10 and names and (all(unlike) or counts_up):
        answers = {"Column names": {"header_row": numbers[0]}, "Payouts": {"header_row": NO_HEADER}}
        raise TableQuestion(
            f"Row {number(numbers[0])} holds numbers. Are they names or payouts?", "header_row", answers
        )
    return NO_HEADER
