"""The ladder: short levels with one twist each, as their files in `resources/levels/` hold them."""

import math
import random
import tomllib
from collections.abc import Collection
from functools import cache

from msgspec.structs import replace

from bandit_gui.casino.changes import Script
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.characters import Character, character_of
from bandit_gui.core.bundled import numbered_files
from bandit_gui.core.settings import Settings, convert

STAR_SKILLS = (0.4, 0.7, 0.85)  # the least skill for one, two and three stars


class Level(Settings, frozen=True, kw_only=True):
    twist: str  # said before the first pull
    moral: str  # said to a player who has grasped it
    knack: str = ""  # said to one who has not, where the usual advice is too vague to earn every star
    lesson: str  # the one that goes deeper
    theme: str = "casino"
    bare: bool = False  # without decimals, plots or helps, for someone's first minute
    win: str = ""  # where there are only two payouts: a name for the better, which the machines then count
    cheer: str = ""  # called out at each of those
    top: float = math.inf  # of a scale that everyone knows, such as five hearts
    leeway: int = 0  # the rounds by which a scripted change may come early or late
    star_skills: tuple[float, float, float] = STAR_SKILLS
    setup: Experiment  # with the level's title, its length and its one opponent

    @property
    def opponent(self) -> Character:
        character = character_of(self.setup.strategies[0])
        assert character
        return character

    def setup_for(self, seed: int) -> Experiment:
        """Changes that came in the same rounds every time could be learned by heart."""
        if not isinstance(script := self.setup.change, Script):
            return self.setup
        dice = random.Random(seed)
        steps = (replace(s, round=s.round + dice.randint(-self.leeway, self.leeway)) for s in script.steps)
        return replace(self.setup, change=Script(steps=tuple(steps)))

    def stars_for(self, skill: float | None) -> int:
        """By the whole percent that the review shows. A game that cannot be rated earns none."""
        return sum(round(skill or 0, 2) >= least for least in self.star_skills)


@cache
def ladder() -> dict[str, Level]:
    """By name, from the bottom up: `010-first-coins.toml` is the level `first-coins`."""
    return {
        name: convert(tomllib.loads(path.read_text(encoding="utf-8")), Level)
        for name, path in numbered_files("levels", ".toml").items()
    }


def level_number(name: str) -> int:
    return list(ladder()).index(name) + 1


def level_after(name: str) -> str | None:
    return next(iter(list(ladder())[level_number(name) :]), None)


def first_unplayed(played: Collection[str]) -> str | None:
    return next((name for name in ladder() if name not in played), None)
