"""The data of a sheet: named columns, without the titles, totals and footnotes around them."""

import itertools
import re
from collections import Counter

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import LARGEST_AMOUNT
from bandit_gui.core.words import counted, letters, listed, number
from bandit_gui.files.tables.cells import is_date, is_value, quoted, read_cell, tidy
from bandit_gui.files.tables.column import Column
from bandit_gui.files.tables.header import Rows, find_header, is_remark, is_units
from bandit_gui.files.tables.plan import Plan, Unclear
from bandit_gui.files.tables.sheet import CHUNK, Sheet, chunks

TOTAL = re.compile(
    r"(grand |overall )?(totals?|sum|summe|gesamt|totale?|somme|suma|average|avg|mean|mittelwert|moyenne"
    r"|median|min|max|minimum|maximum|count|std|stdev|sd|variance|overall)\b[ :.]*(\(.*\))?",
    re.IGNORECASE,
)
_TOTAL_OF = re.compile(r"(total|sum|average|mean|std\.?|standard) \D+|gesamt\w+|durchschnitt", re.IGNORECASE)
_SUBTOTAL = re.compile(r"(.* )?(sub-?)?total:?", re.IGNORECASE)
_TOTAL_LABELS = TOTAL, _TOTAL_OF, _SUBTOTAL
_TOP_ROWS, _BOTTOM_ROWS = 120, 12


class Table:
    def __init__(self, sheet: Sheet, header_row: int | None = None, keep_totals: bool = False) -> None:
        self._sheet = sheet
        self.notes: list[str] = []  # what was left out, and why
        self.has_totals = False
        self._kept = ~_matching(sheet.cells, np.array("", sheet.cells.dtype))
        if not self._kept.any():
            raise InputError("It is empty.")
        top = top_rows(sheet)
        self.header_row = find_header(top) if header_row is None else header_row
        if self.header_row and not (
            0 < self.header_row <= len(self._kept) and self._kept[self.header_row - 1]
        ):
            raise Unclear(f"Row {number(self.header_row)} is empty, so it names no columns.", "header_row")
        headings = sheet.cells[self.header_row - 1].tolist() if self.header_row else None
        self._trim_top(top, headings)
        self._trim_bottom(keep_totals)
        if not self._kept.any():
            raise InputError("It has no rows of data under its column names.")
        self.rows = self._kept.nonzero()[0] + 1  # their numbers in the sheet
        if headings:
            self._check_width(int(sheet.fields[self.header_row - 1]))
        cells = sheet.cells[self.rows[0] - 1 : self.rows[-1]]
        if len(cells) > len(self.rows):
            cells = cells[self.rows - self.rows[0]]
        self.columns = [
            Column(index, headings[index] if headings else "", cells[:, index], self.rows)
            for index in range(cells.shape[1])
        ]

    def find(self, name: str) -> int:
        """A column by its name in any case, else by its letter or number."""
        wanted = tidy(name).casefold()
        found = [column.index for column in self.columns if column.name.casefold() == wanted] or [
            index for index in range(len(self.columns)) if wanted in (letters(index).lower(), str(index + 1))
        ]
        if len(found) > 1:
            choices = listed([letters(index) for index in found])
            raise InputError(f"Columns {choices} are each called {quoted(name)}. Give the letter of one.")
        if found:
            return found[0]
        names = listed([column.name for column in self.columns], 12)
        raise InputError(f"There is no column {quoted(name)}. The columns are {names}.")

    def amounts(self, column: Column, plan: Plan) -> Array:
        """A column's payouts, with NaN for missing ones."""
        numbers = column.numbers
        if numbers.is_text.any() and not plan.skip_text:
            raise Unclear(
                f"{column.place(int(numbers.is_text.argmax()))}, which is not a number.", "skip_text"
            )
        units = {unit: at for unit, at in numbers.units.items() if unit or "%" in numbers.units}
        if len(units) > 1:
            first, second = (column.place(at) for at in sorted(units.values())[:2])
            raise InputError(f"{first}, but r{second[1:]}. Give the whole column one unit.")
        amounts = numbers.with_point
        if (doubtful := (amounts != numbers.with_comma) & ~np.isnan(amounts)).any():
            has_commas = bool((np.abs(amounts) > np.abs(numbers.with_comma)).any())
            if (mark := plan.decimal or self._decimal_mark(column, has_commas)) is None:
                at = int(doubtful.argmax())
                small, large = sorted((amounts[at], numbers.with_comma[at]), key=abs)
                raise Unclear(
                    f"{column.place(at)}, which could be {large:g} or about {small:.2g}.", choice="decimal"
                )
            amounts = amounts if mark == "." else numbers.with_comma
        if (huge := np.abs(amounts) > LARGEST_AMOUNT).any():
            raise InputError(f"{column.place(int(huge.argmax()))}, which is beyond the limit of ±1e15.")
        return amounts

    def _decimal_mark(self, column: Column, has_commas: bool) -> str | None:
        """What the column's other cells prove, else the other columns', else the separator."""
        if not self._sheet.separator:
            return None  # a spreadsheet's real numbers say nothing about those typed as text
        marks = column.numbers.marks or {
            mark for other in self.columns if other.holds_numbers for mark in other.numbers.marks
        }
        if not marks and self._sheet.separator in ", " and not has_commas:
            return "."
        return next(iter(marks)) if len(marks) == 1 else None

    def _leave_out(self, rows: list[int], why: str) -> None:
        if rows := [row for row in rows if self._kept[row - 1]]:
            self._kept[np.array(rows) - 1] = False
            self.notes.append(f"{rows_named(rows)} left out: {why}.")

    def _trim_top(self, top: Rows, headings: list[str] | None) -> None:
        if headings is None:
            start = next((row for row in top if not is_remark(top[row])), 0)
            self._leave_out([row for row in top if row < start], "a title")
            self.notes.append("No row names the columns, so the first row is read as data.")
            return
        self._leave_out(
            (self._kept[: self.header_row - 1].nonzero()[0] + 1).tolist(), "above the column names"
        )
        self._kept[self.header_row - 1] = False
        if is_units(top.get(self.header_row + 1, [])):
            self._leave_out([self.header_row + 1], "units")
        if not all(map(is_value, filter(None, headings))):
            repeats = _matching(self._sheet.cells, self._sheet.cells[self.header_row - 1])
            self._leave_out((repeats.nonzero()[0] + 1).tolist(), "the column names again")

    def _trim_bottom(self, keep_totals: bool) -> None:
        cells = self._sheet.cells
        labels = [_total_labels(cells[:, index], self._kept) for index in range(min(cells.shape[1], 3))]
        totals = {row for column in labels for row, text in column.items() if _SUBTOTAL.fullmatch(text)}
        remarks, is_indexed = [], _is_index(cells[self._kept.nonzero()[0][:_BOTTOM_ROWS], 0].tolist())
        for row in (self._kept.nonzero()[0][:0:-1][:_BOTTOM_ROWS] + 1).tolist():
            texts = cells[row - 1].tolist()
            # In whatever language, a word under the dates or row numbers labels no pull.
            is_summary = is_indexed and _is_wording(texts[0]) and any(map(is_value, texts))
            is_footnote = is_remark(texts) and re.match(r"```|#|\S+: |(\S+ ){2}", texts[0])
            if is_summary or any(row in column for column in labels):
                totals.add(row)
            elif is_footnote:
                remarks.append(row)
            else:
                break
        self._leave_out(remarks[::-1], "a footnote")
        self.has_totals = bool(totals)
        if not keep_totals:
            self._leave_out(sorted(totals), "totals or averages")

    def _check_width(self, named: int) -> None:
        """An unquoted 1,234 spills into the next column, and would otherwise be read as 1."""
        spilled = (self._sheet.cells[:, named:] != "").any(axis=1) & self._kept
        if spilled.any():
            row = int(spilled.argmax())
            raise Unclear(
                f"Row {number(row + 1)} has {counted(int(self._sheet.fields[row]), 'cell')}, but row "
                f"{number(self.header_row)} names {counted(named, 'column')}. A cell that holds "
                f"{quoted(self._sheet.separator)} needs quotation marks.",
                "header_row",
            )


def top_rows(sheet: Sheet, count: int = _TOP_ROWS) -> Rows:
    """The first rows that have anything in them."""
    rows: Rows = {}
    for start in range(0, len(sheet.cells), count):
        block = sheet.cells[start : start + count].tolist()
        rows |= {start + place: row for place, row in enumerate(block, 1) if any(row)}
        if len(rows) >= count:
            break
    return rows


def rows_named(rows: list[int] | Array) -> str:
    """The start of a sentence: "Row 5 is", "120 rows (5, 9, 11, …) are"."""
    first = [str(row) for row in rows[:3]]
    if len(rows) > 3:
        return f"{counted(len(rows), 'row')} ({', '.join(first)}, …) are"
    return f"Row {first[0]} is" if len(rows) == 1 else f"Rows {listed(first)} are"


def _matching(cells: Array, row: Array) -> Array:
    step = 10 * CHUNK // cells.shape[1] + 1
    blocks = [(cells[start : start + step] == row).all(axis=1) for start in range(0, len(cells), step)]
    return np.concatenate([np.zeros(0, bool), *blocks])


def _is_wording(text: str) -> bool:
    return read_cell(text) is None and not re.search(r"\d", text)


def _is_index(top: list[str]) -> bool:
    """Whether a column starts with dates or row numbers."""
    top = list(itertools.takewhile(is_value, top))
    counts_up = top in ([str(row) for row in range(first, first + len(top))] for first in (0, 1))
    return len(top) > 3 and (counts_up or all(map(is_date, top)))


def _total_labels(column: Array, kept: Array) -> dict[int, str]:
    """By row. A machine or person called Max or Total has several rows, and is no total."""
    found: dict[int, str] = {}
    for where, texts in chunks(column):
        words = {text for text in set(texts) if not text[-1:].isdigit() and len(text) < 100}
        if words := {text for text in words if any(kind.fullmatch(text) for kind in _TOTAL_LABELS)}:
            found |= {row: text for row, text in enumerate(texts, where.start + 1) if text in words}
    found = {row: text for row, text in found.items() if kept[row - 1]}
    counts = Counter(found.values())
    return {row: text for row, text in found.items() if counts[text] == 1 or text.lower().startswith("subt")}
