"""The whole reveal, in its order."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

import numpy as np

from bandit_gui.casino.classroom.challenge import word_of
from bandit_gui.casino.classroom.marking import Marked
from bandit_gui.casino.classroom.reveal.finding import Finding
from bandit_gui.casino.classroom.reveal.flow import FlowSlide, flow_of
from bandit_gui.casino.classroom.reveal.podiums import PodiumSlide, skill_podium, winnings_podium
from bandit_gui.casino.classroom.reveal.standing import StandingSlide, standing_of
from bandit_gui.casino.classroom.reveal.truth import TruthSlide, truth_of
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.core.words import counted


class Ends(Enum):
    OPENING = auto()
    WORD = auto()


@dataclass(frozen=True)
class OpeningSlide:
    """It gives nothing away, so that it can wait on the screen."""

    finding: Finding
    machines: int


@dataclass(frozen=True)
class WordSlide:
    finding: Finding
    word: str


Slide: TypeAlias = OpeningSlide | TruthSlide | FlowSlide | StandingSlide | PodiumSlide | WordSlide


def revealing(marked: Marked) -> Reports[dict[str, Slide]]:
    """By title. There must be a student."""
    challenge, deal = marked.challenge, marked.deal
    skill = yield from part(skill_podium(marked), 0, 0.9)
    played = f"{counted(len(marked.students), 'student')} played {counted(deal.rounds, 'round')}"
    slides: dict[str, Slide] = {
        "The reveal": OpeningSlide(
            Finding(Ends.OPENING, challenge.title, f"{played} on the same luck."), deal.machines
        ),
        "The truth": truth_of(deal, shares_letters=not challenge.is_sealed),
        "Your choices": flow_of(deal, np.stack([each.player.choices for each in marked.students])),
        "You and the strategies": standing_of(marked),
        "Winnings": winnings_podium(marked),
        "Skill": skill,
    }
    if word := word_of(challenge):
        detail = "Type it where you played, to see the truth about your own game."
        slides["Your turn"] = WordSlide(Finding(Ends.WORD, "This word unlocks your game.", detail), word)
    yield Progress(1.0, slides)
