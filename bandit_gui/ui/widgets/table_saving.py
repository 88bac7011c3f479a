"""Saving rows as a spreadsheet."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bandit_gui.files.exports import Rows, save_table
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.widgets.dialogs import pick_among, save_to

_FORMATS = {".xlsx": "Excel workbook", ".csv": "CSV, for R or Python"}


def save_rows(parent: QWidget, name: str, rows: Callable[[], Rows]) -> None:
    """Ask where and in which format. `name` is the suggestion, and `rows` is called off the GUI thread."""
    last = recall("files/table", "")
    formats = dict(sorted(_FORMATS.items(), key=lambda each: each[0] != last))
    if path := pick_among(parent, "Save table", name, formats):
        remember("files/table", path.suffix.lower())
        save_to(parent, path, lambda path: save_table(path, rows()))
