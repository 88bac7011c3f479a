"""Hands a file from a new launch to the window that is already running, without any network.

The launch leaves a note that names the file. Whoever deletes the note opens the file: the window if it is
awake, or else the launch itself once it has waited long enough. So the file is opened exactly once.
"""

import hashlib
import os
import secrets
import socket
import time
from contextlib import suppress
from pathlib import Path

from bandit_gui.core.errors import InputError
from bandit_gui.files.home.locks import Lock
from bandit_gui.files.storage import files_in, write_bytes

PATIENCE_SECONDS = 4.0
_GLANCE_SECONDS = 0.03


def _desktop() -> str:
    """A name for this screen of this computer, as a home folder on a network serves many."""
    screens = [os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SESSIONNAME")]
    return hashlib.blake2b(ascii([socket.gethostname(), *screens]).encode(), digest_size=8).hexdigest()


class Inbox:
    def __init__(self, home: Path) -> None:
        self._folder, self._desktop = home / "inbox", _desktop()
        # Its file is never deleted, as two launches could then each lock a file of that name.
        self._lock = Lock(self._folder / f"{self._desktop}.window")

    def listen(self) -> bool:
        """Become the window that receives files, unless another is."""
        return self._lock.take()

    def hand_over(self, file: Path, patience: float = PATIENCE_SECONDS) -> bool:
        """Whether a running window has taken the file. If not, the caller opens it."""
        if self.listen():
            return False
        note = self._folder / f"{self._desktop}-{time.time_ns()}-{secrets.token_hex(4)}.open"
        try:
            write_bytes(note, os.fsencode(file.absolute()))
        except InputError:
            return False
        deadline = time.monotonic() + patience
        while note.exists() and time.monotonic() < deadline and not self.listen():
            time.sleep(_GLANCE_SECONDS)
        try:
            note.unlink()
        except OSError as error:
            return isinstance(error, FileNotFoundError)
        return False

    def collect(self) -> list[Path]:
        """The files handed over since the last call, oldest first."""
        files = []
        for note in files_in(self._folder, f"{self._desktop}-*.open") if self.listen() else ():
            with suppress(OSError, ValueError):  # it was taken back, or is damaged
                named = note.read_bytes()
                note.unlink()
                if time.time_ns() - int(note.name.split("-")[1]) < 60e9:  # or its launch was killed long ago
                    files.append(Path(os.fsdecode(named)))
        return files

    def close(self) -> None:
        self._lock.release()
