"""Who won most, and who chose best."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from bandit_gui.casino.classroom.marking import Marked, Score
from bandit_gui.casino.classroom.reveal.finding import Finding
from bandit_gui.casino.game.deal import Contestant
from bandit_gui.casino.game.game import places
from bandit_gui.casino.game.judging.judgement import GOOD_SKILL
from bandit_gui.casino.game.judging.rating import Unrated, rate
from bandit_gui.core.chart import YOU
from bandit_gui.core.luck import generator
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.words import counted, listed, numbers, percent

_STEPS = 3
_CLEAR_LEAD = 0.1
# Blind players score highest in short games, which is where many of them are quick to rate.
_GUESSERS_A_STUDENT, _MOST_GUESSERS, _MOST_GUESSES = 20, 1000, 30_000
_WHY_UNRATED = {
    Unrated.VISITORS: "Skill is not rated, as there are many good ways to learn from visitors.",
    Unrated.JACKPOTS: "Skill is not rated, as rare, huge payouts decide which machine is best.",
    Unrated.NO_NEWS: "Skill is not rated, as no payout came before the end.",
}


class Win(Enum):
    ALONE = auto()
    ALL_TIED = auto()
    ONLY_LUCK = auto()
    HELPED_BY_LUCK = auto()
    LEAST_REGRET = auto()


class Skill(Enum):
    PLAYED_WELL = auto()
    LIKE_GUESSING = auto()
    MIDDLING = auto()
    NOBODY = auto()
    BY_REGRET = auto()  # the game has no rating
    NOTHING_TO_RANK = auto()


class PodiumStep(NamedTuple):
    place: int
    names: list[str]
    figure: str


@dataclass(frozen=True)
class PodiumSlide:
    finding: Finding
    steps: list[PodiumStep]  # of the first three places; after a tie, a place is skipped


def _steps(names: list[str], ranks: list[int], values: list[float]) -> list[tuple[int, list[str], float]]:
    """Each of the first places, with who shares it and their value."""
    return [
        (
            place,
            [n for n, rank in zip(names, ranks, strict=True) if rank == place],
            values[ranks.index(place)],
        )
        for place in sorted(set(ranks))
        if place <= _STEPS
    ]


def _steps_of_amounts(students: list[Score], ranks: list[int], amounts: list[float]) -> list[PodiumStep]:
    steps = _steps([each.player.name for each in students], ranks, amounts)
    figures = numbers(amount for *_, amount in steps)
    return [
        PodiumStep(place, names, figure) for (place, names, _), figure in zip(steps, figures, strict=True)
    ]


def _who(step: PodiumStep) -> str:
    return listed(step.names) if len(step.names) < 3 else counted(len(step.names), "student")


def winnings_podium(marked: Marked) -> PodiumSlide:
    students, truth = marked.students, marked.deal.truth
    steps = _steps_of_amounts(students, marked.places, [each.winnings for each in students])
    top = steps[0]
    said = f"{_who(top)} {'wins' if len(top.names) == 1 else 'tie'} with {top.figure}."
    least = min(each.regret for each in students[: len(top.names)])
    wiser = sum(each.regret < least and not math.isclose(each.regret, least) for each in students)
    if len(students) == 1:
        finding = Finding(Win.ALONE, f"{_who(top)} won {top.figure}.", "No other result counts yet.")
    elif len(top.names) == len(students):
        finding = Finding(Win.ALL_TIED, f"Everyone won the same: {top.figure}.")
    elif (truth == truth[:, :1]).all():
        finding = Finding(Win.ONLY_LUCK, said, "The machines did not differ, so this order is all luck.")
    elif wiser:
        detail = f"Luck helped: {counted(wiser, 'student')} pulled better machines, but won less."
        finding = Finding(Win.HELPED_BY_LUCK, said, detail)
    else:
        detail = "Nobody else pulled better machines."
        finding = Finding(Win.LEAST_REGRET, said, detail)
    return PodiumSlide(finding, steps)


def skill_podium(marked: Marked) -> Reports[PodiumSlide]:
    """The best of many guessers can score well, so blind players are rated for comparison."""
    deal, rated = marked.deal, [each for each in marked.students if each.skill is not None]
    if not rated:
        yield Progress(1.0, _by_regret(marked))
        return
    dice, guessed = generator(deal.setup.seed, "guessers"), 0.0
    count = min(_GUESSERS_A_STUDENT * len(rated), _MOST_GUESSERS, _MOST_GUESSES // deal.rounds)
    for done in range(count):
        yield Progress(done / count)
        guesser = Contestant.of(deal, "", YOU, dice.integers(deal.machines, size=deal.rounds))
        guessed = max(guessed, rate(deal, guesser).skill or 0)
    # By the whole percents that are shown: a rating is no finer than that.
    skills = {each.player.name: skill for each in rated if (skill := round(each.skill or 0, 2))}
    found = _steps(list(skills), places(np.array(list(skills.values()))), list(skills.values()))
    steps = [PodiumStep(place, names, percent(skill)) for place, names, skill in found]
    detail = "Skill rates each choice by what could be known then."
    if not steps:
        finding = Finding(Skill.NOBODY, "Nobody's skill was rated above blind play.", detail)
    else:
        kind, said = _on_skill(steps[0], max(skills.values()), guessed)
        if kind is Skill.LIKE_GUESSING:
            detail += f" Among {counted(count, 'blind player')}, the highest was {percent(guessed)}."
        finding = Finding(kind, said, detail)
    if unrated := len(marked.students) - len(rated):
        aside = f" {counted(unrated, 'game')} had too few real decisions to rate."
        finding = finding._replace(detail=finding.detail + aside)
    yield Progress(1.0, PodiumSlide(finding, steps))


def _on_skill(top: PodiumStep, skill: float, guessed: float) -> tuple[Skill, str]:
    if skill < guessed + _CLEAR_LEAD:
        return (
            Skill.LIKE_GUESSING,
            f"The highest skill is {top.figure}, but guessing can score about as much.",
        )
    if skill < GOOD_SKILL:
        return (
            Skill.MIDDLING,
            f"The highest skill is {top.figure}. Good play starts at {percent(GOOD_SKILL)}.",
        )
    return Skill.PLAYED_WELL, f"{_who(top)} played best, with a skill of {top.figure}."


def _by_regret(marked: Marked) -> PodiumSlide:
    students = marked.students
    why = _WHY_UNRATED.get(
        students[0].unrated or Unrated.TOO_FEW, "Skill is not rated, as the games had too few real decisions."
    )
    regrets = [each.regret for each in students]
    ranks = places(-np.array(regrets))
    if max(ranks) == 1:
        return PodiumSlide(Finding(Skill.NOTHING_TO_RANK, "There is no podium for skill.", why), [])
    steps = _steps_of_amounts(students, ranks, regrets)
    detail = f"{why} Regret is what choices cost against the best machine, and good guesses lower it too."
    return PodiumSlide(Finding(Skill.BY_REGRET, f"{_who(steps[0])} had the least regret.", detail), steps)
