"""Opening and saving documents, with the questions that protect unsaved work."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.widgets.dialogs import Answer, ask, pick_destination, save_to, wait_for
from bandit_gui.ui.widgets.fields import commit_typing

_RECENT_FILES = 8


def recent_files() -> list[Path]:
    return [Path(line) for line in recall("files/recent", "").split("\n") if line]


def add_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    remember("files/recent", "\n".join(map(str, list(paths)[:_RECENT_FILES])))


def save(parent: QWidget, document: Document[Any], ask_where: bool = False) -> bool:
    commit_typing()
    file_format, content, path = document.format, document.content, document.path
    if ask_where or path is None:
        path = pick_destination(parent, file_format.noun, document.name, file_format.suffix)
    if path is None or not save_to(parent, path, lambda path: file_format.save(path, content)):
        return False
    document.mark_saved(path, content)
    add_recent(path)
    return True


def may_replace(parent: QWidget, document: Document[Any]) -> bool:
    """Ask about unsaved work, if there is any."""
    commit_typing()
    if not document.modified:
        return True
    question = f"Save your changes to the {document.format.noun} “{document.name}”?"
    answer = ask(parent, question, keep="Save", lose="Don't save")
    return save(parent, document) if answer is Answer.KEEP else answer is Answer.LOSE


def open_into(parent: QWidget, document: Document[Any], path: Path) -> bool:
    """Read first and ask second, so that a damaged file disturbs nothing."""
    content = wait_for(parent, f"Opening {path.name}…", lambda: document.format.load(path))
    if content is None:
        return False
    had_changes = document.modified
    if not may_replace(parent, document):
        return False
    if had_changes and not document.modified and document.path == path.absolute():
        return True  # they have just saved over what was read
    document.replace(content, f"open {path.name}", path.absolute())
    add_recent(path)
    return True
