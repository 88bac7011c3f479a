"""Strategies that fit a straight line from a context's features to each machine's payouts."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.settings import Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.roles import Role
from bandit_gui.strategies.second_looks import with_second_looks
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Context, Payout, Turn


@dataclass
class Lines:
    """A ridge regression for each machine, with A = I + Σx·xᵀ over the features x of its payouts r."""

    inverse: Array  # A⁻¹, as (features, features, machines, runs)
    paid: Array  # Σx·(r − origin), as (features, machines, runs)
    seen: Array  # Σx
    origin: Array  # each run's first payout, so that huge means cost no digits


class Prediction(NamedTuple):
    mean: Array  # xᵀA⁻¹b
    doubt: Array  # √(xᵀA⁻¹x)


def predict(lines: Lines, x: Array, centre: PerRun) -> Prediction:
    """`centre` is what a machine is expected to pay before there is any evidence."""
    solved = np.einsum("ijmr,jr->imr", lines.inverse, x)
    above = np.einsum("imr,imr->mr", solved, lines.paid)
    above += (lines.origin - centre) * np.einsum("imr,imr->mr", solved, lines.seen)
    return Prediction(centre + above, np.sqrt(np.maximum(np.einsum("imr,ir->mr", solved, x), 0)))


def with_one_more(inverse: Array, x: Array) -> Array:
    """(A + x·xᵀ)⁻¹ from A⁻¹, by the Sherman-Morrison formula."""
    solved = np.einsum("ijr,jr->ir", inverse, x)
    return inverse - solved[:, None] * (solved / (1 + np.einsum("ir,ir->r", solved, x)))


def _features(context: Context | None, runs: int) -> Array:
    """Without contexts every round is alike, and the line is just an average."""
    return np.ones((1, runs)) if context is None else context.features


class Linear(Strategy[Lines], frozen=True, kw_only=True):
    """With a typed width it is the published rule. Left to itself, it centres on the payouts it has seen."""

    def typed_width(self) -> float | None:
        raise NotImplementedError

    def unused_fields(self) -> set[str]:
        return {"by_context"}

    def default_name(self, machines: int) -> str:
        width = self.typed_width()
        return self.heading if width is None else f"{self.heading} {number(width)}"

    def opens(self, situation: Situation) -> bool:
        return self.typed_width() is None

    def cells_per_machine(self, situation: Situation) -> int:
        return 1 + situation.features * (situation.features + 3) // 3

    def start(self, situation: Situation) -> Lines:
        shape = (situation.features, situation.machines, situation.runs)
        inverse = np.eye(situation.features)[..., None, None] * np.ones(shape[1:])
        return Lines(inverse, np.zeros(shape), np.zeros(shape), np.zeros(situation.runs))

    def update(self, state: Lines, seen: Seen, payout: Payout) -> Lines:
        x = _features(payout.context, seen.situation.runs)
        state.origin = np.where(seen.count == 1, payout.amount, state.origin)
        payout.put(state.inverse, with_one_more(payout.entry(state.inverse), x))
        payout.add(state.paid, x * (payout.amount - state.origin))
        payout.add(state.seen, x)
        return state

    def with_looks(self, usual: Selector, seen: Seen, turn: Turn) -> Selector:
        return with_second_looks(usual, seen, turn) if self.typed_width() is None else usual

    def prediction(self, state: Lines, seen: Seen, turn: Turn) -> Prediction:
        centre = seen.pooled if self.typed_width() is None else 0.0
        prediction = predict(state, _features(turn.context, seen.situation.runs), centre)
        turn.note("Estimate here", prediction.mean, Role.ESTIMATE)
        return prediction


class LinUCB(Linear, frozen=True, kw_only=True, tag="lin_ucb"):
    heading = "LinUCB"
    summary = (
        "UCB that reads the context's features, so that what it learns from one visitor serves similar ones."
    )

    alpha: Annotated[
        Size | None,
        about("Optimism, α", "In payout units. Empty: √(ln t) times the payouts' spread.", unset="automatic"),
    ] = None

    def typed_width(self) -> float | None:
        return self.alpha

    def formula(self) -> str:
        alpha = "√(ln t) × spread" if self.alpha is None else number(self.alpha)
        return f"highest estimate here + α × its doubt, α = {alpha}"

    def rule(self, state: Lines, seen: Seen, turn: Turn) -> Selector:
        mean, doubt = self.prediction(state, seen, turn)
        alpha = np.sqrt(seen.log_t) * seen.spread if self.alpha is None else self.alpha
        scores = mean + turn.note("Bonus", alpha * doubt, Role.EXTRA)
        return self.with_looks(Best(turn.note("Score", scores, Role.AMOUNT)), seen, turn)


class LinThompson(Linear, frozen=True, kw_only=True, tag="lin_thompson"):
    heading = "Linear Thompson"
    summary = (
        "Thompson sampling that reads the context's features, and guesses at each machine's mean for them."
    )

    width: Annotated[
        Size | None,
        about("Boldness, v", "In payout units. Empty: the payouts' spread.", unset="automatic"),
    ] = None

    def typed_width(self) -> float | None:
        return self.width

    def formula(self) -> str:
        width = "spread" if self.width is None else number(self.width)
        return f"highest estimate here + v × its doubt × noise, v = {width}"

    def rule(self, state: Lines, seen: Seen, turn: Turn) -> Selector:
        mean, doubt = self.prediction(state, seen, turn)
        width = seen.spread if self.width is None else self.width
        guesses = mean + width * doubt * turn.draws.standard_normal(mean.shape)
        return self.with_looks(
            Best(turn.note("Random guess", guesses, Role.AMOUNT), "drew the highest guess at its mean"),
            seen,
            turn,
        )
