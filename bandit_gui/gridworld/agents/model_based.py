"""Model-based learning: count what each move did, and plan on the counts by value iteration.

In general the counts take cells² × moves numbers. On a grid a move has only a few possible results, so only
those get room; all start at a count of 0, and the learner knows nothing of them.

With little or no discount, plain value iteration goes wrong in two ways, and a learner then walks in circles.
Bonuses add up around every loop, so they are kept apart from Q (`_lure`). And a loop that costs nothing holds
on to any value that it once had, so such traps are let down (`traps.py`).
"""

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.words import counted, listed, number, percent
from bandit_gui.gridworld.agents.base import Agent, Decision, LatestStep
from bandit_gui.gridworld.agents.lots import MoveTurn
from bandit_gui.gridworld.agents.traps import overvaluation
from bandit_gui.gridworld.cells import MOVES, read_cells
from bandit_gui.gridworld.dynamics import Dynamics
from bandit_gui.gridworld.insides import Model
from bandit_gui.gridworld.learners import ModelBased
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.optimism import Optimistic
from bandit_gui.strategies.turn import Turn

_FORGOTTEN = 1e-9  # a faded count below this is none
_MOST_OPENING_SWEEPS = 200
_LURE_DISCOUNT = 0.95  # a world that discounts less than this needs the care described above
_MOST_LETDOWNS = 4  # after one step; a trap that is left waits for the next
_MOST_DISCOUNT = 1 - 1e-9  # of two ways that pay the same, the shorter wins
_STEPS_PER_CHECK = 8  # for whether planning still changes anything
_TOLD_TRIES = 1000  # a move about which it was told everything needs no exploring


class _Landings:
    """Each move's possible results: the cell entered, and the next stood on (`size` after an exit)."""

    def __init__(self, phases: tuple[Dynamics, ...]) -> None:
        size = phases[0].size
        found: list[dict[tuple[int, int], int]] = [{} for _ in range(len(MOVES) * size)]
        self.slot = np.zeros((len(phases), len(MOVES), len(MOVES) * size), np.intp)  # by phase, move, outcome
        for phase, dynamics in enumerate(phases):
            following = np.where(dynamics.ends, size, dynamics.target).tolist()
            for move, direction in np.argwhere(dynamics.chances).tolist():
                for cell, result in enumerate(
                    zip(dynamics.entered[direction].tolist(), following[direction], strict=True)
                ):
                    known = found[move * size + cell]
                    self.slot[phase, move, direction * size + cell] = known.setdefault(result, len(known))
        room = max(map(len, found))
        table = np.array([[*known, *[(0, size)] * (room - len(known))] for known in found])
        self.entered, self.following = table.T.reshape(2, room, len(MOVES), size).copy()


class ModelLearner(Agent[ModelBased]):
    def __init__(self, learner: ModelBased, strategy: Strategy, setup: WorldSetup, runs: range) -> None:
        super().__init__(learner, strategy, setup, runs)
        self._results = _Landings(self.phases)
        room, size = len(self._results.entered), self.dynamics.size
        self._counts, self._reward_sums = np.zeros((2, room, self.q.size))
        certain, priced = self._among(learner.told_moves), self._among(learner.told_rewards)
        chances, rewards = self._facts(certain, priced)
        self._told_chances, self._told_rewards = chances.reshape(room, -1), rewards.reshape(room, -1)
        self._is_certain = np.tile(certain, len(MOVES))
        self._told_tries = _TOLD_TRIES * (
            certain & (priced[self._results.entered] | (chances == 0)).all(axis=0)
        )
        # The model that it plans on. A move that it knows nothing of has no results, and Q's starting value.
        self._chances: Array = self._told_chances.repeat(len(runs), axis=1)
        told = (self._told_chances * self._told_rewards).sum(axis=0)
        self._rewards = np.where(self._told_chances.any(axis=0), told, learner.start_value).repeat(len(runs))
        self._values: Array = np.zeros((size + 1, len(runs)))
        self._is_patient = self.dynamics.discount > _LURE_DISCOUNT
        # What the bonuses that lie ahead add to each move, where they are not part of Q.
        self._lure = np.zeros(self.q.shape) if self._is_patient and learner.backs_up_bonus() else None
        # A bonus that does not depend on Q changes only in the cell that was just left.
        self._bonus = (
            np.zeros(self.q.shape) if learner.backs_up_bonus() and isinstance(strategy, Optimistic) else None
        )
        self._slot_numbers = np.arange(room)[:, None]
        self._was_told = bool(self._told_chances.any() or self._told_rewards.any())
        self._is_settled = False  # whether a step's planning would change nothing
        self._q_before = 0.0
        self._sweeps_owed = min(2 * size, _MOST_OPENING_SWEEPS) if self._told_chances.any() else 0

    def _among(self, text: str) -> Array:
        layout = self.dynamics.layout
        named = [row * layout.width + column for row, column in read_cells(text, layout.height, layout.width)]
        return np.isin(np.arange(self.dynamics.size), named)

    def _facts(self, certain: Array, priced: Array) -> tuple[Array, Array]:
        """The chance and the reward of each result, as far as it was told them; of the first map."""
        dynamics, results, here = self.dynamics, self._results, np.arange(self.dynamics.size)
        chances, rewards = np.zeros((2, *results.entered.shape))
        for move, direction in np.argwhere(dynamics.chances).tolist():
            result = results.slot[0, move, direction * dynamics.size + here], move, here
            chances[result] += certain * dynamics.chances[move, direction]
            rewards[result] = np.where(priced[dynamics.entered[direction]], dynamics.reward[direction], 0)
        if dynamics.slip < 1:
            # Told a cell's reward, it supposes that a move toward that cell gets there.
            for move, entered in enumerate(dynamics.entered):
                slots = results.slot[0, move, move * dynamics.size + here]
                chances[slots, move, here] += priced[entered] & (entered != here) & ~certain
        return chances, rewards

    def walk(self, steps: int) -> None:
        if not self.steps:
            turn = Turn.alone(self.setup.seed, 1)
            self._renew_bonus(np.arange(self.seen.size), turn)
            self._plan(self._sweeps_owed, turn)
            self._sweeps_owed = 0
        super().walk(steps)

    def choose(self, places: Array, turn: MoveTurn) -> Decision:
        q = self.at(self.q, places)
        if self._lure is not None:
            lure = self.at(self._lure, places)
            self._show_apart(q[:, 0], lure[:, 0])
            q = q + lure
        return self.decide(q, self._tries(places), self.steps, turn)

    def _tries(self, places: Array) -> Array:
        tries = self.at(self.n, places)
        return tries + self._told_tries.take(places // len(self.runs), 1) if self._was_told else tries

    def learn(self, step: LatestStep, taken: Array, places: Array, turn: MoveTurn) -> None:
        slots = self._results.slot[self.setup.world.phase(self.steps), step.decision.moves, step.outcomes]
        entries = taken + self._slot_numbers * self.q.size
        counts, sums = self._counts.take(entries), self._reward_sums.take(entries)
        if memory := self.learner.memory:
            kept = (counts >= _FORGOTTEN) * (1 - 1 / memory)
            counts, sums = counts * kept, sums * kept
        came_about = slots == self._slot_numbers
        counts += came_about
        sums += came_about * step.rewards
        self._counts.ravel()[entries], self._reward_sums.ravel()[entries] = counts, sums
        chances, rewards = self._estimates(taken, counts, sums)
        if (
            self._is_settled
            and ((chances != self._chances.take(entries)) | (rewards != self._rewards[taken])).any()
        ):
            self._is_settled = False
        self._chances.ravel()[entries], self._rewards[taken] = chances, rewards
        self._q_before = float(self.q.flat[taken[0]])
        self._renew_bonus(self.places(step.cells), turn)
        if not self._is_settled:
            self._plan(self.learner.sweeps, turn)

    def _estimates(self, taken: Array, counts: Array, sums: Array) -> tuple[Array, Array]:
        """The chance of each result of these moves, and their average rewards."""
        happened, chances, rewards = counts > 0, counts / np.add.reduce(counts, 0), np.zeros(counts.shape)
        if self._was_told:
            pairs = taken // len(self.runs)
            told, rewards = self._told_chances.take(pairs, 1), self._told_rewards.take(pairs, 1)
            still_certain = self._is_certain[pairs] & ~(happened & (told == 0)).any(axis=0)
            chances = np.where(still_certain, told, chances)
        np.divide(sums, counts, out=rewards, where=happened)
        return chances, np.add.reduce(chances * rewards, 0)

    def _renew_bonus(self, places: Array, turn: Turn) -> None:
        if self._bonus is not None:
            tries = self._tries(places)
            self._bonus.reshape(len(MOVES), -1)[:, places] = self.hopeful(np.zeros(tries.shape), tries, turn)

    def _best_scores(self, q: Array, turn: Turn) -> Array:
        if self._bonus is not None:
            return np.maximum.reduce(q + self._bonus.reshape(q.shape), 0)
        n = (self.n + self._told_tries[..., None]).reshape(q.shape)
        return np.maximum.reduce(self.hopeful(q, n, turn), 0)

    def _plan(self, sweeps: int, turn: Turn) -> None:
        """Value iteration, carried on from where the last step left it."""
        q, hopeful = self.q.reshape(len(MOVES), -1), self.learner.backs_up_bonus()
        may_settle = sweeps == self.learner.sweeps and not hopeful and self.steps % _STEPS_PER_CHECK == 0
        before = q.copy() if may_settle else None
        for _ in range(sweeps):
            values = self._best_scores(q, turn) if hopeful and self._lure is None else np.maximum.reduce(q, 0)
            if self._lure is not None:
                lure = self._lure.reshape(q.shape)
                lures = self._best_scores(q + lure, turn) - values
                # An exit ends the trip's rewards, but exploring goes on from the start.
                after_exit = lures.reshape(self.seen.shape)[self.dynamics.start]
                lure[:] = self._ahead(lures, _LURE_DISCOUNT, after_exit)
            self._back_up(values)
        if sweeps and self._is_patient:
            self._let_traps_down()
        self._is_settled = before is not None and np.array_equal(before, q)

    def _back_up(self, values: Array) -> None:
        ahead = self._ahead(values, min(self.dynamics.discount, _MOST_DISCOUNT))
        np.add(self._rewards, ahead.ravel(), out=self.q.ravel())

    def _ahead(self, values: Array, discount: float, after_exit: PerRun = 0.0) -> Array:
        """What each move leads to by the model, given the values of the cells."""
        np.multiply(values, discount, out=self._values[:-1].ravel())
        self._values[-1] = discount * after_exit
        futures: Array = self._values.take(self._results.following, 0).reshape(self._chances.shape)
        futures *= self._chances
        return (np.add.reduce(futures, 0) if len(futures) > 1 else futures).reshape(len(MOVES), -1)

    def _let_traps_down(self) -> None:
        following = self._results.following
        chances, rewards = self._chances.reshape(*following.shape, -1), self._rewards.reshape(self.q.shape)
        for _ in range(_MOST_LETDOWNS):
            excess = overvaluation(self.q, rewards, chances, following)
            if not (has_traps := excess.any(axis=0)).any():
                return
            before = self.q.copy()
            self._back_up((self.q.max(axis=0) - excess).ravel())
            np.copyto(self.q, before, where=~has_traps)  # no run affects another

    def model(self) -> Model:
        """The first run's, as it is now."""
        entered = self._results.entered
        chances, rewards = self._chances.reshape(*entered.shape, -1), self._rewards.reshape(self.q.shape)
        return Model(entered, chances[..., 0].copy(), rewards[..., 0].copy())

    def lesson(self) -> str:
        assert self.latest
        move, cell = self.latest.decision.moves[0], self.latest.cells[0]
        taken = np.ravel_multi_index((move, cell, 0), self.q.shape)
        results = zip(self._results.entered[:, move, cell], self._chances[:, taken], strict=True)
        leads = listed(
            [f"{self.dynamics.name(there)} ({percent(chance)})" for there, chance in results if chance]
        )
        return (
            f"Model after {counted(int(self.n.flat[taken]), 'try', 'tries')}: it leads to {leads}, and pays "
            f"{number(self._rewards[taken])}.\nPlanning takes Q({self.dynamics.name(cell)}, {MOVES[move]}) "
            f"from {number(self._q_before, 4)} to {number(self.q.flat[taken], 4)}."
        )
