"""An experiment as the subject of a sweep."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import on_best_machine
from bandit_gui.casino.player import BEST_PULLS, PAID, REGRET
from bandit_gui.casino.simulate import simulation
from bandit_gui.casino.sweep.knobs import knobs_of
from bandit_gui.casino.sweep.suggestion import likely_range
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.core.words import counted, number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.simple import ExploreThenCommit
from bandit_gui.sweeping.knobs import Knob, Range
from bandit_gui.sweeping.subject import Measure, Subject, TrialOutcome, Words

_OVERHEAD_IN_MACHINES = 10  # what a pull costs, apart from weighing up each machine


class CasinoSubject(Subject[Experiment]):
    words = Words("Strategy", "Strategies", "Tick at least one strategy that has this setting.")

    @property
    def players(self) -> Sequence[Strategy]:
        return self.setup.strategies

    def with_players(self, players: Iterable[Strategy]) -> Self:
        return type(self)(replace(self.setup, strategies=tuple(players)))

    def names(self) -> list[str]:
        return self.setup.strategy_names()

    def styles(self) -> Sequence[int | None]:
        return self.setup.strategy_styles()

    def kind_name(self, variants: Sequence[Strategy]) -> str:
        return variants[0].heading or type(variants[0]).__name__

    def knobs(self) -> dict[str, Knob]:
        return knobs_of(self.setup)

    def likely_range(self, knob: Knob) -> Range:
        return likely_range(knob, self.setup)

    def payouts(self) -> object:
        return self.setup.machines

    def stage_problem(self) -> str | None:
        return self.setup.casino_problem()

    def value_in_words(self, player: Strategy, text: str) -> str:
        """Explore's name counts its pulls in all, and its setting those of one machine."""
        if not isinstance(player, ExploreThenCommit):
            return text
        each = player.pulls_per_machine
        return f"{counted(each, 'pull')} per machine ({number(each * self.setup.machine_count())} in all)"

    def users_strategies(self) -> list[Strategy]:
        return [each for each in self.players if type(each) not in STRATEGIES]

    def last_scored(self) -> int | None:
        return self.setup.score_last if self.setup.unscored_rounds() else None

    def measures(self) -> dict[str, Measure]:
        on_best = on_best_machine(self.setup)
        regret = "Regret is what the choices cost against always pulling the best machine. Lower is better."
        payoff = "Everything won, divided by the rounds played. Higher is better."
        best = "The share of all pulls that went to the truly best machine. Higher is better."
        return {
            "regret": Measure("Total regret", regret + on_best, lower_is_better=True),
            "payoff": Measure("Payoff per round", payoff),
            "best": Measure("Pulls on the best machine", best + on_best, percent=True),
        }

    def work(self) -> int:
        return self.setup.rounds * len(self.players) * (self.setup.machine_count() + _OVERHEAD_IN_MACHINES)

    def play(self) -> Reports[TrialOutcome]:
        snapshot = yield from part(simulation(self.setup), 0, 1)
        now, per_round = snapshot.now, 1 / snapshot.scored
        measures = {
            "regret": now[:, REGRET],
            "payoff": now[:, PAID].scaled(per_round, -self.setup.stake),
            "best": now[:, BEST_PULLS].scaled(per_round),
        }
        yield Progress(1.0, TrialOutcome(measures, {"regret": snapshot.regrets}))
