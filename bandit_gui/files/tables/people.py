"""Sorts the rows of a table of choices into people and their games."""

import numpy as np

from bandit_gui.casino.fitting.history import History, Person
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number
from bandit_gui.files.tables.cells import quoted
from bandit_gui.files.tables.plan import Plan, Unclear
from bandit_gui.files.tables.table import Table

MAX_PEOPLE = 20_000
MAX_GAMES = 200_000


def people_in(
    table: Table, plan: Plan, kept: Array, choices: Array, payouts: Array, notes: list[str]
) -> list[Person]:
    """`choices` and `payouts` are those of the `kept` rows."""
    columns = {role: table.columns[index] for role, index in plan.roles().items()}
    person, game = (
        columns[role].labels.codes[kept] if role in columns else np.zeros(len(choices), np.intp)
        for role in ("person", "game")
    )
    order = np.lexsort((game, person))
    starts = np.diff(person[order], prepend=-1).astype(bool) | np.diff(game[order], prepend=-1).astype(bool)
    if column := columns.get("round"):
        rounds, places = column.numbers.with_point[kept], kept.nonzero()[0]
        if (missing := ~np.isfinite(rounds)).any():
            raise Unclear(f"{column.place(places[missing.argmax()])}, which is no round number.", "round")
        by_round = np.lexsort((rounds, game, person))
        steps = np.diff(rounds[order], prepend=-np.inf)
        if not (twice := (np.diff(rounds[by_round], prepend=np.nan) == 0) & ~starts).any():
            if (by_round != order).any():
                notes.append(f"The rows are put in the order of {quoted(column.name)}.")
            order = by_round
        elif (steps[~starts] != 0).all() and (steps[~starts] == 1).mean() >= 0.5:
            starts |= steps < 0
            notes.append(f"A new game begins wherever {quoted(column.name)} starts again.")
        else:
            place = column.place(places[by_round[twice.argmax()]])
            raise Unclear(f"{place}, but that person's game already has such a round.", "round")
    owners = person[order][starts]
    for count, most, noun in ((len(set(owners)), MAX_PEOPLE, "people"), (len(owners), MAX_GAMES, "games")):
        if count > most:
            raise InputError(f"That makes {number(count)} {noun}, and the limit is {number(most)}.")
    names = columns["person"].labels.names if "person" in columns else ["Everyone"]
    people = {owner: Person(names[owner], []) for owner in dict.fromkeys(owners.tolist())}
    for owner, rows in zip(owners.tolist(), np.split(order, starts.nonzero()[0][1:]), strict=True):
        people[owner].games.append(History(choices[rows], payouts[rows]))
    return list(people.values())
