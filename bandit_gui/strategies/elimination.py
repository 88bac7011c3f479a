"""Successive elimination: take turns, and drop each machine once it is clearly worse than another."""

import math
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Size, about
from bandit_gui.core.words import number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.roles import Ground, Role
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn


def survivors(alive: Array, tried: Array, q: Array, margin: Array) -> Array:
    """Without the machines whose best case is below another's worst."""
    judged = alive & tried
    bar = np.where(judged, q - margin, -np.inf).max(axis=0)
    return alive & ~(judged & (q + margin < bar))


class SuccessiveElimination(Strategy[Array], frozen=True, kw_only=True, tag="elimination"):
    """Its state marks the machines that are still in the race."""

    heading = "Successive elimination"
    summary = (
        "Pulls the machines in turn, and drops one for good as soon as it is clearly worse than another."
    )

    c: Annotated[
        Size | None,
        about(
            "Caution, c",
            "In payout units: the more, the later a machine is dropped. Empty: the payouts' spread.",
            unset="automatic",
        ),
    ] = None

    def default_name(self, machines: int) -> str:
        return "Elimination" if self.c is None else f"Elimination c={number(self.c)}"

    def formula(self) -> str:
        c = "spread" if self.c is None else number(self.c, 5)
        return f"in turn, until q + c·√(ln T / n) is below another's q − c·√(ln T / n), c = {c}"

    def margin(self, seen: Seen) -> Array:
        """How far off each average could be."""
        c = seen.spread if self.c is None else self.c
        return c * math.sqrt(math.log(seen.situation.rounds)) * (1 / np.sqrt(np.maximum(seen.n, 1)))

    def start(self, situation: Situation) -> Array:
        return situation.table(True, bool)

    def update(self, state: Array, seen: Seen, payout: Payout) -> Array:
        return survivors(state, seen.n > 0, seen.q, self.margin(seen))

    def rule(self, state: Array, seen: Seen, turn: Turn) -> Selector:
        if turn.notes is not None:
            turn.note("Estimate q", seen.q, Role.ESTIMATE)
            turn.note("Margin ±", self.margin(seen), Role.SPREAD)
        alive = turn.note("Still in", state, Role.IN_RACE)
        if np.count_nonzero(alive) == alive.shape[1]:
            return Best(alive, "is the only machine left in the race", Ground.SURVIVOR)
        return Best(
            np.where(alive, -seen.pulls, -np.inf), "has had the fewest pulls of those still in", Ground.TURNS
        )
