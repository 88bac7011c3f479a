"""A user's script, for mypy: the names are loaded lazily, so only this shows that type checkers see them."""

from typing import assert_type

import bandit_gui as bg


class Mine:
    def choose(self) -> int:
        return 0

    def update(self, machine: int, payout: float) -> None: ...


def use(world: bg.WorldSetup) -> None:
    assert_type(bg.compare([bg.Bernoulli(p=0.3)], [bg.UCB(c=2), Mine], rounds=10), bg.Results)
    assert_type(bg.run(world), bg.WorldResults)
    assert_type(bg.check_strategy(Mine, like=bg.Greedy), bg.CheckReport)
    bg.EpsilonGreedy(eps=0.1)  # type: ignore[call-arg]
