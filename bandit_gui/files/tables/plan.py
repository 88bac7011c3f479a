"""What a user can choose about how a table is read."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from bandit_gui.core.errors import InputError

# A column per machine, a row per pull, or a row per pull of people's games.
Layout: TypeAlias = Literal["columns", "rows", "people"]
NO_COLUMN = -1
NO_HEADER = 0
ROLES = ("person", "game", "round", "machine", "payout")


@dataclass(frozen=True)
class Plan:
    """None leaves it to the reader. Columns count from 0, and rows from 1 as in a spreadsheet."""

    sheet: str | None = None
    header_row: int | None = None
    decimal: Literal[".", ","] | None = None
    layout: Layout | None = None
    machines: tuple[int, ...] | None = None  # with a column per machine
    machine: int | None = None  # the machine that a row's pull went to
    payout: int | None = None
    person: int | None = None
    game: int | None = None
    round: int | None = None
    replay: bool = False
    skip_text: bool = False  # leave out payouts that are not numbers, instead of refusing them
    keep_totals: bool = False

    def choosing(self, choice: str, value: Any) -> "Plan":
        return replace(self, **{choice: value})

    def roles(self) -> dict[str, int]:
        """The column of each role that has one."""
        return {role: index for role in ROLES if (index := getattr(self, role)) not in (None, NO_COLUMN)}


class Unclear(InputError):
    """The table can be read in more than one way; the plan's field `choice` would settle it."""

    def __init__(self, message: str, choice: str) -> None:
        super().__init__(message)
        self.choice = choice
