"""The files in a folder or a zip. A zip is read in memory, and its names are only ever shown."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bandit_gui.casino.classroom.notes import Kind, Note
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number
from bandit_gui.files.storage import read_bytes

MAX_FILES = 20_000
MAX_FILE_MEGABYTES = 200
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_LITTER = {".ds_store", "thumbs.db", "desktop.ini", "__macosx", ".localized", "icon\r"}
_ENCRYPTED, _UTF8_NAMES = 0x1, 0x800
_LONGEST_NAME = 500
_EMPTY = "The folder is empty."


class File(NamedTuple):
    where: str
    size: int
    read: Callable[[], bytes]  # raises InputError


class TooMany(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} holds more than {number(MAX_FILES)} files or folders. Put the results by themselves."
        )


def shown_name(path: Path) -> str:
    """A name that is not UTF-8 could be neither shown nor exported."""
    return os.fsencode(path.absolute().name or path).decode(errors="replace")


def _is_litter(name: str) -> bool:
    """What the system leaves about, which no student handed in."""
    return name.lower() in _LITTER or name.startswith("._")


def on_disk(top: Path) -> Iterator[File | Note]:
    """At any depth and through links, with each folder once."""
    waiting, visited, count = [(top, shown_name(top))], set(), 0
    while waiting:
        path, where = waiting.pop()
        try:
            if not path.is_dir():
                yield File(where, path.stat().st_size, partial(read_bytes, path, MAX_FILE_MEGABYTES))
            elif path != top and path.name.startswith("."):
                yield Note(where, "", Kind.UNREADABLE, "It is a hidden folder. To read it, add it by itself.")
            elif (real := path.resolve()) not in visited:
                visited.add(real)
                inside = sorted(each for each in path.iterdir() if not _is_litter(each.name))
                if (count := count + len(inside)) > MAX_FILES:
                    raise TooMany(shown_name(top))
                waiting += [(each, f"{where}/{shown_name(each)}") for each in reversed(inside)]
                if not inside and path != top:
                    yield Note(where, "", Kind.NO_LINE, _EMPTY)
        except OSError as error:
            yield Note(where, "", Kind.UNREADABLE, f"It cannot be opened: {str(error.strerror).lower()}.")


def in_zip(archive: zipfile.ZipFile, where: str) -> Iterator[File | Note]:
    if len(archive.infolist()) > MAX_FILES:
        raise TooMany(where)
    members = [(PurePosixPath(_name_of(member)), member) for member in archive.infolist()]
    members = [(path, member) for path, member in members if not any(map(_is_litter, path.parts))]
    filled = {parent for path, _ in members for parent in PurePosixPath(*path.parts[:20]).parents}
    for path, member in sorted(members, key=lambda each: each[0]):
        if not member.filename.endswith(("/", "\\")):
            yield File(f"{where}/{path}", member.file_size, partial(unpacked, archive, member))
        elif path not in filled:
            yield Note(f"{where}/{path}", "", Kind.NO_LINE, _EMPTY)


def _name_of(member: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    name = member.filename.replace("\\", "/")[-_LONGEST_NAME:]
    if not member.flag_bits & _UTF8_NAMES:
        as_utf8 = name.encode("cp437", "replace").decode(errors="replace")
        return name if "\ufffd" in as_utf8 or "?" in as_utf8 else as_utf8
    return name


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Never more than the size that the zip declares, which other methods of packing would not ensure."""
    if member.flag_bits & _ENCRYPTED:
        raise InputError("It has a password. Unpack the zip, and add its folder.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("It is packed in an unusual way. Unpack the zip, and add its folder.")
    try:
        with archive.open(member) as packed:
            return packed.read(member.file_size + 1)
    except ZIP_DAMAGE:
        raise InputError("This part of the zip is damaged. Download it again.") from None
