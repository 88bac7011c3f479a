"""One run of every learner, step by step: the first run of `simulate`, to the bit."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace, Stride, flat_out
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.words import number
from bandit_gui.gridworld.agents.base import Agent
from bandit_gui.gridworld.agents.catalogue import agent_for
from bandit_gui.gridworld.agents.dyna import DynaLearner
from bandit_gui.gridworld.agents.model_based import ModelLearner
from bandit_gui.gridworld.agents.uct import Planner
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.dynamics import Dynamics
from bandit_gui.gridworld.evaluation import Judge, best_moves
from bandit_gui.gridworld.insides import Model, Search
from bandit_gui.gridworld.learners import Learner
from bandit_gui.gridworld.optimum import solve
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.strategies.explanation import Explanation

_STRIDE_SECONDS = 0.03


@dataclass(frozen=True)
class Sight:
    """One learner after a step."""

    q: Array  # (moves, cells)
    tries: Array  # (moves, cells)
    imagined: Array | None  # how often a planner's latest search passed through each cell
    left: int  # the cell that the step began in
    entered: int  # the one it ran into, which may be an exit or a cliff
    cell: int  # where it stands now
    total: float
    policy_value: float
    deed: str
    why: Explanation
    lesson: str
    inside: Model | Search | None


@dataclass(frozen=True)
class Frame:
    setup: WorldSetup
    step: int
    optimal_value: float
    sights: tuple[Sight, ...]


def watch(setup: WorldSetup, pace: Pace = flat_out) -> Reports[Frame]:
    if problem := replace(setup, runs=1).problem():
        raise InputError(problem)
    solve(setup.world)  # refuses a world that has no optimum
    stride, step = Stride(), 0
    agents = [agent_for(learner, setup) for learner in setup.learners]
    judges = [Judge(dynamics) for dynamics in agents[0].phases]
    frame = None
    while left := setup.rounds - step:
        steps = stride.begin(_STRIDE_SECONDS, min(left, pace() or left))
        for agent in agents:
            for _ in agent.think():
                yield Progress(step / setup.rounds, frame)
            agent.walk(steps)
        stride.end()
        step += steps
        frame = frame_of(agents, judges)
        yield Progress(step / setup.rounds, frame)


def frame_of(agents: list[Agent[Learner]], judges: list[Judge]) -> Frame:
    """After a step of each. There is a judge for each phase."""
    setup, step = agents[0].setup, agents[0].steps
    phase = setup.world.phase(step)
    values = judges[phase].start_values(np.concatenate([best_moves(agent.q) for agent in agents], axis=2))
    return Frame(setup, step, solve(setup.world)[phase].value, tuple(map(_sight, agents, values.tolist())))


def _sight(agent: Agent[Learner], policy_value: float) -> Sight:
    assert agent.latest
    move, outcome = int(agent.latest.decision.moves[0]), int(agent.latest.outcomes[0])
    return Sight(
        agent.q[..., 0].copy(),
        agent.n[..., 0].copy(),
        agent.imagined() if isinstance(agent, Planner) else None,
        int(agent.latest.cells[0]),
        int(agent.dynamics.entered.flat[outcome]),
        int(agent.cells[0]),
        float(agent.total[0]),
        policy_value,
        deed(agent.dynamics, move, outcome),
        agent.why(),
        agent.lesson(),
        _inside(agent),
    )


def _inside(agent: Agent[Learner]) -> Model | Search | None:
    if isinstance(agent, Planner):
        return agent.search()
    return agent.model() if isinstance(agent, ModelLearner | DynaLearner) else None


def deed(dynamics: Dynamics, move: int, outcome: int) -> str:
    """A step in words."""
    direction, cell = divmod(outcome, dynamics.size)
    entered = dynamics.entered[direction, cell]
    there = dynamics.name(entered)
    if dynamics.ends[direction, cell]:
        result = f"took the exit at {there}"
    elif dynamics.falls[direction, cell]:
        result = f"fell off the cliff at {there}"
    else:
        result = "hit a wall" if entered == cell else f"reached {there}"
    slip = f"slipped {MOVES[direction].lower()} and " if direction != move else ""
    reward = number(dynamics.reward[direction, cell])
    return f"{MOVES[move]} from {dynamics.name(cell)}: {slip}{result}, reward {reward}."
