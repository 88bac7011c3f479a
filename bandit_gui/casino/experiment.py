"""An experiment: the machines, the strategies, and how long and how often they play."""

import itertools
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from bandit_gui.casino.changes import MAX_ROUNDS, Change, Drift, Script
from bandit_gui.casino.contexts import Contexts
from bandit_gui.casino.machines import MAX_MACHINES, AnyMachine, Drawn, InOrder, Machine
from bandit_gui.core.chart import styles_for
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Description, Seed, Settings, Size, Title, about
from bandit_gui.core.words import distinct, letters, number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import AnyStrategy
from bandit_gui.strategies.one_run import as_strategy
from bandit_gui.strategies.preferences import GradientBandit
from bandit_gui.strategies.situation import Feedback, Payouts, Situation

MAX_RUNS = 1_000_000
MAX_STRATEGIES = 64
MAX_MEMORY_CELLS = 50_000_000
MAX_PULLS = 10**13
_CELLS_PER_RUN = 4  # a run's tallies weigh about as much as this many machines


class Experiment(Settings, frozen=True, kw_only=True):
    title: Title = ""
    description: Description = ""
    rounds: Annotated[
        int, about("Rounds", "How many pulls each strategy gets in a run.", ge=1, le=MAX_ROUNDS)
    ] = 1000
    runs: Annotated[
        int, about("Runs", "How often the whole game is repeated, to average luck away.", ge=1, le=MAX_RUNS)
    ] = 1000
    seed: Seed = 1
    stake: Annotated[
        Size, about("Stake per pull", "What each pull costs. Payoffs are shown with it taken off.")
    ] = 0.0
    change: Annotated[
        Change | None,
        about("Over time", "Whether the machines change as you play.", unset="No change"),
    ] = None
    feedback: Annotated[
        Feedback | None, about("Payouts are known", "When a player learns what a pull paid.", unset="At once")
    ] = None
    contexts: Annotated[
        Contexts | None,
        about("Contexts", "Something seen before each pull, on which the means depend.", unset="None"),
    ] = None
    score_last: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None,
        about(
            "Score only the last rounds",
            "Tables and sweeps count only so many rounds at the end of each run, after the learning. "
            "Curves still show every round.",
            unset="all rounds",
        ),
    ] = None
    machines: Annotated[tuple[AnyMachine, ...], Meta(max_length=MAX_MACHINES)]
    strategies: Annotated[tuple[AnyStrategy, ...], Meta(max_length=MAX_STRATEGIES)]

    def __post_init__(self) -> None:
        if (machines := self.machine_count()) > MAX_MACHINES:
            raise InputError(
                f"That makes {number(machines)} machines, and the limit is {number(MAX_MACHINES)}."
            )

    @classmethod
    def checked(cls, field: str, value: Any) -> Any:
        """From Python, a strategy can be a class of the user's, which no file could name."""
        if (
            field not in ("machines", "strategies")
            or isinstance(value, str)
            or not isinstance(value, Iterable)
        ):
            return super().checked(field, value)
        entries = tuple(value)
        if field == "strategies":
            if len(entries) > MAX_STRATEGIES:
                raise InputError(f"Must have at most {MAX_STRATEGIES} entries.")
            return tuple(map(as_strategy, entries))
        if not all(isinstance(entry, Machine | Drawn) for entry in entries):
            raise InputError("Must each be a machine, such as Bernoulli(p=0.3).")
        return super().checked(field, entries)

    def machine_count(self) -> int:
        return sum(entry.count if isinstance(entry, Drawn) else 1 for entry in self.machines)

    def unscored_rounds(self) -> int:
        return max(self.rounds - (self.score_last or self.rounds), 0)

    def each_machine(self) -> list[Machine]:
        """One for each lever; drawn machines appear as their group's typical one."""
        return [m for e in self.machines for m in ([e.typical()] * e.count if isinstance(e, Drawn) else [e])]

    def machine_names(self) -> list[str]:
        return distinct(machine.name or letters(i) for i, machine in enumerate(self.each_machine()))

    def entry_names(self) -> list[str]:
        """A name for each entry of `machines`; a drawn group's is a range such as A–D."""
        names = iter(self.machine_names())
        groups = [
            list(itertools.islice(names, e.count if isinstance(e, Drawn) else 1)) for e in self.machines
        ]
        return [group[0] if len(group) == 1 else f"{group[0]}–{group[-1]}" for group in groups]

    def strategy_names(self) -> list[str]:
        machines = self.machine_count()
        return distinct(
            strategy.name or self._default_name(strategy, machines) for strategy in self.strategies
        )

    def _default_name(self, strategy: Strategy, machines: int) -> str:
        name = strategy.default_name(machines)
        return f"{name}, by context" if self.contexts and strategy.separates_contexts() else name

    def strategy_styles(self) -> list[int | None]:
        """Each strategy's colour and line. The Oracle's is None."""
        styles = iter(styles_for([each.style for each in self.strategies if not each.sees_truth]))
        return [None if each.sees_truth else next(styles) for each in self.strategies]

    def situation(self) -> Situation:
        kinds = {machine.payouts() for machine in self.each_machine()}
        if self._moves_means() and Payouts.FRACTION in kinds:
            kinds = {Payouts.ANY}  # limits that move can leave [0, 1]
        if len(kinds) != 1:
            kinds = {Payouts.FRACTION if all(kind.within_0_and_1 for kind in kinds) else Payouts.ANY}
        return Situation(
            self.machine_count(),
            self.rounds,
            kinds.pop(),
            feedback=self.feedback or Feedback(),
            contexts=self.contexts.count() if self.contexts else 1,
            features=max(self.contexts.feature_count(), 1) if self.contexts else 1,
            ranked=self._ranked(),
            seed=self.seed,
        )

    def _moves_means(self) -> bool:
        return bool(self.contexts) or isinstance(self.change, Drift | Script)

    def _ranked(self) -> tuple[range, ...]:
        ends = itertools.accumulate(e.count if isinstance(e, Drawn) else 1 for e in self.machines)
        entries = zip(self.machines, ends, strict=True)
        return tuple(range(end - entry.count, end) for entry, end in entries if isinstance(entry, Drawn))

    def problem(self) -> str | None:
        """Why it cannot run. Such an experiment can still be edited and saved."""
        return self.casino_problem() or self._size_problem() or self.strategy_problem()

    def casino_problem(self) -> str | None:
        if not self.machines:
            return "There are no machines. Add at least one."
        if self.change and any(isinstance(entry, InOrder) for entry in self.machines):
            return "A machine that pays a typed list cannot change over time. Type the change into its list."
        if isinstance(self.change, Drift):
            for name, machine in zip(self.machine_names(), self.each_machine(), strict=True):
                if machine.drift_range is None:
                    return f"Machine {name} pays fixed amounts, so it cannot drift. Let the machines swap."
        if self.contexts and self.change:
            return "Machines can depend on a context or change over time, but not both. Turn one of them off."
        table = self.change if isinstance(self.change, Script) else self.contexts
        if table is None:
            return None
        if any(isinstance(entry, Drawn) for entry in self.machines):
            return "Random machines have new means in every run, so they cannot take theirs from a table."
        return table.problem(dict(zip(self.machine_names(), self.each_machine(), strict=True)))

    def strategy_problem(self) -> str | None:
        if not self.strategies:
            return "There are no strategies. Add at least one."
        situation = self.situation()
        for name, strategy in zip(self.strategy_names(), self.strategies, strict=True):
            if strategy.separates_contexts() and not situation.contexts:
                return f"{name} cannot learn each visitor separately: none comes twice. Set regular visitors."
            if objection := strategy.objection(situation):
                return f"{name} {objection}"
        return None

    def _size_problem(self) -> str | None:
        players = len(self.strategies)
        situation = self.situation()
        cells = sum(_cells_per_run(strategy, situation) for strategy in self.strategies) or 1
        if cells * self.runs > MAX_MEMORY_CELLS:
            if cells > MAX_MEMORY_CELLS:
                return (
                    "Even one run needs too much memory. Use fewer machines or contexts, or a shorter wait."
                )
            most = number(MAX_MEMORY_CELLS // cells)
            return f"That needs too much memory. With this setup, use at most {most} runs."
        if self.rounds * self.runs * players > MAX_PULLS:
            return f"Rounds × runs × strategies is over the limit of {number(MAX_PULLS)} pulls."
        return None


def _cells_per_run(strategy: Strategy, situation: Situation) -> int:
    """A strategy's memory, in units of a plain one's for one machine."""
    memories = situation.contexts + 1 if strategy.separates_contexts() and situation.contexts > 1 else 1
    cells = memories * (situation.machines * strategy.cells_per_machine(situation) + _CELLS_PER_RUN)
    feedback = situation.feedback
    waiting = min(feedback.delay + feedback.batch - 1, situation.rounds)
    receipt = situation.machines // 2 if isinstance(strategy, GradientBandit) else 0
    return cells + waiting * (1 + receipt + situation.features // 2)
