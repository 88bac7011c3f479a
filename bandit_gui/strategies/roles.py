"""What a rule's numbers and choices mean, so that they can be drawn and worded without reading any label."""

from enum import Enum, auto


class Role(Enum):
    """Of a step of the working."""

    PLAIN = auto()  # a number without a unit
    ESTIMATE = auto()  # what it takes each machine to pay
    AMOUNT = auto()  # anything else on the scale of a payout, such as a score
    EXTRA = auto()  # something added to such an amount
    SPREAD = auto()  # a distance either way
    COUNTDOWN = auto()  # the pulls left before exploring ends
    IN_RACE = auto()  # 0 for a machine that has been dropped for good


class Ground(Enum):
    """On which a machine is chosen."""

    SCORE = auto()  # the highest, on the scale of a payout
    UNTRIED = auto()
    TURNS = auto()
    COMMITTED = auto()
    SURVIVOR = auto()
    SECOND_LOOK = auto()
    TRUTH = auto()
    FORESIGHT = auto()
    EVEN_LOT = auto()
    WEIGHTED_LOT = auto()
    STAY = auto()
    SHIFT = auto()
    HIDDEN = auto()  # in code that tells nothing
