"""UCT (Kocsis and Szepesvári, 2006): before each step, search the future as a tree of bandits."""

from collections.abc import Iterator

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream
from bandit_gui.core.pacing import last
from bandit_gui.core.words import number
from bandit_gui.gridworld.agents.base import Agent, Decision
from bandit_gui.gridworld.agents.lots import ALL_MOVES, MoveTurn, leading_set
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.insides import Search
from bandit_gui.gridworld.learners import Uct
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.optimism import ucb

_DICE_AT_ONCE = 30_000


class Planner(Agent[Uct]):
    """A node is a cell at a depth. Untried moves come first, so beyond the known nodes it walks at random.

    It keeps nothing from one search to the next; `q` only records each cell's latest result.
    """

    def __init__(self, learner: Uct, strategy: Strategy, setup: WorldSetup, runs: range) -> None:
        super().__init__(learner, strategy, setup, runs)
        self._imagination = Stream(setup.seed, "simulations", runs)
        self._tree_q, self._tree_n = np.zeros((2, len(MOVES), learner.depth, *self.seen.shape))
        self._leaders = np.zeros(self._tree_n[0].size, np.uint8)  # the moves that UCB would pick at each node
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
        self._leaders.fill(ALL_MOVES)
        batch, stop = max(_DICE_AT_ONCE // (depth * len(self.runs)), 1), step * simulations
        for first in range(stop - simulations, stop, batch):
            turn = MoveTurn(self._imagination.block(range(first * depth, min(first + batch, stop) * depth)))
            veers = self.dynamics.veers(turn.coin)  # UCB flips no coin
            for row in range(0, len(veers), depth):
                self._simulate(turn, range(row, row + depth), veers)
                yield
        self._searched = step

    def choose(self, places: Array, turn: MoveTurn) -> Decision:
        if self._searched != self.steps:
            last(self._search(self.steps))
        q = self.at(self._tree_q, places)
        self.q.reshape(len(MOVES), -1)[:, places] = q
        return self.decide(q, self.at(self._tree_n, places), self.steps, turn)

    def _simulate(self, turn: MoveTurn, rows: range, veers: Array) -> None:
        """Imagine one future for each run, and credit every move in it with what followed."""
        dynamics, cells, path = self.dynamics, self.cells, []
        targets, goes_on = dynamics.target.ravel(), ~dynamics.ends.ravel()
        going = np.ones(len(cells), bool)
        for level, turn.at in enumerate(rows):
            node = self.places(cells) + level * self.seen.size
            move = turn.one_of(self._leaders[node])
            outcome = dynamics.outcomes(cells, move, veers[turn.at])
            path.append((node, move, outcome, going))
            cells, going = targets[outcome], going & goes_on[outcome]
            if not np.count_nonzero(going):
                break
        nodes, moves, outcomes, counts = map(np.array, zip(*path, strict=True))
        returns, weights = dynamics.reward.take(outcomes), dynamics.future_weight.take(outcomes)
        for level in reversed(range(len(path) - 1)):
            returns[level] += weights[level] * returns[level + 1]
        first = counts[:, 0]
        self._futures.append((moves[first, 0], returns[first, 0]))
        self._credit(nodes[counts], moves[counts], returns[counts])

    def _credit(self, nodes: Array, moves: Array, returns: Array) -> None:
        """Only these nodes change, so only their leaders are worked out again."""
        taken, q, n = moves * len(self._leaders) + nodes, self._tree_q.ravel(), self._tree_n.ravel()
        n[taken] += 1
        q[taken] += (returns - q[taken]) / n[taken]
        q, n = self.at(self._tree_q, nodes), self.at(self._tree_n, nodes)
        scores = ucb(q, np.maximum(n, 1), np.add.reduce(n, 0) + 1, self.learner.c)
        scores[n == 0] = np.inf
        self._leaders[nodes] = leading_set(scores)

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
