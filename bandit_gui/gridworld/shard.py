"""One learner's share of the runs, which measures itself and can move between cores."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from bandit_gui.core.arrays import keep_freed_memory
from bandit_gui.core.pacing import Stride
from bandit_gui.core.statistics import Estimate, checkpoints
from bandit_gui.gridworld.agents.catalogue import agent_for
from bandit_gui.gridworld.dynamics import dynamics_of
from bandit_gui.gridworld.evaluation import Judge, best_moves
from bandit_gui.gridworld.optimum import solve
from bandit_gui.gridworld.setup import WorldSetup

TOTAL, EXPLORED = range(2)  # what is tallied at each checkpoint
VALUE, RECENT = range(2)  # and at each judging

_MOST_RUNS, _MOST_ENTRIES = 4096, 2_000_000
_JUDGINGS = 20, 100
_JUDGING_WORK_PER_STEP = 2000  # so that judging takes about as long as Q-learning, at most
_YIELD_SECONDS = 0.03


class Timetable:
    """When and how the shards of one setup measure themselves."""

    def __init__(self, setup: WorldSetup) -> None:
        phases, rounds, change = dynamics_of(setup.world), setup.rounds, setup.world.change_after
        self.optima = solve(setup.world)
        self.judges = [Judge(dynamics) for dynamics in phases]
        self.open_cells = np.count_nonzero(np.any([dynamics.reachable for dynamics in phases], axis=0))
        count = np.clip(rounds * _JUDGING_WORK_PER_STEP // self.judges[0].work // 50, *_JUDGINGS)
        steps = {1, *np.linspace(0, rounds, count + 1).round().astype(int).tolist()} - {0}
        self.judgings = np.array(sorted(steps | ({change} if change and change < rounds else set())))
        self.period = 1 / min(int(count), rounds)  # the share of a run between two judgings
        self.checkpoints = np.union1d(checkpoints(rounds), self.judgings)


class Shard:
    def __init__(self, setup: WorldSetup, timetable: Timetable, place: int, runs: range) -> None:
        self.place = place  # of its learner in the setup
        self.agent = agent_for(setup.learners[place], setup, runs)
        self.values = np.zeros(len(runs))  # of each run's greedy policy, as last judged
        self.totals = np.zeros(len(runs))  # and its reward until then
        self.hopes = np.zeros(len(runs))  # and its best Q at the start
        self.tallies: list[Estimate] = []  # until collected
        self.judged: list[Estimate] = []
        self._timetable, self._stride = timetable, Stride()
        self._policy = np.zeros(self.agent.q.shape, bool)
        self._judged_at = 0

    def advance(self, until: int) -> Iterator["Shard"]:
        """Walk up to step `until`, yielding now and then so that it can be stopped."""
        keep_freed_memory()
        agent, timetable = self.agent, self._timetable
        while agent.steps < until:
            checkpoint = int(
                timetable.checkpoints[timetable.checkpoints.searchsorted(agent.steps, side="right")]
            )
            steps = self._stride.begin(_YIELD_SECONDS, min(until, checkpoint) - agent.steps)
            yield from (self for _ in agent.think())
            agent.walk(steps)
            self._stride.end()
            if agent.steps == checkpoint:
                explored = np.add.reduce(agent.seen, axis=0, dtype=np.uint16) / timetable.open_cells
                self.tallies.append(Estimate.of(np.stack([agent.total, explored])))
                if checkpoint in timetable.judgings:
                    yield from self._judge()
            yield self

    def lacks_trips(self) -> bool:
        """Whether a run has too few, and may still walk on."""
        agent, setup = self.agent, self.agent.setup
        return agent.steps < setup.last_step_for_trips() and agent.trips.by_all() < setup.most_trips()

    def walk_on(self, further: int) -> Iterator[None]:
        """Everything else has been measured by now, so these steps count only toward the plots per trip."""
        agent, last = self.agent, self.agent.setup.rounds + further
        while agent.steps < last and self.lacks_trips():
            steps = self._stride.begin(_YIELD_SECONDS, last - agent.steps)
            yield from agent.think()
            agent.walk(steps)
            self._stride.end()
            yield

    def parts(self) -> list["Shard"]:
        return [self]

    def _judge(self) -> Iterator["Shard"]:
        """Only the policies that have changed are valued again."""
        agent, then = self.agent, self._judged_at
        phase = agent.setup.world.phase(agent.steps)
        judge, policy = self._timetable.judges[phase], best_moves(agent.q)
        is_stale = (policy != self._policy).any(axis=(0, 1)) | (phase != agent.setup.world.phase(then))
        (stale,) = is_stale.nonzero()
        for first in range(0, len(stale), judge.runs_at_once):
            some = stale[first : first + judge.runs_at_once]
            self.values[some] = judge.start_values(policy[..., some]).clip(
                self._timetable.optima[phase].floor
            )
            yield self
        self.judged.append(
            Estimate.of(np.stack([self.values, (agent.total - self.totals) / (agent.steps - then)]))
        )
        self.hopes = agent.q[:, agent.dynamics.start].max(axis=0)
        self._policy, self._judged_at, self.totals = policy, agent.steps, agent.total


class Straggler:
    """A shard that walks on. Its steps count from the end of the run."""

    def __init__(self, shard: Shard) -> None:
        self.shard = shard

    def advance(self, until: int) -> Iterator["Straggler"]:
        yield self
        yield from (self for _ in self.shard.walk_on(until))

    def parts(self) -> list["Straggler"]:
        return [self]


def make_shards(setup: WorldSetup, timetable: Timetable) -> Iterator[Shard]:
    """A learner's cuts depend on neither the other learners nor the cores, so neither changes a result."""
    layout, runs = setup.world.layout, setup.runs
    for place, learner in enumerate(setup.learners):
        entries = 4 * layout.height * layout.width * learner.tables()
        count = math.ceil(runs / min(_MOST_RUNS, max(_MOST_ENTRIES // entries, 50)))
        for start, stop in itertools.pairwise(runs * cut // count for cut in range(count + 1)):
            yield Shard(setup, timetable, place, range(start, stop))
