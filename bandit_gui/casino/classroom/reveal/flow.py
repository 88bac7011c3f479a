"""Where the class's pulls went, round by round, and whether that beats guessing."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from bandit_gui.casino.classroom.reveal.finding import Finding
from bandit_gui.casino.classroom.reveal.truth import changes_of_lead
from bandit_gui.casino.game.game import Deal
from bandit_gui.casino.game.themes import ordinal
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, number, percent

_BANDS = 4
_MOST_POINTS, _PULLS_A_POINT = 100, 60  # fewer pulls than that are too jumpy to read
_SURPRISE = math.log(20)
_CLEAR_RISE = 0.1


class Seeking(Enum):
    NOTHING_TO_FIND = auto()
    FOUND = auto()
    LEANED = auto()
    HEAD_START = auto()
    CANNOT_TELL = auto()
    MISLED = auto()


@dataclass(frozen=True)
class FlowSlide:
    finding: Finding
    bands: list[str]  # the best machine of each round first
    rounds: Array  # the last of each point, from 1
    shares: Array  # (points, bands) of the class's pulls
    guessing: Array  # for each point, the share that blind pulls give the best machine


def flow_of(deal: Deal, choices: Array) -> FlowSlide:
    """`choices` is (students, rounds)."""
    truth, rounds = deal.truth, np.arange(deal.rounds)
    # A machine's band is how many different averages are above its own, so that equals share one.
    bands = np.stack([np.unique(-means, return_inverse=True)[1] for means in truth])
    names = ["Best", *(f"{ordinal(rank + 1)} best" for rank in range(1, int(bands.max()) + 1))]
    if len(names) > _BANDS:
        names[_BANDS - 1 :] = ["The rest"]
    if len(names) == 1:
        names = ["All alike"]
    pulled, chance = np.minimum(bands, len(names) - 1)[rounds, choices], (bands == 0).mean(axis=1)
    points = min(max(choices.size // _PULLS_A_POINT, 10), _MOST_POINTS, deal.rounds)
    edges = np.linspace(0, deal.rounds, points + 1).round().astype(np.intp)
    curves = np.stack([*((pulled == band).mean(axis=0) for band in range(len(names))), chance], axis=1)
    curves = np.add.reduceat(curves, edges[:-1]) / np.diff(edges)[:, None]
    return FlowSlide(_finding(deal, pulled == 0, chance), names, edges[1:], curves[:, :-1], curves[:, -1])


def _finding(deal: Deal, hits: Array, chance: Array) -> Finding:
    """By the last quarter of the game, or by all that followed the first change of the best machine."""
    students, mattered = len(hits), np.flatnonzero(chance < 1)
    if not len(mattered):
        detail = "Every choice was as good as any other, so only luck set the scores apart."
        return Finding(Seeking.NOTHING_TO_FIND, "There was no best machine to find.", detail)
    is_steady, changes = len(deal.means) == 1, [] if deal.setup.contexts else changes_of_lead(deal.truth)
    judged = mattered[mattered >= changes[0]] if changes else mattered[-math.ceil(len(mattered) / 4) :]
    share, blind = float(hits[:, judged].mean()), float(chance[judged].mean())
    if len(judged) < deal.rounds - judged[0]:
        when = f"In {counted(len(judged), 'round')} in which the machines differed"
    elif changes:
        when = f"From the first change, in round {number(changes[0] + 1)}"
    else:
        when = f"In the last {counted(len(judged), 'round')}"
    best = "the best machine" if is_steady else "the best machine of their round"
    detail = f"{when}, {percent(share)} of pulls went to {best}. Guessing gives {percent(blind)}."
    if not _is_beyond_chance(share, blind, students):
        headline = f"A class of {number(students)} could have done this by guessing."
        return Finding(Seeking.CANNOT_TELL, headline, detail)
    if share < blind and changes:
        return Finding(Seeking.MISLED, "The class did not keep up when the best machine changed.", detail)
    if share < blind:
        return Finding(Seeking.MISLED, "The class pulled the best machine less than guessing would.", detail)
    opening = float(hits[:, 0].mean())
    if (
        is_steady
        and opening > max(share - _CLEAR_RISE, blind)
        and _is_beyond_chance(opening, blind, students)
    ):
        return Finding(Seeking.HEAD_START, "The class favoured the best machine from the first pull.", detail)
    if share > 0.5:
        headline = (
            "The class mostly kept up with the best machine."
            if changes
            else "In the end, most pulls found the best machine."
        )
        return Finding(Seeking.FOUND, headline, detail)
    return Finding(Seeking.LEANED, "The class leaned toward the best machine.", detail)


def _is_beyond_chance(share: float, blind: float, students: int) -> bool:
    """Hoeffding's bound over students, which holds even if each guesses once and then stays put."""
    sides = ((share, blind), (1 - share, 1 - blind))
    return students * sum(seen * math.log(seen / due) for seen, due in sides if seen) > _SURPRISE
