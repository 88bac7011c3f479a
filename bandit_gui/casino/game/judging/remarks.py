"""All that the debrief can say, as data: a kind of sentence with its numbers. `sentences` has the words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from bandit_gui.casino.game.judging.rating import Unrated


class Place(Enum):
    """The headline."""

    ALONE = auto()
    WON = auto()
    WON_BY_LUCK = auto()  # of the payouts
    WON_BY_GUESS = auto()
    FIRST = auto()  # by neither skill, a guess nor lucky payouts of the person's own
    TIED = auto()
    PLACED = auto()
    JOINT = auto()
    WITH_HELP = auto()


class Habit(Enum):
    """What gave most away. It is the verdict on a game, unless that is `Praise`."""

    LEFT_UNTRIED = auto()
    SETTLED_EARLY = auto()
    TRUSTED_OLD_NEWS = auto()
    STAYED_BEHIND = auto()
    TOURED = auto()  # explored too much, but only in the first half of the game
    KEPT_EXPLORING = auto()
    FLED = auto()


class Praise(Enum):
    FLAWLESS = auto()
    PLAYED_WELL = auto()


class Luck(Enum):
    """How the result came about."""

    SHARED = auto()
    LUCKY_GUESS = auto()
    YOU_OUTPLAYED = auto()
    YOU_WERE_OUTPLAYED = auto()
    YOU_WERE_LUCKY = auto()
    RIVAL_WAS_LUCKY = auto()
    MIXED = auto()  # one had more skill, and the other no more regret
    EVENLY_MATCHED = auto()
    NEITHER_PLAYED_WELL = auto()
    FIRST_DESPITE_REGRET = auto()
    COSTS = auto()
    GOOD_PAYOUTS = auto()
    POOR_PAYOUTS = auto()
    NONE = auto()


class Better(Enum):
    """At a turning point: why another pull was better, or why this one was right."""

    UNTRIED = auto()
    UNHEARD_FROM = auto()
    LITTLE_KNOWN = auto()
    HIGHER_AVERAGE = auto()
    BETTER_KNOWN = auto()
    STALE = auto()
    HIGHER_LATELY = auto()
    LONGER_RECORD = auto()  # its latest payouts were no better, but its overall average was
    THAN_A_NEW_ONE = auto()
    THAN_AN_AWAITED_ONE = auto()
    RIGHT_TO_LOOK = auto()
    RIGHT_TO_EXPLOIT = auto()
    RIGHT_LATELY = auto()  # where machines change, the average of the whole game is no reason


class Hindsight(Enum):
    """The story of the truly best machine. It judges nobody."""

    ALL_EQUAL = auto()
    NEVER_TRIED = auto()
    FAIRLY_MISSED = auto()  # never tried, in a good game
    LOOKED_POOR = auto()
    GOT_SHARE = auto()
    BY_CONTEXT = auto()
    CHANGED = auto()


Kind: TypeAlias = Place | Habit | Praise | Unrated | Luck | Better | Hindsight


@dataclass(frozen=True)
class Remark:
    """`other_…` is about the machine or the rival that is compared with. A kind sets only what it tells."""

    kind: Kind
    machine: int = 0
    other_machine: int = 0
    alike: tuple[int, ...] = ()  # machines of which the same was known as of `machine`
    names: tuple[str, ...] = ()  # of strategies
    count: int = 0
    out_of: int = 0
    round: int = 0  # from 1
    rounds: int = 0
    average: float = 0.0
    other_average: float = 0.0
    gap: float = 0.0  # a difference between amounts, such as regret
    other_gap: float = 0.0
    skill: float = 0.0
    other_skill: float = 0.0
    rival_guessed: bool = False  # it chose the best in `count` rounds, without having looked enough
