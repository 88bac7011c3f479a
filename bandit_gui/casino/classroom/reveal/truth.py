"""What the machines really paid."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from bandit_gui.casino.classroom.reveal.finding import Finding
from bandit_gui.casino.game.deal import Deal
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, letters, number, numbers


class Lead(Enum):
    NONE = auto()
    ONE = auto()
    SEVERAL = auto()
    ALWAYS_THE_SAME = auto()  # although the averages changed, or went by the context
    CHANGED = auto()
    BY_CONTEXT = auto()


@dataclass(frozen=True)
class TruthSlide:
    finding: Finding
    places: list[int]  # on the floor, from the best machine to the worst; none if students had their own
    names: list[str]  # in that order, like the columns below
    rows: dict[str, Array]  # each context's true averages, less the stake; the commonest context is first
    curves: Array | None  # (rounds, machines), if the averages changed over time


def truth_of(deal: Deal, shares_letters: bool) -> TruthSlide:
    """Where students had letters of their own, the machines go by number, from the best."""
    order = (-deal.truth.mean(axis=0)).argsort(kind="stable")
    means, places = deal.truth[:, order] - deal.setup.stake, order.tolist()
    names = [letters(place) if shares_letters else number(rank) for rank, place in enumerate(places, 1)]
    which, is_steady = deal.groups.which, len(deal.means) == 1
    groups, counts = np.unique(which, return_counts=True)
    rows = {
        deal.groups.names[group]: means[0] if is_steady else means[which == group].mean(axis=0)
        for group in groups[(-counts).argsort(kind="stable")].tolist()
    }
    kind, headline, detail = _finding(deal, means, names[0] if shares_letters else "")
    if deal.setup.stake:
        detail += f" The stake of {number(deal.setup.stake)} is taken off."
    if not shares_letters and kind is not Lead.NONE:
        detail += " Your letters and colours were shuffled, so they go by rank here."
    curves = None if is_steady or deal.setup.contexts else means
    return TruthSlide(Finding(kind, headline, detail), places * shares_letters, names, rows, curves)


def _finding(deal: Deal, means: Array, first: str) -> Finding:
    """`first` is the letter of the best machine, if it was the same for everyone."""
    is_best = means == means.max(axis=1, keepdims=True)
    always, shown = is_best.all(axis=0), "Each machine shows its true average."
    if deal.groups.is_rough:
        shown = "Each row shows the true averages for one kind of visitor."
    if always.all():
        return Finding(Lead.NONE, "No machine was better than another.", shown)
    if len(deal.means) == 1 and always.sum() > 1:
        return Finding(Lead.SEVERAL, f"{number(int(always.sum()))} machines were equally the best.", shown)
    if len(deal.means) == 1:
        best, second = numbers(means[0, :2].tolist(), 2)
        if first:
            return Finding(
                Lead.ONE, f"Machine {first} was the best, with {best} a pull against {second}.", shown
            )
        return Finding(Lead.ONE, f"The best machine averages {best} a pull, and the next {second}.", shown)
    if deal.setup.contexts and always.any():
        return Finding(Lead.ALWAYS_THE_SAME, "The same machine was best in every context.", shown)
    if deal.setup.contexts:
        return Finding(Lead.BY_CONTEXT, "The best machine depended on the context.", shown)
    shown = "Each line is a machine's true average."
    if always.any():
        return Finding(Lead.ALWAYS_THE_SAME, "The machines changed, but the best one stayed the best.", shown)
    times = len(changes_of_lead(means))
    how_often = "once" if times == 1 else counted(times, "time")
    return Finding(Lead.CHANGED, f"The best machine changed {how_often}.", shown)


def changes_of_lead(means: Array) -> list[int]:
    """The rounds, from 0, in which another machine became the best. Drawing level is not enough."""
    is_best = means == means.max(axis=1, keepdims=True)
    changes, leaders = [], is_best[0]
    for played, now in enumerate(is_best):
        if not (leaders := leaders & now).any():
            changes.append(played)
            leaders = now
    return changes
