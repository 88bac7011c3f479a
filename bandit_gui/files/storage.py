"""Reading with a size limit, writing without ever losing the old file, and versioned JSON on top."""

import errno
import fnmatch
import json
import math
import os
import re
import secrets
import shutil
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from bandit_gui import APP_NAME
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import convert, plain_words

T = TypeVar("T")
MEGABYTE = 1_000_000
_DRAFTS = ".saving-" + "[0-9a-f]" * 12
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)  # seconds between tries at a file that is in use
_ABANDONED_SECONDS = 60  # a draft that nothing has written to for this long
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "the disk has no room for a file of this size",
    errno.EROFS: "the disk is read-only",
}


class NotWritten(InputError):
    """A file could not be saved or deleted."""

    def __init__(self, deed: str, path: Path, cause: str) -> None:
        super().__init__(f"Cannot {deed} {path}: {cause}.")
        self.cause = cause


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"Cannot open {path.name or path}: it is not a file.")
        if status.st_size > most_megabytes * MEGABYTE:
            raise InputError(f"Cannot open {path.name}: it is larger than the limit of {most_megabytes} MB.")
        return _patiently(path.read_bytes, may_pass=os.access(path, os.R_OK))
    except OSError as error:
        raise InputError(f"Cannot open {path}: {_cause(error)}.") from None


def write_bytes(path: Path, data: bytes, make_folder: bool = False) -> None:
    """Write beside the file and swap, so that a crash or a full disk leaves the old one whole."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.parent / f".saving-{secrets.token_hex(6)}"
    if_denied = "the folder is read-only"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise NotWritten(
                "save", path, "the file is read-only" if target.is_file() else "it is not a file"
            )
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        now = draft.stat().st_mtime  # by the disk's clock, which on a network is not this computer's
        with suppress(OSError):  # there may be no old file, and a memory stick has no permissions
            shutil.copymode(target, draft)
        if_denied = "another program is using the file"
        _patiently(lambda: draft.replace(target))
    except OSError as error:
        raise NotWritten("save", path, _cause(error, if_denied)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    remove_drafts(target.parent, older_than=now - _ABANDONED_SECONDS)


def delete(path: Path) -> None:
    try:
        if path.exists():  # a read-only disk refuses even to delete what is not there
            _patiently(lambda: path.unlink(missing_ok=True), may_pass=os.access(path.parent, os.W_OK))
    except OSError as error:
        raise NotWritten("delete", path, _cause(error, "it is read-only, or in use")) from None


def remove_drafts(folder: Path, older_than: float = math.inf) -> None:
    """Clear away the half-written files of saves that were killed."""
    for draft in files_in(folder, _DRAFTS):
        with suppress(OSError):
            if draft.stat().st_mtime < older_than:
                draft.unlink()


def files_in(folder: Path, pattern: str) -> list[Path]:
    """By name. None, if the folder is missing or cannot be read."""
    try:
        return [folder / name for name in sorted(fnmatch.filter(os.listdir(folder), pattern))]  # noqa: PTH208
    except OSError:
        return []


def changed_at(path: Path) -> float:
    """When it was last written, or 0 if that cannot be told."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _patiently(act: Callable[[], T], may_pass: bool = True) -> T:
    """On Windows a virus scanner or OneDrive holds a file for a moment, which looks like a refusal."""
    for pause in _PAUSES if may_pass else ():
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def _cause(error: OSError, if_denied: str = "permission denied") -> str:
    if isinstance(error, PermissionError):
        return if_denied
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


@dataclass(frozen=True)
class FileFormat(Generic[T]):
    """A struct stored as JSON, with a "version" beside its fields."""

    noun: str  # "experiment"
    suffix: str
    content: type[T]
    version: int = 1
    most_megabytes: int = 128

    @property
    def filter(self) -> str:
        """For file dialogs."""
        return f"{self.noun.capitalize()} (*{self.suffix})"

    def load(self, path: Path) -> T:
        data = read_bytes(path, self.most_megabytes)
        try:
            return self.decode(data)
        except InputError as error:
            raise InputError(f"Cannot open {path.name}. {error}") from None

    def save(self, path: Path, content: T) -> None:
        write_bytes(path, self.encode(content))

    def encode(self, content: T) -> bytes:
        """Every field is written, so a later change of a default never alters what was saved."""
        compact = b'{"version":%d,' % self.version + msgspec.json.encode(content)[1:]
        data = compact if len(compact) > MEGABYTE else msgspec.json.format(compact, indent=2) + b"\n"
        return self._within_limit(data)

    def _within_limit(self, data: bytes) -> bytes:
        if len(data) > self.most_megabytes * MEGABYTE:
            raise InputError(f"The {self.noun} is larger than the limit of {self.most_megabytes} MB.")
        return data

    def decode(self, data: bytes) -> T:
        fields = self._parse(data)
        version = fields.pop("version", None) if isinstance(fields, dict) else None
        if version is None:
            raise InputError(f'It is not a {APP_NAME} {self.noun}: it has no "version" number.')
        if type(version) not in (int, float) or version < 1 or version % 1:
            raise InputError('Its "version" must be a whole number, such as 1.')
        if version > self.version:
            raise InputError(
                f"It was saved by a newer {APP_NAME} (format version {version}; this one reads "
                f"{self.version}). Update the app to open it."
            )
        return convert(fields, self.content)

    def _parse(self, data: bytes) -> Any:
        if not data.strip():
            raise InputError("It is empty.")
        damaged = f"It is damaged, or holds no {self.noun}"
        try:
            data = data.decode(json.detect_encoding(data)).encode()  # Notepad may add a mark, or use UTF-16
            return msgspec.json.decode(data)
        except msgspec.ValidationError as error:
            raise InputError(f"{damaged}: {plain_words(error).lower()}") from None
        except msgspec.DecodeError as error:
            if place := re.search(r"malformed: (.*) \(byte (\d+)\)", str(error)):
                line = data.count(b"\n", 0, int(place[2])) + 1
                raise InputError(f"{damaged}: {place[1]} in line {line}.") from None
            raise InputError(f"{damaged}: it ends too soon.") from None
        except RecursionError:
            raise InputError(f"{damaged}: its brackets are nested too deeply.") from None
        except UnicodeError:
            raise InputError(f"{damaged}: it is not UTF-8 text.") from None
