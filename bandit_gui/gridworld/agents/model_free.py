"""Q-learning and SARSA: Q ← (1 − α)·Q + α·(r + γ·next)."""

from functools import cached_property

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.words import number
from bandit_gui.gridworld.agents.base import Agent, Decision, LatestStep
from bandit_gui.gridworld.agents.lots import MoveTurn
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.learners import ModelFree


class QLearner(Agent[ModelFree]):
    _update: tuple[PerRun, ...]  # the latest one's old Q, α, next cell's value and new Q

    def learn(self, step: LatestStep, taken: Array, places: Array, turn: MoveTurn) -> None:
        q = self.at(self.q, places)
        if self.learner.backs_up_bonus():
            q = self.hopeful(q, self.at(self.n, places), turn)
        self._move_q(step, taken, self.q.ravel()[taken], np.maximum.reduce(q, 0))

    @cached_property
    def _rates(self) -> tuple[Array, Array]:
        """α and 1 − α as arrays, which numpy need not convert at every step."""
        return np.array(self.learner.alpha), np.array(1 - self.learner.alpha)

    def _alpha(self, moves: Array) -> tuple[Array, Array]:
        """α for these moves, and 1 − α."""
        if pace := self.learner.alpha_falls_after:
            alpha = self._rates[0] * (pace / np.maximum(self.n.ravel()[moves], pace))
            return alpha, 1 - alpha
        return self._rates

    def _move_q(self, step: LatestStep, taken: Array, old: Array, following: PerRun) -> None:
        alpha, kept = self._alpha(taken)
        sample = step.rewards + self.dynamics.future_weight.ravel()[step.outcomes] * following
        self.q.ravel()[taken] = new = kept * old + alpha * sample
        self._update = old, alpha, following, new

    def _next_is(self) -> str:
        return "best score there" if self.learner.backs_up_bonus() else "best Q there"

    def lesson(self) -> str:
        step = self.latest
        assert step
        old, alpha, following, new = (float(np.ravel(value)[0]) for value in self._update)
        ended = self.dynamics.ends.flat[step.outcomes[0]]
        next_is = "0 after an exit" if ended else self._next_is()
        future = f"{number(self.dynamics.discount, 6)}×{_term(0 if ended else following)}"
        return (
            f"New Q = (1 − α)×Q + α×(reward + γ×{next_is})\n"
            f"= {number(1 - alpha)}×{_term(old)} + {number(alpha)}×({number(step.rewards[0], 4)} + {future})"
            f" = {number(new, 4)}"
        )


class SarsaLearner(QLearner):
    _next: Decision | None = None

    def choose(self, places: Array, turn: MoveTurn) -> Decision:
        return self._next or super().choose(places, turn)

    def learn(self, step: LatestStep, taken: Array, places: Array, turn: MoveTurn) -> None:
        old = self.q.take(taken)
        if np.count_nonzero(ended := self.dynamics.ends.take(step.outcomes)):
            # A finished trip is learned from before the next trip's first move is picked.
            self._move_q(step, taken, old, 0.0)
            self.q.ravel()[taken] = np.where(ended, self._update[-1], old)
        turn.at += 1
        q = self.at(self.q, places)
        self._next = self.decide(q, self.at(self.n, places), self.steps + 1, turn)
        self._move_q(step, taken, old, q.ravel()[self.places(self._next.moves)])

    def _change_world(self) -> None:
        super()._change_world()
        self._next = None

    def _next_is(self) -> str:
        assert self._next
        return f"Q of {MOVES[self._next.moves[0]]} there"


def _term(value: float) -> str:
    return f"({number(value, 4)})" if value < 0 else number(value, 4)
