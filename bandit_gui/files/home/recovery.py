"""Copies of unsaved setups and worlds, which outlive a crash."""

import logging
import secrets
from pathlib import Path
from typing import Generic, TypeVar

from bandit_gui.core.errors import InputError
from bandit_gui.files.home.locks import Lock
from bandit_gui.files.storage import FileFormat, changed_at, delete, files_in, write_bytes

T = TypeVar("T")


def _lock_of(copy: Path) -> Lock:
    return Lock(copy.with_name(f"{copy.name}.lock"))


class RecoveryCopy(Generic[T]):
    """One document's copy. Its window locks it, so a copy that is not locked was left behind."""

    def __init__(self, home: Path, file_format: FileFormat[T]) -> None:
        self._folder, self._format = home / "recovery", file_format
        self._path = self._folder / (secrets.token_hex(8) + file_format.suffix)
        self._lock = _lock_of(self._path)
        self._adopted: dict[Path, Lock] = {}
        self._passed_over = {self._path}  # by `left_behind`

    def left_behind(self) -> list[Path]:
        """Newest first. A damaged copy is not among them, but stays: it may be a newer version's."""
        found = []
        for path in set(files_in(self._folder, f"*{self._format.suffix}")) - self._passed_over:
            if (lock := _lock_of(path)).take():
                found += [] if self._read(path) is None else [path]
                lock.remove()
        return sorted(found, key=changed_at, reverse=True)

    def adopt(self, path: Path) -> T | None:
        """Its content, unless another window was quicker. The file goes at the next `write` that works."""
        if not (lock := _lock_of(path)).take():
            return None
        if (content := self._read(path)) is None:
            lock.remove()
        else:
            self._adopted[path] = lock
            self._passed_over.add(path)
        return content

    def write(self, unsaved: T | None) -> None:
        """Bring the copy up to date. None stands for work that was saved or given up."""
        if unsaved is None:
            delete(self._path)
        else:
            self._lock.take()
            write_bytes(self._path, self._format.encode(unsaved), make_folder=True)
        for path in list(self._adopted):
            delete(path)
            self._adopted.pop(path).remove()

    def close(self) -> None:
        """Leave whatever is on the disk to the next launch."""
        for lock in (self._lock, *self._adopted.values()):
            lock.remove()

    def _read(self, path: Path) -> T | None:
        try:
            return self._format.load(path)
        except InputError as error:
            logging.warning("Could not recover: %s", error)
            self._passed_over.add(path)
            return None
