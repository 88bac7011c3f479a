"""A rating for each pull of a game, and the skill that they add up to."""

import math
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.changes import Drift
from bandit_gui.casino.contexts import LinearContexts
from bandit_gui.casino.game.deal import Contestant, Deal
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.boards import Boards, boards_of, described_boards
from bandit_gui.casino.game.judging.jackpots import decided_by_jackpots
from bandit_gui.casino.game.judging.learner import (
    Appraisal,
    Beliefs,
    amount_beliefs,
    appraise,
    win_or_lose_beliefs,
)
from bandit_gui.core.arrays import Array
from bandit_gui.strategies.situation import Payouts

SOUND_UP_TO, MISTAKE_FROM = 0.15, 0.5  # of what a pull gives away
_LEAST_RATED, _LEAST_IN_SHORT_GAME = 5, 3  # pulls, for a skill
_SHORT_GAME = 10  # rounds
_MEMORIES = (300, 60, 25, 10)  # in rounds, for machines that change
_BRIEF_MEMORY = 5  # after a sudden change, even ten rounds would keep faith in the former best
_PLAUSIBLE = 1.5  # how far a log-likelihood may be below the best


class Grade(IntEnum):
    SOUND = 0
    DOUBTFUL = 1
    MISTAKE = 2
    UNRATED = 3  # it was no test of judgement, or the game cannot be rated
    NOT_OWN = 4  # a strategy made the pull


class Unrated(Enum):
    """Why a game has no skill."""

    VISITORS = auto()
    JACKPOTS = auto()
    NO_NEWS = auto()
    HANDED_OVER = auto()
    LUCKY_START = auto()
    TOO_FEW = auto()


@dataclass(frozen=True)
class Ratings:
    boards: Boards
    own: Array  # for each pull, whether the player made it
    appraisal: Appraisal
    obstacle: Unrated | None  # to rating any pull of this deal

    @cached_property
    def given_away(self) -> Array:
        """By each pull: 0 for a strong learner's, and about 1 for a blind one."""
        return self.boards.taken(self.appraisal.given_away)

    @cached_property
    def counts(self) -> Array:
        """The player's own pulls that put their judgement to the test."""
        return self.own & self._can_go_wrong & ~self._rides_first_guess

    @cached_property
    def _can_go_wrong(self) -> Array:
        return self.appraisal.given_away.max(axis=1) > SOUND_UP_TO

    @cached_property
    def _rides_first_guess(self) -> Array:
        """Staying with a first guess that pays well is right, but someone who never thinks does it too."""
        has_never_left = self.boards.taken(self.boards.pulls) == self.boards.pulls.sum(axis=1)
        return has_never_left & (self.given_away <= SOUND_UP_TO)

    @cached_property
    def grades(self) -> Array:
        return np.select(
            [~self.own, ~self.counts, self.given_away <= SOUND_UP_TO, self.given_away < MISTAKE_FROM],
            [Grade.NOT_OWN, Grade.UNRATED, Grade.SOUND, Grade.DOUBTFUL],
            Grade.MISTAKE,
        )

    @cached_property
    def decisions(self) -> Array:
        """For each pull, the one that stands for it. The slips of one stay on a machine are one decision,
        which is dated from the first of its worst."""
        boards, stands_for = self.boards, np.arange(len(self.own))
        stays = (boards.choices == boards.last_choices) & (boards.previous == stands_for - 1)
        slips = np.flatnonzero(np.isin(self.grades, (Grade.DOUBTFUL, Grade.MISTAKE)))
        for rounds in np.split(slips, np.flatnonzero(np.diff((~stays).cumsum()[slips])) + 1):
            if len(rounds):
                stands_for[rounds] = rounds[self.grades[rounds].argmax()]
        return stands_for

    @property
    def sound_share(self) -> float:
        return float((self.grades == Grade.SOUND).sum() / max(self.counts.sum(), 1))

    @property
    def unrated(self) -> Unrated | None:
        least = _LEAST_RATED if len(self.own) >= _SHORT_GAME else _LEAST_IN_SHORT_GAME
        if self.obstacle or self.counts.sum() >= least:
            return self.obstacle
        if not self.own.all():
            return Unrated.HANDED_OVER
        rode = (self._can_go_wrong & self._rides_first_guess).sum()
        return Unrated.LUCKY_START if rode >= least else Unrated.TOO_FEW

    @cached_property
    def skill(self) -> float | None:
        """From 0, no better than playing blind, to 1, as good as a strong learner."""
        return None if self.unrated else max(1 - float(self.given_away[self.counts].mean()), 0.0)


def rate_person(game: Game) -> Ratings:
    return rate(game.deal, game.you, np.array([not pull.by for pull in game.pulls], dtype=bool))


def rate(deal: Deal, player: Contestant, own: Array | None = None) -> Ratings:
    """The Oracle's pulls are never its own in this sense: it does not go by what it has seen."""
    boards, played = described_boards(deal, player), len(player.choices)
    own = np.full(played, not player.sees_truth) if own is None else own
    if obstacle := obstacle_to_rating(deal):
        return Ratings(boards, own, Appraisal(*np.zeros((2, *boards.pulls.shape))), obstacle)
    return Ratings(boards, own, _appraisal(deal, player, boards), None)


class Outlook(NamedTuple):
    """The game as the learner sees it with one length of memory."""

    boards: Boards
    beliefs: Beliefs
    rounds_left: Array


def outlooks(deal: Deal, player: Contestant, boards: Boards) -> list[Outlook]:
    """From the longest memory to the shortest. There is only one, unless the machines change."""
    amounts, played = two_amounts(deal), len(player.choices)
    # A context is expected to keep coming up as often as it has so far.
    share = (boards.pulls.sum(axis=1) + 1) / np.arange(1, played + 1)
    rounds_left = share * (deal.rounds - deal.due[:played])

    def outlook(seen: Boards, memory: float) -> Outlook:
        beliefs = win_or_lose_beliefs(seen, *amounts) if amounts else amount_beliefs(seen)
        # What a look finds is worth having for longer than the briefest memory.
        return Outlook(seen, beliefs, np.minimum(rounds_left, max(memory, _MEMORIES[-1])))

    change = deal.setup.change
    fading = () if not change else _MEMORIES if isinstance(change, Drift) else (*_MEMORIES, _BRIEF_MEMORY)
    return [outlook(boards, math.inf), *(outlook(boards_of(deal, player, each), each) for each in fading)]


def plausible(deal: Deal, player: Contestant, views: list[Outlook]) -> Array:
    """(outlooks, pulls): whether it had predicted the known payouts nearly as well as the best."""
    errors = np.array(
        [player.paid - seen.origin - seen.taken(beliefs.expected) for seen, beliefs, _ in views]
    )
    known = deal.known[: len(player.choices)]
    squares = np.pad(errors**2, ((0, 0), (1, 0))).cumsum(axis=1)[:, known]
    marks: Array = squares <= squares.min(axis=0) * np.exp(2 * _PLAUSIBLE / np.maximum(known, 1))
    return marks


def _appraisal(deal: Deal, player: Contestant, boards: Boards) -> Appraisal:
    """Nobody is told how fast machines change, so a pull is rated by the kindest memory that is plausible."""
    views = outlooks(deal, player, boards)
    if len(views) == 1:
        return appraise(*views[0])
    is_plausible = plausible(deal, player, views)
    promises, given_away = np.stack([appraise(*view) for view in views], axis=1)
    longest = is_plausible.argmax(axis=0), np.arange(len(player.choices))
    return Appraisal(promises[longest], np.where(is_plausible[..., None], given_away, np.inf).min(axis=0))


def obstacle_to_rating(deal: Deal) -> Unrated | None:
    if isinstance(deal.setup.contexts, LinearContexts):
        return Unrated.VISITORS
    if decided_by_jackpots(deal.setup.machines):
        return Unrated.JACKPOTS
    return Unrated.NO_NEWS if deal.rounds > 1 and not deal.known[-2] else None


def two_amounts(deal: Deal) -> tuple[float, float] | None:
    """The loss and the win, if the game is win or lose in any units. A player may know that much."""
    if deal.setup.situation().payouts is Payouts.WIN_OR_LOSE:
        return 0.0, 1.0
    low, high = float(deal.paid.min()), float(deal.paid.max())
    is_chancy = (deal.paid != deal.paid[0]).any()
    return (low, high) if is_chancy and ((deal.paid == low) | (deal.paid == high)).all() else None
