"""What is chosen for a game, alike in Play and for a class."""

from typing import Annotated

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.dealing import objections
from bandit_gui.casino.game.game import MAX_GAME_ROUNDS
from bandit_gui.core.settings import Settings, about

OWN_SETUP = "setup"


class Length(Settings, frozen=True, kw_only=True):
    rounds: Annotated[
        int, about("Rounds in this game", "How many pulls you get.", ge=1, le=MAX_GAME_ROUNDS)
    ] = 100


def sitting_out(setup: Experiment) -> str:
    absent = objections(setup)
    return f"Sitting this game out: {' '.join(absent[:3])}" if absent else ""
