"""Spreadsheets in xlsx and ods format."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.files.storage import MEGABYTE
from bandit_gui.files.tables.cells import AMBIGUOUS
from bandit_gui.files.tables.sheet import Sheet, check_size, pieces_of, sheet_of

MAX_UNPACKED_MEGABYTES = 500

_FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>/]{0,200}>""")
_SHARED_TEXT = re.compile(rb't="s"[^<>]{0,200}><(?:\w+:)?v>(\d{1,10})')
_HIDDEN_ROW = re.compile(rb"""row [^<>]{0,300}?(?:hidden=["'][1t]|visibility=["'](?:filter|collapse))""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)([\s/>][^<>]*)")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,18})""")


class Workbook:
    def __init__(self, data: bytes, pace: Pace) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _damage_refused():
            self.hides_rows = _survey(zipfile.ZipFile(io.BytesIO(data)), pace)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.names = [sheet.name for sheet in sheets]
        if not self.names:
            raise InputError("It has no sheet of cells.")

    def sheet(self, name: str, pace: Pace) -> Sheet:
        with _damage_refused():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is None or sheet.end is None:
                return sheet_of([], "", pace)
            check_size(sheet.end[0] + 1, width := sheet.end[1] + 1)
            # Rows come without the empty columns on their left, which the user's column letters count.
            rows = ([""] * (width - len(row)) + list(map(_text, row)) for row in sheet.iter_rows())
            return sheet_of(pieces_of(rows, width), "", pace)


def _text(value: object) -> str:
    if type(value) is not float:
        return str(value).replace("\0", "")
    text = repr(value).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and AMBIGUOUS.fullmatch(text) else text  # this 1.234 is certain


@contextmanager
def _damage_refused() -> Iterator[None]:
    from python_calamine import CalamineError

    damage = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        if not isinstance(error, damage) and type(error).__name__ != "PanicException":
            raise
        raise InputError("It is damaged, or is not an xlsx or ods spreadsheet.") from None


def _survey(archive: zipfile.ZipFile, pace: Pace) -> bool:
    """Checks its size, and says whether it hides rows.

    The library sets aside the whole rectangle that a sheet spans, and ends the program if it cannot.
    """
    _check_bytes(sum(part.file_size for part in archive.infolist()))
    names = archive.namelist()
    if any(name.lower().endswith("workbook.bin") for name in names):
        raise InputError("It is a binary Excel workbook. Save it as xlsx or CSV.")
    hides_rows = "content.xml" in names and _survey_ods(_pieces(archive, "content.xml", pace))
    shared = [archive.read(name) for name in names if name.lower().endswith("sharedstrings.xml")]
    lengths = [len(text) for part in shared for text in re.split(rb"<(?:\w+:)?si\b", part)[1:]]
    has_long_texts = max(lengths, default=0) > 200
    for name in names:
        if name.lower().endswith(".xml") and "sheet" in name.lower():
            rows = columns = copied = 0
            for piece in _pieces(archive, name, pace):
                hides_rows |= b"hidden=" in piece and bool(_HIDDEN_ROW.search(piece))
                if cells := _FILLED_CELL.findall(piece):
                    letters, numbers = zip(*cells, strict=True)
                    rows = max(rows, *map(int, set(numbers)))
                    columns = max(columns, *map(_column_number, set(letters)))
                    check_size(rows, columns)
                if has_long_texts:  # each use of a shared text is unpacked as a copy
                    copied += sum(lengths[int(i) % len(lengths)] for i in _SHARED_TEXT.findall(piece))
                    _check_bytes(copied)
    return hides_rows


def _survey_ods(pieces: Iterator[bytes]) -> bool:
    """A row or cell can say that it repeats; only filled ones take room."""
    row = column = rows = columns = earlier_cells = copied = 0
    row_repeats, hides_rows = 1, False
    for piece in pieces:
        hides_rows |= bool(_HIDDEN_ROW.search(piece))
        for tag in _ODS_TAG.finditer(piece):
            kind, attributes = tag.groups()
            stated = b"-repeated" in attributes and _ODS_REPEATS.search(attributes)
            repeats = int(stated[1]) if stated else 1
            if kind == b"-cell":
                column += repeats
                if b"value" in attributes or b"formula" in attributes:
                    rows, columns = row, max(columns, column)
                    if repeats * row_repeats > 1:
                        end = piece.find(b"table-cell", tag.end())
                        copied += repeats * row_repeats * ((end if end > 0 else len(piece)) - tag.end()) // 4
            elif kind == b"-row":
                row, column, row_repeats = row + repeats, 0, repeats
            else:  # all sheets are unpacked at once
                check_size(rows, columns)
                earlier_cells += rows * columns
                row = rows = columns = 0
        check_size(rows, columns)
        check_size((earlier_cells + rows * columns) // 1000, 1000)
        _check_bytes(copied)
    return hides_rows


def _check_bytes(size: int) -> None:
    if size > MAX_UNPACKED_MEGABYTES * MEGABYTE:
        raise InputError(f"Unpacked, it is larger than the limit of {MAX_UNPACKED_MEGABYTES} MB.")


def _pieces(archive: zipfile.ZipFile, name: str, pace: Pace) -> Iterator[bytes]:
    """A part's XML, cut between rows where it has any."""
    rest = b""
    with archive.open(name) as part:
        while piece := part.read(250_000):
            pace()
            piece = rest + piece
            cut = piece.rfind(b"row>") + 1 or max(len(piece) - 1000, 0)
            yield piece[:cut]
            rest = piece[cut:]
    yield rest


def _column_number(letters: bytes) -> int:
    return reduce(lambda total, letter: 26 * total + letter - ord("A") + 1, letters.upper(), 0)
