"""Dyna-Q and Dyna-Q+ (Sutton and Barto, sections 8.2 and 8.3): Q-learning that also replays what it saw."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream
from bandit_gui.core.words import counted
from bandit_gui.gridworld.agent import Step
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.insides import Model
from bandit_gui.gridworld.learners import DynaQ, DynaQPlus
from bandit_gui.gridworld.lots import MoveTurn
from bandit_gui.gridworld.model_free import QLearner
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.strategies.base import Strategy

_DRAWS_AT_ONCE = 16_000


class _Lists:
    """A growing list for each of `count` owners, to draw from by lot."""

    def __init__(self, count: int, room: int) -> None:
        self._items = np.zeros((room, count), np.intp)
        self.lengths = np.zeros(count, np.intp)

    def append(self, owners: Array, items: Array) -> None:
        self._items[self.lengths[owners], owners] = items
        self.lengths[owners] += 1

    def draw(self, owners: Array, luck: Array) -> Array:
        ranks = (luck * self.lengths.take(owners)).astype(np.intp)
        return self._items.take(ranks * len(self.lengths) + owners)


class DynaLearner(QLearner):
    """Its model is the latest result of each move. Those tables are laid out like the flattened `q`."""

    learner: DynaQ

    def __init__(self, learner: DynaQ, strategy: Strategy, setup: WorldSetup, runs: range) -> None:
        super().__init__(learner, strategy, setup, runs)
        self._kappa = learner.kappa if isinstance(learner, DynaQPlus) else None
        # Until it is tried, a move is taken to stay where it is and pay nothing.
        self._leads_to = np.tile(np.arange(self.seen.size), len(MOVES))
        self._pays, self._tried_at = np.zeros((2, self.q.size))
        self._entered = np.zeros(self.q.shape[:2], np.intp)  # by the first run, for showing its model
        self._future_weight = np.full(self.q.size, self.dynamics.discount)
        self._cells_left = _Lists(len(runs), self.dynamics.size)  # of each run
        self._moves_taken = _Lists(self.seen.size, len(MOVES))  # out of each cell in each run
        self._move_starts = np.arange(len(MOVES))[:, None] * self.seen.size
        self._planning_luck = Stream(setup.seed, "planning", runs)
        self._drawn = self._planning_luck.block(range(0))

    def learn(self, step: Step, taken: Array, places: Array, turn: MoveTurn) -> None:
        super().learn(step, taken, places, turn)
        self._leads_to[taken], self._pays[taken], self._tried_at[taken] = places, step.rewards, self.steps
        self._future_weight[taken] = self.dynamics.future_weight.take(step.outcomes)
        self._entered[step.decision.moves[0], step.cells[0]] = self.dynamics.entered.flat[step.outcomes[0]]
        if len(runs := (self.n.take(taken) == 1).nonzero()[0]):
            left = self.places(step.cells)[runs]
            is_new = self._moves_taken.lengths[left] == 0
            self._cells_left.append(runs[is_new], left[is_new])
            self._moves_taken.append(left, step.decision.moves[runs])
        if self.learner.planning_steps:
            self._replay(self._recalled())

    def _recalled(self) -> Array:
        """The moves to replay, as (planning steps, runs): a cell by lot, and then a move out of it."""
        count = self.learner.planning_steps
        first = (self.steps - 1) * count
        if first not in self._drawn.rows:
            steps = max(_DRAWS_AT_ONCE // (count * len(self.runs)), 1)
            self._drawn = self._planning_luck.block(range(first, first + steps * count))
        for_cell, for_move = self._drawn.pair[:, first - self._drawn.rows.start :][:, :count]
        places = self._cells_left.draw(self._run_numbers, for_cell)
        if self._kappa is None:
            return self._moves_taken.draw(places, for_move) * self.seen.size + places
        return (for_move * len(MOVES)).astype(np.intp) * self.seen.size + places

    def _replay(self, recalled: Array) -> None:
        """Each update sees the one before it. All that does not depend on Q is worked out ahead."""
        rewards = self._pays.take(recalled)
        if self._kappa:
            rewards += self._kappa * np.sqrt(self.steps - self._tried_at.take(recalled))
        alpha, rest = self._alpha(recalled)
        ahead = self._leads_to.take(recalled)[:, None] + self._move_starts
        terms = np.full(recalled.shape, rest), alpha * rewards, alpha * self._future_weight.take(recalled)
        q = self.q.ravel()
        for move, following, kept, paid, weight in zip(recalled, ahead, *terms, strict=True):
            q[move] = kept * q[move] + paid + weight * np.maximum.reduce(q[following], 0)

    def model(self) -> Model:
        """The first run's, as it is now."""
        is_tried, pays = self.n[None, ..., 0] > 0, self._pays.reshape(self.q.shape)
        return Model(self._entered[None].copy(), is_tried.astype(float), pays[..., 0].copy())

    def lesson(self) -> str:
        if not (count := self.learner.planning_steps):
            return super().lesson()
        moves = counted(count, "remembered move")
        if self._kappa:
            return f"{super().lesson()}\nThen it replays {moves}, with a bonus for those long untried."
        return f"{super().lesson()}\nThen it replays {moves} in the same way."
