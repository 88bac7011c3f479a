"""What a column can be used for, and how one choice changes the options that went before."""

from dataclasses import replace
from typing import Any

from bandit_gui.files.tables.options import (
    COUNT_ROLES,
    NO_COLUMN,
    PAYOUT_ROLES,
    PEOPLE_ROLES,
    ROLES,
    TableOptions,
)
from bandit_gui.files.tables.reading import Reading

OWN_MACHINE, UNUSED = "machines", ""
USES = {  # the word over the column, and the menu's line
    "machine": ("Machine", "Machine: says which one was pulled"),
    "payout": ("Payout", "Payout: what the pull paid"),
    "plus": ("+ Payout", "Add it to the payout"),
    "minus": ("− Payout", "Take it off the payout"),
    "successes": ("Successes", "Successes, such as clicks"),
    "trials": ("Trials", "Trials, such as visitors"),
    "failures": ("Failures", "Failures"),
    "rate": ("Rate", "Rate of success"),
    "count": ("Pulls", "How many pulls the row stands for"),
    "person": ("Person", "Person: who pulled"),
    "group": ("Group", "Group: each has its own people"),
    "game": ("Game", "Game or block: each starts afresh"),
    "round": ("Round", "Round: the order of the pulls"),
    OWN_MACHINE: ("A machine", "A machine of its own, with these payouts"),
    UNUSED: ("Not used", "Not used"),
}
_DEPENDS_ON = {"payout": "win", "machine": "missed", "rate": "rate_unit"}
_RIVALS = {"successes": "rate", "rate": "successes", "trials": "failures", "failures": "trials"}


def menu_of(reading: Reading) -> list[tuple[str, ...]]:
    """In groups."""
    if reading.layout == "people":
        return [("machine", *PAYOUT_ROLES), PEOPLE_ROLES, (UNUSED,)]
    by_row = [("machine", *PAYOUT_ROLES), (*COUNT_ROLES, "count")]
    return (
        [(OWN_MACHINE, UNUSED), *by_row] if reading.layout == "columns" else [*by_row, (OWN_MACHINE, UNUSED)]
    )


def uses_in(reading: Reading) -> dict[int, str]:
    """By column."""
    own = {column.index: OWN_MACHINE for column in reading.machine_columns}
    return own | {column.index: role for role, column in reading.roles.items()}


def giving(reading: Reading, column: int, use: str) -> dict[str, Any]:
    """The changes that give a column this use, and take away whatever cannot hold beside it."""
    uses, options = uses_in(reading), reading.options
    if use == OWN_MACHINE or (use == UNUSED and reading.layout == "columns"):
        own = {index for index, each in uses.items() if each == OWN_MACHINE} - {column}
        return {"layout": "columns", "machines": tuple(sorted(own | {column} if use else own))}
    changes: dict[str, Any] = {"layout": "people" if reading.layout == "people" else "rows"}
    if use == "trials" and "payout" in reading.roles:  # its total is then divided by them
        changes["count"] = None
    elif use in COUNT_ROLES:
        changes |= dict.fromkeys([*PAYOUT_ROLES, "count", _RIVALS[use]])
    elif use in (*PAYOUT_ROLES, "count"):
        changes |= dict.fromkeys(COUNT_ROLES)
        if use != "payout" and (payout := reading.roles.get("payout")) and payout.index != column:
            changes["payout"] = payout.index
    for role in ROLES:
        if role != use and (uses.get(column) == role or getattr(options, role) == column):
            changes[role] = None if use else NO_COLUMN
    return changes | ({use: column} if use else {})


def changed_by(options: TableOptions, changes: dict[str, Any]) -> TableOptions:
    """An answer about one sheet, layout or column says nothing about another."""
    new = {name for name, value in changes.items() if getattr(options, name) != value}
    if new & {"sheet", "transpose"}:
        kept = TableOptions(
            layout="people" if options.layout == "people" else None, encoding=options.encoding
        )
        options = (
            kept if "sheet" in new else replace(kept, sheet=options.sheet, header_row=options.header_row)
        )
    forgotten: dict[str, Any] = {option: None for role, option in _DEPENDS_ON.items() if role in new}
    if layout := changes.get("layout"):
        unfit = {
            "columns": ROLES,
            "rows": ("machines", *PEOPLE_ROLES),
            "people": ("machines", "count", *COUNT_ROLES),
        }
        forgotten |= dict.fromkeys(unfit[layout])
    return replace(options, **forgotten | changes)
