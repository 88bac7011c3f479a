"""UCT (Kocsis and Szepesvári, 2006): before each step, search the future as a tree of bandits."""

from collections.abc import Iterator

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream
from bandit_gui.core.pacing import last
from bandit_gui.core.words import number
from bandit_gui.gridworld.agent import Agent, Decision
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.exploring import UCB
from bandit_gui.gridworld.insides import Search
from bandit_gui.gridworld.learners import Uct
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.turn import Turn


class Planner(Agent[Uct]):
    """A node is a cell at a depth. Untried moves come first, so beyond the known nodes it walks at random.

    It keeps nothing from one search to the next; `q` only records each cell's latest result.
    """

    def __init__(self, learner: Uct, strategy: Strategy, setup: WorldSetup, runs: range) -> None:
        super().__init__(learner, strategy, setup, runs)
        self._ucb = UCB(c=learner.c)
        self._imagination = Stream(setup.seed, "simulations", runs)
        self._tree_q, self._tree_n = np.zeros((2, len(MOVES), learner.depth, *self.seen.shape))
        self._searched = 0  # the step that the tree is for
        self._futures: list[tuple[Array, Array]] = []  # the first run's moves and returns, by simulation

    def think(self) -> Iterator[None]:
        if self.steps != self.setup.world.change_after:  # else the rules to search by are not yet in force
            yield from self._search(self.steps + 1)

    def _search(self, step: int) -> Iterator[None]:
        simulations, depth = self.learner.simulations, self.learner.depth
        self._tree_q.fill(0)
        self._tree_n.fill(0)
        self._futures = []
        for simulation in range((step - 1) * simulations, step * simulations):
            dice = self._imagination.block(range(simulation * depth, (simulation + 1) * depth))
            self._simulate(Turn(dice, self._no_draws))
            yield
        self._searched = step

    def choose(self, places: Array, turn: Turn) -> Decision:
        if self._searched != self.steps:
            last(self._search(self.steps))
        q = self.at(self._tree_q, places)
        self.q.reshape(len(MOVES), -1)[:, places] = q
        return self.decide(q, self.at(self._tree_n, places), self.steps, turn)

    def _simulate(self, turn: Turn) -> None:
        """Imagine one future for each run, and credit every move in it with what followed."""
        dynamics, cells, path = self.dynamics, self.cells, []
        going = np.ones(len(cells), bool)
        for turn.at in range(self.learner.depth):
            nodes = self.places(cells) + turn.at * self.seen.size
            q, n = self.at(self._tree_q, nodes), self.at(self._tree_n, nodes)
            moves = self._ucb.decide(None, Seen(self._situation, q, n), turn).pick(turn)
            outcomes = dynamics.outcomes(cells, moves, dynamics.veers(turn.coin))  # UCB flips no coin
            path.append((moves * self._tree_q[0].size + nodes, outcomes, going))
            cells, going = dynamics.target.take(outcomes), going & ~dynamics.ends.take(outcomes)
            if not going.any():
                break
        taken, outcomes, counts = map(np.array, zip(*path, strict=True))
        returns, weights = dynamics.reward.take(outcomes), dynamics.future_weight.take(outcomes)
        for level in reversed(range(len(path) - 1)):
            returns[level] += weights[level] * returns[level + 1]
        first = counts[:, 0]
        self._futures.append((taken[first, 0] // self._tree_q[0].size, returns[first, 0]))
        taken, q, n = taken[counts], self._tree_q.ravel(), self._tree_n.ravel()
        n[taken] += 1
        q[taken] += (returns[counts] - q[taken]) / n[taken]

    def search(self) -> Search:
        """The first run's latest."""
        shape = len(self._futures), self.learner.depth
        search = Search(np.full(shape, -1), np.zeros(shape))
        for simulation, (moves, returns) in enumerate(self._futures):
            search.moves[simulation, : len(moves)], search.returns[simulation, : len(moves)] = moves, returns
        return search

    def imagined(self) -> Array:
        """How often the first run's latest search passed through each cell."""
        return self._tree_n[..., 0].sum(axis=(0, 1))

    def lesson(self) -> str:
        assert self.latest
        spent = zip(MOVES, self.latest.decision.seen.n[:, 0].tolist(), strict=True)
        shares = ", ".join(f"{move} {number(count)}" for move, count in spent)
        return f"Of {number(self.learner.simulations)} simulations, these began with each move:\n{shares}."
