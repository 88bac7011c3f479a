"""Challenge and result files, and the table of a class's pulls."""

from collections.abc import Iterator

from bandit_gui.casino.classroom.challenge import Challenge, Result
from bandit_gui.casino.classroom.marking import Marked
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.core.words import letters
from bandit_gui.files.exports import Cell
from bandit_gui.files.games import round_columns
from bandit_gui.files.storage import FileFormat

CHALLENGE = FileFormat("challenge", ".bandit-challenge", Challenge)
RESULT = FileFormat("result", ".bandit-result", Result, most_megabytes=CHALLENGE.most_megabytes + 1)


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
