"""What each column is for, going by its name and its values."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.files.tables.column import Column
from bandit_gui.files.tables.plan import Layout
from bandit_gui.files.tables.table import TOTAL, Table


def _names(words: str) -> re.Pattern[str]:
    return re.compile(rf"({words})( ?(id|name|label|number|num|no|nr|index|idx))?")


_CHOICE = _names("choice|chosen( arm| machine| option)?|response|deck|selected|selection|pick|action")
_MACHINE = _names(
    rf"{_CHOICE.pattern}|(slot )?machine|arm|bandit|lever|slot|option|variant|variation|version|item|ad"
    r"|(test |ab |experiment )?group|bucket|treatment|condition|campaign"
)
_PAYOUT = _names("payouts?|payoffs?|rewards?|outcomes?")
_MEASURE = _names(
    rf"{_PAYOUT.pattern}|converted|conversions?|click(s|ed)?|revenue|profit|amount|result|score|points|value"
    r"|bought|purchased?|spend|spent"
)
_SUBJECT = _names("subject|subj|sub|participant|person|student|player|nickname|pid|ppt")
_PERSON = _names(rf"{_SUBJECT.pattern}|user|worker|name|id")
_GAME = _names("game|block|session|episode|run|casino")
_ROUND = _names("trial|round|pull|step|t")
_ID = re.compile(
    rf"(.* )?(id|uuid|index|idx|date|datetime|timestamp)|id .*|#|unnamed \d+|{_SUBJECT.pattern}"
    r"|(user|customer|visitor|order|session|row|trial|round|pull|record|obs|observation|iteration)"
    r" ?(id|number|num|no|nr)?"
)
_COUNTER = _names("n|t|i|x|no|nr|num|number|step|time|hour|day|week|month|year|period|game|block|run|datum")


def words_of(column: Column) -> str:
    """subjID and Subj_Id are both "subj id", and "Payout ($)" is "payout"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)|\[.*\]", " ", column.heading)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.casefold()))


def _is_called(column: Column, names: re.Pattern[str]) -> bool:
    # Also as one word, since odd letter case splits a name in odd places.
    return any(names.fullmatch(words) for words in (words_of(column), column.heading.casefold()))


class Roles:
    """Each list holds the columns that could fill a role; one entry means no doubt."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._filled = [column for column in table.columns if column.sample]

    @cached_property
    def unfit(self) -> dict[int, str]:
        """Why a column holds no payouts, as the end of a sentence."""
        reasons = {c.index: why for c in self._table.columns if (why := self._plainly_unfit(c))}
        rest = [column for column in self._table.columns if column.index not in reasons]
        families = Counter(map(_family, rest))
        # Among Ad 1, Ad 2 and Ad 3, or where all columns are alike, odd values are still payouts.
        suspects = {
            column.index: why
            for column in rest
            if (not column.heading or families[_family(column)] == 1)
            and not _is_called(column, _MEASURE)
            and (why := _suspect_values(column))
        }
        return reasons | (suspects if len(suspects) < len(rest) else {})

    def _plainly_unfit(self, column: Column) -> str:
        if not column.sample:
            return "it is empty"
        if not column.holds_numbers:
            return "it holds dates or times" if column.holds_dates else "it holds text"
        if _is_called(column, _ID) or (_is_called(column, _COUNTER) and _counts_on(column)):
            return "it holds row numbers, ids or dates"
        others = self._named_numbers - 1
        is_name = words_of(column) == "max" and "min" not in map(words_of, self._filled)
        if TOTAL.fullmatch(column.heading) and others > 1 and not is_name and not self._named(_MACHINE):
            return "it holds totals or averages"
        return "it has no name" if not column.heading and others >= 0 else ""

    @cached_property
    def _named_numbers(self) -> int:
        return sum(column.holds_numbers and bool(column.heading) for column in self._filled)

    @cached_property
    def amounts(self) -> list[Column]:
        return [column for column in self._table.columns if column.index not in self.unfit]

    def layout(self) -> Layout:
        machines, people = self.machines(), self.people()
        chooses = any(_is_called(column, _CHOICE) for column in machines)
        if machines and any(chooses or _is_called(column, _SUBJECT) for column in people if _repeats(column)):
            return "people"
        if any(_is_called(column, _MACHINE) for column in machines):
            return "rows"
        if len(self.amounts) > 1 and len(set(map(_family, self.amounts))) == 1 and self.amounts[0].heading:
            return "columns"
        measured = len(self.amounts) > 1 and any(_is_called(column, _MEASURE) for column in self.amounts)
        return "rows" if (machines and self.amounts) or measured else "columns"

    def machines(self) -> list[Column]:
        # Beside "control", a column of numbers called "treatment" is a machine, not a list of them.
        is_pair = any(words_of(c) in ("control", "baseline", "original") for c in self._filled)
        named = [
            column
            for column in self._named(_MACHINE)
            if not column.holds_numbers or (not is_pair and _is_whole(column))
        ]
        labels = [c for c in self._filled if not (c.holds_numbers or c.holds_dates) and _repeats(c)]
        return named or [c for c in labels if not _is_called(c, _SUBJECT) and len(c.labels.names) > 1]

    def choices(self) -> list[Column]:
        return self._named(_CHOICE) or self.machines()

    def payouts(self, taken: set[int]) -> list[Column]:
        free = [column for column in self.amounts if column.index not in taken]
        # A column that is called the payout is the payout, whatever is wrong with its cells.
        return [column for column in self._named(_PAYOUT) if column.index not in taken] or free

    def people(self) -> list[Column]:
        return self._named(_SUBJECT) or [column for column in self._named(_PERSON) if _repeats(column)]

    def games(self) -> list[Column]:
        return self._named(_GAME)

    def rounds(self) -> list[Column]:
        return [column for column in self._named(_ROUND) if column.holds_numbers]

    def coded(self) -> Column | None:
        """The one column of numbers that reads 1, 2, 3 over and over, as machines' numbers would."""
        found = [column for column in self.amounts if _is_code(column)]
        families = {_family(column) for column in self.amounts if column.heading}
        is_odd_one = len(found) == 1 and len(self.amounts) in (2, 3) and len(families) != 1
        return found[0] if is_odd_one else None

    def is_sideways(self) -> bool:
        """Whether it looks like a row per machine: a few names down the side, and many numbers across."""
        first = self._filled[0]
        has_names = not (first.holds_numbers or first.holds_dates or _is_called(first, _ID))
        return has_names and 1 < len(first.cells) < len(self.amounts) and not _is_called(first, _COUNTER)

    def _named(self, names: re.Pattern[str]) -> list[Column]:
        return [column for column in self._filled if _is_called(column, names)]


def _family(column: Column) -> str:
    """The same for "Ad 1" and "Ad 2", and for "A" and "B"."""
    return re.sub(r"\d+|\b[a-z]\b", "·", words_of(column))


def _values(column: Column) -> Array:
    values = column.numbers.with_point
    return values[np.isfinite(values)]


def _is_whole(column: Column) -> bool:
    return not (_values(column) % 1).any()


def _repeats(column: Column) -> bool:
    """Whether its labels come more than once, as those of machines and people do."""
    top = [text.casefold() for text in column.cells[:5000].tolist() if text] or column.sample
    return len(set(top)) <= 0.75 * len(top)


def _counts_on(column: Column) -> bool:
    steps = np.diff(_values(column))
    return bool((steps >= 0).all() or (steps <= 0).all() or np.isin(steps, (0, 1)).mean() > 0.7) and bool(
        steps.any()
    )


def _is_code(column: Column) -> bool:
    values = _values(column)
    kinds = np.unique(values[:5000]).tolist()
    is_numbering = kinds in (list(range(len(kinds))), list(range(1, len(kinds) + 1)))
    return is_numbering and len(kinds) > 1 and kinds[-1] > 1 and len(values) >= 4 * len(kinds)


def _suspect_values(column: Column) -> str:
    values = _values(column)
    steps = np.diff(values)
    if len(steps) >= 12 and steps[0] > 0 and np.allclose(steps, steps[0], atol=0):
        return "it counts on like a row number"
    if len(values) < 3 or not _is_whole(column):
        return ""
    is_sorted = (steps >= 0).all() or (steps <= 0).all()
    starts_a_count = values[0] in (0, 1) or values[0] >= 1900  # rows, years, or a spreadsheet's days
    counts_up = (steps == 1).all() and (len(values) > 5 or (starts_a_count and column.index == 0))
    if counts_up or (is_sorted and np.count_nonzero(steps) >= 12):
        return "it counts on like a row number"
    top = values[:5000]
    is_long = top.min() >= 10_000 and top.max() < 10 * top.min()
    if is_long and len(top) > 5 and ((is_sorted and steps.any()) or len(np.unique(top)) == len(top)):
        return "it looks like ids or dates"
    return ""
