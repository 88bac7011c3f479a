"""A spreadsheet of payouts, read as machines."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from bandit_gui.api.text import printable, text_table
from bandit_gui.casino.machines import Machine
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import convert
from bandit_gui.core.words import letters, number
from bandit_gui.files.tables.experiment import experiment_from
from bandit_gui.files.tables.options import NO_COLUMN, ROLES, TableOptions, TableQuestion
from bandit_gui.files.tables.reading import Reading, read
from bandit_gui.files.tables.source import Source


class Table:
    """Give `machines` to `compare`, or the whole to `run` for the usual strategies."""

    def __init__(self, reading: Reading, title: str) -> None:
        self.machines: list[Machine] = list(reading.machines)
        self.sizes: list[int] = reading.sizes  # the pulls that each machine was made from
        self.summary: str = reading.summary()  # what was understood
        self.notes: list[str] = reading.notes  # what was left out, and why
        self.experiment = experiment_from(reading, title)

    def understood(self) -> str:
        """The summary and the notes."""
        return "\n".join(map(printable, [self.summary, *self.notes]))

    def __repr__(self) -> str:
        machines = zip(self.machines, self.sizes, strict=True)
        rows = ([machine.name, number(size), number(machine.expected(), 4)] for machine, size in machines)
        return "\n".join([self.understood(), "", text_table(["Machine", "Payouts", "Average"], rows)])


def read_table(path: Path, options: dict[str, Any]) -> Table:
    known = [field.name for field in fields(TableOptions)]
    for name in options.keys() - known:
        raise InputError(f'A table has no option called "{name}". It has: {", ".join(known)}.')
    reading = read(Source.of_file(path), convert(options, TableOptions))
    if reading.layout == "people":
        raise InputError(
            f"{path.name} looks like people's choices: `bandit-gui fit` finds the strategies they play like. "
            "To pool everyone's payouts into machines instead, add layout='rows'."
        )
    if (problem := reading.problem) is None:
        return Table(reading, path.stem)
    lines = [f"Cannot read {path.name}. {problem}"]
    if isinstance(problem, TableQuestion) and problem.answers:
        lines[0] += " To settle it, add one of:" if len(problem.answers) > 1 else " To settle it, add:"
        for words, settings in problem.answers.items():
            lines.append(f"  {', '.join(_typed(reading, *each) for each in settings.items())}  ({words})")
    elif isinstance(problem, TableQuestion):
        lines[0] += f" Settle it with {problem.option}=…"
    raise InputError("\n".join(map(printable, lines)))


def column_word(reading: Reading, index: int) -> str:
    """Its heading, or its letter where that would not single it out."""
    assert reading.body
    headings = [column.heading.casefold() for column in reading.body.columns]
    is_plain = headings.count(headings[index]) == 1 and headings[index][:1] not in ("", "-")
    return reading.body.columns[index].heading if is_plain else letters(index)


def _typed(reading: Reading, option: str, value: Any) -> str:
    if option in ROLES and value != NO_COLUMN:
        value = column_word(reading, value)
    elif option == "machines":
        value = [column_word(reading, index) for index in value]
    return f"{option}={value!r}"
