"""The leaderboard, as rows of a table."""

import re

from bandit_gui.casino.classroom.marking import Marked
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.judging.sentences import SKILL, skill_figure
from bandit_gui.core.words import fixed, number, percent
from bandit_gui.ui.widgets.table_view import NO_LINE, Row

LEADERBOARD = {
    "Player": "Students, and with a line beside them the strategies, which had the same luck.",
    "Place": "By winnings, among the students.",
    "Winnings": "Worked out afresh from the choices and the challenge's own payouts, less any stake.",
    "Skill": f"{SKILL} A dash means that there is no fair rating.",
    "Regret": "What the choices cost, by the true averages, against always pulling the best machine.",
    "Luck": "What was paid beyond the true averages of the choices.",
    "Explored": "The share of pulls that tried a machine other than the one with the best average so far.",
    "Stayed behind": "The share of pulls that stayed with a well-tried machine after it had fallen behind.",
    "Where": "The file, or the row with its other cells. Mail addresses are only in the export.",
}
_ADDRESS = re.compile(r"[^\s@/()<>]{1,64}@[\w-]+(\.[\w-]+)*")


def without_addresses(text: str) -> str:
    """For a screen that the class may see."""
    return _ADDRESS.sub("•••@•••", text) if "@" in text else text


def leaderboard_rows(marked: Marked) -> list[Row]:
    lines, rows, decimals = marked.leaderboard(), [], marked.decimals()
    whole = all(score.winnings.is_integer() for _, score in lines)
    for place, score in lines:
        name, moves = score.player.name, (Move.EXPLORE, Move.STAY_BEHIND)
        # The Oracle knows the truth, so it has nothing to explore.
        shares = [None if score.player.sees_truth else score.share_of(move) for move in moves]
        texts = (
            *(name, number(place) if place else "", fixed(score.winnings, 0 if whole else decimals)),
            *(skill_figure(score.skill), fixed(score.regret, decimals), fixed(score.luck, decimals)),
            *("–" if share is None else percent(share) for share in shares),
            f"  {without_addresses(score.where)}",  # clear of the figures beside it
        )
        values = name, place, score.winnings, score.skill, score.regret, score.luck, *shares, score.where
        rows.append(Row(texts, values, NO_LINE if place else score.player.style))
    return rows
