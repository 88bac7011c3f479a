"""A result as one line of text, which survives chat, mail and spreadsheets. Lines in use depend on this.

    BANDIT/1 Sam / TXND-TNQ0 / 6JB0…

After the mark come the nickname, the challenge's key, and the result in base 32. The nickname in front is
only for people: the one that counts is in the result, where no program will retype it. The result is a
string of bits that says where it ends, so spaces, line breaks and quoting inside it, and any text after it,
do no harm. `resources/page/line.js` writes the same line.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from bandit_gui.casino.classroom.challenge import MAX_NICKNAME, Challenge, Result, tidy_nickname
from bandit_gui.casino.classroom.codes import as_meant
from bandit_gui.casino.game.deal import MAX_GAME_MACHINES, MAX_GAME_ROUNDS
from bandit_gui.casino.game.game import MAX_STUDENTS_BEFORE
from bandit_gui.core.errors import InputError

MARK = "BANDIT/1"
DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_BITS_OF = {digit: f"{value:05b}" for value, digit in enumerate(DIGITS)}
_AS_BITS = str.maketrans(_BITS_OF | {"O": _BITS_OF["0"], "I": _BITS_OF["1"], "L": _BITS_OF["1"], "U": "?"})
_CHECK_BITS, _CHECK_PRIME = 25, 33_554_393
_LONGEST = 60_000  # characters of a result of the longest game, with room for quoting

_GAP = r"[^0-9A-Za-z/]{0,40}+"  # what wrapping and quoting can put between two characters
_KEY = rf"/(?P<key>(?:(?:{_GAP}[0-9A-Za-z]){{8}}){{1,2}}){_GAP}/"
_MARK = rf"(?i:{MARK})"
_START = re.compile(rf"{_MARK}(?P<shown>(?:(?!{_MARK})[^/]){{0,200}}+)|(?={_KEY})/")
_KEY_HERE = re.compile(_KEY)
_PIECE = re.compile(r"</?[A-Za-z][^<>]{0,200}>|&#?\w{1,8};|(?P<digits>[0-9A-Za-z]{1,500})")  # skips HTML

_CUT_SHORT = "Part of the line is missing or has been changed. Ask for it again."


@dataclass(frozen=True)
class Damaged:
    row: int  # of the text, from 1
    nickname: str  # as far as it can be read; it may be empty
    why: str


@dataclass(frozen=True)
class Line:
    """One that is whole. A copy has the same `game`; two students who chose alike have not."""

    row: int
    nickname: str
    renamed: str  # the nickname in front, if someone has typed another there
    key: str  # of its challenge
    game: str
    practice: bool
    students_before: int
    choices: tuple[int, ...]

    def result(self, known: Mapping[str, Challenge]) -> Result:
        """`known`, by key, is only asked for a challenge that has no code."""
        challenge = _of_code(self.key) if "-" in self.key else known.get(self.key)
        if challenge is None:
            raise InputError(
                f"Its challenge ({self.key[:4].upper()}) was not made on this computer. "
                "Put the challenge's file or web page with the results."
            )
        return Result(
            nickname=self.nickname,
            game=self.game,
            practice=self.practice,
            challenge=challenge,
            choices=self.choices,
            students_before=self.students_before,
        )


_of_code = lru_cache(maxsize=100)(Challenge.typed)


def line_for(result: Result) -> str:
    nickname, key = tidy_nickname(result.nickname), result.challenge.key.upper()
    runs = [(machine, len(list(pulls))) for machine, pulls in itertools.groupby(result.choices)]
    name, width = nickname.encode(), max(max(result.choices, default=0).bit_length(), 1)
    bits = f"{int(result.game, 16):064b}{result.practice:d}{_count(result.students_before + 1)}"
    bits += _count(len(name)) + "".join(f"{byte:08b}" for byte in name)
    bits += _count(width) + _count(len(runs) + 1)
    bits += "".join(f"{machine:0{width}b}{_count(length)}" for machine, length in runs)
    bits += "0" * (-len(bits) % 5)
    bits += _check(key, bits)
    body = "".join(DIGITS[int(bits[start : start + 5], 2)] for start in range(0, len(bits), 5))
    return f"{MARK} {_shown(nickname)} / {key} / {body}"


def find_lines(text: str) -> Iterator[Line | Damaged]:
    """In the order of the text. A line that has lost its mark is found too, if the rest of it is whole."""
    row, counted_to, key_read = 1, 0, -1
    starts = list(_START.finditer(text))
    marks = iter([start.start() for start in starts if start["shown"] is not None][1:])
    for start in starts:
        is_marked = start["shown"] is not None
        end = next(marks, len(text)) if is_marked else len(text)
        if not is_marked and start.start() == key_read:
            continue
        row, counted_to = row + text.count("\n", counted_to, start.start()), start.start()
        key_read = start.end() if is_marked else start.start()
        key, shown = _KEY_HERE.match(text, key_read), start["shown"] or ""
        shown = _shown(shown if key else shown.strip().partition("\n")[0])[:MAX_NICKNAME]
        try:
            if key is None:
                raise InputError(_CUT_SHORT)
            yield _read(row, shown, key["key"], _Bits(text, key.end(), min(end, key.end() + _LONGEST)))
        except InputError as error:
            if is_marked:
                yield Damaged(row, shown, str(error))


class _Bits:
    """Reads no more of the text than is asked for."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._pieces = (piece["digits"] or "" for piece in _PIECE.finditer(text, start, end))
        self._bits, self._place = "", 0

    @property
    def so_far(self) -> str:
        return self._bits[: self._place]

    def take(self, count: int) -> int:
        start, self._place = self._place, self._place + count
        while len(self._bits) < self._place and (piece := next(self._pieces, None)) is not None:
            self._bits += piece.upper().translate(_AS_BITS)
        bits = self._bits[start : self._place]
        if len(bits) < count or "?" in bits:
            raise InputError(_CUT_SHORT)
        return int("0" + bits, 2)

    def count(self, most: int) -> int:
        """What `_count` wrote."""
        for zeros in range(most.bit_length()):
            if self.take(1):
                if (value := (1 << zeros) + self.take(zeros)) <= most:
                    return value
                break
        raise InputError(_CUT_SHORT)


def _read(row: int, shown: str, typed_key: str, bits: _Bits) -> Line:
    game, practice = f"{bits.take(64):016x}", bool(bits.take(1))
    students_before = bits.count(MAX_STUDENTS_BEFORE + 1) - 1
    name = bytes(bits.take(8) for _ in range(bits.count(4 * MAX_NICKNAME)))
    width, choices = bits.count(MAX_GAME_MACHINES.bit_length()), list[int]()
    for _ in range(bits.count(MAX_GAME_ROUNDS + 1) - 1):
        choices += [bits.take(width)] * bits.count(MAX_GAME_ROUNDS - len(choices))
    bits.take(-len(bits.so_far) % 5)
    key = re.sub("[^0-9A-Za-z]", "", typed_key)
    key = as_meant(f"{key[:4]}-{key[4:]}") if len(key) == 8 else key.lower()
    if int(_check(key.upper(), bits.so_far), 2) != bits.take(_CHECK_BITS):
        raise InputError(_CUT_SHORT)
    nickname = tidy_nickname(name.decode(errors="replace"))
    renamed = shown if _skeleton(shown) not in ("", _skeleton(nickname)) else ""
    return Line(row, nickname, renamed, key, game, practice, students_before, tuple(choices))


def _count(value: int) -> str:
    """A number from 1 up, after as many zeros as it has further bits (Elias's gamma code)."""
    return f"{value:0{2 * value.bit_length() - 1}b}"


def _check(key: str, bits: str) -> str:
    return f"{checksum(key + bits):0{_CHECK_BITS}b}"


def checksum(text: str) -> int:
    """Any one wrong character changes it, and so does any swap."""
    total = 1
    for byte in text.encode():
        total = (total * 131 + byte) % _CHECK_PRIME
    return total


def _shown(nickname: str) -> str:
    """Letters, digits and spaces, in which no chat finds formatting and no spreadsheet a formula."""
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in nickname).split())


def _skeleton(nickname: str) -> str:
    """What is left of a name whichever way it was cased, wrapped or stripped of its accents."""
    return re.sub("[^0-9a-z]", "", unicodedata.normalize("NFKD", _shown(nickname)).casefold())
