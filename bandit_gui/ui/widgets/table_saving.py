"""Saving rows as a spreadsheet."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bandit_gui.files.exports import Rows, save_table
from bandit_gui.ui.widgets.dialogs import save_as


def save_rows(parent: QWidget, name: str, rows: Callable[[], Rows]) -> None:
    """Ask where and in which format. `name` is the suggestion, and `rows` is called off the GUI thread."""
    save_as(parent, "table", name, ".csv", lambda path: save_table(path, rows()))
