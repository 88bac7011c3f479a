"""Challenge and result files, and a folder of results."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from bandit_gui.casino.classroom.challenge import Challenge, Result
from bandit_gui.casino.classroom.marking import HandedIn, Marked, Note
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.words import letters, number
from bandit_gui.files.exports import Cell
from bandit_gui.files.games import GAME, round_columns
from bandit_gui.files.storage import FileFormat, changed_at, read_bytes

CHALLENGE = FileFormat("challenge", ".bandit-challenge", Challenge)
RESULT = FileFormat("result", ".bandit-result", Result, most_megabytes=CHALLENGE.most_megabytes + 1)
MAX_FILES = 10_000
_DEPTH = 2  # course websites hand over a folder for each student


@dataclass(frozen=True)
class Pile:
    """What a folder holds."""

    handed_in: list[HandedIn]  # the oldest file first
    unread: list[Note]


def reading(folder: Path) -> Reports[Pile]:
    """No file stops the rest."""
    paths, pile = _files_in(folder), Pile([], [])
    challenges: dict[str, Challenge] = {}  # one of each is kept, as a setup can hold much data
    for done, path in enumerate(paths):
        yield Progress(done / len(paths))
        name = os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")
        if RESULT.suffix in path.name.lower():  # mail programs add suffixes of their own
            try:
                result = RESULT.decode(read_bytes(path, RESULT.most_megabytes))
            except InputError as error:
                pile.unread.append(Note(name, "", "Damaged", str(error).encode(errors="replace").decode()))
            else:
                challenge = challenges.setdefault(result.challenge.key, result.challenge)
                pile.handed_in.append(HandedIn(name, replace(result, challenge=challenge)))
        elif path.suffix.lower() == GAME.suffix:
            why = "It has no nickname. The student should open it, and choose Save my result."
            pile.unread.append(Note(name, "", "Saved game", why))
        elif path.suffix.lower() != CHALLENGE.suffix:
            is_packed = path.suffix.lower() == ".zip"
            why = "Unpack it into this folder." if is_packed else f"A result's name ends in {RESULT.suffix}."
            pile.unread.append(Note(name, "", "Not a result", why))
    yield Progress(1.0, pile)


def _files_in(folder: Path) -> list[Path]:
    if not (os.access(folder, os.R_OK) and folder.is_dir()):
        raise InputError(f"Cannot open {folder}: it is not a folder that can be read.")
    paths: list[Path] = []
    for visited, (place, folders, files) in enumerate(os.walk(folder)):
        is_deep = len(Path(place).relative_to(folder).parts) >= _DEPTH
        folders[:] = [] if is_deep else [name for name in folders if not name.startswith(".")]
        paths += (Path(place, name) for name in files if not name.startswith("."))
        if max(len(paths), visited) > MAX_FILES:
            raise InputError(
                f"{folder.name or folder} holds more than {number(MAX_FILES)} files or folders. "
                "Put the results in a folder of their own."
            )
    return sorted(paths, key=lambda path: (changed_at(path), len(path.name), path))


def class_pull_rows(marked: Marked) -> Iterator[list[Cell]]:
    """A header, then every pull of every student, as the import of people's choices reads it."""
    more = round_columns(marked.deal)
    yield ["person", "round", "choice", "payout", "move", *more]
    for score in marked.students:
        player = score.player
        pulls = zip(player.choices.tolist(), player.paid.tolist(), score.moves.tolist(), strict=True)
        for played, (machine, paid, move) in enumerate(pulls, 1):
            yield [
                player.name,
                played,
                letters(machine),
                paid,
                Move(move).exported,
                *(cells[played - 1] for cells in more.values()),
            ]
