"""The debrief's figures: what a finished game won, cost and hid."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bandit_gui.casino.changes import Script
from bandit_gui.casino.game.deal import Deal
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.judgement import Judgement, judging
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.arrays import Array
from bandit_gui.core.progress import Progress, Reports, part

_SAMPLE, _BINS = 20_000, 36


@dataclass(frozen=True)
class Split:
    """Before the stake: winnings = oracle − regret + luck."""

    oracle: float  # expected from always pulling the best machine
    regret: float
    luck: float  # how far the payouts were above the true means of the machines pulled
    winnings: float


def split(deal: Deal, choices: Array) -> Split:
    rounds = np.arange(len(choices))
    paid, means = deal.paid_for(choices), deal.truth[rounds, choices]
    oracle = deal.truth[rounds].max(axis=1).sum()
    return Split(float(oracle), deal.regret(choices), float((paid - means).sum()), float(paid.sum()))


@dataclass(frozen=True)
class PayoutShapes:
    """What each machine really pays, on one scale."""

    low: float
    high: float
    ends: tuple[float, float]  # the least and most that are shown
    heights: list[Array]  # a histogram for each machine, from 0 to 1


@dataclass(frozen=True)
class GroupTruth:
    """The rounds of one context, or of one kind of visitor. The lists have an entry for each machine."""

    place: int
    name: str
    rounds: int
    means: Array
    is_best: Array
    seen: list[Array]


class Review:
    def __init__(self, game: Game, judgement: Judgement) -> None:
        self.game, self.deal, self.wording = game, game.deal, Wording(game)
        self.split = split(game.deal, game.you.choices)
        self.judgement = judgement
        self.has_contexts = bool(game.deal.setup.contexts)
        self.changing = len(game.deal.means) > 1  # over time, or with the context
        self.true_means = game.deal.truth.mean(axis=0) if self.changing else game.deal.truth[0]
        self.is_best = game.deal.truth == game.deal.truth.max(axis=1, keepdims=True)  # (rounds, machines)
        self.shapes = self._shapes()

    @cached_property
    def by_group(self) -> list[GroupTruth]:
        """Of those that came up."""
        groups, you, found = self.deal.groups, self.game.you, []
        for place in np.unique(groups.which).tolist():
            here = groups.which == place
            truth = self.deal.truth[here]
            means = truth[0] + (truth - truth[0]).mean(axis=0)  # exact where they never change
            seen = [you.paid[here & (you.choices == machine)] for machine in range(self.deal.machines)]
            found.append(
                GroupTruth(place, groups.names[place], int(here.sum()), means, means == means.max(), seen)
            )
        return found

    def _shapes(self) -> PayoutShapes:
        """Machines that changed are shown by all that they had on offer during the game."""
        spreads: list[tuple[Array, Array | None]] = (
            [(column, None) for column in self.deal.paid.T]
            if self.changing or self.has_contexts or isinstance(self.deal.setup.change, Script)
            else [m.outcomes() or (m.sample(_SAMPLE), None) for m in self.deal.casino().each_machine()]
        )
        usual = [np.quantile(x, [0.003, 0.98]) if odds is None else x[odds > 1e-3] for x, odds in spreads]
        reach = np.concatenate([*usual, self.true_means, self.game.you.paid])
        # Listed amounts stand in the middle of their bars; a smooth shape's first bar must be a whole one.
        is_smooth = all(odds is None for _, odds in spreads) and np.ptp(reach) > 0
        pad = 0.0 if is_smooth else float(np.ptp(reach)) / (_BINS - 1) / 2
        pad = max(pad, float(np.abs(reach).max()) * 1e-12, 1e-200)
        low, high = float(reach.min()) - pad, float(reach.max()) + pad
        counts = [np.histogram(x, _BINS, (low, high), weights=odds)[0] for x, odds in spreads]
        return PayoutShapes(
            low, high, (float(reach.min()), float(reach.max())), [each / (each.max() or 1) for each in counts]
        )


def reviewing(game: Game) -> Reports[Review]:
    judgement = yield from part(judging(game), 0, 0.9)
    yield Progress(1.0, Review(game, judgement))
