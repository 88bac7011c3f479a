"""The leaderboard and the notes on files, as rows of a table."""

from collections import Counter

from bandit_gui.casino.classroom.marking import Marked, Note
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.judging.sentences import SKILL, skill_figure
from bandit_gui.core.words import decimals_apart, fixed, number, percent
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
}
NOTES = dict.fromkeys(("File", "Nickname", "Kind", "Counts", "Why"), "")


def leaderboard_rows(marked: Marked) -> list[Row]:
    lines, rows = marked.leaderboard(), []
    decimals = max(marked.decimals(), decimals_apart((s.regret for _, s in lines), 1))
    whole = all(score.winnings.is_integer() for _, score in lines)
    for place, score in lines:
        name = score.player.name
        shares = [float((score.moves == move).mean()) for move in (Move.EXPLORE, Move.STAY_BEHIND)]
        texts = (
            *(name, number(place) if place else "", fixed(score.winnings, 0 if whole else decimals)),
            *(skill_figure(score.skill), fixed(score.regret, decimals), fixed(score.luck, decimals)),
            *map(percent, shares),
        )
        values = name, place, score.winnings, score.skill, score.regret, score.luck, *shares
        rows.append(Row(texts, values, NO_LINE if place else score.player.style))
    return rows


def note_rows(notes: list[Note]) -> list[Row]:
    lines = [(n.file, n.nickname, n.kind, "Yes" if n.counts else "No", n.why) for n in notes]
    return [Row(line, line) for line in lines]


def notes_overview(notes: list[Note]) -> str:
    kinds = Counter(note.kind for note in notes)
    return "   ".join(f"{kind}: {number(count)}." for kind, count in kinds.items()) or "Every file counts."
