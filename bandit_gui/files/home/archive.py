"""Where games are kept: a file for each, and for each challenge a note of which game came first."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bandit_gui.casino.game.charts import Summary
from bandit_gui.casino.game.game import Game
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.files.games import GAME
from bandit_gui.files.storage import delete, files_in, read_bytes, write_bytes

_HEAD_BYTES = 1000  # of a game's file, which hold all but its pulls and its deal


@dataclass(frozen=True)
class Listing:
    games: dict[Path, Summary] = field(default_factory=dict)
    unreadable: tuple[str, ...] = ()  # why, for each file that was left out


class GameArchive:
    """A damaged file counts as missing. One that cannot be read is an InputError, as it may be whole."""

    def __init__(self, home: Path) -> None:
        self.folder, self._attempts, self._pointer = home / "games", home / "challenges", home / "last-game"
        self._recent: tuple[object, Game | None] = None, None  # spares reading a large game at every pull

    def store(self, game: Game) -> None:
        """A finished game takes the place of its unfinished self, and never of another ending."""
        unfinished = self.folder / f"{game.id}{GAME.suffix}"
        ending = hashlib.blake2b(bytes(pull.machine for pull in game.pulls), digest_size=4).hexdigest()
        path = unfinished.with_stem(f"{game.id}-{ending}") if game.finished else unfinished
        write_bytes(path, data := GAME.encode(game), make_folder=True)
        self._recent = data, game
        if game.finished:
            with suppress(InputError):  # the ending is safe, and is what `find` gives
                delete(unfinished)

    def find(self, game_id: str) -> Game | None:
        """That game as far as it got; of several endings, the scored one."""
        games = filter(None, map(self._read, files_in(self.folder, f"{game_id}*{GAME.suffix}")))
        return max(games, key=lambda game: (game.played, not game.practice), default=None)

    def games_of(self, challenge: str) -> list[Game]:
        return [game for game in self._naming(challenge) if game.challenge == challenge]

    def games_of_level(self, level: str) -> list[Game]:
        return [game for game in self._naming(level) if game.level == level]

    def first_attempt(self, challenge: str) -> str | None:
        """The id of the game that first showed its luck. This outlasts that game's deletion."""
        return _id_in(self._attempts / challenge)

    def is_first_attempt(self, game_id: str) -> bool:
        return game_id in map(_id_in, files_in(self._attempts, "*"))

    def note_first_attempt(self, game: Game) -> None:
        write_bytes(self._attempts / game.challenge, game.id.encode(), make_folder=True)

    def last_played(self) -> str | None:
        """The id of the game that was last on a board."""
        return _id_in(self._pointer)

    def note_last_played(self, game: Game) -> None:
        if self.last_played() != game.id:
            write_bytes(self._pointer, game.id.encode(), make_folder=True)

    def listing(self, known: Listing) -> Reports[Listing]:
        """The games with any pulls, newest first. An ending is read only once."""
        paths, games, unreadable = files_in(self.folder, f"*{GAME.suffix}"), {}, []
        for done, path in enumerate(paths):
            old = known.games.get(path)
            try:
                games[path] = old if old and old.played == old.rounds else Summary.of(GAME.load(path))
            except InputError as error:
                unreadable += [str(error)] if os.path.lexists(path) else []  # or it has just ended
            yield Progress(done / len(paths))
        ended = {game.id for game in games.values() if game.played == game.rounds}
        shown = [
            (path, game)
            for path, game in games.items()
            if game.played == game.rounds or (game.played and (game.practice or game.id not in ended))
        ]
        newest_first = sorted(shown, key=lambda entry: entry[1].started, reverse=True)
        yield Progress(1.0, Listing(dict(newest_first), tuple(unreadable)))

    def _naming(self, word: str) -> list[Game]:
        ids = {path.name[:16] for path in files_in(self.folder, f"*{GAME.suffix}") if _names(path, word)}
        return [game for game in map(self.find, sorted(ids)) if game]

    def _read(self, path: Path) -> Game | None:
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
            return None
        data, (recent_data, game) = read_bytes(path, GAME.most_megabytes), self._recent
        if data != recent_data:
            try:
                game = GAME.decode(data)
            except InputError:
                return None
            self._recent = data, game
        return game if game and path.name.startswith(game.id) else None


def _names(path: Path, word: str) -> bool:
    """A quick sieve, as the folder may hold thousands of games."""
    try:
        with path.open("rb") as file:
            return word.encode() in file.read(_HEAD_BYTES)
    except OSError:
        return False


def _id_in(path: Path) -> str | None:
    with suppress(InputError):
        if re.fullmatch(b"[0-9a-f]{16}", data := read_bytes(path, 1)):
            return data.decode()
    return None
