"""Which handed-in results count, and their scores on the challenge's own table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.classroom.challenge import Challenge, Result, tidy_nickname
from bandit_gui.casino.classroom.notes import Kind, Note
from bandit_gui.casino.fitting.history import History, Person
from bandit_gui.casino.game.dealing import dealing
from bandit_gui.casino.game.game import Contestant, Deal, places
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.judging.rating import Unrated, rate
from bandit_gui.casino.game.review import split
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import YOU
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.core.words import counted, decimals_apart, distinct, folded, listed, number

_DEALING = 0.1  # of the work


class HandedIn(NamedTuple):
    where: str
    result: Result

    @property
    def nickname(self) -> str:
        return tidy_nickname(self.result.nickname)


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
    students: list[Score]  # best first
    strategies: list[Score]
    notes: list[Note]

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


def challenges_in(handed_in: Sequence[HandedIn]) -> list[tuple[Challenge, int]]:
    """Each with its number of players, the largest first. Copies and second tries only break ties."""
    by_key = {result.challenge.key: result.challenge for _, result in handed_in}
    entries = Counter(result.challenge.key for _, result in handed_in)
    games = {(r.challenge.key, r.game, folded(r.nickname)) for _, r in handed_in if not r.practice}
    players = Counter(key for key, *_ in games)
    return [(by_key[key], players[key]) for key in sorted(by_key, key=lambda k: (-players[k], -entries[k]))]


def marking(challenge: Challenge, handed_in: Sequence[HandedIn]) -> Reports[Marked]:
    setup = challenge.game_setup
    deal = yield from part(dealing(setup, setup.rounds, setup.seed), 0, _DEALING)
    counting, notes = _sifted(challenge, deal, handed_in)
    names, students = distinct([entry.nickname for entry in counting], folded), []
    for entry, name in zip(counting, names, strict=True):
        students.append(Score.of(deal, Contestant.of(deal, name, YOU, _choices(entry)), entry.where))
        yield Progress(_DEALING + (1 - _DEALING) * len(students) / len(counting))
    students.sort(key=lambda score: (-score.winnings, score.player.name.casefold()))
    rivals = []
    for rival in deal.rivals:
        rivals.append(Score.of(deal, rival))
        yield Progress(1.0)
    notes += [*_on_shared_games(counting, names), *_on_shared_nicknames(counting, names)]
    notes += [_on_shared_computer(entry) for entry in counting if entry.result.students_before]
    yield Progress(1.0, Marked(challenge, deal, students, rivals, notes))


def _choices(entry: HandedIn) -> Array:
    return np.array(entry.result.choices)


def _sifted(
    challenge: Challenge, deal: Deal, handed_in: Sequence[HandedIn]
) -> tuple[list[HandedIn], list[Note]]:
    """One result for each scored game and nickname, so that nobody can displace anybody else."""
    games: defaultdict[tuple[str, str], list[HandedIn]] = defaultdict(list)
    counting, notes = [], []

    def leave_out(entry: HandedIn, kind: Kind, why: str) -> None:
        notes.append(Note(entry.where, entry.nickname, kind, why))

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
            games[result.game, folded(entry.nickname)].append(entry)
    for versions in games.values():
        # The lowest, so that going back for a second ending never pays. Among equals, the first.
        kept = min(versions, key=lambda entry: deal.paid_for(_choices(entry)).sum())
        counting.append(kept)
        for entry in versions:
            if entry.result.choices != kept.result.choices:
                why = f"One game was finished twice, and the lower winnings count: {kept.where}"
                leave_out(entry, Kind.SECOND_ENDING, why)
            elif entry is not kept:
                leave_out(entry, Kind.COPY, f"The same result already counts: {kept.where}")
    return counting, notes


def _on_shared_games(counting: list[HandedIn], names: list[str]) -> list[Note]:
    """By the game's random number. Equal choices alone are no sign: two honest students can choose alike."""
    sharing: defaultdict[str, list[str]] = defaultdict(list)
    for entry, name in zip(counting, names, strict=True):
        sharing[entry.result.game].append(name)
    return [
        Note(
            entry.where,
            entry.nickname,
            Kind.SAME_GAME,
            f"One game came in as {listed(sharers)}. Each counts, as nothing shows who played it.",
        )
        for entry in counting
        if len(sharers := sharing[entry.result.game]) > 1
    ]


def _on_shared_nicknames(counting: list[HandedIn], names: list[str]) -> list[Note]:
    uses = Counter(folded(entry.nickname) for entry in counting)
    return [
        Note(
            entry.where,
            entry.nickname,
            Kind.SHARED_NICKNAME,
            f"{number(count)} games have this nickname: namesakes, or one student who played again. Each "
            f"counts, and this one is shown as {name}.",
        )
        for entry, name in zip(counting, names, strict=True)
        if (count := uses[folded(entry.nickname)]) > 1
    ]


def _on_shared_computer(entry: HandedIn) -> Note:
    earlier = counted(entry.result.students_before, "scored game")
    why = f"It counts. It came after {earlier} on one computer: the next student in a lab, or a second try."
    return Note(entry.where, entry.nickname, Kind.SHARED_COMPUTER, why)
