"""The options that say how to read a table, which are those of the window's preview."""

import re
import shlex
from argparse import ArgumentParser, Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from bandit_gui.api.tables import column_word
from bandit_gui.api.text import printable
from bandit_gui.core.errors import InputError
from bandit_gui.files.tables.options import (
    COUNT_ROLES,
    NO_COLUMN,
    PEOPLE_ROLES,
    ROLES,
    TableOptions,
    TableQuestion,
)
from bandit_gui.files.tables.reading import Reading, read
from bandit_gui.files.tables.source import Source

_ROLE_HELP = {
    "person": "who pulled, or none",
    "group": "a condition in each of which the people's ids start again, or none",
    "game": "the game or block, each of which starts afresh, or none",
    "round": "the order of a game's pulls, or none",
    "machine": "the machine that a row belongs to",
    "payout": "what a pull paid",
    "plus": "an amount to add to the payout",
    "minus": "an amount to take off the payout",
    "count": "how many pulls a row stands for, or none",
    "successes": "how many of a row's trials were won",
    "rate": "the share of a row's trials that were won",
    "trials": "how many trials a row counts, by which a payout is divided; or none",
    "failures": "how many trials were lost, in place of --trials-column",
}
_OPTIONAL_ROLES = (*PEOPLE_ROLES, "payout", "count", "trials")
_MARKS = {"point": ".", "comma": ","}
_ADVICE = {  # for a question that has no answers to offer
    "header_row": "--header-row N says which row names the columns, and 0 that none does.",
    "encoding": "Give --encoding a name such as utf-8, cp1252 or mac-roman.",
    "machines": "Name the machines' columns with --machines.",
}


def add_table_arguments(parser: ArgumentParser, of_people: bool = False) -> None:
    group = parser.add_argument_group("reading a table", "Give a column by its name, letter or number.")
    add = group.add_argument
    for role in ROLES:
        if role not in (("count", *COUNT_ROLES) if of_people else PEOPLE_ROLES):
            alias = ["--choice-column"] if of_people and role == "machine" else []
            add(_flag(role), *alias, dest=role, metavar="C", help=_ROLE_HELP[role])
    add("--win", metavar="WORD", help="the word among the payouts that pays 1; the others pay 0")
    add("--missed", nargs="+", metavar="CODE", help="what stands for a trial without a choice")
    add("--no-misses", dest="missed", action="store_const", const=(), help="every choice is a machine")
    if not of_people:
        add("--rate-unit", choices=("share", "percent"), help="whether a rate of 5%% is written 0.05 or 5")
        add("--layout", choices=("columns", "rows"), help="a column per machine, or one that names them")
        add("--machines", nargs="+", metavar="C", help="the columns that are machines")
        add("--replay", action="store_true", help="pay each column's values in order")
        add("--transpose", action="store_true", help="turn the table on its side first")
    add("--sheet", metavar="NAME", help="a spreadsheet's sheet")
    add("--encoding", metavar="NAME", help="a text file's encoding, such as utf-8, cp1250 or mac-roman")
    add("--header-row", type=int, metavar="N", help="the row of column names; 0 for none")
    add("--row-names", action="store_true", help="each row starts with a name that has no heading, as in R")
    add("--decimal", choices=_MARKS, help="the decimal mark, for cells like 1,234")
    add("--skip-text", action="store_true", help="leave out payouts that are not numbers")
    add("--keep-totals", action="store_true", help="keep rows that look like totals")


def refuse_table_arguments(arguments: Namespace) -> None:
    """For a run of something else, on which they would silently have no effect."""
    for name in _given(arguments):
        raise InputError(f"{_flag(name)} is for a table, such as a CSV or xlsx file.")


def read_machines(path: Path, arguments: Namespace) -> Reading:
    options = _options(arguments)
    given = _given(arguments).keys()
    by_row = given & {*ROLES, "win", "missed"} or options.layout == "rows"
    if by_row and (given & {"machines", "replay"} or options.layout == "columns"):
        raise InputError(
            "--machines and --replay are for a column per machine, and options such as --machine-column "
            "for a column that names the machines. Use one kind."
        )
    source = Source.of_file(path)
    reading = read(source, replace(options, layout="rows") if by_row else options)
    if reading.layout == "people":
        raise InputError(
            f"{printable(path.name)} looks like people's choices: `bandit-gui fit` finds the strategies they "
            "play like. To pool everyone's payouts into machines instead, add --layout rows."
        )
    if options.replay and reading.layout == "rows" and not reading.problem:
        raise InputError("--replay needs a column per machine, and this table has a row per pull.")
    return _settled(reading, source, path)


def read_people(path: Path, arguments: Namespace) -> Reading:
    source = Source.of_file(path)
    return _settled(read(source, replace(_options(arguments), layout="people")), source, path)


def print_reading(reading: Reading) -> None:
    print(*map(printable, [reading.summary(), *reading.notes]), sep="\n", end="\n\n")


def _flag(option: str) -> str:
    return f"--{option}-column" if option in ROLES else f"--{option.replace('_', '-')}"


def _given(arguments: Namespace) -> dict[str, Any]:
    values = {field.name: getattr(arguments, field.name, None) for field in fields(TableOptions)}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def _options(arguments: Namespace) -> TableOptions:
    given = _given(arguments)
    for name, value in given.items():
        if isinstance(value, list):
            given[name] = tuple(value)
        elif name == "decimal":
            given[name] = _MARKS[value]
        elif name in _OPTIONAL_ROLES and value.lower() == "none":
            given[name] = NO_COLUMN
    return TableOptions(**given)


def _settled(reading: Reading, source: Source, path: Path) -> Reading:
    if (problem := reading.problem) is None:
        return reading
    lines = [f"Cannot read {path.name}. {problem}"]
    if isinstance(problem, TableQuestion) and problem.answers:
        lines[0] += " To settle it, add one of:" if len(problem.answers) > 1 else " To settle it, add:"
        for words, options in problem.answers.items():
            typed = " ".join(_typed(reading, name, value) for name, value in options.items())
            lines.append(f"  {typed}" if words in typed else f"  {typed}  ({words})")
    elif isinstance(problem, TableQuestion):
        lines[0] += " " + _ADVICE.get(problem.option, f"Choose with {_flag(problem.option)}.")
    if source.encoding == "cp1252" and not reading.options.encoding:
        lines.append("If its letters or currency signs look wrong, give the file's --encoding.")
    raise InputError("\n".join(map(printable, lines)))


def _typed(reading: Reading, option: str, value: Any) -> str:
    """An option as it is typed."""
    if value == ():
        return "--no-misses"
    words = [] if value is True else list(value) if isinstance(value, tuple) else [value]
    if option in (*ROLES, "machines"):
        words = ["none" if index == NO_COLUMN else column_word(reading, index) for index in words]
    elif option == "decimal":
        words = [word for word, mark in _MARKS.items() if mark == value]
    safe = (str(word) if re.fullmatch(r"[-\w.]+", str(word)) else _quoted(word) for word in words)
    return " ".join([_flag(option), *safe])


def _quoted(word: str) -> str:
    """Double quotation marks work in every shell, unless the word has signs that one of them expands."""
    return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'
