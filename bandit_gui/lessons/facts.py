"""What a run showed, by name; and the two things that lesson files do with it: quote it and compare it."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import TypeAlias

from bandit_gui.core import words
from bandit_gui.core.errors import InputError

_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_NUMBER = r"-?\d+(?:\.\d+)?"


@dataclass(frozen=True)
class Fact:
    value: float
    text: str


Facts: TypeAlias = dict[str, Fact]


def amount(value: float, digits: int = 3) -> Fact:
    return Fact(float(value), words.number(float(value), digits))


def share(value: float, decimals: int = 0) -> Fact:
    return Fact(float(value), words.percent(float(value), decimals))


def owned(owner: str, **facts: Fact) -> Facts:
    """One player's facts, named such as "Greedy.regret"."""
    return {f"{owner}.{name}": fact for name, fact in facts.items()}


def holds(condition: str, facts: Facts) -> bool:
    """Whether comparisons such as "A.regret > 2 * B.regret and A.best < 0.5" are all true."""
    verdicts = []
    for comparison in condition.split(" and "):
        parts = re.split(r" ([<>]=?|=) ", comparison)
        if len(parts) != 3:
            raise InputError(f'"{comparison}" is not one comparison.')
        verdicts.append(_COMPARISONS[parts[1]](_value(parts[0], facts), _value(parts[2], facts)))
    return all(verdicts)


def _value(term: str, facts: Facts) -> float:
    if re.fullmatch(_NUMBER, term):
        return float(term)
    if multiple := re.fullmatch(rf"({_NUMBER}) \* (.+)", term):
        return float(multiple[1]) * _fact(multiple[2], facts).value
    return _fact(term, facts).value


def _fact(name: str, facts: Facts) -> Fact:
    if name not in facts:
        raise InputError(f'There is no fact called "{name}". There are: {", ".join(facts)}.')
    return facts[name]


def localised(text: str) -> str:
    """The numbers that an author typed, with the reader's decimal and thousands marks."""
    marks = {".": words.MARKS.decimal, ",": words.MARKS.thousands}
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: marks[mark[0]], text)


def filled(text: str, facts: Facts) -> str:
    """With its {facts} filled in, in bold, and still in the markup that `paragraphs` reads."""
    return re.sub(r"\{(.+?)\}", lambda quoted: f"**{_fact(quoted[1], facts).text}**", localised(text))


def paragraphs(text: str, facts: Facts, localise: Callable[[str], str] = localised) -> list[str]:
    """As HTML: {facts} filled in, **terms** in bold, and "[if ...]" paragraphs only where that holds."""

    def written(piece: str) -> str:
        if quoted := re.fullmatch(r"\{(.+)\}", piece):
            return f"<b>{escape(_fact(quoted[1], facts).text)}</b>"
        return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(localise(piece)))

    kept = []
    for block in filter(None, text.strip().split("\n\n")):
        paragraph = " ".join(block.split())
        if guarded := re.fullmatch(r"\[if (.+?)\] (.+)", paragraph):
            if not holds(guarded[1], facts):
                continue
            paragraph = guarded[2]
        kept.append("".join(map(written, re.split(r"(\{[^{}]+\})", paragraph))))
    return kept
