"""Strategies that learn the chances of pulling each machine, rather than what it pays."""

from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Amount, Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.beliefs import Beliefs, Situation
from bandit_gui.strategies.selectors import Proportional, Selector
from bandit_gui.strategies.turn import Turn

AUTOMATIC_STEP = 0.2
_LEAST_LOG = -600.0  # below it, exp is both negligible and very slow


class Preferences(Beliefs):
    """A `liking` for each machine, and the `chances` that follow from it."""

    def __init__(self, situation: Situation, strategy: "Preferring") -> None:
        super().__init__(situation, strategy.adapts())
        self._strategy = strategy
        self.liking = situation.table(dtype=np.float64)
        self.chances = situation.table(1 / situation.machines, np.float64)

    def learn(self, choice: Array, paid: Array, cells: Array) -> None:
        super().learn(choice, paid, cells)
        self._strategy.reinforce(self, paid, cells)
        weights = self.liking - self.liking.max(axis=0)
        np.exp(np.maximum(weights, _LEAST_LOG, out=weights), out=weights)
        even_share = self._strategy.even_share()
        weights *= (1 - even_share) / weights.sum(axis=0)
        weights += even_share / len(weights)
        self.chances = weights


class Preferring(Strategy, frozen=True, kw_only=True):
    """Pulls with chances in proportion to exp(liking)."""

    def reinforce(self, beliefs: Preferences, paid: Array, cells: Array) -> None:
        """Change `beliefs.liking` after a pull that was made with `beliefs.chances`."""
        raise NotImplementedError

    def even_share(self) -> float:
        """The part of the chances that is spread evenly over all machines."""
        return 0.0

    def start(self, situation: Situation) -> Beliefs:
        return Preferences(situation, self)

    def opens(self) -> bool:
        return False

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        assert isinstance(beliefs, Preferences)
        turn.note("Preference H", beliefs.liking)
        return Proportional(beliefs.chances)


class GradientBandit(Preferring, frozen=True, kw_only=True, tag="gradient"):
    heading = "Gradient bandit"
    summary = "Likes a machine more after an above-average payout, and pulls those it likes more often."

    step: Annotated[
        Size | None,
        about(
            "Step, α",
            "How far a payout of 1 moves its preferences. Empty: 0.2 divided by the payouts' spread.",
            unset="automatic",
        ),
    ] = None
    baseline: Annotated[
        bool,
        about(
            "Use a baseline", "Judge each payout against the average so far. If not, it is judged against 0."
        ),
    ] = True

    def default_name(self, machines: int) -> str:
        step = "" if self.step is None else f" α={number(self.step)}"
        return f"Gradient{step}" + ("" if self.baseline else ", no baseline")

    def formula(self) -> str:
        step = f"{number(AUTOMATIC_STEP)}/spread" if self.step is None else number(self.step)
        surprise = "(r − pooled)" if self.baseline else "r"
        return f"chance p ∝ exp(H); H moves α·{surprise}·(last − p), α = {step}"

    def adapts(self) -> bool:
        return self.baseline or self.step is None

    def reinforce(self, beliefs: Preferences, paid: Array, cells: Array) -> None:
        push = paid - beliefs.pooled_average if self.baseline else paid
        if self.step is None:
            spread = beliefs.spread
            push = AUTOMATIC_STEP * push / np.where(spread > 0, spread, np.inf)
        else:
            push = self.step * push
        beliefs.liking -= push * beliefs.chances
        beliefs.liking.ravel("K")[cells] += push


class EXP3(Preferring, frozen=True, kw_only=True, tag="exp3"):
    heading = "EXP3"
    summary = "Keeps its choices random enough to be safe even against a casino that cheats."

    gamma: Annotated[
        float,
        about("Even share, γ", "The part of its pulls spread evenly; also how fast it learns.", ge=0, le=1),
    ] = 0.1
    highest: Annotated[
        Amount | None,
        about(
            "Highest payout",
            "Larger payouts count as this. Empty: it only plays machines that pay from 0 to 1.",
            unset="1",
        ),
    ] = None
    lowest: Annotated[Amount, about("Lowest payout", "Smaller payouts count as this.")] = 0.0

    def __post_init__(self) -> None:
        if self.highest is not None and self.highest <= self.lowest:
            raise InputError(f"The highest payout must be above the lowest, {number(self.lowest)}.")

    def unused_fields(self) -> set[str]:
        return {"lowest"} if self.highest is None else set()

    def default_name(self, machines: int) -> str:
        return f"{self.heading} γ={number(self.gamma)}"

    def formula(self) -> str:
        return f"chance p = (1 − γ)·exp(H)/Σexp(H) + γ/N; H grows by last·γ·r/(p·N), γ = {number(self.gamma)}"

    def objection(self, situation: Situation) -> str | None:
        if self.highest is None and not situation.payouts.within_0_and_1:
            return "needs payouts from 0 to 1. For these machines, set its highest payout."
        return None

    def even_share(self) -> float:
        return self.gamma

    def reinforce(self, beliefs: Preferences, paid: Array, cells: Array) -> None:
        if self.highest is not None:
            paid = (paid.clip(self.lowest, self.highest) - self.lowest) / (self.highest - self.lowest)
        chance = beliefs.chances.ravel("K")[cells]
        beliefs.liking.ravel("K")[cells] += self.gamma / len(beliefs.n) * paid / chance
