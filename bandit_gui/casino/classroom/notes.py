"""What the teacher should know about something that was handed in."""

from enum import Enum
from typing import NamedTuple


class Kind(Enum):
    """In the order of the teacher's list: first whoever may still be missing, and last what is harmless."""

    UNREADABLE = "Unreadable"
    PLACEHOLDER = "Not downloaded"
    PAST_LIMIT = "Past a limit"
    DAMAGED = "Damaged"
    NO_CHALLENGE = "Challenge needed"
    NO_LINE = "No result"
    SAVED_GAME = "Saved game"
    UNFINISHED = "Unfinished"
    SECOND_TRY = "Second try"
    SECOND_ENDING = "Second ending"
    OTHER_CHALLENGE = "Another challenge"
    UNTICKED = "Unticked"
    RENAMED = "Another name"
    SAME_GAME = "Same game"
    SHARED_NICKNAME = "Shared nickname"
    SHARED_COMPUTER = "Shared computer"
    COPY = "Copy"
    PLAIN = ""  # it counts, and there is nothing to say


class Note(NamedTuple):
    where: str  # a file, or a row with its other cells: all that may tell whose it is
    nickname: str
    kind: Kind
    why: str
    counts: bool = False
    key: str = ""  # of a result that counts, or would if it were ticked


def in_order(notes: list[Note]) -> list[Note]:
    ranks = {kind: rank for rank, kind in enumerate(Kind)}
    return sorted(notes, key=lambda note: ranks[note.kind])
