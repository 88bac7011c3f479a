"""An experiment: the machines, the strategies, and how long and how often they play."""

import itertools
from typing import Annotated

from msgspec import Meta

from bandit_gui.casino.machines import MAX_MACHINES, AnyMachine, Drawn, Machine
from bandit_gui.core.chart import styles_for
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Description, Seed, Settings, Size, Title, about
from bandit_gui.core.words import distinct, letters, number
from bandit_gui.strategies.catalogue import AnyStrategy
from bandit_gui.strategies.situation import Payouts, Situation

MAX_ROUNDS = 10_000_000  # pull counts stay exact in single precision
MAX_RUNS = 1_000_000
MAX_STRATEGIES = 64
MAX_MEMORY_CELLS = 50_000_000
MAX_PULLS = 10**13
_CELLS_PER_RUN = 4  # a run's tallies weigh about as much as this many machines


class Drift(Settings, frozen=True, kw_only=True, tag="drift"):
    heading = "Means drift"
    summary = "Every mean takes a small random step each round."

    step: Annotated[Size, about("Step", "The typical change of a mean in one round, in payout units.")] = 0.02
    pull_back: Annotated[
        float,
        about(
            "Pull back", "The share of the way back to its start that a mean moves each round.", ge=0, le=1
        ),
    ] = 0.0


class Switch(Settings, frozen=True, kw_only=True, tag="switch"):
    heading = "Machines swap"
    summary = "Now and then each machine secretly takes over the payouts of the next."

    every: Annotated[int, about("Rounds between", "How long until the next swap.", ge=1, le=MAX_ROUNDS)] = 500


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
        Drift | Switch | None,
        about("Over time", "Whether the machines change as you play.", unset="No change"),
    ] = None
    machines: Annotated[tuple[AnyMachine, ...], Meta(max_length=MAX_MACHINES)]
    strategies: Annotated[tuple[AnyStrategy, ...], Meta(max_length=MAX_STRATEGIES)]

    def __post_init__(self) -> None:
        if (machines := self.machine_count()) > MAX_MACHINES:
            raise InputError(
                f"That makes {number(machines)} machines, and the limit is {number(MAX_MACHINES)}."
            )

    def machine_count(self) -> int:
        return sum(entry.count if isinstance(entry, Drawn) else 1 for entry in self.machines)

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
        return distinct(strategy.name or strategy.default_name(machines) for strategy in self.strategies)

    def strategy_styles(self) -> list[int | None]:
        """Each strategy's colour and line. The Oracle's is None."""
        styles = iter(styles_for([each.style for each in self.strategies if not each.sees_truth]))
        return [None if each.sees_truth else next(styles) for each in self.strategies]

    def situation(self) -> Situation:
        kinds = {machine.payouts() for machine in self.each_machine()}
        if isinstance(self.change, Drift) and Payouts.FRACTION in kinds:
            kinds = {Payouts.ANY}  # drifting limits can leave [0, 1]
        if len(kinds) != 1:
            kinds = {Payouts.FRACTION if all(kind.within_0_and_1 for kind in kinds) else Payouts.ANY}
        return Situation(self.machine_count(), self.rounds, kinds.pop(), seed=self.seed)

    def problem(self) -> str | None:
        """Why it cannot run. Such an experiment can still be edited and saved."""
        return self.casino_problem() or self._size_problem() or self.strategy_problem()

    def casino_problem(self) -> str | None:
        if not self.machines:
            return "There are no machines. Add at least one."
        if isinstance(self.change, Drift):
            for name, machine in zip(self.machine_names(), self.each_machine(), strict=True):
                if machine.drift_range is None:
                    return f"Machine {name} pays fixed amounts, so it cannot drift. Let the machines swap."
        return None

    def strategy_problem(self) -> str | None:
        if not self.strategies:
            return "There are no strategies. Add at least one."
        situation = self.situation()
        for name, strategy in zip(self.strategy_names(), self.strategies, strict=True):
            if objection := strategy.objection(situation):
                return f"{name} {objection}"
        return None

    def _size_problem(self) -> str | None:
        players = len(self.strategies)
        cells = (self.machine_count() + _CELLS_PER_RUN) * max(players, 1)
        if cells * self.runs > MAX_MEMORY_CELLS:
            most = number(MAX_MEMORY_CELLS // cells)
            return f"That needs too much memory. With these machines and strategies, use at most {most} runs."
        if self.rounds * self.runs * players > MAX_PULLS:
            return f"Rounds × runs × strategies is over the limit of {number(MAX_PULLS)} pulls."
        return None
