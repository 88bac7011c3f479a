"""The yardsticks, and exploring for a fixed time."""

from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import about
from bandit_gui.core.words import counted
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.beliefs import Beliefs, Situation
from bandit_gui.strategies.selectors import Best, Either, Selector, Uniform
from bandit_gui.strategies.turn import Turn


class Oracle(Strategy, frozen=True, kw_only=True, tag="oracle"):
    heading = "Oracle"
    summary = "Is told which machine is best and always pulls it: the mark that no learner beats on average."
    sees_truth = True

    def formula(self) -> str:
        return "highest true mean"

    def opens(self) -> bool:
        return False

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        assert turn.true_means is not None
        return Best(turn.note("True mean", turn.true_means), "has the highest true mean")


class Random(Strategy, frozen=True, kw_only=True, tag="random"):
    heading = "Random"
    summary = "Pulls any machine at random and never learns: all exploring, no exploiting."

    def formula(self) -> str:
        return "each machine with chance 1/N"

    def opens(self) -> bool:
        return False

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        return Uniform(beliefs.n.shape)


class Commitment(Beliefs):
    """Remembers which machines led at the moment that exploring ended."""

    def __init__(self, situation: Situation, pulls_per_machine: int) -> None:
        super().__init__(situation)
        self._pulls_per_machine = pulls_per_machine
        self.exploring = np.ones(situation.runs, dtype=bool)
        self.favourites = situation.table(True, bool)
        self.settled = False  # every run is down to one favourite

    def learn(self, choice: Array, paid: Array, cells: Array) -> None:
        super().learn(choice, paid, cells)
        if self.settled or self.t <= self._pulls_per_machine * len(self.n):
            return
        # Where several favourites tie, the first one pulled is kept for good.
        chose_favourite = ~self.exploring & self.favourites.ravel("K")[cells]
        self.favourites[:, chose_favourite] = False
        self.favourites.ravel("K")[cells[chose_favourite]] = True
        finished = self.exploring & (self.n.min(axis=0) >= self._pulls_per_machine)
        self.favourites[:, finished] = Best(self.q).leaders()[:, finished]
        self.exploring &= ~finished
        self.settled = not self.exploring.any() and np.count_nonzero(self.favourites) == len(choice)


class ExploreThenCommit(Strategy, frozen=True, kw_only=True, tag="explore_then_commit"):
    heading = "Explore, then commit"
    summary = "Tries every machine a fixed number of times, then stays for good on the best average."

    pulls_per_machine: Annotated[
        int,
        about("Pulls per machine", "How often it tries each machine before it commits.", ge=1, le=10_000_000),
    ] = 8

    def default_name(self, machines: int) -> str:
        return f"Explore({self.pulls_per_machine * machines})"

    def formula(self) -> str:
        return f"{counted(self.pulls_per_machine, 'pull')} each, then the highest q for good"

    def start(self, situation: Situation) -> Beliefs:
        return Commitment(situation, self.pulls_per_machine)

    def opens(self) -> bool:
        return False

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        assert isinstance(beliefs, Commitment)
        commit = Best(beliefs.favourites, "had the best average when exploring ended, so it stays there")
        if not beliefs.exploring.any():
            return commit
        owed = turn.note("Pulls still owed", np.maximum(self.pulls_per_machine - beliefs.n, 0))
        explore = Best(owed, "has had the fewest pulls, and it is still exploring")
        return explore if beliefs.exploring.all() else Either(beliefs.exploring, explore, commit)
