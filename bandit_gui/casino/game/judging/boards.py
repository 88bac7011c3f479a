"""The board as it stood before each pull, and what kind of move the pull was. Nothing here sees the truth."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from bandit_gui.casino.game.deal import Contestant, Deal
from bandit_gui.core.arrays import Array

_ROUNDING = 1e-9  # of the payouts' range: averages this close are level
LATELY = 5  # where machines change, each is described by so many of its latest payouts
_STRETCH = 500  # rounds, over which fading stays far from underflow


class Move(IntEnum):
    """The one definition for the debrief, the class and the exports. It describes, and does not judge."""

    EXPLOIT = 0  # took the best average known; where machines change, of their latest payouts
    EXPLORE = 1  # any pull that is neither of the others
    STAY_BEHIND = 2  # repeated a machine that was behind the leader, although tried more often

    @property
    def exported(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Boards:
    """A row for each pull and a column for each machine, from the earlier rounds in the same context."""

    choices: Array
    previous: Array  # the last earlier round in the same context, or −1
    pulls: Array
    known: Array  # how many of those pulls had paid
    origin: Array  # the first payout. Measuring from it costs huge means no digits.
    totals: Array  # of the known payouts, less the origin
    squared: Array  # the same, squared first
    lately: Array | None = None  # where machines change: `above_origin` for the latest payouts alone

    @cached_property
    def above_origin(self) -> Array:
        """The averages, and 0 where there is none."""
        return self.totals / np.where(self.known > 0, self.known, 1)

    def averages(self, played: int) -> Array:
        """NaN where there is none."""
        return np.where(self.known[played] > 0, self._form[played] + self.origin[played], np.nan)

    @property
    def _form(self) -> Array:
        return self.above_origin if self.lately is None else self.lately

    @cached_property
    def leads(self) -> Array:
        """Which machines had the best average."""
        averages = np.where(self.known > 0, self._form, -np.inf)
        slack = _ROUNDING * np.sqrt(self.squared.sum(axis=1) / np.maximum(self.known.sum(axis=1), 1))
        return (self.known > 0) & (averages >= (averages.max(axis=1) - slack)[:, None])

    @cached_property
    def last_choices(self) -> Array:
        """The machine pulled before in the same context, or −1."""
        return np.where(self.previous >= 0, self.choices[self.previous], -1)

    def taken(self, table: Array, machines: Array | None = None) -> Array:
        """Each row's entry for the machine that was pulled, or for the one given."""
        entries: Array = table[np.arange(len(self.choices)), self.choices if machines is None else machines]
        return entries

    @cached_property
    def moves(self) -> Array:
        repeats = self.choices == self.last_choices
        leaders_pulls = np.where(self.leads, self.pulls, np.inf).min(axis=1)
        is_well_tried = self.taken(self.pulls) > leaders_pulls
        if self.lately is not None:  # the leader's many old pulls no longer make it the better known
            is_well_tried |= self.taken(self.known) >= LATELY
        stays = repeats & (self.taken(self.known) > 0) & is_well_tried
        return np.select([self.taken(self.leads), stays], [Move.EXPLOIT, Move.STAY_BEHIND], Move.EXPLORE)


def boards_of(deal: Deal, player: Contestant, memory: float = math.inf) -> Boards:
    """With a `memory`, in rounds, old payouts fade, and so do their counts."""
    choices, groups = player.choices, deal.groups.which[: len(player.choices)]
    previous, origin = np.full(len(choices), -1), np.zeros(len(choices))
    tables = np.empty((4, len(choices), deal.machines))
    for group in np.unique(groups):
        rounds = np.flatnonzero(groups == group)
        paid, steps = player.paid[rounds], np.arange(len(rounds))
        previous[rounds[1:]], origin[rounds] = rounds[:-1], paid[0]
        sums = np.zeros((3, len(rounds) + 1, deal.machines))
        sums[:, steps + 1, choices[rounds]] = (paid - paid[0]) ** np.arange(3)[:, None]
        tables[0, rounds] = sums[0, :-1].cumsum(axis=0)
        _accumulate(sums, 1 - 1 / memory)
        tables[1:, rounds] = sums[:, rounds.searchsorted(deal.known[rounds])]
    return Boards(choices, previous, tables[0], tables[1], origin, tables[2], tables[3])


def described_boards(deal: Deal, player: Contestant) -> Boards:
    """As the review, the class and the exports tell them: machines that change go by their latest payouts."""
    boards = boards_of(deal, player)
    if not deal.setup.change:
        return boards
    groups, lately = deal.groups.which[: len(boards.choices)], np.empty_like(boards.totals)
    for group in np.unique(groups):
        rounds = np.flatnonzero(groups == group)
        paid, choices = player.paid[rounds] - boards.origin[rounds], boards.choices[rounds]
        for machine, known in enumerate(boards.known[rounds].T.astype(np.intp)):
            totals, old = np.append(0, paid[choices == machine].cumsum()), np.maximum(known - LATELY, 0)
            lately[rounds, machine] = (totals[known] - totals[old]) / np.maximum(known - old, 1)
    return replace(boards, lately=lately)


def _accumulate(sums: Array, kept: float) -> None:
    """Running totals that fade. Scaled up by what will have faded, they are plain sums."""
    if kept == 1:
        sums.cumsum(axis=1, out=sums)
        return
    for start in range(0, sums.shape[1], _STRETCH):
        stretch = sums[:, start : start + _STRETCH + 1]  # from the last total of the stretch before
        faded = kept ** np.arange(stretch.shape[1])[:, None]
        stretch[:] = (stretch / faded).cumsum(axis=1) * faded
