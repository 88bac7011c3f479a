"""The data of a sheet: named columns, without the titles, totals and footnotes around them."""

import itertools
import re

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import flat_out
from bandit_gui.core.settings import LARGEST_AMOUNT
from bandit_gui.core.words import counted, letters, listed, number
from bandit_gui.files.tables.cells import DATE, is_value, quoted, read_cell, tidy
from bandit_gui.files.tables.column import Column
from bandit_gui.files.tables.header import Rows, find_header, is_remark, is_units
from bandit_gui.files.tables.options import Answers, Reference, TableOptions, TableQuestion
from bandit_gui.files.tables.packed import Cells
from bandit_gui.files.tables.sheet import Sheet, check_size, pieces_of, sheet_of

TOTAL = re.compile(
    r"(grand |overall )?(totals?|sum|summe|gesamt|totale?|somme|suma|average|avg|mean|mittelwert|moyenne"
    r"|median|min|max|minimum|maximum|count|std|stdev|sd|variance|overall|all)\b[ :.]*(\(.*\))?",
    re.IGNORECASE,
)
_TOTAL_OF = re.compile(r"(total|sum|average|mean|std\.?|standard) \D+|gesamt\w+|durchschnitt", re.IGNORECASE)
_SUBTOTAL = re.compile(r"(.* )?(sub-?)?total:?", re.IGNORECASE)
_TOTAL_LABELS = TOTAL, _TOTAL_OF, _SUBTOTAL
_TOP_ROWS, _BOTTOM_ROWS = 120, 12


class Body:
    def __init__(self, sheet: Sheet, options: TableOptions) -> None:
        self._sheet = sheet
        self.notes: list[str] = []  # what was left out, and why
        self._kept = sheet.filled.copy()
        if not self._kept.any():
            raise InputError("It is empty.")
        top = top_rows(sheet)
        self.header_row = find_header(top) if options.header_row is None else options.header_row
        if self.header_row and not (
            0 < self.header_row <= len(self._kept) and self._kept[self.header_row - 1]
        ):
            raise TableQuestion(
                f"Row {number(self.header_row)} is empty, so it names no columns.", "header_row"
            )
        headings = sheet.cells[self.header_row - 1].texts() if self.header_row else None
        self._trim_top(top, headings)
        self._trim_bottom(options.keep_totals or options.transpose)
        if not self._kept.any():
            raise InputError("It has no rows of data under its column names.")
        self.rows: Array = self._kept.nonzero()[0].astype(np.int32) + 1  # their numbers in the sheet
        cells = sheet.cells[self.rows[0] - 1 : self.rows[-1]]
        if len(cells) > len(self.rows):
            cells = cells[self.rows - self.rows[0]]
        if headings and self._has_row_names(cells, options.row_names):
            headings = ["", *headings[:-1]]
        headings = headings or [""] * cells.width
        if options.transpose:
            if cells.width == 1:
                raise InputError("Turned on its side, its one column makes names but no rows of data.")
            check_size(cells.width, len(cells))
            columns = ([heading, *cells[:, place].texts()] for place, heading in enumerate(headings))
            turned = sheet_of(pieces_of(columns, len(cells) + 1), "", flat_out).cells
            headings, cells, self.rows = turned[0].texts(), turned[1:], np.arange(2, len(turned) + 1)
            self.notes.append("The table is turned on its side.")
        self.columns = [Column(i, heading, cells[:, i], self.rows) for i, heading in enumerate(headings)]

    def find(self, reference: Reference) -> Column:
        """A column by its place, or by its name in any case, else by its letter or number."""
        name = reference if isinstance(reference, str) else str(reference + 1)
        wanted = tidy(name).casefold()
        named = [c for c in self.columns if isinstance(reference, str) and c.name.casefold() == wanted]
        found = named or [c for c in self.columns if wanted in (letters(c.index).lower(), str(c.index + 1))]
        if len(found) > 1:
            choices = listed([letters(column.index) for column in found])
            raise InputError(f"Columns {choices} are each called {quoted(name)}. Give the letter of one.")
        if found:
            return found[0]
        names = listed([column.name for column in self.columns], 12)
        raise InputError(f"There is no column {quoted(name)}. The columns are {names}.")

    def amounts(self, column: Column, options: TableOptions, are_whole: bool = False) -> Array:
        """A column's numbers, with NaN for missing ones."""
        numbers, amounts = column.numbers, column.numbers.values
        if numbers.is_text.any() and not options.skip_text:
            leave: Answers = {"Leave out cells of text": {"skip_text": True}}
            raise TableQuestion(
                f"{column.place(numbers.is_text)}, which is not a number.", "skip_text", leave
            )
        units = {unit: at for unit, at in numbers.units.items() if unit or "%" in numbers.units}
        if len(units) > 1:
            first, second = (column.place(np.arange(at + 1) == at) for at in sorted(units.values())[:2])
            raise InputError(f"{first}, but r{second[1:]}. Give the whole column one unit.")
        if (doubtful := numbers.doubts["."] | numbers.doubts[","]).any():
            if are_whole and not numbers.marks and not options.decimal:
                pass  # no count has decimals
            elif mark := options.decimal or self._decimal_mark(column):
                doubtful = doubtful & ~numbers.doubts[mark]
            else:
                small = amounts[doubtful.argmax()]
                answers = {
                    "Decimal point: 1,234.5": {"decimal": "."},
                    "Decimal comma: 1.234,5": {"decimal": ","},
                }
                doubt = f"which could be {1000 * small:g} or about {small:.2g}"
                raise TableQuestion(f"{column.place(doubtful)}, {doubt}.", "decimal", answers)
            amounts = np.where(doubtful, (1000 * amounts).round(2), amounts)
        if (huge := np.abs(amounts) > LARGEST_AMOUNT).any():
            raise InputError(f"{column.place(huge)}, which is beyond the limit of ±1e15.")
        return amounts

    def as_counts(self, column: Column, options: TableOptions) -> Array | None:
        """Its numbers, if they can all be whole. 1.200 is 1,200 unless the point is known to be decimal."""
        numbers = column.numbers
        grouped = numbers.doubts["."] | numbers.doubts[","]
        if grouped.any() and (mark := options.decimal or self._decimal_mark(column)):
            grouped &= ~numbers.doubts[mark]
        counts = np.where(grouped, (1000 * numbers.values).round(2), numbers.values)
        return None if (counts % 1 > 0).any() else counts

    def _decimal_mark(self, column: Column) -> str | None:
        """What the column's other cells prove, else the other columns', else the separator."""
        if not self._sheet.separator:
            return None  # a spreadsheet's real numbers say nothing about those typed as text
        marks = column.numbers.marks or {m for c in self.columns if c.holds_numbers for m in c.numbers.marks}
        if marks:
            return next(iter(marks)) if len(marks) == 1 else None
        is_money = column.numbers.units.keys() - {"", "%"}  # which seldom has three decimals
        has_commas = column.numbers.doubts[","].any()
        return "." if self._sheet.separator in ", " and not (is_money or has_commas) else None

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
            cells = self._sheet.cells
            longest, *others = sorted(range(cells.width), key=lambda place: -len(headings[place]))
            repeats = cells[:, longest].places_of(headings[longest])
            for place in others:
                repeats = repeats[cells[repeats, place].places_of(headings[place])]
            self._leave_out((repeats + 1).tolist(), "the column names again")

    def _trim_bottom(self, keep_totals: bool) -> None:
        cells = self._sheet.cells
        labels = [cells[:, place] for place in range(min(cells.width, 3))]
        totals = {row for c in labels for row in _subtotals(c)}
        kept = np.flatnonzero(self._kept)
        remarks, is_indexed = [], _is_index(cells[kept[:_BOTTOM_ROWS], 0].texts())
        for row in (kept[:0:-1][:_BOTTOM_ROWS] + 1).tolist():
            texts = cells[row - 1].texts()
            # In whatever language, a word under the dates or row numbers labels no pull.
            is_summary = is_indexed and _is_wording(texts[0]) and any(map(is_value, texts))
            is_footnote = is_remark(texts) and re.match(r"```|#|\S+: |(\S+ ){2}", texts[0])
            if is_summary or any(_is_total(column, column.text(row - 1)) for column in labels):
                totals.add(row)
            elif is_footnote:
                remarks.append(row)
            else:
                break
        self._leave_out(remarks[::-1], "a footnote")
        self.has_totals = bool(totals)
        if not keep_totals:
            self._leave_out(sorted(totals), "totals or averages")

    def _has_row_names(self, cells: Cells, is_said: bool) -> bool:
        """R writes a cell more than it names. So does an unquoted 1,234, which must not be read as 1."""
        named = int(self._sheet.fields[self.header_row - 1])
        has_one_more = (self._sheet.fields[self._kept] == named + 1).all()
        named -= bool(
            has_one_more and not self._sheet.cells.text((self.header_row - 1, named - 1))
        )  # a last comma
        if not (spilled := cells[:, named:].filled.any(axis=1)).any():
            return False
        top, answers = cells[:100].rows(), {}
        if has_one_more and len({row[0] for row in top}) == len(top):
            pairs = (pair for row in top for pair in itertools.pairwise(row))
            is_cut = any(left[-1:].isdigit() and right[:1].isdigit() for left, right in pairs)
            if is_said or not is_cut or self._sheet.separator != ",":
                return True
            answers = {"Each row starts with its name, as in R": {"row_names": True}}
        row = self.rows[spilled.argmax()]
        raise TableQuestion(
            f"Row {number(row)} has {counted(self._sheet.fields[row - 1], 'cell')}, but row "
            f"{number(self.header_row)} names {counted(named, 'column')}. A cell that holds "
            f"{quoted(self._sheet.separator)} needs quotation marks.",
            "header_row",
            answers,
        )


def top_rows(sheet: Sheet, count: int = _TOP_ROWS) -> Rows:
    """The first rows that have anything in them."""
    filled = np.flatnonzero(sheet.filled)
    if len(filled) > count:  # to the end of a block of that many rows, empty ones included
        filled = filled[: filled.searchsorted((filled[count - 1] // count + 1) * count)]
    return dict(zip((filled + 1).tolist(), sheet.cells[filled].rows(), strict=True))


def rows_named(rows: list[int] | Array) -> str:
    """The start of a sentence: "Row 5 is", "120 rows (5, 9, 11, …) are"."""
    first = [str(row) for row in rows[:3]]
    if len(rows) > 3:
        return f"{counted(len(rows), 'row')} ({', '.join(first)}, …) are"
    return f"Row {first[0]} is" if len(rows) == 1 else f"Rows {listed(first)} are"


def _is_wording(text: str) -> bool:
    return read_cell(text) is None and not re.search(r"\d", text)


def _is_index(top: list[str]) -> bool:
    """Whether a column starts with dates or row numbers."""
    top = list(itertools.takewhile(is_value, top))
    counts_up = top in ([str(row) for row in range(first, first + len(top))] for first in (0, 1))
    return len(top) > 3 and (counts_up or all(map(DATE.match, top)))


def _is_total(column: Cells, text: str) -> bool:
    """A machine or person called Max or Total has several rows, and is no total."""
    is_label = len(text) < 100 and any(kind.fullmatch(text) for kind in _TOTAL_LABELS)
    return is_label and (text.lower().startswith("subt") or len(column.places_of(text)) == 1)


def _subtotals(column: Cells) -> list[int]:
    places = column.places_ending(b"total", b"otal:")
    texts, codes = (found := column[places]).coded()
    labels = [code for code, text in enumerate(texts) if _SUBTOTAL.fullmatch(text[:100])]
    labels = [code for code in labels if _is_total(found, texts[code])]
    return (places[np.isin(codes, labels)] + 1).tolist()
