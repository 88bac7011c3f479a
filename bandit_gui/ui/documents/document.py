"""Something the user edits and saves: its undo history, its file, and whether it has unsaved work."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from bandit_gui.files.storage import FileFormat

T = TypeVar("T")
_UNDO_DEPTH = 200


@dataclass
class _Origin(Generic[T]):
    """Where a line of edits began. Its states share it, so that Undo after Save knows what is on disk."""

    path: Path | None
    saved: T | None  # what could be had again without this app's memory
    imported: tuple[Path, T] | None = None  # a file of another kind, and what was made from it


@dataclass(frozen=True)
class _State(Generic[T]):
    content: T
    origin: _Origin[T]
    deed: str  # what led here, to follow "Undo"


class Document(QObject, Generic[T]):
    changed = Signal()
    stopped = Signal()  # the user has stopped a run of it, which ends any trial of its Python files too
    replaced = Signal()  # just before `changed`, when the content is another thing altogether

    def __init__(self, parent: QObject, file_format: FileFormat[T], content: T) -> None:
        super().__init__(parent)
        self.format = file_format
        self._states = [_State(content, _Origin(None, content), "")]
        self._now = 0
        self.revision = 0  # see `outdate`

    @property
    def content(self) -> T:
        return self._states[self._now].content

    @property
    def path(self) -> Path | None:
        return self._states[self._now].origin.path

    @property
    def name(self) -> str:
        return self.path.stem if self.path else getattr(self.content, "title", "") or "Untitled"

    @property
    def modified(self) -> bool:
        return self.content != self._states[self._now].origin.saved

    @property
    def is_as_imported(self) -> bool:
        """Whether importing a file that is still there would bring it back."""
        imported = self._states[self._now].origin.imported
        return imported is not None and imported[1] == self.content and imported[0].is_file()

    @property
    def undo_deed(self) -> str:
        return self._states[self._now].deed if self._now else ""

    @property
    def redo_deed(self) -> str:
        return self._states[self._now + 1].deed if self._now + 1 < len(self._states) else ""

    def edit(self, content: T, deed: str) -> None:
        """`deed` completes "Undo …", as in "add a machine"."""
        if content != self.content:
            self._push(replace(self._states[self._now], content=content, deed=deed))

    def replace(self, content: T, deed: str, path: Path | None = None, unsaved: bool = False) -> None:
        """Start on something else. Undo brings back the old content with its file."""
        self.replaced.emit()
        self._push(_State(content, _Origin(path, None if unsaved else content), deed))

    def mark_imported(self, source: Path) -> None:
        self._states[self._now].origin.imported = source.absolute(), self.content

    def mark_saved(self, path: Path, content: T) -> None:
        for state in self._states:
            if state.origin.path == path:
                state.origin.saved = content
        origin = self._states[self._now].origin
        origin.path, origin.saved = path, content
        self.changed.emit()

    def outdate(self) -> None:
        """Something that the content only names has changed, such as a Python file. Results are stale."""
        self.revision += 1
        self.changed.emit()

    def undo(self) -> None:
        self._go(max(self._now - 1, 0))

    def redo(self) -> None:
        self._go(min(self._now + 1, len(self._states) - 1))

    def _push(self, state: _State[T]) -> None:
        self._states = [*self._states[: self._now + 1], state][-_UNDO_DEPTH:]
        self._go(len(self._states) - 1)

    def _go(self, place: int) -> None:
        self._now = place
        self.changed.emit()
