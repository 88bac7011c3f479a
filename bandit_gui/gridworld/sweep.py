"""A world and its learners as the subject of a sweep."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import inspect
from msgspec.structs import replace

from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.core.settings import Field, Settings, changed, fields_of
from bandit_gui.core.statistics import Estimate
from bandit_gui.gridworld.learners import AnyLearner, Explorer, Learner
from bandit_gui.gridworld.optimum import way_out_problem
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import simulation
from bandit_gui.gridworld.world import LARGEST_REWARD
from bandit_gui.sweeping.knobs import Knob, P, PlayerKnob, Range, numeric_fields
from bandit_gui.sweeping.subject import Measure, Subject, TrialOutcome, Words

_RANGES = {  # of settings that have no unit
    "alpha": Range(start=0.02, stop=1, points=8),
    "epsilon": Range(start=0.01, stop=1, points=8),
    "planning_steps": Range(start=0, stop=20, points=6, spacing="linear"),
    "sweeps": Range(start=1, stop=10, points=5),
    "simulations": Range(start=4, stop=200, points=6),
    "depth": Range(start=1, stop=12, points=6),
    "memory": Range(start=1, stop=100, points=7),
    "alpha_falls_after": Range(start=1, stop=1000, points=7),
}


def _fields(learner: Settings) -> dict[str, Field]:
    """Its own numbers and its strategy's, in the order of its form."""
    own, found = numeric_fields(learner), {}
    for field in fields_of(type(learner)):
        if field.name in own:
            found[field.name] = field
        elif field.name == "strategy" and isinstance(learner, Explorer):
            found |= numeric_fields(learner.strategy)
    return found


class LearnerKnob(PlayerKnob):
    """A setting of a learner, or of the strategy that it explores by."""

    def field_of(self, player: Settings) -> Field | None:
        return _fields(player).get(self.key)

    def set_in(self, player: P, value: float) -> P:
        if isinstance(player, Explorer) and self.key not in numeric_fields(player):
            return changed(player, strategy=super().set_in(player.strategy, value))
        return super().set_in(player, value)


class WorldSubject(Subject[WorldSetup]):
    words = Words("Learner", "Learners", "Tick at least one learner that has this setting.")

    @property
    def players(self) -> Sequence[AnyLearner]:
        return self.setup.learners

    def with_players(self, players: Iterable[AnyLearner]) -> Self:
        return type(self)(replace(self.setup, learners=tuple(players)))

    def names(self) -> list[str]:
        return self.setup.learner_names()

    def styles(self) -> Sequence[int]:
        return self.setup.learner_styles()

    def kind_name(self, variants: Sequence[Learner]) -> str:
        player = variants[0]
        if all(each.default_name() == player.default_name() for each in variants):
            return player.default_name()
        if isinstance(player, Explorer):
            return f"{player.heading}, {player.strategy.heading}"
        return player.heading

    def knobs(self) -> dict[str, Knob]:
        fields = {name: field for learner in self.players for name, field in _fields(learner).items()}
        return {name: LearnerKnob(name, field.label) for name, field in fields.items()}

    def likely_range(self, knob: Knob) -> Range:
        if knob.key in _RANGES:
            return _RANGES[knob.key]
        if isinstance(self.fields(knob)[0].kind, inspect.IntType):  # a pace, in steps
            return Range(start=max(self.setup.rounds // 100, 1), stop=max(self.setup.rounds, 2), points=7)
        world = self.setup.world
        amounts = (abs(reward.amount) for layout in world.layouts() for reward in layout.rewards)
        largest = max([10 * world.step_cost, *amounts]) or 1
        size = float(f"{min(max(largest, 1e-9), LARGEST_REWARD / 10):.1g}")
        if knob.key == "start_value":
            return Range(start=-size, stop=2 * size, points=7, spacing="linear")
        if knob.key == "kappa":
            return Range(start=size / 100_000, stop=size / 10, points=9)
        return Range(start=size / 100, stop=10 * size, points=7)

    def payouts(self) -> object:
        return self.setup.world

    def stage_problem(self) -> str | None:
        return way_out_problem(self.setup.world) if self.players else self.setup.problem()

    def measures(self) -> dict[str, Measure]:
        total = "Everything collected while learning, with all that exploring costs. Higher is better."
        value = (
            "What a trip is worth in the end, if it stops exploring and takes its best Q. Higher is better."
        )
        return {"total": Measure("Total reward", total), "value": Measure("Policy value", value)}

    def work(self) -> int:
        return self.setup.rounds * len(self.players)

    def play(self) -> Reports[TrialOutcome]:
        snapshot = yield from part(simulation(replace(self.setup, trips=None)), 0, 1)  # none walks on
        by_run = {"total": snapshot.totals, "value": snapshot.values}
        yield Progress(1.0, TrialOutcome({key: Estimate.of(each) for key, each in by_run.items()}, by_run))
