"""The words for each remark."""

from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.judging.rating import Grade, Unrated
from bandit_gui.casino.game.judging.remarks import Better, Habit, Hindsight, Kind, Luck, Place, Praise, Remark
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.words import counted, letters, listed, number, ordinal, percent

SKILL = "Skill rates each choice by what could be known then: 0% is blind play, and 100% a strong learner's."
SLIPS_DIFFER = "Skill is not the share of sound choices: bigger and longer slips cost more."
GRADES = {
    Grade.SOUND: "Sound",
    Grade.DOUBTFUL: "Doubtful",
    Grade.MISTAKE: "Mistake",
    Grade.UNRATED: "Not rated",
    Grade.NOT_OWN: "By a strategy",
}
TURNING_TITLES = {
    Grade.SOUND: "Round {round}: a good move",
    Grade.DOUBTFUL: "Round {round}: a doubtful move",
    Grade.MISTAKE: "Round {round}: a mistake",
}
MOVES = {
    Move.EXPLOIT: "{who} exploited {machine}",
    Move.EXPLORE: "{who} explored {machine}",
    Move.STAY_BEHIND: "{who} stayed with {machine}, which had fallen behind,",
}

_SKILLS = "your skill was {skill}, and its skill {other_skill}."
_LONG_SHOTS = "in {count} of {out_of_rounds} of exploring, the {noun} was unlikely to beat the leader."
_RIVAL_GUESSED = (
    " {names} chose the best {noun} in {count} of {out_of_rounds}, but that was a lucky guess: it hardly "
    "checked the others."
)
_GAMBLE = "With {rounds} to go, {machine} was the better gamble on what you knew: "
_LOOKED = "With {rounds} to go, {machine} looked better: "
_SENTENCES: dict[Kind, str] = {
    Place.ALONE: "Game over",
    Place.WON: "You won!",
    Place.WON_BY_LUCK: "You won, with lucky {payout}s",
    Place.WON_BY_GUESS: "You won on a good guess",
    Place.FIRST: "You came first",
    Place.TIED: "You tied for first with {names}",
    Place.PLACED: "You came {place} of {out_of}",
    Place.JOINT: "You came joint {place} of {out_of}",
    Place.WITH_HELP: "{place} of {out_of}, with help",
    Praise.FLAWLESS: "You played like a strong learner: every rated {pull} was sound.",
    Praise.PLAYED_WELL: "You played well: {count} of your {out_of} rated {pull}s were sound.",
    Habit.LEFT_UNTRIED: (
        "You looked around too little: in {count_rounds}, an untried {noun} was the better gamble."
    ),
    Habit.SETTLED_EARLY: (
        "You settled too soon: for {count_rounds}, another {noun} deserved a further look."
    ),
    Habit.STAYED_BEHIND: (
        "You stayed with a {noun} for {count_rounds} when another had clearly done better."
    ),
    Habit.TOURED: "You spread your early {pull}s too widely: " + _LONG_SHOTS,
    Habit.KEPT_EXPLORING: "You explored too much: " + _LONG_SHOTS,
    Habit.FLED: "You gave up on {noun}s too quickly: you moved on after {count} of {out_of} poor {payout}s.",
    Habit.TRUSTED_OLD_NEWS: (
        "You relied on old results, but {noun}s can change: in {count_rounds}, another was the better gamble."
    ),
    Unrated.VISITORS: (
        "This game cannot be rated fairly: there are many good ways to carry what one visitor teaches over "
        "to the next."
    ),
    Unrated.JACKPOTS: (
        "This game cannot be rated fairly: rare, extreme {payout}s decide which {noun} is best, and "
        "the usual ones give no hint of them."
    ),
    Unrated.NO_NEWS: (
        "This game cannot be rated: no result came before it ended, so every choice was a guess."
    ),
    Unrated.HANDED_OVER: "Too few of the real decisions were your own to tell how well you played.",
    Unrated.LUCKY_START: (
        "Your first guess turned out so well that there was little reason to look further. That tests no "
        "skill, so this game is not rated."
    ),
    Unrated.TOO_FEW: "Too few of your choices could have been wrong to tell how well you played.",
    Luck.SHARED: (
        "{names} made {count} of the {out_of} {pull}s, and those count neither for nor against your skill."
    ),
    Luck.LUCKY_GUESS: "{Machine} happened to be the best, but you could not know that: it was a guess.",
    Luck.YOU_OUTPLAYED: "You outplayed {names} in this game: " + _SKILLS,
    Luck.YOU_WERE_OUTPLAYED: "{names} outplayed you in this game: " + _SKILLS,
    Luck.YOU_WERE_LUCKY: "{names} played better, but had less luck with its {payout}s: " + _SKILLS,
    Luck.RIVAL_WAS_LUCKY: "You played better than {names}, but it had luckier {payout}s: " + _SKILLS,
    Luck.MIXED: (
        "This game does not settle whether you or {names} played better. Your skill was {skill} against "
        "{other_skill}, but with hindsight your choices cost {gap} against {other_gap}."
    ),
    Luck.EVENLY_MATCHED: "You and {names} played about equally well: " + _SKILLS,
    Luck.NEITHER_PLAYED_WELL: "Neither you nor {names} played well: " + _SKILLS,
    Luck.FIRST_DESPITE_REGRET: "{names} came first despite more regret, thanks to luckier {payout}s.",
    Luck.COSTS: "With hindsight, your choices cost {gap}, and those of {names} cost {other_gap}.",
    Luck.GOOD_PAYOUTS: "By luck, you did {gap} better than your choices could expect.",
    Luck.POOR_PAYOUTS: "By luck, you did {gap} worse than your choices could expect.",
    Luck.NONE: "You got just what your choices could expect.",
    Better.UNTRIED: _GAMBLE + "it was still untried.",
    Better.UNHEARD_FROM: _GAMBLE + "none of its results had come in to rule it out.",
    Better.LITTLE_KNOWN: _GAMBLE + "{count_results} could not rule it out.",
    Better.HIGHER_AVERAGE: _LOOKED
    + "it had averaged {average}, against {other_average} for {other_machine}.",
    Better.BETTER_KNOWN: (
        _LOOKED + "its average rested on {count_results}, against {out_of} for {other_machine}."
    ),
    Better.STALE: _GAMBLE + "it could have changed in the last {count_rounds}.",
    Better.HIGHER_LATELY: (
        _LOOKED + "its latest results averaged {average}, against {other_average} for {other_machine}."
    ),
    Better.LONGER_RECORD: _GAMBLE + "it had done no better lately, but better over the whole game.",
    Better.THAN_A_NEW_ONE: _LOOKED + "trying a new {noun} was unlikely to pay off.",
    Better.THAN_AN_AWAITED_ONE: _LOOKED + "news of {other_machine} was already on its way.",
    Better.RIGHT_TO_LOOK: (
        "Trying {machine} was right: too little was known to rule it out, with {rounds} to go."
    ),
    Better.RIGHT_TO_EXPLOIT: "{Machine} was right: it had the best average, and no other promised more.",
    Better.RIGHT_LATELY: (
        "{Machine} was right: old results can mislead here, but its latest {count_results} averaged "
        "{average}, and no other promised more."
    ),
    Hindsight.ALL_EQUAL: "Every {noun} was equally good, though nobody could know that.",
    Hindsight.NEVER_TRIED: "{Machine} was the best, averaging {average}, and it was never tried.",
    Hindsight.FAIRLY_MISSED: (
        "{Machine} was the best, averaging {average}, and it was never tried. That was no slip: on what "
        "you knew, a try was not needed, and sound play sometimes misses the best."
    ),
    Hindsight.LOOKED_POOR: (
        "{Machine} was the best, averaging {average}, but by bad luck it looked worse: "
        "{other_average} in {count_pulls}."
    ),
    Hindsight.GOT_SHARE: (
        "{Machine} was the best, averaging {average}, and it was chosen in {count} of {out_of_rounds}."
    ),
    Hindsight.BY_CONTEXT: (
        "Which {noun} was best depended on what you saw before choosing. The best one was chosen in "
        "{count} of {out_of_rounds}."
    ),
    Hindsight.CHANGED: (
        "The {noun}s changed during the game. From round {round} the best was {machine}, for {rounds}; it "
        "was chosen in {count} of them."
    ),
}
_HARDER = "Try a harder game, with more {noun}s or less predictable {payout}s."
_ADVICE: dict[Habit | Praise | Unrated, str] = {
    Praise.FLAWLESS: "On what you knew, there is nothing to mend. " + _HARDER,
    Praise.PLAYED_WELL: "There is little to mend here. " + _HARDER,
    Habit.LEFT_UNTRIED: "Next time, try new {noun}s early, while there is still time to profit from a find.",
    Habit.SETTLED_EARLY: (
        "Next time, give a {noun} that you hardly know another chance while many rounds are left."
    ),
    Habit.STAYED_BEHIND: "Next time, watch the averages, and move when another beats your favourite.",
    Habit.TOURED: (
        "Next time, stay with a {noun} that starts well, and go back to the others if it lets you down."
    ),
    Habit.KEPT_EXPLORING: (
        "Next time, drop the {noun}s that are clearly behind, and explore less as the end nears."
    ),
    Habit.FLED: "Next time, go by a {noun}'s average, and not by its last {payout}.",
    Habit.TRUSTED_OLD_NEWS: (
        "When {noun}s change, trust recent {payout}s most, and look at the others now and then."
    ),
    Unrated.VISITORS: "Look for the features that go with good {payout}s, one {noun} at a time.",
    Unrated.JACKPOTS: "Where one {payout} can outweigh dozens of others, an average needs many {pull}s.",
    Unrated.NO_NEWS: (
        "Play a longer game, or one with earlier news, so that there is something to learn from."
    ),
    Unrated.HANDED_OVER: "Play a game on your own, and each of your {pull}s is reviewed here.",
    Unrated.LUCKY_START: "Play again, and see how you do when the first guess is a poor one.",
    Unrated.TOO_FEW: "Play a longer game with several {noun}s, and each of your {pull}s is reviewed here.",
}


def sentence(remark: Remark, words: Wording) -> str:
    average, other_average = words.figures([remark.average, remark.other_average])
    alike = " {alike} looked just as good." * bool(remark.alike)
    return (_SENTENCES[remark.kind] + alike + _RIVAL_GUESSED * remark.rival_guessed).format(
        alike=listed([letters(machine) for machine in remark.alike] or [""]),
        **_nouns(words),
        machine=words.name(remark.machine),
        Machine=words.title(remark.machine),
        other_machine=words.name(remark.other_machine),
        names=listed([words.player(name) for name in remark.names or [""]], 2),
        place=ordinal(remark.count),
        count=number(remark.count),
        count_rounds=counted(remark.count, "round"),
        count_pulls=counted(remark.count, words.theme.pull),
        count_results=counted(remark.count, "result"),
        out_of=number(remark.out_of),
        out_of_rounds=counted(remark.out_of, "round"),
        round=number(remark.round),
        rounds=counted(remark.rounds, "round"),
        average=words.with_unit(average),
        other_average=words.with_unit(other_average),
        gap=words.gap(remark.gap),
        other_gap=words.gap(remark.other_gap),
        skill=percent(remark.skill),
        other_skill=percent(remark.other_skill),
    )


def skill_figure(skill: float | None) -> str:
    return "–" if skill is None else percent(skill)


def advice(about: Habit | Praise | Unrated, words: Wording) -> str:
    return _ADVICE[about].format(**_nouns(words))


def _nouns(words: Wording) -> dict[str, str]:
    return {"noun": words.theme.machine, "pull": words.theme.pull, "payout": words.theme.payout}
