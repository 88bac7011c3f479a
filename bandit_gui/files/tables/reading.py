"""What a table means: its machines, the people who played them, and what was left out."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

import numpy as np

from bandit_gui.casino.fitting.history import Person
from bandit_gui.casino.machines import MAX_MACHINES, MAX_RECORDED_PAYOUTS, Recorded
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, flat_out
from bandit_gui.core.words import counted, distinct, listed, number
from bandit_gui.files.tables.cells import quoted
from bandit_gui.files.tables.column import Column
from bandit_gui.files.tables.header import Rows
from bandit_gui.files.tables.people import people_in
from bandit_gui.files.tables.plan import NO_COLUMN, ROLES, Plan, Unclear
from bandit_gui.files.tables.roles import Roles
from bandit_gui.files.tables.source import Source
from bandit_gui.files.tables.table import Table, rows_named, top_rows


@dataclass
class Reading:
    """As far as it got: with a `problem`, the plan and the cells are still there to choose from."""

    plan: Plan  # with the reader's own choices filled in
    top: Rows = field(default_factory=dict)
    table: Table | None = None
    machines: list[Recorded] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    has_totals: bool = False
    problem: InputError | None = None

    @property
    def pulls(self) -> int:
        return sum(len(machine.values) for machine in self.machines)

    def summary(self) -> str:
        """What was understood, in one sentence."""
        assert self.table
        plan, columns, machines = self.plan, self.table.columns, counted(len(self.machines), "machine")
        if plan.layout == "columns":
            return f"{machines}, one to a column, with {counted(self.pulls, 'payout')} in all."
        roles = listed([f"the {role} in {quoted(columns[i].name)}" for role, i in plan.roles().items()], 5)
        pulls = f"{counted(self.pulls, 'pull')} of {machines}"
        if self.people:
            games = counted(sum(len(person.games) for person in self.people), "game")
            pulls = f"{counted(len(self.people), 'person', 'people')}, {games}, {pulls}"
        return f"{pulls}, with {roles}."


def read(source: Source, plan: Plan, pace: Pace = flat_out) -> Reading:
    """Never raises for a fault of the table: see `Reading.problem`."""
    reading = Reading(plan)
    try:
        sheet = source.sheet_name(plan.sheet, pace)
        reading.plan, reading.top = replace(plan, sheet=sheet), top_rows(source.sheet(sheet, pace))
        if plan.sheet is None and len(source.sheet_names) > 1:
            reading.notes.append(f"Of {len(source.sheet_names)} sheets, this is {quoted(sheet)}.")
        table, roles = source.table(reading.plan, pace)
        reading.table, reading.has_totals = table, table.has_totals
        reading.notes += table.notes
        reading.plan = replace(
            reading.plan, header_row=table.header_row, layout=plan.layout or roles.layout()
        )
        if reading.plan.layout == "columns":
            _read_columns(reading, table, roles, pace, is_guess=not plan.layout and plan.machines is None)
        else:
            _read_rows(reading, table, roles, pace)
    except InputError as error:
        reading.problem, reading.machines, reading.people = error, [], []
    return reading


def _read_columns(reading: Reading, table: Table, roles: Roles, pace: Pace, is_guess: bool) -> None:
    if reading.plan.machines is None:
        reading.plan = replace(reading.plan, machines=tuple(column.index for column in roles.amounts))
    plan = reading.plan
    assert plan.machines is not None
    unused = defaultdict(list)
    for index, why in roles.unfit.items():
        if index not in plan.machines and (table.columns[index].heading or table.columns[index].sample):
            unused[why].append(table.columns[index])
    for why, columns in unused.items():
        names = listed([quoted(column.name) for column in columns])
        if len(columns) > 1:
            why = "each" + why.removeprefix("it")
        reading.notes.append(f"{names} {'is no machine' if len(columns) == 1 else 'are no machines'}: {why}.")
    if not plan.machines:
        texts = [c for c in table.columns if c.sample and not c.holds_numbers and not c.holds_dates]
        example = f" {texts[-1].place(int((texts[-1].cells != '').argmax()))}." if texts else ""
        raise Unclear(f"There is no column of payouts to make a machine from.{example}", "machines")
    if is_guess and (coded := roles.coded()):
        reading.plan = replace(plan, layout=None)
        raise Unclear(f"{coded.place(0)}, which could be a payout or the number of a machine.", "layout")
    if is_guess and roles.is_sideways():
        reading.plan = replace(plan, layout=None)
        advice = "If each row is a machine, turn the table on its side first (Paste Special, Transpose)."
        raise Unclear(f"{table.columns[0].place(0)}, which could be a machine's name. {advice}", "layout")
    columns = [table.columns[index] for index in plan.machines]
    amounts = []
    for column in columns:
        pace()
        amounts.append(table.amounts(column, plan))
    if len(currencies := {unit for column in columns for unit in column.numbers.units} - {"", "%"}) > 1:
        reading.notes.append(
            f"Amounts in {listed(sorted(currencies))} are compared as they stand, unconverted."
        )
    _drop_sums(reading, table, amounts)
    gaps = []
    for column, values in zip(columns, amounts, strict=True):
        filled = ~np.isnan(values)
        if not filled.any():
            raise Unclear(f"The column {quoted(column.name)} holds no numbers.", "machines")
        # Empty cells under a short column are not worth a word; an NA is.
        inside = np.arange(len(values)) < len(values) - filled[::-1].argmax()
        if not filled.all() and (missing := ~filled & (inside | _is_marked_missing(column))).any():
            gaps.append(f"{number(int(missing.sum()))} in {quoted(column.name)}")
    if gaps:
        moved = " Later values move up to take their turns." if plan.replay else ""
        reading.notes.append(f"Cells without a number are left out, not read as 0: {listed(gaps)}.{moved}")
    _make_machines(reading, [c.name for c in columns], [values[~np.isnan(values)] for values in amounts])


def _is_marked_missing(column: Column) -> Array:
    return (column.cells != "") & np.isnan(column.numbers.with_point)


def _drop_sums(reading: Reading, table: Table, amounts: list[Array]) -> None:
    """A totals row need not say so: each column then ends in the sum or the average of the rest."""
    ends, evidence = [], 0
    for values in amounts:
        (filled,) = (~np.isnan(values)).nonzero()
        rest = values[filled[:-1]]
        if not len(rest) or not _sums_up(values[filled[-1]], rest):
            return
        ends.append(filled[-1])
        evidence += int(np.count_nonzero(rest)) - 1 if rest.sum() else 0
    if evidence < 3:
        return  # 1, 2, 3 is more likely chance
    reading.has_totals = True
    if not reading.plan.keep_totals:
        for place, end in enumerate(ends):
            amounts[place] = np.where(np.arange(len(amounts[place])) == end, np.nan, amounts[place])
        reading.notes.append(
            f"{rows_named(table.rows[np.unique(ends)])} left out: the sum or average of the rows above."
        )


def _sums_up(last: float, rest: Array) -> bool:
    average = float(rest.mean())
    # An average may be rounded. One that is also among the payouts is most likely just another payout.
    forms = [average, *(round(average, decimals) for decimals in range(2, 7))]
    is_average = np.isclose(forms, last, rtol=1e-6, atol=0).any() and len(rest) > 3 and last not in rest
    return bool(is_average or np.isclose(rest.sum(), last, rtol=1e-6, atol=0))


def _read_rows(reading: Reading, table: Table, roles: Roles, pace: Pace) -> None:
    _choose_columns(reading, table, roles)
    plan = reading.plan
    assert plan.machine is not None and plan.payout is not None
    pace()
    amounts, machine = table.amounts(table.columns[plan.payout], plan), table.columns[plan.machine]
    if len(set(machine.cells[:100_000].tolist())) > 4 * MAX_MACHINES:
        raise Unclear(f"{quoted(machine.name)} names more than {number(MAX_MACHINES)} machines.", "machine")
    kept = np.ones(len(amounts), bool)
    for role, index in plan.roles().items():
        pace()
        if role == "round":
            continue
        column = table.columns[index]
        missing = kept & (np.isnan(amounts) if role == "payout" else column.labels.codes < 0)
        if role != "payout" and missing.sum() > (kept & ~missing).sum() == len(column.labels.names) > 0:
            raise InputError(
                f"{column.place(int(missing.argmax()))}. Each {role} is named only once, as in merged cells: "
                "fill the name into all of its rows."
            )
        if missing.any():
            reading.notes.append(f"{rows_named(table.rows[missing])} left out: no {role}.")
        kept &= ~missing
    if not kept.any():
        raise InputError("No row has both a machine and a payout.")
    used, choices = np.unique(machine.labels.codes[kept], return_inverse=True)
    names, amounts = [machine.labels.names[code] for code in used], amounts[kept]
    if unpaid := sorted(set(machine.labels.names) - set(names)):
        reading.notes.append(f"No machine is made for {listed(list(map(quoted, unpaid)))}: no payouts.")
    counts = np.bincount(choices)
    if rare := [
        quoted(name) for name, count in zip(names, counts, strict=True) if 3 > count < counts.max() / 5
    ]:
        reading.notes.append(f"Check the spelling of {listed(rare)}: hardly any rows have that machine.")
    if len(names) == len(amounts):
        reading.notes.append("Each machine has only one row, so it will always pay the same.")
    by_machine = amounts[np.argsort(choices, kind="stable")]
    _make_machines(reading, names, np.split(by_machine, counts.cumsum()[:-1]))
    if plan.layout == "people":
        reading.people = people_in(table, plan, kept, choices, amounts, reading.notes)


def _choose_columns(reading: Reading, table: Table, roles: Roles) -> None:
    """Fill in each role that only one column can play, and ask about the first that is in doubt."""
    of_people, doubts = reading.plan.layout == "people", []
    if not of_people:
        reading.plan = replace(reading.plan, person=None, game=None, round=None)
    reading.plan = replace(reading.plan, replay=False)
    for role in ROLES if of_people else ("machine", "payout"):
        if getattr(reading.plan, role) is not None:
            continue
        taken = set(reading.plan.roles().values())
        candidates = {
            "person": roles.people,
            "game": roles.games,
            "round": roles.rounds,
            "machine": roles.choices if of_people else roles.machines,
        }
        found = roles.payouts(taken) if role == "payout" else candidates[role]()
        found = [column for column in found if column.index not in taken]
        if len(found) == 1 or (not found and role not in ("machine", "payout")):
            reading.plan = reading.plan.choosing(role, found[0].index if found else NO_COLUMN)
            continue
        names = [quoted(column.name) for column in found or table.columns]
        options = " or ".join(listed(names, 8).rsplit(" and ", 1))
        hint = f"It could be {options}." if found else f"The columns are {listed(names, 8)}."
        doubts.append(Unclear(f"Which column holds the {role}? {hint}", role))
    if doubts:
        raise doubts[0]
    used = list(reading.plan.roles().values())
    if twice := [index for index in used if used.count(index) > 1]:
        raise InputError(f"The column {quoted(table.columns[twice[0]].name)} is chosen for two things.")
    if of_people and reading.plan.person == NO_COLUMN:
        reading.notes.append("No column names the person, so all rows are read as one person's.")


def _make_machines(reading: Reading, names: list[str], amounts: list[Array]) -> None:
    if len(names) > MAX_MACHINES:
        raise InputError(
            f"That makes {number(len(names))} machines, and the limit is {number(MAX_MACHINES)}."
        )
    if (total := sum(map(len, amounts))) > MAX_RECORDED_PAYOUTS:
        raise InputError(
            f"That makes {number(total)} payouts, and the limit is {number(MAX_RECORDED_PAYOUTS)}."
        )
    if len(names) == 1:
        reading.notes.append("With only one machine, there is nothing to choose between.")
    for name, values in zip(distinct(name[:72] for name in names), amounts, strict=True):
        machine = Recorded(
            name=name, values=tuple(values.tolist()), order="replay" if reading.plan.replay else "resample"
        )
        machine.expected()  # worked out now, off the window's thread
        reading.machines.append(machine)
