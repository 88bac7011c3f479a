"""All that the Play tab can be doing. The game itself is the board's."""

from dataclasses import dataclass
from enum import Enum, auto

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.game import Game


class View(Enum):
    BOARD = auto()
    LAST_LOOK = auto()  # at the board's final payout, before the debrief
    RESULT = auto()  # of a level, with its debrief a click away
    SEALED = auto()  # the end of a challenge, until the teacher's word opens its debrief
    DEBRIEF = auto()
    LADDER = auto()
    LOBBY = auto()
    HISTORY = auto()


@dataclass(frozen=True)
class PlayState:
    view: View = View.BOARD
    reviewed: Game | None = None  # the game of the result or debrief, which need not be the board's
    dealing: bool = False  # the next game is on its way, and the board is locked
    follows: Experiment | None = None  # the user's setup, if the board's game was dealt from it
