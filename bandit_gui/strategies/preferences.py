"""Strategies that learn the chances of pulling each machine, rather than what it pays."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Amount, Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Proportional, Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn

AUTOMATIC_STEP = 0.2
_LEAST_LOG = -600.0  # below it, exp is both negligible and very slow


@dataclass
class Preferences:
    liking: Array
    chances: Array  # that follow from it


def chances_for(liking: Array, even_share: float) -> Array:
    """In proportion to exp(liking), but for a share that is spread evenly over all machines."""
    weights = liking - liking.max(axis=0)
    np.exp(np.maximum(weights, _LEAST_LOG, out=weights), out=weights)
    weights *= (1 - even_share) / weights.sum(axis=0)
    weights += even_share / len(weights)
    return weights


class Preferring(Strategy[Preferences], frozen=True, kw_only=True):
    """Pulls with chances in proportion to exp(liking), and judges a payout by the chances of its pull."""

    def start(self, situation: Situation) -> Preferences:
        return Preferences(situation.table(0, float), situation.table(1 / situation.machines, float))

    def opens(self, situation: Situation) -> bool:
        return False

    def rule(self, state: Preferences, seen: Seen, turn: Turn) -> Selector:
        turn.note("Preference H", state.liking)
        return Proportional(state.chances)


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

    def pulled(self, state: Preferences, seen: Seen, machine: Array) -> Array:
        return state.chances

    def update(self, state: Preferences, seen: Seen, payout: Payout) -> Preferences:
        push = payout.amount - seen.pooled if self.baseline else payout.amount
        if self.step is None:
            spread = seen.spread
            push = AUTOMATIC_STEP * push / np.where(spread > 0, spread, np.inf)
        else:
            push = self.step * push
        state.liking -= push * payout.receipt
        payout.add(state.liking, push)
        return Preferences(state.liking, chances_for(state.liking, 0))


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

    def pulled(self, state: Preferences, seen: Seen, machine: Array) -> Array:
        return state.chances[machine, np.arange(len(machine))]

    def update(self, state: Preferences, seen: Seen, payout: Payout) -> Preferences:
        paid = payout.amount
        if self.highest is not None:
            paid = (paid.clip(self.lowest, self.highest) - self.lowest) / (self.highest - self.lowest)
        payout.add(state.liking, self.gamma / len(seen.n) * paid / payout.receipt)
        return Preferences(state.liking, chances_for(state.liking, self.gamma))
