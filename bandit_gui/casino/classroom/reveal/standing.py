"""The class's winnings among those of the strategies."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.classroom.marking import Marked
from bandit_gui.casino.classroom.reveal.finding import Finding
from bandit_gui.casino.game.characters import Character, character_of
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, number, numbers


class Among(Enum):
    ALONE = auto()
    ONLY_LUCK = auto()
    LEVEL = auto()
    ABOVE_ALL = auto()
    BETWEEN = auto()
    ABOVE_NONE = auto()


class Rival(NamedTuple):
    name: str
    winnings: float
    character: Character | None


@dataclass(frozen=True)
class StandingSlide:
    finding: Finding
    winnings: Array  # of each student
    rivals: list[Rival]  # best first, without the Oracle, which cheats
    guessing: float | None  # what blind pulls average on this luck
    beaten: int  # strategies, by the class's average
    champions: int  # students who won more than every strategy


def standing_of(marked: Marked) -> StandingSlide:
    deal, winnings = marked.deal, np.array([each.winnings for each in marked.students])
    rivals = [
        Rival(score.player.name, score.winnings, character_of(deal.seated[score.player.name]))
        for score in marked.strategies
        if not score.player.sees_truth
    ]
    rivals.sort(key=lambda rival: -rival.winnings)
    # What a typed list pays goes by its own pulls, and not by the round.
    guessing = None if deal.listing else float((deal.paid.mean(axis=1) - deal.setup.stake).sum())
    average, theirs = float(winnings.mean()), np.array([rival.winnings for rival in rivals])
    slack = 1e-12 * deal.rounds * float(np.abs(deal.paid).max())  # sums in another order differ by a hair
    beaten = int((average > theirs + slack).sum())
    champions = int((winnings > theirs.max(initial=-np.inf) + slack).sum()) if rivals else 0
    shown = numbers([average, *theirs[:1].tolist()])
    said, detail = f"The class averaged {shown[0]}", ""
    if rivals:
        who = counted(champions, "student") if champions else "Nobody"
        detail = f"{who} beat {rivals[0].name}, which won {shown[1]}. Each strategy played once."
    if (deal.truth == deal.truth[:, :1]).all():
        finding = Finding(Among.ONLY_LUCK, f"{said}, and any lead here is luck.", detail)
    elif not rivals:
        finding = Finding(Among.ALONE, f"{said}.", detail)
    elif (np.abs(theirs - average) <= slack).all():
        finding = Finding(Among.LEVEL, f"{said}, the same as every strategy.", detail)
    elif beaten == len(rivals):
        finding = Finding(Among.ABOVE_ALL, f"{said}, which beats every strategy.", detail)
    elif beaten:
        headline = f"{said}, which beats {number(beaten)} of the {number(len(rivals))} strategies."
        finding = Finding(Among.BETWEEN, headline, detail)
    else:
        finding = Finding(Among.ABOVE_NONE, f"{said}, which beats no strategy.", detail)
    return StandingSlide(finding, winnings, rivals, guessing, beaten, champions)
