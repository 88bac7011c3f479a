"""Saved games, the history of games, the levels, and pulls as a table."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import msgspec

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.charts import Summary
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.knowledge import exploring
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import letters
from bandit_gui.files.experiments import EXPERIMENT, preset_files
from bandit_gui.files.exports import Cell
from bandit_gui.files.storage import MEGABYTE, FileFormat


class _GameFormat(FileFormat[Game]):
    def encode(self, content: Game) -> bytes:
        """A copy is kept after every pull, so the deal, which can be huge, is encoded only once."""
        fields = msgspec.structs.asdict(content) | {"deal": msgspec.Raw(content.deal.as_json)}
        data = msgspec.json.encode({"version": self.version, **fields})
        if len(data) > self.most_megabytes * MEGABYTE:
            raise InputError(f"The game is larger than the limit of {self.most_megabytes} MB.")
        return data


GAME = _GameFormat("game", ".bandit-game", Game, most_megabytes=192)  # an experiment, and its table


@cache
def levels() -> dict[str, Experiment]:
    """Easy, medium and hard."""
    return {name: EXPERIMENT.load(path) for name, path in preset_files("games", EXPERIMENT.suffix).items()}


def pull_rows(game: Game) -> list[list[Cell]]:
    """A header, then a row for each pull. The true means are left blank until the game is over."""
    header = "round choice payout stake reaction_seconds move chosen_by practice true_mean best_mean regret"
    rows: list[list[Cell]] = [[*header.split()]]
    facts = zip(game.pulls, game.you.paid.tolist(), exploring(game), game.deal.truth, strict=False)
    for played, (pull, paid, explored, means) in enumerate(facts, 1):
        mean, best = float(means[pull.machine]), float(means.max())
        rows.append(
            [
                *(played, letters(pull.machine), paid, game.deal.setup.stake, pull.seconds),
                *("explore" if explored else "exploit", pull.by or "person", int(game.practice)),
                *((mean, best, best - mean) if game.finished else (None, None, None)),
            ]
        )
    return rows


@dataclass(frozen=True)
class Listing:
    games: dict[Path, Summary] = field(default_factory=dict)
    unreadable: tuple[str, ...] = ()  # why, for each file that was left out


@dataclass(frozen=True)
class History:
    """A folder with a file for each game, so that one damaged file or a second window harms no other."""

    folder: Path

    def keep(self, game: Game) -> Path:
        """A finished game takes the place of its unfinished self, and never of another ending."""
        unfinished = self.folder / f"{game.id}{GAME.suffix}"
        ending = hashlib.blake2b(bytes(pull.machine for pull in game.pulls), digest_size=4).hexdigest()
        with suppress(OSError):  # saving will say what is wrong
            self.folder.mkdir(parents=True, exist_ok=True)
        path = unfinished.with_stem(f"{game.id}-{ending}") if game.finished else unfinished
        GAME.save(path, game)
        if game.finished:
            self.forget(unfinished)
        return path

    def has_ended(self, game: Game) -> bool:
        """Whether this game was once played to its end, which showed the truth."""
        return any(self.folder.glob(f"{game.id}-*{GAME.suffix}"))

    def find(self, game_id: str) -> Game | None:
        """That game as far as it got; of several endings, the scored one."""
        games = []
        for path in self.folder.glob(f"*{GAME.suffix}"):
            if path.stem.partition("-")[0] == game_id:
                with suppress(InputError):
                    games.append(GAME.load(path))
        return max(games, key=lambda game: (game.played, not game.practice), default=None)

    def forget(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"Cannot delete {path}: {error.strerror}.") from None

    def listing(self, known: Listing) -> Iterator[float | Listing]:
        """Yields the share done, then the games, newest first. A finished game is read only once."""
        paths, games, unreadable = list(self.folder.glob(f"*{GAME.suffix}")), {}, []
        for done, path in enumerate(paths):
            old = known.games.get(path)
            try:
                games[path] = old if old and old.played == old.rounds else Summary.of(GAME.load(path))
            except InputError as error:
                unreadable.append(str(error))
            yield done / len(paths)
        newest_first = sorted(games.items(), key=lambda entry: entry[1].started, reverse=True)
        yield Listing(dict(newest_first), tuple(unreadable))
