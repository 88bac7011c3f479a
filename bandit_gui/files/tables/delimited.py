"""CSV, TSV and pasted cells."""

import csv
import math
import re
from codecs import BOM_UTF8
from contextlib import suppress

import numpy as np

from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.files.tables.cells import is_value, quoted, read_cell, tidy
from bandit_gui.files.tables.options import TableQuestion
from bandit_gui.files.tables.sheet import Sheet, sheet_of
from bandit_gui.files.tables.splitting import split

_SAMPLE_CHARACTERS, _SAMPLE_LINES = 200_000, 200
# Excel's accounting formats write 0 as a dash, padded to the width of the cents.
_PADDED_ZERO = re.compile(rb"(?<![^,;\t\r\n]) - {3}(?![^,;\t\r\n])")
_AMOUNT = re.compile(r"[^\w,;]{0,3}\d(?:[\d.,']| \d{3})*[^\d,;\t]{0,4}")  # in any currency, known or not
ENCODINGS = {"utf_8": "Unicode (UTF-8)", "utf_16": "Unicode (UTF-16)", "cp1252": "Western (Windows)"}
ENCODINGS |= {"mac_roman": "Western (Mac)", "cp1250": "Central European", "cp1251": "Cyrillic"}
ENCODINGS |= {"cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic"}
ENCODINGS |= {"cp932": "Japanese", "cp949": "Korean", "gbk": "Chinese", "cp950": "Traditional Chinese"}


def in_utf_8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the encoding that it had."""
    if encoding:
        try:
            return data.decode(encoding).encode(errors="replace"), encoding
        except (LookupError, ValueError):
            raise TableQuestion(f"It is not text in the encoding {quoted(encoding)}.", "encoding") from None
    with suppress(UnicodeDecodeError):
        if data.isascii() or data.decode():
            return data, "utf_8"
    from charset_normalizer import from_bytes

    # What Excel writes. Among all encodings, a few accents in a page of digits are too little to go by.
    match = from_bytes(
        data, cp_isolation=list(ENCODINGS)[1:3], threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is not None and (match.encoding != "utf_16" or match.bom or b"\0" in data):
        return str(match).encode(), match.encoding
    line = next((line for line in data[:1_000_000].splitlines() if not line.isascii()), b"")[:30]
    shown = {name: tidy(line.decode(name, "replace")) for name in list(ENCODINGS)[3:] if b"\0" not in data}
    answers = {
        f"{ENCODINGS[name]}: {text}": {"encoding": name} for name, text in shown.items() if "�" not in text
    }
    if not answers:
        raise InputError("It is neither text nor an xlsx or ods spreadsheet.")
    raise TableQuestion("Which encoding shows the table's letters rightly?", "encoding", answers)


def delimited_sheet(text: bytes, pace: Pace, pasted: bool = False) -> Sheet:
    """`text` is UTF-8."""
    if re.search(rb"[\x01-\x08].*[\x01-\x08]", text[:2000], re.DOTALL):
        raise InputError("It is neither text nor an xlsx or ods spreadsheet.")
    text = text.removeprefix(BOM_UTF8).removeprefix(BOM_UTF8).replace(b"\0", b"").rstrip(b"\x1a")
    pairs = np.array_split(np.frombuffer(text, np.uint16, len(text) // 2), 64)
    if any(0x2020 in some for some in pairs) and b" -   " in text:  # two spaces are far quicker to look for
        text = _PADDED_ZERO.sub(b"0", text)
    sample = text[: 4 * _SAMPLE_CHARACTERS].decode(errors="ignore")[:_SAMPLE_CHARACTERS]
    separator = _separator(sample.splitlines()[:_SAMPLE_LINES], pasted)
    return sheet_of(split(text, separator), separator, pace)


def _separator(lines: list[str], pasted: bool) -> str:
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?', lines[0], re.IGNORECASE)) and declared[1] != '"':
        return declared[1]
    lines = [line[:100_000] for line in lines if line.strip()]
    if _is_one_column(lines, pasted):
        return "\t"
    for separator in "\t;,|":
        rows = [row for row in _split(lines, separator) if len(row) > 1]
        if len(rows) == len(lines) or (len(rows) > 1 and _have_values(rows)):
            return separator
    # Any sentence has spaces, so these must make a rectangle. R writes no name for the first column.
    rows = _split(lines, " ")
    widths = {len(row) for row in rows[1:] or rows}
    if widths != {1} and widths in ({len(rows[0])}, {len(rows[0]) + 1}) and _have_values(rows):
        return " "
    return max("\t,;", key=lambda separator: sum(separator in line for line in lines))


def _is_one_column(lines: list[str], pasted: bool) -> bool:
    """Of amounts, whose commas are then their own."""
    if len(lines) < 2 or not all(map(_is_amount, lines[1:])):
        return False
    if "," not in (first := lines[0]):
        return pasted or not (re.search(r"[;\t]", first) or len(first.split()) > 2)
    # A bare 1,5 could be two cells, unless it was copied from a spreadsheet.
    has_unit = not re.fullmatch(r"[-+\d.,' ]*", first) and all(line.count(",") < 2 for line in lines)
    return _is_amount(first) and (pasted or has_unit)


def _split(lines: list[str], separator: str) -> list[list[str]]:
    return [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]


def _have_values(rows: list[list[str]]) -> bool:
    found = (any(is_value(c.strip()) or _AMOUNT.fullmatch(c[:60]) for c in row[:30]) for row in rows)
    return 3 * sum(found) >= len(rows)


def _is_amount(text: str) -> bool:
    return read_cell(text := text.strip()) is not None or bool(_AMOUNT.fullmatch(text[:60]))
