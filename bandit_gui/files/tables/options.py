"""What a user can say about how a table is read, and the questions that ask for it."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from bandit_gui.core.errors import InputError

# A column per machine, a column that names each row's machine, or that and who chose it.
Layout: TypeAlias = Literal["columns", "rows", "people"]
Reference: TypeAlias = int | str  # a column's place from 0, or its name, letter or number as typed
NO_COLUMN, NO_HEADER = -1, 0
PEOPLE_ROLES, PAYOUT_ROLES = ("person", "group", "game", "round"), ("payout", "plus", "minus")
COUNT_ROLES = ("successes", "rate", "trials", "failures")
ROLES = (*PEOPLE_ROLES, "machine", *PAYOUT_ROLES, "count", *COUNT_ROLES)


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """None leaves it to the reader, which asks where the table leaves a doubt."""

    encoding: str | None = None
    sheet: str | None = None
    header_row: int | None = None  # from 1, as in a spreadsheet
    row_names: bool = False  # each row starts with a name that has no heading, as R writes them
    transpose: bool = False
    keep_totals: bool = False
    decimal: Literal[".", ","] | None = None
    skip_text: bool = False  # leave out payouts that are not numbers, instead of refusing them
    layout: Layout | None = None
    machines: tuple[Reference, ...] | None = None  # with a column per machine
    replay: bool = False
    machine: Reference | None = None
    payout: Reference | None = None
    plus: Reference | None = None  # added to the payout
    minus: Reference | None = None
    win: str | None = None  # the word among the payouts that pays 1
    count: Reference | None = None  # how many pulls a row stands for
    successes: Reference | None = None
    rate: Reference | None = None
    rate_unit: Literal["share", "percent"] | None = None
    trials: Reference | None = None
    failures: Reference | None = None
    person: Reference | None = None
    group: Reference | None = None  # in each of which the people's ids start again
    game: Reference | None = None
    round: Reference | None = None
    missed: tuple[str, ...] | None = None  # what stands in the machine's column when no choice was made


Answers: TypeAlias = dict[str, dict[str, Any]]  # each in the user's words, with the options that it sets


class TableQuestion(InputError):
    """The table can be read in more than one way. `option` settles it, as does any of the `answers`."""

    def __init__(self, message: str, option: str, answers: Answers | None = None) -> None:
        super().__init__(message)
        self.option, self.answers = option, answers or {}
