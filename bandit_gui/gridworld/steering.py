"""A learner whose moves a person picks, and which learns from them as from its own."""

from dataclasses import replace

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.gridworld.agents.catalogue import agent_for
from bandit_gui.gridworld.cells import MOVES
from bandit_gui.gridworld.evaluation import Judge
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.watch import Frame, frame_of
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Turn


class _Obeying(Scoring[None], frozen=True, kw_only=True):
    move: int

    def formula(self) -> str:
        return MOVES[self.move]

    def opens(self, situation: Situation) -> bool:
        return False

    def score(self, state: None, seen: Seen, turn: Turn) -> Array:
        return np.eye(len(MOVES))[:, [self.move]]


class Steering:
    """Of the setup's first learner, which must neither look a move ahead nor back up a bonus."""

    def __init__(self, setup: WorldSetup) -> None:
        self._agent = agent_for(setup.learners[0], setup)
        self._judges = [Judge(dynamics) for dynamics in self._agent.phases]
        self.frame: Frame | None = None
        self.trips = 0

    def move(self, move: int) -> None:
        agent = self._agent
        agent.strategy = _Obeying(move=move)
        agent.walk(1)
        assert agent.latest
        self.trips += int(agent.dynamics.ends.flat[agent.latest.outcomes[0]])
        frame = frame_of([agent], self._judges)
        (sight,) = frame.sights
        self.frame = replace(frame, sights=(replace(sight, why=replace(sight.why, reason="", working={})),))
