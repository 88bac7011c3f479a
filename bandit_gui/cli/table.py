"""The options that say how to read a table, which are those of the window's preview."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bandit_gui.cli.output import print_table, printable
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number
from bandit_gui.files.tables.plan import NO_COLUMN, ROLES, Layout, Plan, Unclear
from bandit_gui.files.tables.reading import Reading, read
from bandit_gui.files.tables.source import Source

_ROLE_HELP = {
    "person": "who pulled, or none",
    "game": "the game or block, each of which starts afresh, or none",
    "round": "the order of a game's pulls, or none",
    "machine": "the machine that a row's pull went to",
    "payout": "what that pull paid",
}
_ADVICE = {
    "header_row": "--header-row N says which row names the columns, and 0 that none does.",
    "decimal": "Add --decimal point or --decimal comma.",
    "layout": "For a column per machine add --layout columns; for a row per pull, --machine-column.",
    "machines": "Name the machines' columns with --machines.",
    "skip_text": "Correct it, or add --skip-text to leave such cells out.",
} | {role: f"Choose with --{role}-column." for role in ROLES}
_OPTIONS = ("sheet", "header_row", "decimal", "skip_text", "keep_totals", "layout", "machines", "replay")


def add_table_arguments(parser: ArgumentParser, of_people: bool = False) -> None:
    group = parser.add_argument_group("reading a table", "Give a column by its name, letter or number.")
    for role in ROLES if of_people else ("machine", "payout"):
        alias = ["--choice-column"] if of_people and role == "machine" else []
        group.add_argument(f"--{role}-column", *alias, metavar="C", help=_ROLE_HELP[role])
    if not of_people:
        group.add_argument(
            "--layout", choices=("columns", "rows"), help="a column per machine, or a row per pull"
        )
        group.add_argument("--machines", nargs="+", metavar="C", help="the columns that are machines")
        group.add_argument("--replay", action="store_true", help="pay each column's values in order")
    group.add_argument("--sheet", metavar="NAME", help="a spreadsheet's sheet")
    group.add_argument("--header-row", type=int, metavar="N", help="the row of column names; 0 for none")
    group.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark, for cells like 1,234")
    group.add_argument("--skip-text", action="store_true", help="leave out payouts that are not numbers")
    group.add_argument("--keep-totals", action="store_true", help="keep rows that look like totals")


def refuse_table_arguments(options: Namespace) -> None:
    """For a run of something else, on which they would silently have no effect."""
    for name in (*_OPTIONS, "machine_column", "payout_column"):
        if (value := getattr(options, name)) is not None and value is not False:
            raise InputError(f"--{name.replace('_', '-')} is for a table, such as a CSV or xlsx file.")


def read_machines(path: Path, options: Namespace) -> Reading:
    by_row = options.layout == "rows" or options.machine_column or options.payout_column
    by_column = options.layout == "columns" or options.machines or options.replay
    if by_row and by_column:
        raise InputError(
            "--machines and --replay are for a column per machine, and --machine-column and "
            "--payout-column for a row per pull. Use one kind."
        )
    reading = _read(
        path, options, "rows" if by_row else "columns" if options.layout or options.machines else None
    )
    if reading.plan.layout == "people":
        raise InputError(
            f"{printable(path.name)} looks like people's choices: `bandit-gui fit` finds the strategies they "
            "play like. To pool everyone's payouts into machines instead, add --layout rows."
        )
    if options.replay and reading.plan.layout == "rows":
        raise InputError("--replay needs a column per machine, and this table has a row per pull.")
    return _settled(reading, path)


def read_people(path: Path, options: Namespace) -> Reading:
    return _settled(_read(path, options, "people"), path)


def print_reading(reading: Reading) -> None:
    print(*map(printable, [reading.summary(), *reading.notes]), sep="\n", end="\n\n")


def print_machines(reading: Reading) -> None:
    print_reading(reading)
    rows = ([each.name, number(len(each.values)), number(each.expected(), 4)] for each in reading.machines)
    print_table(["Machine", "Payouts", "Average"], rows)
    print(flush=True)


def _read(path: Path, options: Namespace, layout: Layout | None) -> Reading:
    source = Source.of_file(path)
    plan = Plan(
        sheet=options.sheet,
        header_row=options.header_row,
        decimal=None if options.decimal is None else "." if options.decimal == "point" else ",",
        layout=layout,
        replay=getattr(options, "replay", False),
        skip_text=options.skip_text,
        keep_totals=options.keep_totals,
    )
    try:
        table, _ = source.table(plan)
        for role in ROLES:
            if (name := getattr(options, f"{role}_column", None)) is not None:
                is_none = name.lower() == "none" and role not in ("machine", "payout")
                plan = plan.choosing(role, NO_COLUMN if is_none else table.find(name))
        names: Sequence[str] = getattr(options, "machines", None) or ()
        if names:
            plan = replace(plan, machines=tuple(dict.fromkeys(map(table.find, names))))
    except InputError as error:
        return Reading(plan, problem=error)
    return read(source, plan)


def _settled(reading: Reading, path: Path) -> Reading:
    if (problem := reading.problem) is None:
        return reading
    advice = _ADVICE[problem.choice] if isinstance(problem, Unclear) else ""
    if reading.plan.layout == "rows" and isinstance(problem, Unclear) and problem.choice in ROLES:
        advice += " If each column is a machine, add --layout columns."
    raise InputError(printable(f"Cannot read {path.name}. {problem} {advice}".strip()))
