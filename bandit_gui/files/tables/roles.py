"""Gives each role to the one column that can play it, or asks."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.files.tables import names
from bandit_gui.files.tables.column import Column
from bandit_gui.files.tables.names import called, is_called
from bandit_gui.files.tables.options import COUNT_ROLES, NO_COLUMN, PAYOUT_ROLES, Answers, TableQuestion
from bandit_gui.files.tables.survey import FEW, Survey, is_binary, repeats

Roles = dict[str, Column]
_WAYS = {  # to say what a row paid
    ("payout",): "{}",
    ("payout", "plus"): "{} plus {}",
    ("payout", "minus"): "{} minus {}",
    ("payout", "trials"): "{} divided by {}, row by row",
    ("successes", "trials"): "{} out of {}",
    ("successes", "failures"): "{} wins, {} loses",
    ("rate", "trials"): "{} is a rate over {}",
}
_CALLED = {
    "successes": names.SUCCESSES,
    "trials": names.TRIALS,
    "failures": names.FAILURES,
    "rate": names.RATE,
}
_MOST_ANSWERS = 16


@dataclass
class Casting:
    survey: Survey
    roles: Roles  # starts with the user's, and is filled in
    declined: set[str]  # the roles that the user gave to no column
    of_people: bool
    other_layouts: Answers  # offered with each question
    as_counts: Callable[[Column], Array | None]  # a column's numbers, if they can all be whole

    def settle(self) -> None:
        if len(set(used := list(self.roles.values()))) < len(used):
            raise InputError(f"The column {max(used, key=used.count)} is chosen for two things.")
        said = self.roles.keys() & {*PAYOUT_ROLES, *COUNT_ROLES, "count"}
        if self.of_people and said - set(PAYOUT_ROLES):
            raise InputError("People's choices need a row for each pull, not counts.")
        ways = (*_WAYS, (*PAYOUT_ROLES, "trials"))
        if said & set(COUNT_ROLES) and not any(said <= set(way) for way in ways):
            raise InputError("Give a payout, or successes with trials or failures, or a rate with trials.")
        filled = self.survey.filled
        if self.of_people:
            self._fill("person", called(filled, names.SUBJECT) or self.survey.people)
            self._fill("game", called(filled, names.GAME))
            self._fill("round", [column for column in called(filled, names.ROUND) if column.holds_numbers])
        self._fill("machine", *self._machines())
        if not any(set(way) <= set(self.roles) for way in _WAYS):
            self._find_payout()

    def free(self, columns: list[Column]) -> list[Column]:
        return sorted(set(columns) - set(self.roles.values()), key=lambda column: column.index)

    def whole(self, columns: list[Column]) -> list[Column]:
        """Those of the first few that could be counts."""
        return [column for column in columns[:FEW] if self.as_counts(column) is not None]

    def _numbers(self, column: Column) -> Array:
        return column.numbers.values if (counts := self.as_counts(column)) is None else counts

    def _is_within(self, part: Column, whole: Column) -> bool:
        some, every = self.as_counts(part), self.as_counts(whole)
        return some is not None and every is not None and not ((some > every) | (some < 0)).any()

    def _is_ratio(self, rate: Column, wins: Column, trials: Column) -> bool:
        """As a share or in per cent, give or take rounding."""
        made, won = np.nansum(rate.numbers.values * self._numbers(trials)), np.nansum(self._numbers(wins))
        return bool(np.isclose(made, [won, 100 * won], rtol=0.05).any())

    def _has_a_row_a_machine(self) -> bool:
        return self.roles["machine"].kinds == len(self.roles["machine"].sample)

    def _fill(self, role: str, columns: list[Column], is_sure: bool = True) -> None:
        if role in self.roles or (role in self.declined and role != "machine"):
            return
        if len(found := self.free(columns)) == 1 and is_sure and role not in self.declined:
            self.roles[role] = found[0]
        elif found or role == "machine":
            answers = {
                c.name: {role: c.index} for c in (found or self.free(self.survey.filled))[:_MOST_ANSWERS]
            }
            more = self.other_layouts if role == "machine" else {"None of them": {role: NO_COLUMN}}
            raise TableQuestion(f"Which column names the {role}?", role, answers | more)

    def _machines(self) -> tuple[list[Column], bool]:
        """The columns that could name the machine, and whether one alone would be beyond doubt."""
        survey, named = self.survey, self.free(self.survey.named)
        first, second = (names.CHOICE, names.LEVER) if self.of_people else (names.MACHINE, names.MACHINE)
        if found := called(named, first) or called(named, second):
            return found, True
        is_paid = len(self.free(survey.amounts)) > 1 or bool(self.roles.keys() & {"payout", *COUNT_ROLES})
        found = [
            c
            for c in self.free(named + survey.words + survey.codes * is_paid)
            if not is_called(c, names.PAYOUT)
        ]
        if self.of_people:  # a condition is what a person was given, not what they chose
            return found, not called(found, names.GROUPING)
        return found, all(c in named or (c.holds_words and (is_paid or repeats(c))) for c in found)

    def _find_payout(self) -> None:
        """One column, one plus or minus another, or counts."""
        given = {role: column for role, column in self.roles.items() if role in PAYOUT_ROLES + COUNT_ROLES}
        amounts, named = self.free(self.survey.amounts), called(self.free(self.survey.filled), names.PAYOUT)
        ways, is_sure, role = self._ways_to_pay(amounts, named), True, "payout"
        if given.keys() & COUNT_ROLES:
            role = "trials" if given.keys() & {"successes", "rate"} else "successes"
            if not (ways := _named_counts(amounts, given)):
                pairs = self._possible_counts([*given.values(), *amounts])
                ways, is_sure = [way for way in pairs if given.items() <= way.items()], False
        elif not (given or named or self.of_people):
            counts = _named_counts(amounts, {})
            if counts and self._are_only_counts(amounts, counts[0]):
                ways = counts
            elif counts := counts or self._possible_counts(amounts):
                ways, is_sure = counts if called(amounts, names.FAILURES) else counts + ways, False
        if len(ways) == 1 and is_sure and not self.declined & ways[0].keys():
            return self.roles.update(ways[0])
        answers = _answers(ways) or {
            column.name: {role: column.index} for column in self.free(self.survey.filled)[:_MOST_ANSWERS]
        }
        asks_for_counts = ways and "payout" not in ways[0]
        question = "What counts as a success?" if asks_for_counts else f"Which column holds the {role}?"
        raise TableQuestion(question, role, answers | self.other_layouts)

    def ask_for_trials(self) -> None:
        """A row's total grows with its trials, so compared bare, the machine with most traffic would win."""
        payout, said = self.roles["payout"], self.declined | self.roles.keys()
        is_bare, is_one_row = not said & {"plus", "minus"}, self._has_a_row_a_machine()
        if (over := self.roles.get("trials")) and is_bare and is_one_row and self._is_within(payout, over):
            raise TableQuestion(
                f"Each machine has one row, so dividing would make a single pull of all its {over}.",
                "successes",
                _for_a_total([{"successes": payout, "trials": over}]),
            )
        if (
            self.of_people
            or said & {"trials", "count"}
            or is_binary(payout)
            or is_called(payout, names.AVERAGE)
        ):
            return
        counts = [c for c in self.whole(self.free(self.survey.amounts)) if not is_binary(c)]
        holding = [c for c in counts if self._is_within(payout, c)]
        cells = self.roles["machine"].kinds * max(
            (c.kinds for c in self.survey.periods if repeats(c)), default=1
        )
        unnamed = (
            counts
            if len(payout.cells) <= cells
            else [c for c in holding if np.nanmean(self._numbers(c)) > 100]
        )
        ways: list[Roles] = []
        for trials in called(counts, names.TRIALS) or unnamed:
            if can_be_wins := trials in holding and is_bare:
                ways.append({"successes": payout, "trials": trials})
            if not (can_be_wins and is_one_row):
                ways.append({"payout": payout, "trials": trials})
        if ways:
            answers = _for_a_total(ways)
            answers["No, each row is one pull"] = {"trials": NO_COLUMN}
            raise TableQuestion(f"Is {payout} a total over many trials, such as visitors?", "trials", answers)

    def _ways_to_pay(self, amounts: list[Column], named: list[Column]) -> list[Roles]:
        found = [column for column in amounts if not is_called(column, names.COUNT)]
        if len(found) != 1 or not is_called(found[0], names.EARNINGS):
            words = [
                c for c in self.survey.words if c.kinds <= FEW and repeats(c) and c not in self.survey.named
            ]
            found = self.free(found + words) or amounts
        ways = [{"payout": column} for column in named or found]
        for gain, loss in itertools.product((named or found)[:3], called(amounts, names.LOSS)):
            if gain is not loss and gain.holds_numbers:
                ways.append({"payout": gain, "minus" if (loss.numbers.values > 0).any() else "plus": loss})
        return ways

    def _are_only_counts(self, amounts: list[Column], counts: Roles) -> bool:
        """Each customer's visits and orders, a row's 0 or 1, or any further amount could be a payout."""
        rest = set(amounts) - set(counts.values()) - set(called(amounts, names.RATE))
        has_outcomes = any(is_binary(column) and column.kinds > 1 for column in amounts)
        return not (rest or has_outcomes or called(self.survey.filled, names.PERSON))

    def _possible_counts(self, amounts: list[Column]) -> list[Roles]:
        """Only ever offered as answers. Any other pair can be chosen column by column."""
        rates = [c for c in amounts if "%" in c.heading + "".join(c.sample[:1]) or is_called(c, names.RATE)]
        is_one_row = self._has_a_row_a_machine()  # then even 0 and 1 are totals
        counts = [c for c in self.whole(amounts) if (is_one_row or not is_binary(c)) and c not in rates]
        pairs = list(itertools.permutations(counts, 2))
        if failures := called(counts, names.FAILURES):  # which may be what the user is after
            return [{"successes": a, "failures": b} for a, b in pairs if a in failures or b in failures]
        within = [(a, b) for a, b in pairs if self._is_within(a, b)]
        ways = [{"successes": a, "trials": b} for a, b in within]
        if proved := [way for way in ways if any(self._is_ratio(rate, *way.values()) for rate in rates)]:
            return proved
        ways += [{"rate": rate, "trials": trials} for rate in rates for trials in counts]
        if len(amounts) == 2 and not repeats(self.roles["machine"]):  # a 2×2 table
            ways += [{"successes": a, "failures": b} for a, b in pairs]
        hinted = [way for way in ways if any(is_called(c, _CALLED[role]) for role, c in way.items())]
        return hinted or (ways if len(amounts) < 4 else [])


def _answers(ways: list[Roles]) -> Answers:
    return {
        _WAYS[tuple(way)].format(*(c.name for c in way.values())): {r: c.index for r, c in way.items()}
        for way in ways[:_MOST_ANSWERS]
    }


def _for_a_total(ways: list[Roles]) -> Answers:
    """Each replaces the payout that was chosen."""
    return {words: {"payout": NO_COLUMN} | way for words, way in _answers(ways).items()}


def _named_counts(amounts: list[Column], given: Roles) -> list[Roles]:
    """The pairs in which a name, or the user, speaks for each column."""
    for kind in (way for way in _WAYS if "payout" not in way):
        columns = ([given[role]] if role in given else called(amounts, _CALLED[role]) for role in kind)
        pairs = [pair for pair in itertools.product(*columns) if pair[0] is not pair[1]]
        if pairs and given.keys() <= set(kind):
            return [dict(zip(kind, pair, strict=True)) for pair in pairs]
    return []
