"""The leaderboard and the notes, as rows of a table."""

from bandit_gui.casino.classroom.marking import Marked
from bandit_gui.casino.classroom.notes import Note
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
    "Where": "The file, or the row with its other cells.",
}
NOTES = dict.fromkeys(("Where", "Nickname", "Kind", "Counts", "Why"), "")


def leaderboard_rows(marked: Marked) -> list[Row]:
    lines, rows, decimals = marked.leaderboard(), [], marked.decimals()
    whole = all(score.winnings.is_integer() for _, score in lines)
    for place, score in lines:
        name, shares = score.player.name, [score.share_of(Move.EXPLORE), score.share_of(Move.STAY_BEHIND)]
        texts = (
            *(name, number(place) if place else "", fixed(score.winnings, 0 if whole else decimals)),
            *(skill_figure(score.skill), fixed(score.regret, decimals), fixed(score.luck, decimals)),
            *map(percent, shares),
            f"  {score.where}",  # clear of the figures beside it
        )
        values = name, place, score.winnings, score.skill, score.regret, score.luck, *shares, score.where
        rows.append(Row(texts, values, NO_LINE if place else score.player.style))
    return rows


def note_rows(notes: list[Note]) -> list[Row]:
    lines = [(n.where, n.nickname, n.kind.value, "Yes" if n.counts else "No", n.why) for n in notes]
    return [Row(line, line) for line in lines]
