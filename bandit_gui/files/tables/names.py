"""What a column's name says that it is for."""

import re

from bandit_gui.files.tables.column import Column


def _names(words: str) -> re.Pattern[str]:
    return re.compile(rf"({words})( ?(id|name|label|number|num|no|nr|index|idx))?")


def _counts(words: str) -> re.Pattern[str]:
    return re.compile(rf"((#|n|num|number|no|total|unique)( of)? ?)?({words})( count)?")


CHOICE = _names("choice|chosen( arm| machine| option)?|response|deck|selected|selection|pick|action")
LEVER = _names(rf"{CHOICE.pattern}|(slot )?machine|arm|bandit|lever|slot")
MACHINE = _names(rf"{LEVER.pattern}|variant|variation|version|treatment|(test|ab|experiment) ?group")
GROUPING = _names(rf"{MACHINE.pattern}|option|item|ad|group|bucket|condition|campaign")
PAYOUT = _names("payouts?|payoffs?|rewards?|outcomes?")
SUCCESSES = _counts(
    "success(es)?|conversions?|converted|click(s|ed)?|wins|orders|purchases|transactions|sign ?ups|opens"
)
TRIALS = _counts("trials|impressions|visitors|visits|views|sessions|users|sent|pulls|sample size|total|n")
FAILURES = _counts("failures?|losses|(not?|non|did not) (?!of ).+")
RATE = re.compile(r"(.* )?(rate|ctr|cvr|percent|percentage|pct)")
COUNT = re.compile("counts?|freq|frequency")
LOSS = re.compile("loss|losses|lose|costs?|penalty")
EARNINGS = _names(rf"{PAYOUT.pattern}|{SUCCESSES.pattern}|revenue|profit|sales|bought|purchased?")
MEASURE = _names(rf"{EARNINGS.pattern}|{COUNT.pattern}|amount|result|score|points|value|spend|spent")
SUBJECT = _names("subject|subj|sub|participant|person|student|player|nickname|pid|ppt")
PERSON = _names(rf"{SUBJECT.pattern}|user|visitor|customer|worker|name|id")
GAME, ROUND = _names("game|block|session|episode|run|casino"), _names("trial|round|pull|step|t")
ID = re.compile(
    rf"(.* )?(id|uuid|index|idx|date|datetime|timestamp)|id .*|#|unnamed \d+|{SUBJECT.pattern}|notes?"
    r"|comments?|(user|customer|visitor|order|session|row|trial|round|pull|record|obs|observation|iteration)"
    r" ?(id|number|num|no|nr)?"
)
PERIOD = _names("(.* )?(date|day|week|month|year|period|phase)")
AFTERWARDS = re.compile(r"(.* )?(last|latest|end|ended|(cancel|churn|conver|return|updat)\w*)( .*)?")
AVERAGE = re.compile(rf"{RATE.pattern}|(.* )?(average|avg|mean|median|per)( .*)?")
COUNTER = _names("n|t|i|x|no|nr|num|number|step|time|hour|(week)?day|week|month|year|period|game|block|run")


def words_of(column: Column) -> str:
    """subjID and Subj_Id are both "subj id", and "Payout ($)" is "payout"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)|\[.*\]", " ", column.heading)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.casefold()))


def is_called(column: Column, names: re.Pattern[str]) -> bool:
    # Also as one word, since odd letter case splits a name in odd places.
    return any(names.fullmatch(words) for words in (words_of(column), column.heading.casefold()))


def called(columns: list[Column], names: re.Pattern[str]) -> list[Column]:
    return [column for column in columns if is_called(column, names)]


def family(column: Column) -> str:
    """The same for "Ad 1" and "Ad 2", and for "A" and "B"."""
    return re.sub(r"\d+|\b[a-z]\b", "·", words_of(column))
