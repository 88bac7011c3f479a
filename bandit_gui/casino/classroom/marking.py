"""Which handed-in results count, and their scores on the challenge's own table."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.classroom.challenge import Challenge, Result, tidy_nickname
from bandit_gui.casino.classroom.notes import Kind, Note
from bandit_gui.casino.fitting.history import History, Person
from bandit_gui.casino.game.deal import Contestant, Deal
from bandit_gui.casino.game.dealing import dealing
from bandit_gui.casino.game.game import places
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.judging.rating import Unrated, rate
from bandit_gui.casino.game.review import split
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import YOU
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.core.words import counted, decimals_apart, distinct, folded, listed, number

_DEALING = 0.1  # of the work
_MOST_NAMES = 3  # on one place


class HandedIn(NamedTuple):
    where: str
    result: Result
    renamed: str = ""  # the name in front of its line, if another was typed there

    @property
    def nickname(self) -> str:
        return tidy_nickname(self.result.nickname)

    @property
    def key(self) -> str:
        """The same for every copy of it, wherever that lies."""
        return f"{self.result.game} {folded(self.nickname)}"


@dataclass(frozen=True)
class Score:
    player: Contestant
    where: str  # empty for a strategy
    winnings: float  # less the stakes
    regret: float
    luck: float
    skill: float | None
    unrated: Unrated | None  # why there is no skill
    moves: Array  # a `Move` for each pull

    @classmethod
    def of(cls, deal: Deal, player: Contestant, where: str = "") -> "Score":
        parts, ratings = split(deal, player.choices), rate(deal, player)
        winnings, moves = parts.winnings - deal.setup.stake * deal.rounds, ratings.boards.moves
        return cls(player, where, winnings, parts.regret, parts.luck, ratings.skill, ratings.unrated, moves)

    def share_of(self, move: Move) -> float:
        return float((self.moves == move).mean())


@dataclass(frozen=True)
class Marked:
    challenge: Challenge
    deal: Deal
    students: list[Score]  # best first, one for each game
    strategies: list[Score]
    notes: list[Note]  # one for each result that was handed in

    @cached_property
    def places(self) -> list[int]:
        """Of the students. Equal winnings share one."""
        return places(np.array([each.player.totals[-1] for each in self.students]))

    def leaderboard(self) -> list[tuple[int | None, Score]]:
        """Best first. Only students take places."""
        lines: list[tuple[int | None, Score]] = [*zip(self.places, self.students, strict=True)]
        lines += [(None, each) for each in self.strategies]
        return sorted(lines, key=lambda line: -line[1].winnings)

    def people(self) -> list[Person]:
        return [Person(s.player.name, [History(s.player.choices, s.player.paid)]) for s in self.students]

    def decimals(self) -> int:
        """Those that tell apart the winnings at the top. Further down, some two are always close."""
        return decimals_apart((score.winnings for score in [*self.students[:10], *self.strategies]), 3)


def challenges_in(handed_in: Sequence[HandedIn]) -> list[Challenge]:
    """The one with most players first. Copies and second tries only break ties."""
    results = [entry.result for entry in handed_in]
    by_key = {result.challenge.key: result.challenge for result in results}
    entries = Counter(result.challenge.key for result in results)
    players = Counter(key for key, _ in {(r.challenge.key, r.game) for r in results if not r.practice})
    return [by_key[key] for key in sorted(by_key, key=lambda key: (-players[key], -entries[key]))]


def marking(
    challenge: Challenge, handed_in: Sequence[HandedIn], unticked: Set[str] = frozenset()
) -> Reports[Marked]:
    """`unticked` has the keys of the results that the teacher leaves out."""
    setup = challenge.game_setup
    deal = yield from part(dealing(setup, setup.rounds, setup.seed), 0, _DEALING)
    counting, notes = _sifted(challenge, deal, handed_in, unticked)
    names, students = distinct([entry.nickname for entry in counting], folded), []
    games: defaultdict[tuple[str, tuple[int, ...]], dict[str, HandedIn]] = defaultdict(dict)
    for entry, name in zip(counting, names, strict=True):
        games[entry.result.game, entry.result.choices][name] = entry
    for claims in games.values():
        entries = list(claims.values())
        player = Contestant.of(deal, _joint_name(list(claims)), YOU, _choices(entries[0]))
        students.append(Score.of(deal, player, "; ".join(entry.where for entry in entries)))
        yield Progress(_DEALING + (1 - _DEALING) * len(students) / len(games))
    students.sort(key=lambda score: (-score.winnings, score.player.name.casefold()))
    rivals = []
    for rival in deal.rivals:
        rivals.append(Score.of(deal, rival))
        yield Progress(1.0)
    notes += _on_counting(counting, names)
    yield Progress(1.0, Marked(challenge, deal, students, rivals, notes))


def _joint_name(names: list[str]) -> str:
    """One game holds one place. Nothing shows who played it, so no name displaces another."""
    names = sorted(names, key=str.casefold)
    return " / ".join(names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES))


def _choices(entry: HandedIn) -> Array:
    return np.array(entry.result.choices)


def _sifted(
    challenge: Challenge, deal: Deal, handed_in: Sequence[HandedIn], unticked: Set[str]
) -> tuple[list[HandedIn], list[Note]]:
    """One result for each scored game and nickname, so that nobody can displace anybody else."""
    games: defaultdict[str, list[HandedIn]] = defaultdict(list)
    counting, notes = [], []

    def leave_out(entry: HandedIn, kind: Kind, why: str, key: str = "") -> None:
        why = f"{_on_renaming(entry)} {why}" if entry.renamed else why
        notes.append(Note(entry.where, entry.renamed or entry.nickname, kind, why, key=key))

    for entry in handed_in:
        result = entry.result
        if result.challenge.key != challenge.key:
            leave_out(entry, Kind.OTHER_CHALLENGE, f"It belongs to {result.challenge.name}.")
        elif result.practice:
            why = "It is practice: it was played with help, or with luck that had been seen before."
            leave_out(entry, Kind.SECOND_TRY, why)
        elif (played := len(result.choices)) < deal.rounds:
            why = f"It stops after {number(played)} of {number(deal.rounds)} rounds."
            leave_out(entry, Kind.UNFINISHED, why)
        else:
            games[entry.key].append(entry)
    for versions in games.values():
        # The lowest, so that going back for a second ending never pays. Among equals, the author's own.
        kept = min(versions, key=lambda entry: (deal.paid_for(_choices(entry)).sum(), bool(entry.renamed)))
        if kept.key in unticked:
            leave_out(kept, Kind.UNTICKED, "You left it out. Tick it, and it counts again.", kept.key)
        else:
            counting.append(kept)
        for entry in versions:
            if entry.result.choices != kept.result.choices:
                why = f"One game was finished twice, and the lower winnings count: {kept.where}"
                leave_out(entry, Kind.SECOND_ENDING, why)
            elif entry is not kept:
                kind = Kind.RENAMED if entry.renamed else Kind.COPY
                leave_out(entry, kind, f"The same result is listed already: {kept.where}")
    return counting, notes


def _on_renaming(entry: HandedIn) -> str:
    return f"The name in front reads {entry.renamed}, but the line goes by its own, {entry.nickname}."


def _on_counting(counting: list[HandedIn], names: list[str]) -> list[Note]:
    """Games are told by their random number. Equal choices are no sign: honest students can choose alike."""
    uses, notes = Counter(folded(entry.nickname) for entry in counting), []
    sharers: defaultdict[str, list[str]] = defaultdict(list)
    endings: defaultdict[str, set[tuple[int, ...]]] = defaultdict(set)
    for entry, name in zip(counting, names, strict=True):
        sharers[entry.result.game].append(name)
        endings[entry.result.game].add(entry.result.choices)
    for entry, name in zip(counting, names, strict=True):
        game, said = entry.result.game, {}
        if len(sharers[game]) > 1:
            how = "They share one place" if len(endings[game]) == 1 else "Each way of playing it has a place"
            said[Kind.SAME_GAME] = (
                f"One game came in as {listed(sharers[game], 6)}. {how}, as nothing shows whose game it is."
            )
        if entry.renamed:
            said[Kind.RENAMED] = _on_renaming(entry)
        if (count := uses[folded(entry.nickname)]) > 1:
            said[Kind.SHARED_NICKNAME] = (
                f"{number(count)} games have this nickname: namesakes, or one student who played again. "
                f"This one is shown as {name}."
            )
        if before := entry.result.students_before:
            said[Kind.SHARED_COMPUTER] = (
                f"It came after {counted(before, 'scored game')} on one computer: the next student in a lab, "
                "or a second try."
            )
        kind, why = next(iter(said), Kind.PLAIN), " ".join(said.values())
        notes.append(Note(entry.where, entry.nickname, kind, why, counts=True, key=entry.key))
    return sorted(notes, key=lambda note: note.nickname.casefold())
