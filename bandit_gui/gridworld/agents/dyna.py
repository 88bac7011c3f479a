"""Dyna-Q and Dyna-Q+ (Sutton and Barto, sections 8.2 and 8.3): Q-learning that also replays what it saw."""

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream
from bandit_gui.core.words import counted
from bandit_gui.gridworld.agents.base import Decision, LatestStep
from bandit_gui.gridworld.agents.lots import MoveTurn
from bandit_gui.gridworld.agents.model_free import QLearner
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.insides import Model
from bandit_gui.gridworld.learners import DynaQ, DynaQPlus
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
        # Until it is tried, a move is taken to stay where it is and pay nothing.
        self._leads_to = np.tile(np.arange(self.seen.size), len(MOVES))
        self._pays = np.zeros(self.q.size)
        self._entered = np.zeros(self.q.shape[:2], np.intp)  # by the first run, for showing its model
        self._future_weight = np.full(self.q.size, self.dynamics.discount)
        self._cells_left = _Lists(len(runs), self.dynamics.size)  # of each run
        self._moves_taken = _Lists(self.seen.size, len(MOVES))  # out of each cell in each run
        self._move_starts = np.arange(len(MOVES))[:, None] * self.seen.size
        self._planning_luck = Stream(setup.seed, "planning", runs)
        self._drawn = self._planning_luck.block(range(0))

    def learn(self, step: LatestStep, taken: Array, places: Array, turn: MoveTurn) -> None:
        super().learn(step, taken, places, turn)
        self._leads_to[taken], self._pays[taken] = places, step.rewards
        self._future_weight[taken] = self.dynamics.future_weight.take(step.outcomes)
        self._entered[step.decision.moves[0], step.cells[0]] = self.dynamics.entered.flat[step.outcomes[0]]
        if len(runs := (self.n.take(taken) == 1).nonzero()[0]):
            left = self.places(step.cells)[runs]
            is_new = self._moves_taken.lengths[left] == 0
            self._cells_left.append(runs[is_new], left[is_new])
            self._moves_taken.append(left, step.decision.moves[runs])
        self._plan(taken, self._recalled())

    def _recalled(self) -> Array:
        """The moves to replay, as (planning steps, runs): a cell by lot, and then a move out of it."""
        count = self.learner.planning_steps
        if not count:
            return np.zeros((0, len(self.runs)), np.intp)
        first = (self.steps - 1) * count
        if first not in self._drawn.rows:
            steps = max(_DRAWS_AT_ONCE // (count * len(self.runs)), 1)
            self._drawn = self._planning_luck.block(range(first, first + steps * count))
        for_cell, for_move = self._drawn.pair[:, first - self._drawn.rows.start :][:, :count]
        places = self._cells_left.draw(self._run_numbers, for_cell)
        return self._move_from(places, for_move) * self.seen.size + places

    def _move_from(self, places: Array, luck: Array) -> Array:
        return self._moves_taken.draw(places, luck)

    def _plan(self, taken: Array, recalled: Array) -> None:
        if len(recalled):
            self._update_in_turn(self.q, recalled, self._pays.take(recalled))

    def _update_in_turn(self, table: Array, moves: Array, rewards: Array) -> None:
        """Each row of updates sees the one before it. All that does not depend on Q is worked out ahead."""
        alpha, rest = self._alpha(moves)
        ahead = self._leads_to.take(moves)[:, None] + self._move_starts
        terms = np.full(moves.shape, rest), alpha * rewards, alpha * self._future_weight.take(moves)
        q = table.ravel()
        for move, following, kept, paid, weight in zip(moves, ahead, *terms, strict=True):
            q[move] = kept * q[move] + paid + weight * np.maximum.reduce(q[following], 0)

    def model(self) -> Model:
        """The first run's, as it is now."""
        is_tried, pays = self.n[None, ..., 0] > 0, self._pays.reshape(self.q.shape)
        return Model(self._entered[None].copy(), is_tried.astype(float), pays[..., 0].copy())

    def lesson(self) -> str:
        if not (count := self.learner.planning_steps):
            return super().lesson()
        return f"{super().lesson()}\nThen it replays {counted(count, 'remembered move')} in the same way."


class CuriousDynaLearner(DynaLearner):
    """Moves by the book's Q, bonuses and all. `q` gets the same updates without them, to be judged by."""

    learner: DynaQPlus

    def __init__(self, learner: DynaQPlus, strategy: Strategy, setup: WorldSetup, runs: range) -> None:
        super().__init__(learner, strategy, setup, runs)
        self.curious_q, self._tried_at = self.q.copy(), np.zeros(self.q.size)

    def choose(self, places: Array, turn: MoveTurn) -> Decision:
        curious, plain = self.at(self.curious_q, places), self.at(self.q, places[:1])[:, 0]
        self._show_apart(plain, curious[:, 0] - plain)
        return self.decide(curious, self.at(self.n, places), self.steps, turn)

    def _move_from(self, places: Array, luck: Array) -> Array:
        return (luck * len(MOVES)).astype(np.intp)

    def _plan(self, taken: Array, recalled: Array) -> None:
        super()._plan(taken, recalled)
        self._tried_at[taken] = self.steps
        moves = np.concatenate([taken[None], recalled])  # the real step comes first, and has no bonus
        bonus = self.learner.kappa * np.sqrt(self.steps - self._tried_at.take(moves))
        self._update_in_turn(self.curious_q, moves, self._pays.take(moves) + bonus)
