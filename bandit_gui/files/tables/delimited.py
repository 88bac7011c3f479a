"""CSV, TSV and pasted cells."""

import csv
import io
import itertools
import locale
import math
import re
from collections.abc import Iterator

from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.core.words import number
from bandit_gui.files.tables.cells import is_value, read_cell
from bandit_gui.files.tables.sheet import Sheet, check_size, sheet_of

_SAMPLE_CHARACTERS, _SAMPLE_LINES = 200_000, 200
# Excel's accounting formats write 0 as a dash, padded to the width of the cents.
_PADDED_ZERO = re.compile(r"(?<![^,;\t\r\n]) - {3}(?![^,;\t\r\n])")
_END = "\x00end"  # a last line that only an unclosed quotation mark can swallow


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # What Excel writes. Among all encodings, a few accents in a page of digits are too little to go by.
    encodings = ["utf_8", "utf_16", "cp1252", locale.getencoding()]
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if match is None:
        raise InputError("It is neither text nor an xlsx or ods spreadsheet.")
    return str(match)


def delimited_sheet(text: str, pace: Pace, pasted: bool = False) -> Sheet:
    if re.search(r"[\x01-\x08].*[\x01-\x08]", text[:2000], re.DOTALL):
        raise InputError("It is neither text nor an xlsx or ods spreadsheet.")
    text = text.lstrip("\ufeff").replace("\x00", "").rstrip("\x1a")
    check_size(text.count("\n"), 1)
    if " -   " in text:
        text = _PADDED_ZERO.sub("0", text)
    separator = _separator(text[:_SAMPLE_CHARACTERS].splitlines()[:_SAMPLE_LINES], pasted)
    return sheet_of(_rows(text, separator), separator, pace)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # As bytes, because a StringIO would take four of them for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline=None)
    row = 0
    try:
        reader = csv.reader(itertools.chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
        cells = next(reader)
        for following in reader:
            yield cells
            row, cells = row + 1, following
        if cells != [_END]:
            raise csv.Error
    except csv.Error:
        raise InputError(
            f"Row {number(row + 1)} has a quotation mark that is never closed, or an enormous cell."
        ) from None


def _separator(lines: list[str], pasted: bool) -> str:
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?', lines[0], re.IGNORECASE)) and declared[1] != '"':
        return declared[1]
    lines = [line[:100_000] for line in lines if line.strip()]
    # One column of numbers with commas in them has a name without one, or comes from a spreadsheet.
    if len(lines) > 1 and all(read_cell(line.strip()) for line in lines[1:]):
        if pasted and (read_cell(lines[0].strip()) or "," not in lines[0]):
            return "\t"
        if not re.search(r"[,;\t]|^[-\d.]+$", lines[0]) and len(lines[0].split()) < 3:
            return "\t"
    for separator in "\t;,| ":
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
        split = [row for row in rows if len(row) > 1]
        with_values = sum(any(is_value(cell.strip()) for cell in row[:30]) for row in split)
        if separator == " " and len({len(row) for row in rows}) > 1:
            break
        if with_values and 3 * with_values >= len(split) and (len(split) > 1 or len(lines) == 1):
            return separator
    return max("\t,;", key=lambda separator: sum(separator in line for line in lines))
