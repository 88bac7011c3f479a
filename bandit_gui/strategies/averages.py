"""Strategies that follow the averages, and explore (if at all) by chance."""

from typing import Annotated, TypeAlias

import numpy as np
from msgspec import Meta

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Amount, Chance, Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies import schedules
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.roles import Role
from bandit_gui.strategies.schedules import DecayRounds, Schedule
from bandit_gui.strategies.second_looks import with_second_looks
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Proportional, Selector, Sometimes, Uniform, softmax
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn

StartValue = Annotated[
    Amount | None,
    about(
        "Starting estimate",
        "What it assumes an untried machine pays. Left empty, it tries each machine once first.",
        unset="try each first",
    ),
]
StepSize = Annotated[
    Annotated[float, Meta(gt=0, le=1)] | None,
    about(
        "Step size",
        "How far an estimate moves toward each new payout, so that old ones fade. Empty: a plain average.",
        unset="plain average",
    ),
]


Recent: TypeAlias = Array | None  # estimates that follow the latest payouts; None for plain averages


def stepped(q: Array, paid: Array, step_size: float) -> Array:
    return q + step_size * (paid - q)


class Averaging(Strategy[Recent], frozen=True, kw_only=True):
    """The settings for how `q` is estimated."""

    start_value: StartValue = None
    step_size: StepSize = None

    def start(self, situation: Situation) -> Recent:
        return None if self.step_size is None else situation.table(self.start_value or 0.0)

    def update(self, state: Recent, seen: Seen, payout: Payout) -> Recent:
        if state is not None and self.step_size is not None:
            moved = stepped(payout.entry(state), payout.amount, self.step_size)
            if self.start_value is None:  # then the first payout is the start
                np.putmask(moved, payout.entry(seen.n) == 1, payout.amount)
            payout.put(state, moved)
        return state

    def estimates(self, state: Recent, seen: Seen) -> Array:
        if state is not None:
            return state
        return (
            np.where(seen.n > 0, seen.q, self.start_value)
            if self.start_value and not seen.all_tried
            else seen.q
        )

    def opens(self, situation: Situation) -> bool:
        return self.start_value is None

    def estimated(self) -> str:
        """What a formula adds when `q` is not a plain average."""
        start = "" if self.start_value is None else f"; q starts at {number(self.start_value)}"
        return start + ("" if self.step_size is None else f"; q moves {number(self.step_size)} × (r − q)")


def leader(q: Array, turn: Turn) -> Best:
    return Best(turn.note("Estimate q", q, Role.ESTIMATE), "has the highest estimate")


class Greedy(Averaging, frozen=True, kw_only=True, tag="greedy"):
    heading = "Greedy"
    summary = "Always pulls the machine with the best average so far: all exploiting, no exploring."

    def formula(self) -> str:
        return "highest q" + self.estimated()

    def rule(self, state: Recent, seen: Seen, turn: Turn) -> Selector:
        return leader(self.estimates(state, seen), turn)


class Scheduled(Averaging, frozen=True, kw_only=True):
    """The settings for exploring less over time."""

    schedule: Schedule = "constant"
    decay_rounds: DecayRounds = 1000

    def unused_fields(self) -> set[str]:
        return {"decay_rounds"} if self.schedule == "constant" else set()

    def remaining(self, seen: Seen) -> float:
        return schedules.remaining(self.schedule, self.decay_rounds, seen.clock)

    def written(self, start: str) -> str:
        return schedules.written(start, self.schedule, self.decay_rounds)


class EpsilonGreedy(Scheduled, frozen=True, kw_only=True, tag="epsilon_greedy"):
    heading = "ε-greedy"
    summary = "Usually pulls the best average so far, but with a small chance ε (epsilon) any machine at all."

    epsilon: Annotated[Chance, about("Chance to explore, ε", "0 never explores; 1 always does.")] = 0.1

    def default_name(self, machines: int) -> str:
        falling = "" if self.schedule == "constant" else ", falling"
        step = "" if self.step_size is None else f", step {number(self.step_size)}"
        return f"{self.heading} {number(self.epsilon)}{falling}{step}"

    def formula(self) -> str:
        return f"any machine {self.written_chance()}"

    def written_chance(self) -> str:
        return f"with chance ε = {self.written(number(self.epsilon))}, else the highest q{self.estimated()}"

    def explorer(self, q: Array, turn: Turn) -> Selector:
        return Uniform(q.shape)

    def rule(self, state: Recent, seen: Seen, turn: Turn) -> Selector:
        q = self.estimates(state, seen)
        exploit = leader(q, turn)
        return Sometimes(self.epsilon * self.remaining(seen), self.explorer(q, turn), exploit)


class WeightedExploration(EpsilonGreedy, frozen=True, kw_only=True, tag="weighted"):
    """Negative averages are measured from the lowest. A weight of 0 is never explored, unless all are 0."""

    heading = "Weighted exploration"
    summary = "Like ε-greedy, but when it explores it favours machines in proportion to their averages."

    def formula(self) -> str:
        return f"in proportion to q {self.written_chance()}"

    def explorer(self, q: Array, turn: Turn) -> Selector:
        weights = q - np.minimum(q.min(axis=0), 0)
        weights += weights.max(axis=0) == 0
        return Proportional(turn.note("Weight", weights))


AUTOMATIC_TEMPERATURE = 0.15


class Boltzmann(Scheduled, frozen=True, kw_only=True, tag="boltzmann"):
    heading = "Boltzmann"
    summary = "Picks at random but favours better averages; the lower the temperature, the more strongly."

    temperature: Annotated[
        Size | None,
        about(
            "Temperature, τ",
            "In payout units: hot explores evenly, 0 is greedy. Empty: 0.15 times the payouts' spread.",
            unset="automatic",
        ),
    ] = None

    def default_name(self, machines: int) -> str:
        value = "" if self.temperature is None else f" {number(self.temperature)}"
        return self.heading + value + ("" if self.schedule == "constant" else ", cooling")

    def formula(self) -> str:
        automatic = f"{number(AUTOMATIC_TEMPERATURE)} × spread"
        start = automatic if self.temperature is None else number(self.temperature)
        return f"chance ∝ exp(q/τ), τ = {self.written(start)}{self.estimated()}"

    def rule(self, state: Recent, seen: Seen, turn: Turn) -> Selector:
        start = AUTOMATIC_TEMPERATURE * seen.spread if self.temperature is None else self.temperature
        selector = softmax(
            turn.note("Estimate q", self.estimates(state, seen), Role.ESTIMATE), start * self.remaining(seen)
        )
        turn.note("Weight", selector.weights)
        # Cooling is meant to end the exploring, and a starting estimate to do without opening pulls.
        keeps_looking = self.temperature is None and self.schedule == "constant" and self.start_value is None
        return with_second_looks(selector, seen, turn) if keeps_looking else selector
