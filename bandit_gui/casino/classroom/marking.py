"""Which handed-in results count, and their scores on the challenge's own table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.classroom.challenge import Challenge, Result, tidy_nickname
from bandit_gui.casino.fitting.history import History, Person
from bandit_gui.casino.game.dealing import dealing
from bandit_gui.casino.game.game import Contestant, Deal, places
from bandit_gui.casino.game.judging.rating import rate
from bandit_gui.casino.game.review import split
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import YOU
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.core.words import counted, decimals_apart, distinct, folded, listed, number


class HandedIn(NamedTuple):
    file: str
    result: Result


class Note(NamedTuple):
    """Something that the teacher should know about a file."""

    file: str
    nickname: str
    kind: str
    why: str
    counts: bool = False


@dataclass(frozen=True)
class Score:
    player: Contestant
    file: str  # empty for a strategy
    winnings: float  # less the stakes
    regret: float
    luck: float
    skill: float | None  # none where there is no fair rating
    moves: Array  # a `Move` for each pull

    @classmethod
    def of(cls, deal: Deal, player: Contestant, file: str = "") -> "Score":
        parts, ratings = split(deal, player.choices), rate(deal, player)
        winnings = parts.winnings - deal.setup.stake * deal.rounds
        return cls(player, file, winnings, parts.regret, parts.luck, ratings.skill, ratings.boards.moves)


@dataclass(frozen=True)
class Marked:
    challenge: Challenge
    deal: Deal
    students: list[Score]  # best first
    strategies: list[Score]
    notes: list[Note]

    def leaderboard(self) -> list[tuple[int | None, Score]]:
        """Best first. Only students take places, and equal winnings share one."""
        ranks = places(np.array([each.player.totals[-1] for each in self.students]))
        lines: list[tuple[int | None, Score]] = [*zip(ranks, self.students, strict=True)]
        lines += [(None, each) for each in self.strategies]
        return sorted(lines, key=lambda line: -line[1].winnings)

    def people(self) -> list[Person]:
        return [Person(s.player.name, [History(s.player.choices, s.player.paid)]) for s in self.students]

    def decimals(self) -> int:
        """Those that tell everyone's winnings apart."""
        return decimals_apart((score.winnings for _, score in self.leaderboard()), 5)

    def verdict(self) -> str:
        if not self.students:
            return "None of these files counts. The list below says why."
        winners = [score.player.name for place, score in self.leaderboard() if place == 1]
        average = float(np.mean([each.winnings for each in self.students]))
        decimals = self.decimals()
        said = (
            f"{listed(winners, 3)} {'wins' if len(winners) == 1 else 'tie'} with "
            f"{number(self.students[0].winnings, 5, decimals)}. The class of {number(len(self.students))} "
            f"averaged {number(average, 5, decimals)}."
        )
        if rivals := [each for each in self.strategies if not each.player.sees_truth]:
            best = max(rivals, key=lambda each: each.winnings)
            ahead = sum(places(np.array([s.winnings, best.winnings]))[1] == 2 for s in self.students)
            who = counted(ahead, "student") if ahead else "Nobody"
            said += (
                f" {who} beat the best strategy, {best.player.name} ({number(best.winnings, 5, decimals)})."
            )
        return said


def challenges_in(handed_in: Sequence[HandedIn]) -> list[tuple[Challenge, int]]:
    """Each with its number of files, the commonest first."""
    by_key = {result.challenge.key: result.challenge for _, result in handed_in}
    counts = Counter(result.challenge.key for _, result in handed_in)
    return [(by_key[key], count) for key, count in counts.most_common()]


def marking(challenge: Challenge, handed_in: Sequence[HandedIn]) -> Reports[Marked]:
    """`handed_in` has the oldest file first."""
    setup = challenge.game_setup
    deal = yield from part(dealing(setup, setup.rounds, setup.seed), 0, 0.5)
    counting, notes = _sifted(challenge, deal, handed_in)
    nicknames = [tidy_nickname(result.nickname) for _, result in counting]
    uses, students = Counter(map(folded, nicknames)), []
    for (file, result), nickname, name in zip(counting, nicknames, distinct(nicknames, folded), strict=True):
        students.append(Score.of(deal, Contestant.of(deal, name, YOU, np.array(result.choices)), file))
        if (count := uses[folded(nickname)]) > 1:
            why = f"{number(count)} different games have this nickname. This one is shown as {name}."
            notes.append(Note(file, nickname, "Shared nickname", why, counts=True))
        yield Progress(0.5 + len(students) / len(counting) / 2)
    students.sort(key=lambda score: (-score.winnings, score.player.name.casefold()))
    rivals = []
    for rival in deal.rivals:
        rivals.append(Score.of(deal, rival))
        yield Progress(1.0)
    yield Progress(1.0, Marked(challenge, deal, students, rivals, notes))


def _sifted(
    challenge: Challenge, deal: Deal, handed_in: Sequence[HandedIn]
) -> tuple[list[HandedIn], list[Note]]:
    """One file for each scored game, and a note on each of the others."""
    games: defaultdict[str, list[HandedIn]] = defaultdict(list)
    counting, notes = [], []

    def leave_out(entry: HandedIn, kind: str, why: str) -> None:
        notes.append(Note(entry.file, tidy_nickname(entry.result.nickname), kind, why))

    for entry in handed_in:
        result = entry.result
        if result.challenge.key != challenge.key:
            leave_out(entry, "Another challenge", f"It belongs to {result.challenge.name}.")
        elif result.practice:
            leave_out(entry, "Practice", "It was played with help, or with luck that had been seen before.")
        elif (played := len(result.choices)) < deal.rounds:
            leave_out(
                entry, "Unfinished", f"It stops after {number(played)} of {number(deal.rounds)} rounds."
            )
        else:
            games[result.game].append(entry)
    for versions in games.values():
        # The lowest, so that going back for a second ending never pays. Among equals, the oldest.
        kept = min(versions, key=lambda entry: deal.paid_for(np.array(entry.result.choices)).sum())
        counting.append(kept)
        original = f"{kept.file} ({tidy_nickname(kept.result.nickname)})"
        for entry in versions:
            if entry.result.choices != kept.result.choices:
                leave_out(entry, "Second ending", f"One game was finished twice. {original} counts.")
            elif entry is not kept:
                leave_out(entry, "Duplicate", f"It is the same game as {original}, which counts.")
    return counting, notes
