"""What each row paid: an amount, one of two words, a sum of columns, or wins out of so many trials."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import LARGEST_AMOUNT
from bandit_gui.core.words import listed
from bandit_gui.files.tables import names
from bandit_gui.files.tables.body import Body
from bandit_gui.files.tables.cells import TRUTHS, quoted
from bandit_gui.files.tables.column import Column, label_key
from bandit_gui.files.tables.options import NO_COLUMN, TableOptions, TableQuestion
from bandit_gui.files.tables.roles import Casting, Roles
from bandit_gui.files.tables.survey import FEW

_LOOKED_AT = 1000  # cells, for the words that a column uses


def payouts_in(body: Body, roles: Roles, options: TableOptions, notes: list[str]) -> Array:
    column = roles["payout"]
    if options.win is not None or (column.holds_words and column.kinds <= FEW):
        words, codes = column.labels
        if (win := label_key(options.win or "")) not in (keys := list(map(label_key, words))):
            wrong = f"No cell says {quoted(options.win)}. " if options.win else ""
            raise TableQuestion(
                f"{wrong}Which word in {column} is a win?", "win", {w: {"win": w} for w in words[:FEW]}
            )
        others = listed([quoted(word) for word in words if label_key(word) != win] or ["anything else"])
        notes.append(f"A pull pays 1 for {quoted(words[keys.index(win)])} and 0 for {others}.")
        paid = np.where(codes < 0, np.nan, codes == keys.index(win))
    else:
        paid = body.amounts(column, options)
        notes += _on_truths(column)
    for role, sign in (("plus", 1), ("minus", -1)):
        if other := roles.get(role):
            if (lone := column.cells.filled != other.cells.filled).any():
                notes.append(f"Where only one of {column} and {other} is empty, that one counts as 0.")
            more = np.where(lone & ~other.cells.filled, 0, body.amounts(other, options))
            paid = np.where(lone & ~column.cells.filled, 0, paid) + sign * more
            if (huge := np.abs(paid) > LARGEST_AMOUNT).any():
                raise InputError(f"{other.place(huge)}, which takes the payout beyond the limit of ±1e15.")
    if over := roles.get("trials"):
        trials = counts_in(body, over, options)
        paid = paid / np.where(trials > 0, trials, np.nan)
        notes.append(f"Each row is one pull, which pays its {column} divided by its {over}.")
    return paid


def _on_truths(column: Column) -> list[str]:
    """Words such as “correct” are read as numbers without a question, so say how."""
    words = dict.fromkeys(map(label_key, column.cells[:_LOOKED_AT].texts()))
    read = [f"{TRUTHS[word]:g} for {quoted(word)}" for word in words if word in TRUTHS]
    return [f"A pull pays {listed(sorted(read, reverse=True))}."] if read else []


def find_count(casting: Casting, paid: Array) -> None:
    """A row such as "Tall, opened, 30" stands for 30 pulls."""
    if casting.of_people or "count" in casting.declined | casting.roles.keys():
        return
    amounts, are_wins = casting.free(casting.survey.amounts), np.isin(np.nan_to_num(paid), (0, 1)).all()
    found = names.called(amounts, names.COUNT)
    if len(found) == 1 and are_wins:
        casting.roles["count"] = found[0]
        return
    if are_wins and not names.called(casting.survey.filled, names.PERSON):
        whole = casting.whole(amounts)
        is_summary = len(paid) <= 2 * casting.roles["machine"].kinds  # a row of wins and one of losses each
        found = whole if is_summary else found + names.called(whole, names.TRIALS)
    if found:
        answers = {c.name: {"count": c.index} for c in found} | {"Each row is one pull": {"count": NO_COLUMN}}
        raise TableQuestion("Which column says how many pulls a row stands for?", "count", answers)


def counts_in(body: Body, column: Column, options: TableOptions) -> Array:
    counts = body.amounts(column, options, are_whole=True)
    if (wrong := (counts < 0) | (counts % 1 > 0) | ("%" in column.numbers.units)).any():
        raise InputError(f"{column.place(wrong)}, but a count is a whole number from 0 up.")
    return counts


def wins_and_trials(body: Body, roles: Roles, options: TableOptions) -> tuple[Array, Array]:
    if "rate" not in roles:
        wins = counts_in(body, roles["successes"], options)
        if "trials" not in roles:
            return wins, wins + counts_in(body, roles["failures"], options)
        if (wrong := wins > (trials := counts_in(body, roles["trials"], options))).any():
            there = f"{quoted(roles['trials'].cells.text(wrong.argmax()))} in {roles['trials']}"
            raise InputError(f"{roles['successes'].place(wrong)}: more successes than its trials, {there}.")
        return wins, trials
    column, trials = roles["rate"], counts_in(body, roles["trials"], options)
    rates, unit = body.amounts(column, options), options.rate_unit
    says_percent = any(word in column.heading.lower() for word in ("%", "percent", "pct"))
    if "%" not in column.numbers.units:
        if unit is None and says_percent != (rates > 1).any():
            answers = {
                "Per cent: 5 is 5%": {"rate_unit": "percent"},
                "A share: 0.05 is 5%": {"rate_unit": "share"},
            }
            raise TableQuestion(
                f"{column.place(rates == np.nanmax(rates))}. How are the rates written?", "rate_unit", answers
            )
        rates = rates / 100 if unit == "percent" or (unit is None and says_percent) else rates
    if (wrong := (rates < 0) | (rates > 1)).any():
        raise InputError(f"{column.place(wrong)}, but a rate of success is from 0% to 100%.")
    return rates * trials, trials
