"""The yardsticks, and exploring for a fixed time."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import about
from bandit_gui.core.words import counted
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.roles import Ground, Role
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Either, Selector, Uniform
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn


class Oracle(Strategy[None], frozen=True, kw_only=True, tag="oracle"):
    heading = "Oracle"
    summary = "Is told which machine is best and always pulls it: the mark that no learner beats on average."
    sees_truth = True

    def formula(self) -> str:
        return "highest true mean"

    def opens(self, situation: Situation) -> bool:
        return False

    def rule(self, state: None, seen: Seen, turn: Turn) -> Selector:
        return Best(
            turn.note("True mean", turn.true_means, Role.AMOUNT), "has the highest true mean", Ground.TRUTH
        )


class Random(Strategy[None], frozen=True, kw_only=True, tag="random"):
    heading = "Random"
    summary = "Pulls any machine at random and never learns: all exploring, no exploiting."

    def formula(self) -> str:
        return "each machine with chance 1/N"

    def opens(self, situation: Situation) -> bool:
        return False

    def rule(self, state: None, seen: Seen, turn: Turn) -> Selector:
        return Uniform(seen.n.shape)


@dataclass
class Commitment:
    exploring: Array  # for each run
    favourites: Array  # the machines that led at the moment that exploring ended
    settled: Array  # the runs that are down to one favourite


class ExploreThenCommit(Strategy[Commitment], frozen=True, kw_only=True, tag="explore_then_commit"):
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

    def opens(self, situation: Situation) -> bool:
        return False

    def start(self, situation: Situation) -> Commitment:
        return Commitment(
            np.ones(situation.runs, bool), situation.table(True, bool), np.zeros(situation.runs, bool)
        )

    def update(self, state: Commitment, seen: Seen, payout: Payout) -> Commitment:
        if seen.t <= self.pulls_per_machine * len(seen.n) or state.settled.all():
            return state
        # Where several favourites tie, the first one pulled is kept for good.
        keeps = ~state.exploring & payout.entry(state.favourites)
        state.favourites[:, keeps] = np.arange(len(seen.n))[:, None] == payout.machine[keeps]
        finished = state.exploring & (seen.n.min(axis=0) >= self.pulls_per_machine)
        state.favourites[:, finished] = Best(seen.q).leaders()[:, finished]
        state.exploring &= ~finished
        state.settled = ~state.exploring & (np.count_nonzero(state.favourites, axis=0) == 1)
        return state

    def rule(self, state: Commitment, seen: Seen, turn: Turn) -> Selector:
        commit = Best(
            state.favourites, "had the best average when exploring ended, so it stays there", Ground.COMMITTED
        )
        if not state.exploring.any():
            return commit
        if turn.notes is not None:
            turn.note("Pulls still owed", np.maximum(self.pulls_per_machine - seen.pulls, 0), Role.COUNTDOWN)
        explore = Best(-seen.pulls, "has had the fewest pulls, and it is still exploring", Ground.TURNS)
        return explore if state.exploring.all() else Either(state.exploring, explore, commit)
