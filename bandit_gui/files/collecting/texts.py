"""Result lines in tables, web pages and plain text, each with what may tell whose it is."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from bandit_gui.casino.classroom.challenge import tidy_nickname
from bandit_gui.casino.classroom.lines import MARK, Damaged, Line, find_lines
from bandit_gui.casino.classroom.notes import Kind, Note
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import flat_out
from bandit_gui.files.tables.delimited import delimited_sheet
from bandit_gui.files.tables.workbook import Workbook

_MOST_SHOWN = 300  # characters of a row
_LINE = re.compile(rf"(?i:{MARK})[^/\t]{{0,200}}(/[^/\t]{{0,40}}/ ?[0-9A-Za-z]*)?|[0-9A-Z]{{40,}}")
_WRAPPED = re.compile(r"[>\s]*+[0-9A-Z/ -]*")
_CODE = re.compile(r"<(script|style)\b.*?(</\1|\Z)", re.DOTALL | re.IGNORECASE)
_BREAK = re.compile(r"</(?:\w+:)?(?:p|div|li|tr|h\d)>|<(?:\w+:)?br\b[^<>]*>", re.IGNORECASE)


class Found(NamedTuple):
    where: str
    line: Line


Finds: TypeAlias = Iterator[Found | Note]


def in_markup(where: str, markup: str) -> Finds:
    """HTML, or the XML of a word processor's file."""
    text = _BREAK.sub("\n", _CODE.sub("", markup))
    text = re.sub("<[^<>]*>", "", re.sub("(?i)</t[dh]>", " ", text))
    return in_text(where, html.unescape(text))


def in_workbook(where: str, data: bytes) -> Finds:
    """Sheets without any line, such as a form's summary, are passed over."""
    book = Workbook(data, flat_out)
    for name in book.names:
        place = f"{where}, sheet {name}" if len(book.names) > 1 else where
        yield from _in_rows(place, book.sheet(name, flat_out).cells.rows(), has_headings=True)


def in_table(where: str, text: str, has_headings: bool) -> Finds:
    try:
        rows = delimited_sheet(text.encode(errors="replace"), flat_out).cells.rows()
    except InputError:  # a stray quotation mark must not cost anybody their result
        rows = [[row] for row in text.splitlines()]
    return _in_rows(where, rows, has_headings)


def _in_rows(where: str, rows: list[list[str]], has_headings: bool) -> Finds:
    """Nothing, if no row has a line: then it is no table of the class."""
    texts = ["\t".join(cells) for cells in rows]
    if not any(find_lines("\n".join(texts))):
        return
    for place, (row, text) in enumerate((row, text) for row, text in enumerate(texts, 1) if text.strip()):
        here = _described(f"{where}, row {row}", text)
        if lines := list(find_lines(text)):
            yield from _placed(here, lines)
        elif place or not has_headings or "@" in text:
            yield Note(here, "", Kind.NO_LINE, "This row has no result line.")


def in_text(where: str, text: str) -> Finds:
    """Copied cells, a list with a line in most rows, or anything else, such as a chat or a mail."""
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    filled = [row for row in rows if row.strip()]
    if len(filled) > 1 and sum("\t" in row.lstrip("\t") for row in filled) > 0.8 * len(filled):
        yield from in_table(where, text, has_headings=False)
        return
    lines = list(find_lines("\n".join(rows)))
    taken = Counter(line.row for line in lines)
    is_list = len(taken) > len(filled) / 2 and len(taken) > 1
    for line in lines:
        # A chat has the sender in front of the line, or else above it.
        above = rows[line.row - 2] if line.row > 1 and line.row - 1 not in taken and not is_list else ""
        context = rows[line.row - 1] if _described("", rows[line.row - 1]) else above
        place = f"{where}, line {line.row}" if len(lines) > 1 else where
        yield from _placed(_described(place, context * (taken[line.row] == 1)), [line])
    for row, words in enumerate(rows if is_list else (), 1):
        if words.strip() and row not in taken and not (row - 1 in taken and _WRAPPED.fullmatch(words)):
            yield Note(_described(f"{where}, line {row}", words), "", Kind.NO_LINE, "It has no result line.")


def _placed(where: str, lines: Iterable[Line | Damaged]) -> Finds:
    for line in lines:
        yield (
            Found(where, line)
            if isinstance(line, Line)
            else Note(where, line.nickname, Kind.DAMAGED, line.why)
        )


def _described(place: str, row: str) -> str:
    """After the rest of the row, where a form has the name. Times and numbers come last."""
    cells = filter(None, (tidy_nickname(cell[:100]) for cell in _LINE.sub("", row[:5000]).split("\t")))
    rest = " · ".join(sorted(cells, key=lambda cell: ("@" not in cell, not cell[0].isalpha())))
    return f"{rest[:_MOST_SHOWN]} ({place})" if rest else place
