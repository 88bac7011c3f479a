"""From the teacher's sources to the scores, for the window and the command alike."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.classroom.marking import Marked, challenges_in, marking
from bandit_gui.casino.classroom.notes import Kind, Note, in_order
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.files.collecting.pile import Source, piling

_READING = 0.3  # of the work


@dataclass(frozen=True)
class Collected:
    challenges: list[Challenge]  # the largest first
    marked: Marked | None  # none without any result
    roster: list[Note]  # one for each thing that was handed in

    @property
    def notes(self) -> list[Note]:
        return [note for note in self.roster if note.kind is not Kind.PLAIN]


def collecting(
    sources: Sequence[Source],
    wanted: str = "",
    known: Mapping[str, Challenge] | None = None,
    unticked: Set[str] = frozenset(),
) -> Reports[Collected]:
    """Marks the challenge with the key `wanted` if it has a result, and else the largest."""
    pile = yield from part(piling(sources, known), 0, _READING)
    challenges, marked, notes = challenges_in(pile.handed_in), None, pile.notes
    if challenges:
        chosen = next((each for each in challenges if each.key == wanted), challenges[0])
        marked = yield from part(marking(chosen, pile.handed_in, unticked), _READING, 1)
        notes = [*notes, *marked.notes]
    yield Progress(1.0, Collected(challenges, marked, in_order(notes)))
