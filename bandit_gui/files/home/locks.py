"""Locks that end with their process, and clearing away what a killed one left."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from bandit_gui.files.storage import files_in, remove_drafts

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Lock:
    """The system holds it, and the file's content is never read: an empty or foreign file bars nobody."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._descriptor: int | None = None

    def take(self) -> bool:
        """False only if another holds it now. Where nothing can be locked, everyone may go ahead."""
        if self._descriptor is not None:
            return True
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError:
            return True
        try:
            _lock(descriptor)
        except OSError as error:
            os.close(descriptor)
            return not isinstance(error, BlockingIOError | PermissionError)
        self._descriptor = descriptor
        return True

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def remove(self) -> None:
        """Release it, and delete its file."""
        self.release()
        with suppress(OSError):
            self.path.unlink()


def remove_leftovers(home: Path) -> None:
    """Half-written files and dead locks. A live save that this upsets is tried again by its window."""
    for folder in (home, *files_in(home, "*")):
        remove_drafts(folder)
    for lock in map(
        Lock, [*files_in(home, "preferences.ini.lock"), *files_in(home / "recovery", "*.bandit*.lock")]
    ):
        if lock.take():
            lock.remove()
