"""Reads all of the teacher's sources into one pile."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from msgspec.structs import replace

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.classroom.lines import MARK, Line
from bandit_gui.casino.classroom.marking import HandedIn
from bandit_gui.casino.classroom.notes import Kind, Note
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.words import number
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.collecting import listing, texts
from bandit_gui.files.collecting.listing import File, TooMany
from bandit_gui.files.collecting.texts import Finds, Found
from bandit_gui.files.games import GAME
from bandit_gui.files.page.carrying import challenge_in_page
from bandit_gui.files.storage import MEGABYTE
from bandit_gui.files.tables.delimited import in_utf_8

Source: TypeAlias = Path | str  # a file or a folder, or pasted text
MAX_TEXT_MEGABYTES, MAX_TOTAL_MEGABYTES = 20, 2_000
MAX_ZIPS_DEEP = 3
MAX_ENTRIES = 50_000  # results and notes
_DOCUMENTS = {".docx": "word/document.xml", ".odt": "content.xml"}
_WORKBOOKS, _TABLES, _MARKUP = (".xlsx", ".xlsm", ".ods"), (".csv", ".tsv"), (".html", ".htm", ".xhtml")
_NOT_READ = {".pdf", ".doc", ".xls", ".pages", ".numbers", ".pptx", ".png", ".jpg", ".jpeg", ".heic", ".gif"}
_NOT_READ |= {".webp", ".mp4", ".mov", ".7z", ".rar", ".gz", ".exe", ".dmg"}
_CANNOT_READ = "This kind of file is not read. If it shows a result line, copy the line and paste it."


@dataclass(frozen=True)
class Pile:
    handed_in: list[HandedIn]
    notes: list[Note]


class _Full(Exception):
    pass


def piling(sources: Sequence[Source], known: Mapping[str, Challenge] | None = None) -> Reports[Pile]:
    """No file stops the rest. A line names a challenge that has no code, which must be `known` or found."""
    reader, pastes = _Reader(known or {}), 0
    for done, source in enumerate(sources):
        yield Progress(done / len(sources))
        pastes += isinstance(source, str)
        name = listing.shown_name(source) if isinstance(source, Path) else f"Paste {pastes}"
        for share in reader.source(name, source):
            yield Progress((done + share) / len(sources))
    yield Progress(1.0, reader.pile())


class _Reader:
    """Its generators yield the share of their own work that is done."""

    def __init__(self, known: Mapping[str, Challenge]) -> None:
        self._found: dict[str, Challenge] = {}  # one of each is kept, as a setup can hold much data
        self._known = known
        self._entries: list[HandedIn | Found | Note] = []
        self._bytes_left = MAX_TOTAL_MEGABYTES * MEGABYTE

    def source(self, name: str, source: Source) -> Iterator[float]:
        try:
            if isinstance(source, str):
                yield from self._finds(name, self._in_text(name, source))
                return
            files = []
            for file in listing.on_disk(source):
                files.append(file)
                yield 0.0
            yield from self._files(files, 0)
        except InputError as error:
            self._entries.append(Note(name, "", Kind.PAST_LIMIT, str(error)))
        except _Full:
            why = f"Reading stopped here, at the limit of {number(MAX_ENTRIES)} results and notes."
            self._entries.append(Note(name, "", Kind.PAST_LIMIT, why))

    def pile(self) -> Pile:
        pile = Pile([], [])
        for entry in self._entries:
            each = self._resolved(*entry) if isinstance(entry, Found) else entry
            if isinstance(each, Note):
                pile.notes.append(each)
            else:
                pile.handed_in.append(each)
        return pile

    def _resolved(self, where: str, line: Line) -> HandedIn | Note:
        challenges = self._found if line.key in self._found else self._known
        try:
            return HandedIn(where, line.result(challenges), line.renamed)
        except InputError as error:
            if "-" in line.key or line.key in challenges:
                return Note(where, line.nickname, Kind.DAMAGED, str(error))
            why = (
                f"Add the file or web page of its challenge ({line.key[:4].upper()}), and it will be marked."
            )
            return Note(where, line.nickname, Kind.NO_CHALLENGE, why)

    def _add(self, entry: HandedIn | Found | Note) -> None:
        if len(self._entries) >= MAX_ENTRIES:
            raise _Full
        self._entries.append(entry)

    def _note(self, where: str, kind: Kind, why: object) -> None:
        self._add(Note(where, "", kind, str(why).encode(errors="replace").decode()))

    def _files(self, files: Sequence[File | Note], zips_deep: int) -> Iterator[float]:
        for done, file in enumerate(files):
            yield done / len(files)
            if isinstance(file, Note):
                self._add(file)
            elif (data := self._bytes_of(file)) is not None:
                try:
                    yield from (
                        (done + share) / len(files) for share in self._file(file.where, data, zips_deep)
                    )
                except InputError as error:
                    self._note(
                        file.where, Kind.PAST_LIMIT if isinstance(error, TooMany) else Kind.DAMAGED, error
                    )

    def _bytes_of(self, file: File) -> bytes | None:
        """None after a note on why it is not read."""
        suffix, most = _suffix(file.where), listing.MAX_FILE_MEGABYTES
        if suffix == ".icloud":
            why = "It is still in iCloud. Choose Download Now in the Finder, and read it again."
            self._note(file.where, Kind.PLACEHOLDER, why)
        elif suffix == GAME.suffix:
            why = "It has no nickname. The student should open it, and hand in its result."
            self._note(file.where, Kind.SAVED_GAME, why)
        elif suffix in _NOT_READ:
            self._note(file.where, Kind.UNREADABLE, _CANNOT_READ)
        elif file.size > most * MEGABYTE:
            advice = " Unpack it, and add its folder." * (suffix == ".zip")
            self._note(file.where, Kind.PAST_LIMIT, f"It is larger than the limit of {most} MB.{advice}")
        elif file.size > self._bytes_left:
            why = f"It would pass the limit of {number(MAX_TOTAL_MEGABYTES)} MB for all files together."
            self._note(file.where, Kind.PAST_LIMIT, why)
        else:
            self._bytes_left -= file.size
            try:
                return file.read()
            except InputError as error:
                self._note(file.where, Kind.UNREADABLE, error)
        return None

    def _file(self, where: str, data: bytes, zips_deep: int) -> Iterator[float]:
        suffix = _suffix(where)
        if suffix in _WORKBOOKS:
            yield from self._finds(where, texts.in_workbook(where, data))
        elif suffix == ".zip" or data.startswith(b"PK\x03\x04"):
            yield from self._zip(where, data, zips_deep + 1)
        elif suffix == CHALLENGE.suffix:
            self._keep(CHALLENGE.decode(data))
        elif suffix in _MARKUP and (challenge := challenge_in_page(data)):
            self._keep(challenge)
        elif _is_result(where, data):
            result = RESULT.decode(data)
            self._add(HandedIn(where, replace(result, challenge=self._keep(result.challenge))))
        elif len(data) > MAX_TEXT_MEGABYTES * MEGABYTE:
            self._note(where, Kind.PAST_LIMIT, _too_long())
        elif suffix in _TABLES:
            yield from self._finds(where, texts.in_table(where, _text_of(data), has_headings=True))
        elif suffix in (*_MARKUP, ".xml"):
            yield from self._finds(where, texts.in_markup(where, _text_of(data)))
        else:
            yield from self._finds(where, texts.in_text(where, _text_of(data)))

    def _zip(self, where: str, data: bytes, zips_deep: int) -> Iterator[float]:
        if zips_deep > MAX_ZIPS_DEEP:
            self._note(where, Kind.PAST_LIMIT, f"Zips inside zips are read only {MAX_ZIPS_DEEP} deep.")
            return
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except listing.ZIP_DAMAGE:
            raise InputError("It is not a whole zip. Download it again.") from None
        files = list(listing.in_zip(archive, where))
        if words := _DOCUMENTS.get(_suffix(where)):
            files = [file for file in files if file.where == f"{where}/{words}"]
        if not files:
            self._note(where, Kind.NO_LINE, "It is empty.")
        yield from self._files(files, zips_deep)

    def _in_text(self, where: str, text: str) -> Finds:
        if len(text) > MAX_TEXT_MEGABYTES * MEGABYTE:
            raise InputError(_too_long())
        return texts.in_text(where, text)

    def _finds(self, where: str, finds: Finds) -> Iterator[float]:
        before = len(self._entries)
        for each in finds:
            self._add(each)
            yield 0.0
        if len(self._entries) == before:
            self._note(where, Kind.NO_LINE, "There is no result line in it.")

    def _keep(self, challenge: Challenge) -> Challenge:
        return self._found.setdefault(challenge.key, challenge)


def _too_long() -> str:
    return f"It is larger than the limit of {MAX_TEXT_MEGABYTES} MB for text."


def _suffix(where: str) -> str:
    return PurePosixPath(where).suffix.lower()


def _is_result(where: str, data: bytes) -> bool:
    """Mail programs and course sites rename files, and students paste a line into one."""
    head = data[:1000].decode(json.detect_encoding(data), "replace").lstrip()
    if RESULT.suffix in PurePosixPath(where).name.lower():
        return head.startswith("{") or MARK not in head
    return head.startswith("{") and '"nickname"' in head and '"version"' in head


def _text_of(data: bytes) -> str:
    try:
        return in_utf_8(data, None)[0].decode("utf_8_sig")
    except InputError:  # a line is plain ASCII, and holds its nickname whatever the encoding
        return data.decode(errors="replace")
