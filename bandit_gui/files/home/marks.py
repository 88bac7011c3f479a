"""Facts kept in the names of empty files, which can usually be made or renamed even on a full disk.

They lie in the data folder itself, as a new folder would need room. Where even that fails, nothing is marked.
"""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from bandit_gui.casino.game.game import Game
from bandit_gui.files.storage import files_in


class Marks:
    def __init__(self, home: Path) -> None:
        self._home = home

    def rounds_seen(self, challenge: str) -> int:
        """How far a scored game of the challenge got while it could not be stored."""
        return max(self._seen(challenge), default=0)

    def note_seen(self, challenge: str, rounds: int) -> None:
        marks, mark = self._seen(challenge), self._home / f"seen.{challenge}.{rounds}"
        with suppress(OSError):
            if not marks:
                mark.touch()
            elif rounds > max(marks):
                marks[max(marks)].rename(mark)

    def note_stored(self, challenge: str, rounds: int) -> None:
        for seen, mark in self._seen(challenge).items():
            if seen <= rounds:
                with suppress(OSError):
                    mark.unlink()

    def results_due(self) -> set[str]:
        """The ids of the finished challenges whose result has not been saved."""
        return {mark.suffix[1:] for mark in files_in(self._home, "hand-in.*")}

    def note_result_due(self, game_id: str) -> None:
        with suppress(OSError):
            (self._home / f"hand-in.{game_id}").touch()

    def drop_result_due(self, game_id: str) -> None:
        with suppress(OSError):
            (self._home / f"hand-in.{game_id}").unlink()

    def is_unlocked(self, challenge: str) -> bool:
        """Whether the teacher's word for it has been typed here."""
        return bool(files_in(self._home, f"unlocked.{challenge}"))

    def note_unlocked(self, challenge: str) -> None:
        with suppress(OSError):
            (self._home / f"unlocked.{challenge}").touch()

    def to_show(self, game: Game) -> Game:
        """Without its seal, once it is unlocked. That game is not to be saved or handed in."""
        return replace(game, sealed=False) if game.sealed and self.is_unlocked(game.challenge) else game

    def forget_student(self, challenge: str) -> None:
        """The next one has seen nothing of it."""
        for mark in (*self._seen(challenge).values(), self._home / f"unlocked.{challenge}"):
            with suppress(OSError):
                mark.unlink()

    def _seen(self, challenge: str) -> dict[int, Path]:
        marks = files_in(self._home, f"seen.{challenge}.*")
        return {int(mark.suffix[1:]): mark for mark in marks if mark.suffix[1:].isdecimal()}
