"""Why the game on screen is not the one that was asked for, or is not as it was."""

from bandit_gui.casino.game.game import Game
from bandit_gui.files.home.keeper import GameKeeper, is_scored_challenge

PLAYED = "This challenge has been played on this computer already. Here is that game."
SEEN = "This challenge's luck has been seen on this computer, so this game is practice."
COUNTS = "Here is your scored game of this challenge. Finish it before you practise with the same luck."
WENT_BACK = "You have played on since that file was saved, so it opens as a practice game."
ELSEWHERE = "This game went on in another window. Here it is as it stands."
PULLS_LOST = (
    "This challenge was played further than the app could keep. That luck has been seen, so this game is "
    "practice. If you saved the game elsewhere, open that file before you pull, and it is still scored."
)
LEFT_CHALLENGE = "This is not your class challenge. To go on with that, type its code again or open History."


def why(by: Game) -> str:
    """Why a game gave way to this one, when their pulls are the same or it is another game."""
    return ELSEWHERE if not by.challenge else SEEN if by.practice else COUNTS


def about_challenge(game: Game, before: Game | None, keeper: GameKeeper) -> str:
    """For an unfinished game that takes the place of `before` on the board."""
    if keeper.lacks_pulls(game):
        return PULLS_LOST
    was_under_way = before and is_scored_challenge(before) and not before.finished
    return LEFT_CHALLENGE if was_under_way and not game.challenge else ""
