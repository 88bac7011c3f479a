"""One learner walking a batch of runs: what all kinds share."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream
from bandit_gui.core.settings import LARGEST_AMOUNT
from bandit_gui.engine.explaining import explain
from bandit_gui.gridworld.agents.lots import MoveTurn
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.dynamics import dynamics_of, slip_luck
from bandit_gui.gridworld.exploring import Formula
from bandit_gui.gridworld.learners import Explorer, Learner
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.trips import Trips
from bandit_gui.strategies.base import Scoring, Strategy
from bandit_gui.strategies.explanation import Explanation
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Turn

AnyKind = TypeVar("AnyKind", bound=Learner, covariant=True)
_STRETCH_STEPS = 16_000  # of all runs together, for which luck is drawn at once
_ONE = np.ones(())  # numpy takes longer to convert a plain number than to add it


class Decision(NamedTuple):
    moves: Array
    seen: Seen  # of the moves out of each run's cell


class LatestStep(NamedTuple):
    """The latest step of every run."""

    cells: Array  # where it began
    decision: Decision
    outcomes: Array  # into the flattened tables of the dynamics
    rewards: Array


class Agent(Generic[AnyKind]):
    """`q` and `n` are (moves, cells, runs). No run affects another: one alone learns as in a batch."""

    def __init__(self, learner: AnyKind, strategy: Strategy, setup: WorldSetup, runs: range) -> None:
        self.learner, self.strategy, self.setup, self.runs = learner, strategy, setup, runs
        self.phases = dynamics_of(setup.world)
        self.dynamics = self.phases[0]
        self.steps = 0
        shape = (len(MOVES), self.dynamics.size, len(runs))
        self.q = np.full(shape, learner.start_value if isinstance(learner, Explorer) else 0.0)
        self.n = np.zeros(shape)
        self.cells = np.full(len(runs), self.dynamics.start)
        self.total = np.zeros(len(runs))
        self.seen = np.zeros(shape[1:], bool)  # the cells that it has stood on
        self.seen[self.dynamics.start] = True
        self.trips = Trips(len(runs), setup.most_trips())
        self.latest: LatestStep | None = None
        self._parts: dict[str, Array] = {}  # of what the first run's strategy was last given as its q
        self._situation = Situation(len(MOVES), setup.rounds, runs=len(runs))
        self._run_numbers, self._width = np.arange(len(runs)), np.array(len(runs))
        self._dice, self._slips = Stream(setup.seed, "dice", runs), slip_luck(setup.seed, runs)
        self._lucky_steps = range(0)  # those for which the luck is drawn
        self._hopes_wildly = isinstance(strategy, Formula)

    def think(self) -> Iterator[None]:
        """Do the slow part of the next step ahead of it, in pieces, so that it can be stopped. Optional."""
        yield from ()

    def walk(self, steps: int) -> None:
        world, until = self.setup.world, self.steps + steps
        while self.steps < until:
            if self.steps == world.change_after:
                self._change_world()
            if self.steps not in self._lucky_steps:
                self._draw_luck()
            stop = min(until, self._lucky_steps.stop)
            if world.change_after is not None and self.steps < world.change_after:
                stop = min(stop, world.change_after)
            self._stretch(stop)

    def _draw_luck(self) -> None:
        count = min(max(_STRETCH_STEPS // len(self.runs), 1), self.setup.rounds)
        rows = self._lucky_steps = range(self.steps, self.steps + count)
        self._turn = MoveTurn(self._dice.block(range(rows.start, rows.stop + 1)))  # SARSA looks one ahead
        self._veers = np.zeros((count, len(self.runs)), np.intp)
        if self.dynamics.slip:
            self._veers = self.dynamics.veers(self._slips.block(rows).uniform)

    def _stretch(self, stop: int) -> None:
        dynamics, turn, first = self.dynamics, self._turn, self._lucky_steps.start
        pays, targets = dynamics.reward.ravel(), dynamics.target.ravel()
        target_rows, move_starts = targets * len(self.runs), np.arange(len(MOVES)) * self.seen.size
        n, seen, places = self.n.ravel(), self.seen.ravel(), self.places(self.cells)
        ways, totals = [], []
        for row in range(self.steps - first, stop - first):
            turn.at = row
            self.steps += 1
            decision = self.choose(places, turn)
            outcomes = dynamics.outcomes(self.cells, decision.moves, self._veers[row])
            self.latest = step = LatestStep(self.cells, decision, outcomes, pays[outcomes])
            self.total = self.total + step.rewards
            ways.append(outcomes)
            totals.append(self.total)
            taken = move_starts[decision.moves] + places
            n[taken] += _ONE
            self.cells, places = targets[outcomes], target_rows[outcomes] + self._run_numbers
            seen[places] = True
            self.learn(step, taken, places, turn)
        self.trips.record(dynamics.ends, ways, totals)

    def _change_world(self) -> None:
        """Whoever would be left inside a wall, or walled in, goes back to the start."""
        self.dynamics = self.phases[1]
        self.cells = np.where(self.dynamics.reachable[self.cells], self.cells, self.dynamics.start)
        self.seen.ravel()[self.places(self.cells)] = True

    def places(self, cells: Array) -> Array:
        """Where each run's cell lies in a flattened (cells, runs) table."""
        return cells * self._width + self._run_numbers

    def at(self, table: Array, places: Array) -> Array:
        """Each run's four entries of a table, as (moves, runs)."""
        return table.reshape(len(MOVES), -1).take(places, 1)

    def choose(self, places: Array, turn: MoveTurn) -> Decision:
        return self.decide(self.at(self.q, places), self.at(self.n, places), self.steps, turn)

    def decide(self, q: Array, n: Array, step: int, turn: MoveTurn) -> Decision:
        seen = Seen(self._situation, q, n, clock=step)
        return Decision(turn.pick(self.strategy.decide(None, seen, turn)), seen)

    def learn(self, step: LatestStep, taken: Array, places: Array, turn: MoveTurn) -> None:
        """`taken` is each run's move in the flattened `q`, and `places` are where the runs now stand."""

    def hopeful(self, q: Array, n: Array, turn: Turn) -> Array:
        """The strategy's scores as if each move had one more try, which keeps an untried move's finite."""
        if not isinstance(self.strategy, Scoring):
            return q
        scores = self.strategy.score(None, Seen(self._situation, q, n + _ONE, clock=self.steps), turn)
        # A typed formula can feed on itself.
        return scores.clip(-LARGEST_AMOUNT, LARGEST_AMOUNT) if self._hopes_wildly else scores

    def _show_apart(self, q: Array, lure: Array) -> None:
        """The first run's strategy is about to take their sum for one estimate, but only Q is on the map."""
        self._parts = {"Estimate q": q, "Bonuses further on": lure}

    def why(self) -> Explanation:
        """Of the first run's latest move."""
        assert self.latest
        _, seen = self.latest.decision
        why = explain(
            self.strategy, None, seen, Turn.alone(self.setup.seed, seen.clock, len(self.runs)), MOVES
        )
        rest = {name: values for name, values in why.working.items() if name not in self._parts}
        return replace(why, working=self._parts | rest) if why.working else why

    def lesson(self) -> str:
        """What the first run learned from its latest step, with the numbers that it used."""
        raise NotImplementedError
