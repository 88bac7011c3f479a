"""Where the class's pulls went, round by round, and whether that beats guessing."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from bandit_gui.casino.classroom.reveal.finding import Finding
from bandit_gui.casino.classroom.reveal.truth import changes_of_lead
from bandit_gui.casino.game.deal import Deal
from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import generator
from bandit_gui.core.words import counted, number, numbers, ordinal

_BANDS = 4
_MOST_POINTS, _PULLS_A_POINT = 100, 60  # fewer pulls than that are too jumpy to read
_BLIND_CLASSES, _RARE = 1000, 0.005  # for better than guessing, and again for worse
_CLEAR_RISE = 0.1  # of the regret of guessing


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
    return FlowSlide(_finding(deal, choices), names, edges[1:], curves[:, :-1], curves[:, -1])


def _finding(deal: Deal, choices: Array) -> Finding:
    """By regret, so that a close second counts for nearly as much as the best.

    It judges the last quarter of the game, or all that followed the first change of the best machine.
    """
    costs = deal.truth.max(axis=1, keepdims=True) - deal.truth
    mattered, regrets = np.flatnonzero(costs.any(axis=1)), costs[np.arange(deal.rounds), choices]
    if not len(mattered):
        detail = "Every choice was as good as any other, so only luck set the scores apart."
        return Finding(Seeking.NOTHING_TO_FIND, "There was no best machine to find.", detail)
    changes = [] if deal.setup.contexts else changes_of_lead(deal.truth)
    judged = mattered[mattered >= changes[0]] if changes else mattered[-math.ceil(len(mattered) / 4) :]
    regret, blind = float(regrets[:, judged].mean()), float(costs[judged].mean())
    if len(judged) < deal.rounds - judged[0]:
        when = f"In {counted(len(judged), 'round')} in which the machines differed"
    elif changes:
        when = f"From the first change, in round {number(changes[0] + 1)}"
    else:
        when = f"In the last {counted(len(judged), 'round')}"
    top = float(deal.truth[judged].max(axis=1).mean()) - deal.setup.stake
    ours, guess, best = numbers([top - regret, top - blind, top], 2)
    detail = f"{when}, your average pull was worth {ours}. A guess is worth {guess}, and the best {best}."
    if not _is_beyond_chance(choices[:, judged], costs[judged]):
        headline = f"A class of {number(len(choices))} could have done this by guessing."
        return Finding(Seeking.CANNOT_TELL, headline, detail)
    if regret > blind and changes:
        return Finding(Seeking.MISLED, "The class did not keep up when the best machine changed.", detail)
    if regret > blind:
        return Finding(Seeking.MISLED, "The class ended on worse machines than guessing would.", detail)
    if (
        len(deal.means) == 1
        and regrets[:, 0].mean() < min(regret + _CLEAR_RISE * blind, blind)
        and _is_beyond_chance(choices[:, :1], costs[:1])
    ):
        headline = "The class favoured the better machines from the first pull."
        return Finding(Seeking.HEAD_START, headline, detail)
    if (regrets[:, judged] == 0).mean() <= 0.5:
        return Finding(Seeking.LEANED, "The class learned to favour the better machines.", detail)
    if changes:
        return Finding(Seeking.FOUND, "The class mostly kept up with the best machine.", detail)
    return Finding(Seeking.FOUND, "In the end, most pulls found the best machine.", detail)


def _is_beyond_chance(choices: Array, costs: Array) -> bool:
    """A permutation test, for (students, rounds) of pulls and (rounds, machines) of their regret.

    A guesser is as likely to make the same pulls with all the letters moved along, however they stay or roam.
    """
    students, (rounds, machines) = len(choices), costs.shape
    moved = np.stack(
        [np.roll(costs, by, axis=1)[np.arange(rounds), choices].sum(axis=1) for by in range(machines)], axis=1
    )
    lots = generator(0, "blind classes").integers(machines, size=(_BLIND_CLASSES, students))
    leads = moved[np.arange(students), lots].sum(axis=1) - moved[:, 0].sum()
    slack = 1e-12 * students * moved.max()  # sums in another order differ by a hair
    return bool(min((leads <= slack).mean(), (leads >= -slack).mean()) < _RARE)
