"""Making, picking, approving and editing a Python file. These are the window's only ways to allow one."""

import os
import sys
from importlib.util import decode_source
from pathlib import Path

from PySide6.QtCore import QProcess, QSize, QUrl
from PySide6.QtGui import QDesktopServices, QFontDatabase
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.errors import InputError
from bandit_gui.files.storage import read_bytes, write_bytes
from bandit_gui.strategies.python_file import allow, full_path
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import pick_destination, pick_file, run_dialog, save_to, tell, wait_for
from bandit_gui.ui.widgets.layouts import STRETCH, Item, column, row
from bandit_gui.ui.widgets.text import label

TEMPLATE = RESOURCES / "my_strategy.py"
_WARNING = "A Python file can do anything that you can do on this computer. Run only one that you trust."


def pick_python_file(parent: QWidget) -> Path | None:
    """A new file or one that the user has, which is then allowed to run."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("Add a Python file")
    choose = Button("Choose a file…", dialog.accept, name="choose")
    wants_new: list[bool] = []
    new = Button("New from the example…", lambda: wants_new.append(True), role="primary", name="new")
    new.clicked.connect(dialog.accept)
    intro = label("A strategy is a class that chooses a machine, and learns from the payout.", "strong", True)
    buttons = row(STRETCH, Button("Cancel", dialog.reject, name="cancel"), choose, new)
    _show_code(dialog, intro, TEMPLATE.read_text("utf-8"), buttons)
    new.setDefault(True)
    new.setFocus()
    if not run_dialog(dialog):
        return None
    return _new_file(parent) if wants_new else _existing_file(parent)


def approve(parent: QWidget, path: Path) -> Path | None:
    """Show a file that a setup names, and ask. Returns what is now allowed: it, or one picked instead."""
    if (read := wait_for(parent, f"Opening {path.name}…", lambda: _source(path))) is None:
        return None
    dialog, (source, trouble) = QDialog(parent), read
    dialog.setWindowTitle("Run this Python file?")
    wants_other: list[bool] = []
    other = Button("Choose another file…", lambda: wants_other.append(True), name="choose")
    other.clicked.connect(dialog.accept)
    cancel, run = (
        Button("Cancel", dialog.reject, name="cancel"),
        Button("Run it", dialog.accept, name="allow"),
    )
    run.setEnabled(not trouble)
    intro = label(trouble or str(path), "error" if trouble else "strong", wrap=True)
    _show_code(dialog, intro, source, row(other, STRETCH, cancel, run))
    cancel.setDefault(True)
    cancel.setFocus()
    if not run_dialog(dialog):
        return None
    if wants_other:
        return _existing_file(parent)
    allow(path)
    return path


def open_in_editor(parent: QWidget, path: Path) -> None:
    if not _start_editor(path):
        tell(parent, f"Open this file in any text editor:\n{path}")


def _start_editor(path: Path) -> bool:
    """On Windows and macOS, plainly opening a Python file may run it."""
    if sys.platform == "win32":
        try:
            os.startfile(path, "edit")
        except OSError:  # no editor has claimed Python files
            return QProcess.startDetached("notepad.exe", [str(path)])[0]
        return True
    if sys.platform == "darwin":
        return QProcess.startDetached("/usr/bin/open", ["-t", str(path)])[0]
    return QDesktopServices.openUrl(QUrl.fromLocalFile(path))


def code_box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setProperty("role", "code")
    box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    return box


def _show_code(dialog: QDialog, intro: QWidget, source: str, buttons: Item) -> None:
    box = code_box("Python code")
    box.setPlainText(source)
    box.setVisible(bool(source))
    column(intro, (box, 1), label(_WARNING, "muted", wrap=True), buttons, on=dialog, margin=14)
    if source and (parent := dialog.parentWidget()):
        dialog.resize(
            (QSize(56, 36) * parent.fontMetrics().height()).boundedTo(parent.window().size() * 0.92)
        )


def _source(path: Path) -> tuple[str, str]:
    """Its text as Python reads it, or else why there is none."""
    try:
        return decode_source(read_bytes(path, most_megabytes=2)), ""
    except InputError as error:
        return "", str(error)
    except (SyntaxError, UnicodeError):
        return "", f"Cannot open {path.name}: it is not Python text."


def _new_file(parent: QWidget) -> Path | None:
    path = pick_destination(parent, "Python file", TEMPLATE.stem, ".py")
    if path is None or not save_to(parent, path, lambda path: write_bytes(path, TEMPLATE.read_bytes())):
        return None
    allow(path)
    open_in_editor(parent, path)
    return full_path(path)


def _existing_file(parent: QWidget) -> Path | None:
    if path := pick_file(parent, "Choose a Python file to run", "Python file (*.py)"):
        allow(path)
    return path and full_path(path)
