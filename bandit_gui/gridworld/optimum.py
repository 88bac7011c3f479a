"""The best that can be done in a world, by value iteration."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.gridworld.dynamics import Dynamics, dynamics_of
from bandit_gui.gridworld.evaluation import Judge, best_moves
from bandit_gui.gridworld.world import EXIT, World

_SWEEPS, _MOST_LEAPS = 100, 100
_ENDLESS_STEPS = 1e11  # the reward of more steps than this is as good as endless
_HOPELESS = -1e60  # in place of −∞, for a random walk that next to never gets out
_NO_REAL_WAY_OUT = "Even the best policy next to never reaches an exit. Lower the slip or the discount."
_ENDLESS = (
    "With a discount of 1, walking in circles collects endless reward, so no policy is best. "
    "Lower the discount, raise the step cost, or turn the reward into an exit."
)
_BREAKS_EVEN = (
    "With a discount of 1, no policy is best here: a walk in circles wins back what it costs, so it can "
    "put off paying for the way out for ever. Lower the discount, or change the step cost or a reward."
)


@dataclass(frozen=True)
class Optimum:
    q: Array  # (moves, cells)
    value: float  # of the start
    floor: float  # no policy is counted as worse than this
    policy: Array  # marks the best moves


def way_out_problem(world: World) -> str | None:
    for phase, dynamics in enumerate(dynamics_of(world)):
        if not dynamics.has_way_out:
            has_exit = any(EXIT in row for row in dynamics.layout.rows)
            cause = (
                "no exit can be reached from the start. Open a path"
                if has_exit
                else "it has no exit. Paint one"
            )
            return f"The world has no way out{' after the change' * phase}: {cause}."
    return None


@lru_cache(maxsize=8)
def solve(world: World) -> tuple[Optimum, ...]:
    """One for each phase."""
    if problem := way_out_problem(world):
        raise InputError(problem)
    return tuple(map(_solve, dynamics_of(world)))


def _solve(dynamics: Dynamics) -> Optimum:
    """Sweeps alone crawl when γ is near 1, so now and then the values leap to those of their greedy policy.

    They start as a random walk's and only rise, which also shows endless reward for what it is.
    """
    judge = Judge(dynamics)
    values = judge.cell_values(np.ones((4, dynamics.size), bool)).clip(_HOPELESS)
    endless = _ENDLESS_STEPS * np.abs(dynamics.reward).max() if dynamics.discount == 1 else math.inf
    values = np.where(_can_idle(dynamics), np.maximum(values, 0), values)
    for _ in range(_MOST_LEAPS):
        before = values
        for _ in range(_SWEEPS):
            values = dynamics.move_values(values).max(axis=0) * dynamics.reachable
        values = np.maximum(values, judge.cell_values(best_moves(dynamics.move_values(values), 1e-13)))
        if values.max() > endless:
            raise InputError(_ENDLESS)
        if np.abs(values - before).max() <= 1e-12 * np.abs(values).max():
            if (value := float(values[dynamics.start])) < -endless:
                raise InputError(_NO_REAL_WAY_OUT)
            if dynamics.discount == 1 and _circling_pays(dynamics, values):
                raise InputError(_BREAKS_EVEN)
            q = dynamics.move_values(values)
            return Optimum(q, value, _floor(dynamics, value), _most_direct(dynamics, best_moves(q, 1e-9)))
    raise InputError("The values of this world do not settle. Lower the discount a little.")


def _most_direct(dynamics: Dynamics, best: Array) -> Array:
    """Without discount, dawdling for free ties with leaving. Of such moves, keep those that leave soonest."""
    if dynamics.discount < 1:
        return best
    nearness = np.zeros(dynamics.size)  # to an exit, which shrinks with every step that it takes
    for _ in range(dynamics.size):
        by_move = best * (dynamics.chances @ np.where(dynamics.ends, 1, 0.99 * nearness[dynamics.target]))
        nearness, before = by_move.max(axis=0), nearness
        if np.array_equal(nearness, before):
            break
    return best & best_moves(by_move, 1e-9)


def _can_idle(dynamics: Dynamics) -> Array:
    """The cells from which one can stay in the world for ever at no cost, which may beat every exit."""
    idle = dynamics.reachable
    while True:
        spoilt = (dynamics.reward != 0) | dynamics.ends | ~idle[dynamics.target]
        still = idle & (dynamics.chances @ spoilt == 0).any(axis=0)
        if (still == idle).all():
            return idle
        idle = still


def _circling_pays(dynamics: Dynamics, values: Array) -> bool:
    """Whether best moves can come back for ever to a cell worth less than 0, and so never pay that debt."""
    rounding = 1e-11 * max(np.abs(values).max(), np.abs(dynamics.reward).max())
    best = dynamics.move_values(values) >= values - rounding
    inside, in_debt = dynamics.reachable, values < -rounding
    while True:
        staying = best & inside & (dynamics.chances @ (dynamics.ends | ~inside[dynamics.target]) == 0)
        returning = np.zeros_like(inside)
        while True:
            leads_there = dynamics.chances @ (in_debt | returning)[dynamics.target] > 0
            if ((found := (staying & leads_there).any(axis=0)) == returning).all():
                break
            returning = found
        if (returning == inside).all():
            return bool(inside.any())
        inside = returning


def _floor(dynamics: Dynamics, optimum: float) -> float:
    """Without discount a policy that circles is worth −∞, which no average survives."""
    if dynamics.discount < 1:
        return -math.inf
    size = max([abs(optimum), *(abs(reward.amount) for reward in dynamics.layout.rewards)]) or 1.0
    return -(10.0 ** math.ceil(math.log10(5 * size)))
