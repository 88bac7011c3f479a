"""A file or pasted cells. It keeps what it has worked out, so that another choice is quick to try."""

import threading
from pathlib import Path

from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, flat_out
from bandit_gui.core.words import listed
from bandit_gui.files.storage import MEGABYTE, read_bytes
from bandit_gui.files.tables.cells import is_value, quoted
from bandit_gui.files.tables.delimited import decoded, delimited_sheet
from bandit_gui.files.tables.plan import Plan
from bandit_gui.files.tables.roles import Roles
from bandit_gui.files.tables.sheet import MAX_MEGABYTES, Sheet
from bandit_gui.files.tables.table import Table, top_rows
from bandit_gui.files.tables.workbook import Workbook


class Source:
    def __init__(self, name: str, content: Sheet | Workbook) -> None:
        self.name = name
        self.sheet_names = content.names if isinstance(content, Workbook) else [""]
        self._content = content
        self._sheet: tuple[str, Sheet] | None = None
        self._table: tuple[object, Table, Roles] | None = None
        self._lock = threading.RLock()  # a reading that was given up may still be under way

    @classmethod
    def of_file(cls, path: Path, pace: Pace = flat_out) -> "Source":
        data = read_bytes(path, MAX_MEGABYTES)
        try:
            if data.startswith(b"\xd0\xcf\x11\xe0"):
                raise InputError("It is in Excel's old format, or has a password. Save it as xlsx or CSV.")
            if data.startswith(b"PK\x03\x04"):
                return cls(path.stem, Workbook(data, pace))
            return cls(path.stem, delimited_sheet(decoded(data), pace))
        except InputError as error:
            raise InputError(f"Cannot open {path.name}. {error}") from None

    @classmethod
    def of_pasted(cls, text: str, pace: Pace = flat_out) -> "Source":
        if not text.strip():
            raise InputError("There is nothing to paste. Copy some cells in your spreadsheet first.")
        if len(text) > MAX_MEGABYTES * MEGABYTE:
            raise InputError(f"The copied cells are larger than the limit of {MAX_MEGABYTES} MB.")
        return cls("Pasted cells", delimited_sheet(text, pace, pasted=True))

    def sheet_name(self, wanted: str | None, pace: Pace = flat_out) -> str:
        """The sheet of that name in any case; by default the first that has rows of numbers."""
        if wanted is not None:
            for name in (wanted, *self.sheet_names):
                if name in self.sheet_names and name.strip().casefold() == wanted.strip().casefold():
                    return name
            sheets = (
                f"The sheets are {listed(self.sheet_names, 12)}" if self.sheet_names[0] else "It has none"
            )
            raise InputError(f"There is no sheet {quoted(wanted)}. {sheets}.")
        for name in self.sheet_names:
            rows = top_rows(self.sheet(name, pace), 30).values()
            if sum(any(map(is_value, row)) for row in rows) > 1:
                return name
        return self.sheet_names[0]

    def sheet(self, name: str, pace: Pace = flat_out) -> Sheet:
        if isinstance(self._content, Sheet):
            return self._content
        with self._lock:
            if self._sheet is None or self._sheet[0] != name:
                self._sheet = name, self._content.sheet(name, pace)
            return self._sheet[1]

    def table(self, plan: Plan, pace: Pace = flat_out) -> tuple[Table, Roles]:
        with self._lock:
            name = self.sheet_name(plan.sheet, pace)
            key = name, plan.header_row, plan.keep_totals
            if self._table is None or self._table[0] != key:
                table = Table(self.sheet(name, pace), plan.header_row, plan.keep_totals)
                self._table = key, table, Roles(table)
            return self._table[1:]
