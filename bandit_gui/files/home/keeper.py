"""The rules that keep a game from being lost, and a challenge from being scored twice.

1. A game has one home, its file in the archive, from its first pull (a challenge, from joining).
2. A game that could not be written waits here, and counts as known, until it can be.
3. Only a window's own undo takes pulls from that file. Any other line of play becomes a practice game.
4. While the scored game of a challenge is unfinished, every way into that challenge leads to it.
5. Luck is never scored twice. A challenge that lacks pulls which were made, but could not be written, goes on
   as practice. Until its next pull, a copy that has those pulls can still take its place.
6. The next student on a shared account starts afresh, in a game that says how many came before.
"""

import logging
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.game.dealing import dealing
from bandit_gui.casino.game.game import MAX_STUDENTS_BEFORE, Game, new_game_id
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.files.games import GAME
from bandit_gui.files.home.archive import GameArchive, Listing
from bandit_gui.files.home.marks import Marks
from bandit_gui.files.storage import changed_at, delete, files_in


class Overtaken(NamedTuple):
    """Another window got there first, so `game` must give way to `by`."""

    game: Game
    by: Game


def is_scored_challenge(game: Game) -> bool:
    return bool(game.challenge) and not game.practice


def _continues(game: Game, earlier: Game) -> bool:
    return game.pulls[: earlier.played] == earlier.pulls


def _branch(game: Game) -> Game:
    return replace(game, id=new_game_id(), practice=True)


class GameKeeper:
    """One for each window. `begin` and `note` never touch the disk; the rest is safe on any thread."""

    def __init__(self, home: Path) -> None:
        self.archive, self._recovery = GameArchive(home), home / "recovery"
        self.marks = Marks(home)
        self._waiting: dict[str, Game] = {}  # by id
        self._bases: dict[str, Game] = {}  # by id: the state that this window's changes start from
        self._latest: Game | None = None  # the game to resume, until the archive knows it
        self._old_copies: list[Path] = []
        self._overtaken: list[Overtaken] = []
        self._memory, self._disk = threading.Lock(), threading.RLock()

    def begin(self, game: Game) -> None:
        """It is put on the board: a new game, or one from `resume`, `admit`, `joining` or `write`."""
        with self._memory:
            if game.id not in self._waiting:
                self._bases = {id_: base for id_, base in self._bases.items() if id_ in self._waiting}
                self._bases[game.id] = game
        self.note(game)

    def note(self, game: Game) -> None:
        """The newest state of the game on the board, for the next `write`."""
        self._queue(game)
        self._latest = game

    def unkept(self) -> list[Game]:
        """What quitting now would lose."""
        with self._memory:
            return [game for game in self._waiting.values() if game.played]

    def write(self) -> list[Overtaken]:
        """Store all that waits. What fails goes on waiting, and the first failure is raised at the end."""
        with self._disk:
            if failures := self._write_waiting():
                raise failures[0]
            overtaken, self._overtaken = self._overtaken, []
            return overtaken

    def listing(self, known: Listing) -> Reports[Listing]:
        """The archive's, up to the latest pull."""
        with self._disk:
            self._write_waiting()
        return self.archive.listing(known)

    def resume(self) -> Game | None:
        """At launch: the game that was left on the board, unless it ended and no result of it is due."""
        with self._disk, suppress(InputError):
            adopted = self._adopt_old_copies()
            last = self.archive.last_played()
            game = (self._known(last) if last else None) or adopted
            if game and game.finished and not game.practice and game.id in self.marks.results_due():
                return game
            if game and not game.finished:
                return None if (game := self.admit(game)).finished else game
        return None

    def left_unfinished(self, level: str) -> Game | None:
        """The newest game of that level, if it is still under way."""
        with self._disk, suppress(InputError):  # a new game can be played without the history
            with self._memory:
                waiting = [game for game in self._waiting.values() if game.level == level]
            games = [*self.archive.games_of_level(level), *waiting]
            newest = max(games, key=lambda game: game.started, default=None)
            if newest and (game := self._known(newest.id)) and game.played and not game.finished:
                return game
        return None

    def joining(self, challenge: Challenge, theme: str) -> Reports[Game]:
        """The game to go on with: the first attempt, if there was one."""
        setup = challenge.game_setup
        deal = yield from part(dealing(setup, setup.rounds, setup.seed), 0, 1)
        yield Progress(1.0, self.admit(challenge.new_game(deal, theme)))

    def for_next_student(self, earlier: Game) -> Game:
        """A new scored game of that game's challenge. From now on it is the one that counts here."""
        with self._disk:
            self._write_waiting()
            before = max(game.students_before for game in (earlier, *self._games_of(earlier.challenge))) + 1
            game = Challenge.of_game(earlier).new_game(earlier.deal, earlier.theme)
            game = replace(game, students_before=min(before, MAX_STUDENTS_BEFORE))
            self.archive.store(game)
            self.archive.note_first_attempt(game)
            self.marks.forget_student(game.challenge)
            return game

    def admit(self, game: Game) -> Game:
        """What to show in place of a game that comes from a file, a code or a restart."""
        with self._disk:
            game = self._admit(game)
            return game.as_practice() if self.lacks_pulls(game) else game

    def lacks_pulls(self, game: Game) -> bool:
        """Whether its challenge was played further than this, in pulls that could not be written."""
        return bool(game.challenge) and game.played < self.marks.rounds_seen(game.challenge)

    def forget(self, path: Path, game_id: str) -> None:
        """Delete a game's file for good."""
        with self._disk:
            delete(path)
            self.marks.drop_result_due(game_id)
            with self._memory:
                self._waiting.pop(game_id, None)

    def _admit(self, game: Game) -> Game:
        known = self._known(game.id)
        if game.finished:
            if known and not known.finished and _continues(game, known):  # it was finished elsewhere
                self._queue(game := game.as_practice() if known.practice else game)
            elif game.challenge and not self._first_attempt(game.challenge)[0]:
                with suppress(InputError):
                    self.archive.note_first_attempt(game)  # its debrief shows the luck
            return game
        if game.challenge:
            first_id, first = self._first_attempt(game.challenge)
            if first and not first.practice and first.id == game.id and _continues(game, first):
                return first if game.practice else game
            if first and not (first.practice or (first.finished and game.practice)):
                return first
            if first_id:
                game = game.as_practice()
            elif first is None and not (game.played or game.practice):
                return next((g for g in self._games_of(game.challenge) if not g.practice), game)
        if known is None:
            return game
        if _continues(game, known):
            return game.as_practice() if known.practice else game
        return _branch(game)  # going back to an earlier state is undoing

    def _queue(self, game: Game) -> None:
        with self._memory:
            was_played = any(each[game.id].played for each in (self._waiting, self._bases) if game.id in each)
            if game.played or was_played or is_scored_challenge(game):
                self._waiting[game.id] = game

    def _write_waiting(self) -> list[InputError]:
        with self._memory:
            games, latest, self._latest = list(self._waiting.values()), self._latest, None
        if latest:
            with suppress(InputError):  # without it the game is still in the history
                self.archive.note_last_played(latest)
        failures = []
        for game in games:
            try:
                self._write(game)
            except InputError as error:
                failures.append(error)
                if game.played and (is_scored_challenge(game) or self.marks.rounds_seen(game.challenge)):
                    self.marks.note_seen(game.challenge, game.played)
        with suppress(InputError):  # adopting a copy again does no harm
            while self._old_copies and not failures:
                delete(self._old_copies[-1])
                self._old_copies.pop()
        if failures:
            with self._memory:
                self._latest = self._latest or latest
        return failures

    def _write(self, game: Game) -> None:
        stored, kept = self.archive.find(game.id), game
        if stored and stored != self._bases.get(game.id) and not _continues(game, stored):
            if not _continues(stored, game):
                self.archive.store(_branch(game))
            shown = stored
        else:
            first_id, first = self._first_attempt(game.challenge, game) if game.challenge else (None, None)
            if (stored and stored.practice) or first_id not in (None, game.id):
                kept = game.as_practice()
            awaits_copy = stored and stored.pulls == kept.pulls and self.lacks_pulls(stored)
            if kept != stored and not awaits_copy:
                self.archive.store(kept)
            with self._memory:
                self._bases[game.id] = kept
            # After the game: a note without its game would mean luck that was seen and thrown away.
            if first_id == game.id != self.archive.first_attempt(game.challenge):
                self.archive.note_first_attempt(game)
            if is_scored_challenge(kept):
                self.marks.note_stored(kept.challenge, kept.played)
            still_counts = first and first.id != game.id and not (first.practice or first.finished)
            shown = first if first and still_counts and not self.lacks_pulls(first) else kept
        with self._memory:
            if self._waiting.get(game.id) is game:
                del self._waiting[game.id]
        if shown is not game:
            self._overtaken.append(Overtaken(game, shown))

    def _known(self, game_id: str) -> Game | None:
        """The game as far as it got, here or in another window."""
        waiting, stored = self._waiting.get(game_id), self.archive.find(game_id)
        if waiting and (stored is None or stored == self._bases.get(game_id) or _continues(waiting, stored)):
            return waiting
        return stored

    def _games_of(self, challenge: str) -> list[Game]:
        """Those on the disk come first, as every window sees them."""
        with self._memory:
            waiting = [game for game in self._waiting.values() if game.challenge == challenge]
        return [*self.archive.games_of(challenge), *waiting]

    def _first_attempt(self, challenge: str, likely: Game | None = None) -> tuple[str | None, Game | None]:
        """Its id, and the game unless that is gone. The games themselves make up for a lost note."""
        noted = self.archive.first_attempt(challenge)
        if likely and likely.id == noted:
            return noted, likely
        if noted and (game := self._known(noted)):
            return noted, game
        if noted:  # its game is gone; only a game that was stored as scored can show the note to be wrong
            played = [game for game in self.archive.games_of(challenge) if game.played and not game.practice]
        else:
            played = [game for game in self._games_of(challenge) if game.played]
        if not played:
            return noted, None
        first = min(played, key=lambda game: game.practice)
        return first.id, self._known(first.id)

    def _adopt_old_copies(self) -> Game | None:
        """Version 1.0 kept the game on each board in the recovery folder. Returns the one to go on with."""
        adopted = []
        for path in sorted(files_in(self._recovery, f"*{GAME.suffix}"), key=changed_at, reverse=True):
            try:
                game = GAME.load(path)
                known = self._known(game.id)
            except InputError as error:
                logging.warning("Could not recover: %s", error)
                continue
            if known and _continues(known, game):
                game = known
            elif known and not _continues(game, known):
                game = _branch(game)
            self._queue(game)
            self._old_copies.append(path)
            adopted.append(game)
        return max(adopted, key=lambda g: is_scored_challenge(g) and not g.finished, default=None)
