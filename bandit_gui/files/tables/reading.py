"""What a table means: its machines, the people who played them, and what was left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import zip_longest

import numpy as np
from msgspec import UNSET

from bandit_gui.casino.fitting.history import Person
from bandit_gui.casino.inference.periods import within_periods
from bandit_gui.casino.inference.samples import size_of
from bandit_gui.casino.machines import MAX_MACHINES, MAX_RECORDED_PAYOUTS, MAX_TRIALS, Bernoulli, Recorded
from bandit_gui.casino.machines.base import WithinPeriods
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, flat_out
from bandit_gui.core.words import counted, distinct, listed, number
from bandit_gui.files.tables import names
from bandit_gui.files.tables.body import TOTAL, Body, rows_named, top_rows
from bandit_gui.files.tables.cells import quoted
from bandit_gui.files.tables.column import Column, label_key
from bandit_gui.files.tables.header import Rows
from bandit_gui.files.tables.options import NO_COLUMN, ROLES, Answers, Layout, TableOptions, TableQuestion
from bandit_gui.files.tables.payouts import counts_in, find_count, payouts_in, wins_and_trials
from bandit_gui.files.tables.people import missed_choices, people_in, refuse_unfittable
from bandit_gui.files.tables.roles import Casting, Roles
from bandit_gui.files.tables.sheet import check_limit
from bandit_gui.files.tables.source import Source
from bandit_gui.files.tables.survey import FEW, Survey, period_codes, repeats

_PHRASES = {"plus": "an addition in", "minus": "a deduction in", "count": "the number of pulls in"}


@dataclass
class Reading:
    """As far as it got: with a `problem`, the cells are still there to choose from."""

    options: TableOptions
    layout: Layout | None = None
    sheet: str = ""
    top: Rows = field(default_factory=dict)
    body: Body | None = None
    roles: Roles = field(default_factory=dict)
    machine_columns: list[Column] = field(default_factory=list)  # with a column per machine
    machines: list[Recorded | Bernoulli] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problem: InputError | None = None

    @property
    def sizes(self) -> list[int]:
        return list(map(size_of, self.machines))

    @property
    def pulls(self) -> int:
        return sum(self.sizes)

    def summary(self) -> str:
        """What was understood, in one sentence."""
        machines = counted(len(self.machines), "machine")
        if self.layout == "columns":
            return f"{machines}, one to a column, with {counted(self.pulls, 'payout')} in all."
        roles = [
            f"{_PHRASES.get(role, f'the {role} in')} {self.roles[role]}"
            for role in ROLES
            if role in self.roles
        ]
        pulls = f"{counted(self.pulls, 'pull')} of {machines}"
        if self.people:
            games = counted(sum(len(person.games) for person in self.people), "game")
            pulls = f"{counted(len(self.people), 'person', 'people')}, {games}, {pulls}"
        return f"{pulls}, with {listed(roles, 9)}."


def read(source: Source, options: TableOptions, pace: Pace = flat_out) -> Reading:
    """Never raises for a fault of the table: see `Reading.problem`."""
    reading = Reading(options, options.layout)
    try:
        reading.sheet, sheet = source.sheet(options, pace)
        reading.top, reading.notes = top_rows(sheet), source.notes(options, reading.sheet)
        reading.body, survey = body, _ = source.body(options, pace)
        reading.notes += body.notes
        given = {role: column for role in ROLES if (column := getattr(options, role)) is not None}
        reading.layout = options.layout or ("columns" if options.machines is not None else survey.layout())
        if not options.layout and given and reading.layout == "columns":
            reading.layout = "rows"
        if reading.layout == "columns":
            _read_columns(reading, body, survey, pace)
            return reading
        if reading.layout == "people":
            refuse_unfittable(body.columns)
        reading.roles = {role: body.find(column) for role, column in given.items() if column != NO_COLUMN}
        others: Answers = {}
        if reading.layout == "rows" and not (options.layout or given or survey.named) and survey.amounts:
            others["Each column is a machine"] = {"layout": "columns"}
            if survey.words and not repeats(survey.words[0]) and not options.transpose:
                others["Turn the table on its side"] = {"transpose": True}
        declined = given.keys() - reading.roles.keys()
        as_counts = cache(partial(body.as_counts, options=options))
        casting = Casting(survey, reading.roles, declined, reading.layout == "people", others, as_counts)
        _read_rows(reading, body, casting, pace)
    except InputError as error:
        reading.problem, reading.machines, reading.people = error, [], []
    return reading


def _read_columns(reading: Reading, body: Body, survey: Survey, pace: Pace) -> None:
    options, columns = reading.options, reading.machine_columns
    if options.machines is not None:
        columns += dict.fromkeys(map(body.find, options.machines))
    else:
        totals = [c for c in survey.amounts if TOTAL.fullmatch(c.heading) and len(survey.amounts) > 2]
        columns += [c for c in survey.amounts if c not in totals or [t.heading for t in totals] == ["Max"]]
        every: Answers = {"Each column is a machine": {"machines": tuple(c.index for c in columns)}}
        if suspects := survey.suspects(columns):
            rest = {
                "Ids or dates: leave out": {"machines": tuple(c.index for c in columns if c not in suspects)}
            }
            raise TableQuestion(
                f"Does {listed(list(map(str, suspects)))} hold payouts, or ids or dates?",
                "machines",
                rest | every,
            )
        words = [word for column in columns for word in names.words_of(column).split()]
        if (
            not options.layout
            and any(map(names.TRIALS.fullmatch, words))
            and any(map(names.SUCCESSES.fullmatch, words))
        ):
            raise TableQuestion(
                "These look like counts, which need a column that names each row's machine.",
                "machines",
                every,
            )
    if unused := [str(column) for column in survey.filled if column not in columns]:
        reading.notes.append(f"No machine is made from {listed(unused)}.")
    if not columns:
        example = "".join(f" {c.place(c.cells.filled)}." for c in survey.filled[-1:] if c.holds_words)
        raise TableQuestion(f"There is no column of payouts to make a machine from.{example}", "machines")
    amounts, gaps = [], []
    for column in columns:
        pace()
        amounts.append(values := body.amounts(column, options))
        if not (filled := ~np.isnan(values)).any():
            raise TableQuestion(f"The column {column} holds no numbers.", "machines")
        # Empty cells under a short column are not worth a word; an NA is.
        inside = np.arange(len(values)) < len(values) - filled[::-1].argmax()
        if not filled.all() and (missing := ~filled & (inside | column.cells.filled)).any():
            gaps.append(f"{number(int(missing.sum()))} in {column}")
    if len(currencies := {unit for column in columns for unit in column.numbers.units} - {"", "%"}) > 1:
        raise TableQuestion(
            f"Amounts in {listed(sorted(currencies))} cannot be compared. Convert them, or choose "
            "machines that pay in one currency.",
            "machines",
        )
    if gaps:
        moved = " Later values move up to take their turns." if options.replay else ""
        reading.notes.append(f"Cells without a number are left out, not read as 0: {listed(gaps)}.{moved}")
    amounts = [values[~np.isnan(values)] if np.isnan(values).any() else values for values in amounts]
    # A totals row need not say so. But 1, 2, 3 is more likely chance.
    if all(map(_ends_in_total, amounts)) and sum(len(v[:-1].nonzero()[0][1:]) for v in amounts) >= 3:
        body.has_totals = True
        if not options.keep_totals:
            amounts = [values[:-1] for values in amounts]
            reading.notes.append("Each column's last number is left out: the sum or average of those above.")
    _record(reading, _named(reading, [column.name for column in columns]), amounts)


def _ends_in_total(values: Array) -> bool:
    """An average may be rounded. One that is also among the payouts is most likely just another payout."""
    last, rest = values[-1], values[:-1]
    averages = (
        [round(rest.mean(), places) for places in range(2, 17)] if len(rest) > 3 and last not in rest else []
    )
    return len(rest) > 0 and bool(np.isclose([rest.sum(), *averages], last, rtol=1e-6, atol=0).any())


def _read_rows(reading: Reading, body: Body, casting: Casting, pace: Pace) -> None:
    casting.settle()
    options, roles, machine = reading.options, reading.roles, reading.roles["machine"]
    if machine.kinds > FEW and len(machine.cells[:100_000].coded()[0]) > 4 * MAX_MACHINES:
        raise TableQuestion(f"{machine} names more than {number(MAX_MACHINES)} machines.", "machine")
    pace()
    if "payout" in roles:
        find_count(casting, paid := payouts_in(body, roles, options, reading.notes))
        casting.ask_for_trials()
        pulls = counts_in(body, roles["count"], options) if "count" in roles else None
    else:
        paid, pulls = wins_and_trials(body, roles, options)
    labels, codes = machine.labels
    missed = missed_choices(machine, paid) if options.missed is None and casting.of_people else options.missed
    misses = [code for code, name in enumerate(labels) if label_key(name) in map(label_key, missed or ())]
    lacking = {"choice was made": np.isin(codes, misses)}
    lacking |= {"payout": np.isnan(paid)} if pulls is None else {"counts": np.isnan(paid + pulls)}
    kept = np.ones(len(paid), bool)
    for what, missing in (_unlabelled(roles, pace) | lacking).items():
        if (kept & missing).any():
            reading.notes.append(f"{rows_named(body.rows[kept & missing])} left out: no {what}.")
        kept &= ~missing
    if pulls is not None:
        kept &= pulls > 0
    if not kept.any():
        raise InputError("No row has both a machine and a payout.")
    paid, codes = (paid, codes) if kept.all() else (paid[kept], codes[kept])
    rows = np.bincount(codes, minlength=len(labels))
    choices = codes if rows.all() else ((rows > 0).cumsum() - 1)[codes]
    if unpaid := [quoted(name) for code, name in enumerate(labels) if not rows[code] and code not in misses]:
        reading.notes.append(f"No machine is made for {listed(unpaid)}: no payouts.")
    if rare := [quoted(labels[code]) for code in ((rows > 0) & (rows < min(3, rows.max() / 5))).nonzero()[0]]:
        reading.notes.append(f"Check the spelling of {listed(rare)}: hardly any rows have that machine.")
    titles = _named(reading, [labels[code] for code in rows.nonzero()[0]])
    fair: list[WithinPeriods] = []
    if not casting.of_people and (periods := casting.free(casting.survey.periods)):
        times = np.ones(len(paid)) if pulls is None else pulls[kept]
        period = period_codes(periods[0])[kept]
        fair = within_periods(choices, period, paid * times if "count" in roles else paid, times)
    if pulls is not None:
        pulls = pulls[kept]
        if "count" not in roles or np.isin(paid, (0, 1)).all():
            wins = paid * pulls if "count" in roles else paid
            _count(reading, titles, np.bincount(choices, wins), np.bincount(choices, pulls), fair)
            return
        check_limit(pulls.sum(), MAX_RECORDED_PAYOUTS, "payouts")
        paid, choices = (np.repeat(each, pulls.astype(int)) for each in (paid, choices))
    if len(titles) == len(paid):
        reading.notes.append("Each machine has only one row, so it will always pay the same.")
    by_machine = paid[np.argsort(choices.astype(np.int16), kind="stable")]
    _record(reading, titles, np.split(by_machine, np.bincount(choices).cumsum()[:-1]), fair)
    if casting.of_people:
        if "person" not in roles:
            reading.notes.append("No column names the person, so all rows are read as one person's.")
        reading.people = people_in(casting, kept, choices, paid, reading.notes)


def _unlabelled(roles: Roles, pace: Pace) -> dict[str, Array]:
    """For each role that is a label, the rows without one."""
    found = {}
    for role in filter(roles.__contains__, ("person", "group", "game", "machine")):
        pace()
        labels, codes = roles[role].labels
        found[role] = missing = codes < 0
        if missing.sum() > (~missing).sum() == len(labels) > 0:
            advice = "is named only once, as in merged cells: fill the name into all of its rows."
            raise InputError(f"{roles[role].place(missing)}. Each {role} {advice}")
    return found


def _count(
    reading: Reading, titles: list[str], wins: Array, trials: Array, fair: Sequence[WithinPeriods]
) -> None:
    check_limit(trials.max(), MAX_TRIALS, "trials")
    for name, won, tried, moved in zip_longest(titles, wins.tolist(), trials.tolist(), fair):
        reading.machines.append(
            Bernoulli(name=name, p=won / tried, trials=int(tried), within_periods=moved or UNSET)
        )


def _named(reading: Reading, labels: list[str]) -> list[str]:
    check_limit(len(labels), MAX_MACHINES, "machines")
    reading.notes += ["With only one machine, there is nothing to choose between."] * (len(labels) == 1)
    return distinct(label[:72] for label in labels)


def _record(
    reading: Reading, titles: list[str], amounts: list[Array], fair: Sequence[WithinPeriods] = ()
) -> None:
    check_limit(sum(map(len, amounts)), MAX_RECORDED_PAYOUTS, "payouts")
    replays = reading.options.replay and reading.layout == "columns"
    for name, values, moved in zip_longest(titles, amounts, fair):
        machine = Recorded.of(
            values,
            name=name,
            order="replay" if replays else "resample",
            within_periods=moved or UNSET,
        )
        machine.expected()  # worked out now, off the window's thread
        reading.machines.append(machine)
