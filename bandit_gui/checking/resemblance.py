"""Whether a strategy plays as the built-in one that it is meant to be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.checking.clues import drops_fractions, seeds_itself
from bandit_gui.checking.habits import Tendency, habits
from bandit_gui.checking.transcript import BeforePull, Transcript, Version, moments
from bandit_gui.checking.versions import right_versions, wrong_versions
from bandit_gui.core.settings import fields_of
from bandit_gui.core.words import counted, listed, number, numbers, percent, percent_decimals
from bandit_gui.strategies.base import Strategy


@dataclass(frozen=True)
class Departure:
    """A pull that the rule would never have made. Rounds and runs count from 1, and machines from 0."""

    experiment: Experiment  # which plays that run again
    run: int
    round: int
    machine: int
    allowed: tuple[int, ...]
    numbers: dict[str, list[float]]  # that the rule goes by, for each machine

    def written(self) -> tuple[list[str], list[list[str]]]:
        """The headings, and a row for each machine."""
        columns = [numbers(values, 4) for values in self.numbers.values()]
        marks = {self.machine: "pulled"} | dict.fromkeys(self.allowed, "the rule's")
        rows = [[str(at), *row, marks.get(at, "")] for at, row in enumerate(zip(*columns, strict=True))]
        return ["Machine", *self.numbers, "Choice"], rows


@dataclass(frozen=True)
class Resemblance:
    version: Version
    pulls: int
    departure: Departure | None = None
    habits: Sequence[Tendency] = ()  # none if the rule leaves nothing but ties to chance
    hint: str = ""

    @property
    def holds(self) -> bool:
        return not self.departure and all(habit.evidence < 1 for habit in self.habits)

    def sentence(self) -> str:
        formula = self.version.formula or self.version.rule.formula()
        sentences = [self._finding(), f"The rule is: {formula}.", self.version.words, self.hint]
        return "\n".join(filter(None, sentences))

    def _finding(self) -> str:
        if where := self.departure:
            means = listed(numbers(machine.expected() for machine in where.experiment.each_machine()), 6)
            allowed = " or ".join(map(str, where.allowed[:5])) + " or …" * (len(where.allowed) > 5)
            return (
                f"In round {number(where.round)} it pulled machine {where.machine}, where the rule pulls "
                f"{allowed}. That was run {number(where.run)}, on machines with the means {means}."
            )
        pulls = counted(self.pulls, "pull")
        if not self.habits:
            return f"The rule could have made every one of its {pulls}."
        if not self.holds:
            worst = max(self.habits, key=lambda habit: habit.evidence)
            return f"No single pull is impossible, but together they are. {_told(worst)} That is not luck."
        usual = self.habits[0]
        return (
            f"Its {pulls} cannot be told from the rule's. {_told(usual)} The rule plays by chance, so this "
            f"is no proof: a gap of about {number(100 * usual.blind_spot, 1)} in 100 could go unseen."
        )


def _told(habit: Tendency) -> str:
    shares = habit.did / habit.chances, habit.expected / habit.chances
    did, expected = (percent(share, min(percent_decimals(shares, 1), 2)) for share in shares)
    return (
        f"In rounds {number(habit.rounds.start + 1)} to {number(habit.rounds.stop)}, it pulled {habit.kind} "
        f"{did} of the time ({number(habit.did)} of {number(habit.chances)}), against the rule's {expected}."
    )


def resemblance_to(histories: Sequence[Transcript], rule: Strategy) -> Resemblance:
    """To the first right version that fits; or else to the one that it followed for longest, with a hint."""
    misses = []
    for version in right_versions(rule):
        if (found := _compared(histories, version)).holds:
            return found
        misses.append(found)
    misses.sort(key=lambda miss: -miss.departure.round if miss.departure else -np.inf)
    for miss in misses:
        for wrong in wrong_versions(miss.version, drops_fractions(histories[0].setup)):
            if _compared(histories, wrong).holds:
                return replace(
                    miss, hint=f"Its pulls do fit a rule that {wrong.words}. {wrong.remedy}".strip()
                )
    return replace(misses[0], hint=_other_hint(histories, misses[0].departure, rule))


def _other_hint(histories: Sequence[Transcript], where: Departure | None, rule: Strategy) -> str:
    if not where and seeds_itself(histories[0].setup):
        return (
            "It makes a generator with a fixed seed, so every run explores in the same rounds and in the "
            "same way. The rule may well be right: use the rng that __init__ is given, and check again."
        )
    if all(each.choices.max() < each.setup.machine_count() - 1 for each in histories):
        return "It never once pulled the last machine."
    if where and not any(next(iter(where.numbers.values()))[at] for at in where.allowed):
        return "The rule tries every machine before it goes by the numbers."
    for field in fields_of(type(rule)):
        if getattr(rule, field.name) is None and field.extra.get("unset") == "automatic":
            return f"The rule's {field.name} was left automatic. If yours is a number, give it in `like`."
    return ""


def _compared(histories: Sequence[Transcript], version: Version) -> Resemblance:
    pulls, first, followed = sum(history.choices.size for history in histories), None, []
    for history in histories:
        passed: list[BeforePull] = []
        followed.append(passed)
        choices = history.choices[: first.round - 1] if first else history.choices
        for choice, moment in zip(choices, moments(version, history), strict=False):
            possible = moment.odds.possible()[choice, np.arange(len(choice))]
            if not possible.all():
                first = _departure(history, len(passed), int(possible.argmin()), moment)
                break
            passed.append(moment)
    if first or not any(moment.odds.fixed.any() for passed in followed for moment in passed):
        return Resemblance(version, pulls, first)
    return Resemblance(version, pulls, habits=habits(histories, followed))


def _departure(history: Transcript, row: int, run: int, moment: BeforePull) -> Departure:
    steps = {
        label: values for label, values in moment.working.items() if not np.array_equal(values, moment.q)
    }
    tables = {"Pulls": moment.n, "Average": moment.q} | steps
    return Departure(
        history.setup,
        run + 1,
        row + 1,
        int(history.choices[row, run]),
        tuple(np.flatnonzero(moment.odds.possible()[:, run]).tolist()),
        {label: values[:, run].tolist() for label, values in tables.items()},
    )
