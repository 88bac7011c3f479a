"""Sorts the rows of a table of choices into people and their games."""

from dataclasses import replace

import numpy as np

from bandit_gui.casino.fitting.history import History, Person
from bandit_gui.casino.fitting.offers import with_offers
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import counted, listed
from bandit_gui.files.tables.cells import quoted
from bandit_gui.files.tables.column import Column, label_key
from bandit_gui.files.tables.options import NO_COLUMN, Answers, TableQuestion
from bandit_gui.files.tables.roles import Casting
from bandit_gui.files.tables.sheet import check_limit
from bandit_gui.files.tables.survey import FEW

MAX_PEOPLE, MAX_GAMES = 20_000, 200_000
_MISS_WORDS = {"none", "miss", "missed", "missing", "timeout", "no response", "[]", "-", "?"}
_MISS_CODES = {"-1", "-9", "99", "-99", "999", "-999"}


def refuse_unfittable(columns: list[Column]) -> None:
    """The app's own tables of pulls say when a game had rules that the fitted strategies do not know."""
    headings = {column.heading for column in columns}
    if not headings >= {"round", "payout"}:
        return
    if "context" in headings or any(heading.startswith("feature ") for heading in headings):
        why = "a game with contexts, because the strategies compared do not see them"
    elif "known_after_round" in headings:
        why = "a game with late payouts, because the strategies compared learn each one at once"
    else:
        return
    raise InputError(f"No strategy can be fitted to the pulls of {why}.")


def missed_choices(machine: Column, paid: Array) -> tuple[str, ...]:
    """0 is also a name for the first machine, but that one is chosen often, and its payouts vary."""
    names, codes = machine.labels
    words = tuple(name for name in names if label_key(name) in _MISS_WORDS)
    doubted = [name for name in names if label_key(name) in _MISS_CODES]
    if "0" in names and len(zero := paid[(codes == names.index("0")) & ~np.isnan(paid)]):
        doubted += ["0"] if np.ptp(zero) == 0 or len(zero) < len(paid) / len(names) / 4 else []
    if not doubted or (len(doubted) == 1 and len(names) - len(words) <= 2):  # a choice takes two machines
        return words
    answers: Answers = {f"{name} is a missed trial": {"missed": (name, *words)} for name in doubted}
    if len(doubted) > 1:
        answers["All of them are missed trials"] = {"missed": (*doubted, *words)}
    question = f"Is {listed(list(map(quoted, doubted)))} in {machine} a machine, or a trial without a choice?"
    raise TableQuestion(question, "missed", answers | {"It is a machine": {"missed": words}})


def people_in(casting: Casting, kept: Array, choices: Array, paid: Array, notes: list[str]) -> list[Person]:
    """`choices` and `paid` are those of the `kept` rows."""
    roles = casting.roles
    person, group, game = (
        roles[role].labels[1][kept] if role in roles else np.zeros(len(choices), np.intp)
        for role in ("person", "group", "game")
    )
    order = np.lexsort((game, person, group))
    starts = np.diff(np.stack([group, person, game])[:, order], prepend=-1).any(axis=0)
    is_broken = (np.diff(order, prepend=-1) != 1) & ~starts  # a game's rows are in several places
    if column := roles.get("round"):
        if (missing := kept & ~np.isfinite(column.numbers.values)).any():
            raise TableQuestion(f"{column.place(missing)}, which is no round number.", "round", _IN_ROW_ORDER)
        rounds, places = column.numbers.values[kept], np.flatnonzero(kept)
        by_round, steps = np.lexsort((rounds, game, person, group)), np.diff(rounds[order], prepend=-np.inf)
        if not (twice := (np.diff(rounds[by_round], prepend=np.nan) == 0) & ~starts).any():
            notes += [f"The rows are put in the order of {column}."] * bool((by_round != order).any())
            order = by_round
        else:
            _ask_about_groups(casting, kept, by_round, twice)
            if (steps[~starts] == 0).any() or (steps[~starts] == 1).mean() < 0.5:
                place = column.place(np.arange(len(kept)) == places[by_round[twice.argmax()]])
                raise TableQuestion(
                    f"{place}, but that person's game already has such a round.", "round", _IN_ROW_ORDER
                )
            starts |= steps < 0
            notes.append(f"A new game begins wherever {column} starts again.")
    elif is_broken.any():
        _ask_about_groups(casting, kept, order, is_broken)
    owners = list(zip(group[order][starts].tolist(), person[order][starts].tolist(), strict=True))
    check_limit(len(set(owners)), MAX_PEOPLE, "people")
    check_limit(len(owners), MAX_GAMES, "games")
    names = roles["person"].labels[0] if "person" in roles else ["Everyone"]
    groups = [f" ({name})" for name in roles["group"].labels[0]] if "group" in roles else [""]
    people = {owner: Person(names[owner[1]] + groups[owner[0]], []) for owner in dict.fromkeys(owners)}
    own = _own_pulls(casting, kept, notes)
    marks: dict[tuple[int, int], list[Array]] = {owner: [] for owner in people}
    for owner, rows in zip(owners, np.split(order, np.flatnonzero(starts)[1:]), strict=True):
        people[owner].games.append(History(choices[rows], paid[rows]))
        marks[owner].append(own[rows])
    marked = [replace(each, own=np.concatenate(marks[owner])) for owner, each in people.items()]
    everyone = with_offers(marked, machines := int(choices.max()) + 1)
    notes += _on_offers(everyone, machines)
    return everyone


def _own_pulls(casting: Casting, kept: Array, notes: list[str]) -> Array:
    """The app's own tables of pulls say which ones a strategy made."""
    columns = {column.heading: column for column in casting.survey.filled}
    if not columns.keys() >= {"round", "payout", "chosen_by"}:
        return np.ones(kept.sum(), bool)
    names, codes = columns["chosen_by"].labels
    helped = np.isin(codes[kept], [code for code, name in enumerate(names) if name != "person"])
    if helped.any():
        pulls = counted(int(helped.sum()), "pull")
        notes.append(f"Not counted as the person's choices: {pulls} that a strategy made, by “chosen_by”.")
    return ~helped


def _on_offers(people: list[Person], machines: int) -> list[str]:
    sizes = {len(offer) for person in people for offer in person.offered or ()}
    if len(sizes) == 1 and (size := min(sizes)) < machines:
        return [
            f"Each person seems to have chosen between {size} of the {machines} machines, and is fitted so."
        ]
    if fewer := [p.name for p in people if any(len(offer) < machines for offer in p.offered or ())]:
        return [f"Not every machine seems to have been on offer to {listed(fewer)}. The fits allow for that."]
    return []


_IN_ROW_ORDER: Answers = {"Take the rows in their order": {"round": NO_COLUMN}}


def _ask_about_groups(casting: Casting, kept: Array, order: Array, seams: Array) -> None:
    """At a seam, an id seems to start again. Ask, if another column changes at every one of them."""
    if "person" not in casting.roles or "group" in casting.declined | casting.roles.keys():
        return
    answers: Answers = {}
    for column in casting.free([column for column in casting.survey.filled if 1 < column.kinds <= FEW]):
        if np.diff(column.labels[1][kept][order], prepend=-1)[seams].all():
            answers[f"Other people in each {column.name}"] = {"group": column.index}
            if "game" not in casting.roles:
                answers[f"Same people, who start afresh in each {column.name}"] = {"game": column.index}
    if answers:
        question = f"The ids in {casting.roles['person']} come again. Are they the same people?"
        same = "Same people, who carry on with what they learned"
        if "round" in casting.roles:  # where it starts again, so does the game, whatever the answer
            if any("game" in changes for changes in answers.values()):
                raise TableQuestion(question, "group", answers)
            same = "The same people"
        raise TableQuestion(
            question,
            "group",
            answers | {same: {"group": NO_COLUMN}},
        )
