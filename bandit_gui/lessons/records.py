"""Two ways to write a game down: who pulled what between deliveries, and what was paid in each context."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.game.deal import Contestant, Deal
from bandit_gui.casino.game.game import Game
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import letters
from bandit_gui.lessons.facts import Fact, Facts, amount, owned


@dataclass(frozen=True)
class Strips:
    """A row of pulls for each player, with a gap wherever a batch of payouts arrives."""

    pulls: dict[str, list[int]]  # by the player's name
    rounds: int
    batch: int

    @classmethod
    def of(cls, deal: Deal, players: Iterable[Contestant]) -> "Strips":
        return cls({each.name: each.choices.tolist() for each in players}, deal.rounds, deal.feedback.batch)

    def facts(self) -> Facts:
        """`mixed` counts the batches after the first in which a player pulled several machines.

        `favourite` counts the pulls of the machine that it pulled most.
        """
        facts: Facts = {}
        for name, pulls in self.pulls.items():
            later = [set(pulls[at : at + self.batch]) for at in range(self.batch, len(pulls), self.batch)]
            mixed, favourite = sum(len(batch) > 1 for batch in later), np.bincount(pulls).max()
            facts |= owned(name, mixed=amount(mixed), favourite=amount(favourite))
        return facts


def strips_of(game: Game) -> Strips:
    """The strategies' rows come once the game is over."""
    return Strips.of(game.deal, [game.you, *game.deal.rivals * game.finished])


class DiaryEntry(NamedTuple):
    context: int
    machine: int
    payout: float


@dataclass(frozen=True)
class Diary:
    contexts: tuple[str, ...]
    machines: int
    entries: tuple[DiaryEntry, ...]
    is_sorted: bool  # into a page for each context, below the page of everything

    def page(self, context: int | None) -> list[list[DiaryEntry]]:
        """Each machine's entries: in one context, or in all."""
        here = [entry for entry in self.entries if context in (None, entry.context)]
        return [[entry for entry in here if entry.machine == machine] for machine in range(self.machines)]

    def averages(self, context: int | None) -> Array:
        """NaN for a machine without entries."""
        return np.array([np.mean([e.payout for e in own]) if own else np.nan for own in self.page(context)])


def diary_of(game: Game) -> Diary:
    groups, you = game.deal.groups, game.you
    entries = map(DiaryEntry, groups.which.tolist(), you.choices.tolist(), you.paid.tolist())
    return Diary(tuple(groups.names), game.deal.machines, tuple(entries), is_sorted=True)


def context_facts(game: Game) -> Facts:
    """The true best in each context and in all, where they are equally common.

    `misled` counts the pages of the player's diary on which another machine has the best average.
    """
    groups = game.deal.groups
    means = np.array([game.deal.truth[groups.which == at][0] for at in range(len(groups.names))])
    facts = {"seeing_mean": amount(means.max(axis=1).mean()), "blind_mean": amount(means.mean(axis=0).max())}
    diary, misled = diary_of(game), 0
    pages = [*enumerate(groups.names), (None, "Overall")]
    for (page, name), row in zip(pages, [*means, means.mean(axis=0)], strict=True):
        facts |= owned(name, best=Fact(best := int(row.argmax()), letters(best)))
        averages = np.nan_to_num(diary.averages(page), nan=-np.inf)
        misled += averages[best] < averages.max()
    return facts | {"misled": amount(misled)}
