"""Reading with a size limit, writing without ever losing the old file, and versioned JSON on top."""

import json
import os
import re
import secrets
import shutil
import stat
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


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"Cannot open {path.name or path}: it is not a file.")
        if status.st_size > most_megabytes * MEGABYTE:
            raise InputError(f"Cannot open {path.name}: it is larger than the limit of {most_megabytes} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot open {path}: {_cause(error)}.") from None


def write_bytes(path: Path, data: bytes) -> None:
    """Write beside the file and swap, so that a crash or a full disk leaves the old one whole."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.parent / f".saving-{secrets.token_hex(6)}"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot save {path}: it is read-only, or not a file.")
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, and a memory stick has no permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {_cause(error)}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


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
        if len(data) > self.most_megabytes * MEGABYTE:
            raise InputError(f"The {self.noun} is larger than the limit of {self.most_megabytes} MB.")
        return data

    def decode(self, data: bytes) -> T:
        fields = self._parse(data)
        version = fields.pop("version", None) if isinstance(fields, dict) else None
        if type(version) is not int or version < 1:
            raise InputError(f'It is not a {APP_NAME} {self.noun}: it has no "version" number.')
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
