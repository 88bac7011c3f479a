"""A file or pasted cells. It keeps what it has worked out, so that another choice is quick to try."""

import threading
from pathlib import Path

from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, flat_out
from bandit_gui.core.words import listed
from bandit_gui.files.storage import MEGABYTE, read_bytes
from bandit_gui.files.tables.body import Body, top_rows
from bandit_gui.files.tables.cells import is_value, quoted
from bandit_gui.files.tables.delimited import ENCODINGS, delimited_sheet, in_utf_8
from bandit_gui.files.tables.options import TableOptions
from bandit_gui.files.tables.sheet import MAX_MEGABYTES, Sheet
from bandit_gui.files.tables.survey import Survey
from bandit_gui.files.tables.workbook import Workbook


class Source:
    def __init__(self, name: str, content: bytes | str | Workbook) -> None:
        self.name, self._content = name, content
        self.sheet_names = content.names if isinstance(content, Workbook) else [""]
        self.is_encoded, self.encoding = isinstance(content, bytes), ""  # as it was last read
        self._sheet: tuple[object, str, Sheet] | None = None
        self._body: tuple[object, Body, Survey] | None = None
        self._lock = threading.RLock()  # a reading that was given up may still be under way

    @classmethod
    def of_file(cls, path: Path, pace: Pace = flat_out) -> "Source":
        data = read_bytes(path, MAX_MEGABYTES)
        try:
            if data.startswith(b"\xd0\xcf\x11\xe0"):
                raise InputError("It is in Excel's old format, or has a password. Save it as xlsx or CSV.")
            return cls(path.stem, Workbook(data, pace) if data.startswith(b"PK\x03\x04") else data)
        except InputError as error:
            raise InputError(f"Cannot open {path.name}. {error}") from None

    @classmethod
    def of_pasted(cls, text: str) -> "Source":
        if not text.strip():
            raise InputError("There is nothing to paste. Copy some cells in your spreadsheet first.")
        if len(text) > MAX_MEGABYTES * MEGABYTE:
            raise InputError(f"The copied cells are larger than the limit of {MAX_MEGABYTES} MB.")
        return cls("Pasted cells", text)

    def sheet(self, options: TableOptions, pace: Pace) -> tuple[str, Sheet]:
        with self._lock:
            if self._sheet is None or self._sheet[0] != (options.sheet, options.encoding):
                self._sheet = (options.sheet, options.encoding), *self._open(options, pace)
            return self._sheet[1:]

    def body(self, options: TableOptions, pace: Pace) -> tuple[Body, Survey]:
        with self._lock:
            shape = options.header_row, options.row_names, options.transpose, options.keep_totals
            if self._body is None or self._body[0] != (options.sheet, options.encoding, shape):
                body = Body(self.sheet(options, pace)[1], options)
                self._body = (options.sheet, options.encoding, shape), body, Survey(body.columns)
            return self._body[1:]

    def notes(self, options: TableOptions, sheet: str) -> list[str]:
        notes = []
        if options.sheet is None and len(self.sheet_names) > 1:
            notes.append(f"Of {len(self.sheet_names)} sheets, this is {quoted(sheet)}.")
        if isinstance(self._content, Workbook) and self._content.hides_rows:
            notes.append("Rows that are hidden or filtered out in the spreadsheet are read too.")
        if options.encoding is None and self.encoding == "cp1252":
            notes.append(
                f"The text is read as {ENCODINGS['cp1252']}. If it looks wrong, choose another encoding."
            )
        return notes

    def _open(self, options: TableOptions, pace: Pace) -> tuple[str, Sheet]:
        """The sheet of that name in any case; by default the first that has rows of numbers."""
        content, names = self._content, self.sheet_names
        if (wanted := options.sheet) is not None:
            names = (
                [wanted]
                if wanted in names
                else [n for n in names if n.strip().lower() == wanted.strip().lower()]
            )
            if not names:
                sheets = (
                    f"The sheets are {listed(self.sheet_names, 12)}" if self.sheet_names[0] else "It has none"
                )
                raise InputError(f"There is no sheet {quoted(wanted)}. {sheets}.")
        if isinstance(content, bytes):
            text, self.encoding = in_utf_8(content, options.encoding)
            return "", delimited_sheet(text, pace)
        if isinstance(content, str):
            return "", delimited_sheet(content.encode(errors="replace"), pace, pasted=True)
        for name in names:
            rows = top_rows(sheet := content.sheet(name, pace), 30).values()
            if len(names) == 1 or sum(any(map(is_value, row)) for row in rows) > 1:
                return name, sheet
        return names[0], content.sheet(names[0], pace)
