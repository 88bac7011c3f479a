"""What is chosen for a game, alike in Play and for a class."""

from typing import Annotated

from msgspec.structs import replace

from bandit_gui.casino.changes import Script
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import missed
from bandit_gui.casino.game.deal import MAX_GAME_ROUNDS
from bandit_gui.casino.game.dealing import objections
from bandit_gui.core.settings import Settings, about
from bandit_gui.core.words import number
from bandit_gui.files.games import difficulties

OWN_SETUP = "setup"


class Length(Settings, frozen=True, kw_only=True):
    rounds: Annotated[
        int, about("Rounds in this game", "How many pulls you get.", ge=1, le=MAX_GAME_ROUNDS)
    ] = 100


def length_of(kind: str) -> Length:
    """Easy, Medium and Hard each have a length of their own."""
    return Length(rounds=difficulties()[kind].rounds) if kind in difficulties() else Length()


def telling_rounds(setup: Experiment, usual: int) -> int:
    """The usual length, or else one in which the setup's late payouts and first change come into play."""
    if not missed(replace(setup, rounds=usual)):
        return usual
    script, late = setup.change, setup.feedback
    wait = late.delay + late.batch if late and late.is_late else 0
    change = script.steps[0].round - 1 if isinstance(script, Script) and script.steps else 0
    rounds = max(usual, 3 * wait, change + wait + usual if change else 0)
    return rounds if rounds <= MAX_GAME_ROUNDS else usual


def length_notice(setup: Experiment, usual: int) -> str:
    """For a game of the setup's length, which nobody chose."""
    if setup.rounds == usual:
        return " ".join(missed(setup))
    return (
        f"This game has {number(setup.rounds)} rounds, as {number(usual)} would end before its house rules "
        "come into play. For another length, choose New game."
    )


def cautions(setup: Experiment) -> str:
    said = missed(setup)
    if absent := objections(setup):
        said.append(f"Sitting this game out: {' '.join(absent[:3])}")
    return " ".join(said)
