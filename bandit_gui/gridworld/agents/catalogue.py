"""Which agent carries out which learner."""

from bandit_gui.gridworld.agents.base import Agent
from bandit_gui.gridworld.agents.dyna import CuriousDynaLearner, DynaLearner
from bandit_gui.gridworld.agents.model_based import ModelLearner
from bandit_gui.gridworld.agents.model_free import QLearner, SarsaLearner
from bandit_gui.gridworld.agents.uct import Planner
from bandit_gui.gridworld.exploring import Greedy
from bandit_gui.gridworld.learners import (
    AnyLearner,
    DynaQ,
    DynaQPlus,
    Learner,
    ModelBased,
    QLearning,
    Sarsa,
    Uct,
)
from bandit_gui.gridworld.setup import WorldSetup


def agent_for(learner: AnyLearner, setup: WorldSetup, runs: range = range(1)) -> Agent[Learner]:
    match learner:
        case QLearning():
            return QLearner(learner, learner.strategy, setup, runs)
        case Sarsa():
            return SarsaLearner(learner, learner.strategy, setup, runs)
        case DynaQPlus():
            return CuriousDynaLearner(learner, learner.strategy, setup, runs)
        case DynaQ():
            return DynaLearner(learner, learner.strategy, setup, runs)
        case ModelBased():
            return ModelLearner(learner, learner.strategy, setup, runs)
        case Uct():
            return Planner(learner, Greedy(), setup, runs)
