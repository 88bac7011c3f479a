"""A plain class that plays one run gets the same luck as everyone, and clear messages."""

import inspect
import random
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import advice, deal_game, handing_over
from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import last
from bandit_gui.core.progress import finish
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.one_run import OneRun, as_strategy
from bandit_gui.strategies.situation import Situation
from tests.helpers import experiment, normals, spec


class Bonus:
    def __init__(self, machines, rounds, rng):
        self.totals, self.pulls, self.rng = np.zeros(machines), np.zeros(machines), rng

    def choose(self):
        return self.pulls.argmin() if self.pulls.min() == 0 else ((self.totals + 2) / self.pulls).argmax()

    def update(self, machine, payout):
        assert (type(machine), type(payout)) == (int, float)
        self.totals[machine] += payout
        self.pulls[machine] += 1


class BatchedBonus(Scoring):
    def opens(self, situation):
        return False

    def score(self, state, seen, turn):
        return (
            seen.q + 2 / seen.n if seen.t > 3 else 1.0 * (seen.n + np.c_[0:3] == seen.t - 1) * (seen.n == 0)
        )


class Restless(Bonus):
    """Counts and draws in `choose`, so one call too many or too few changes every later pull."""

    asked = 0

    def choose(self):
        self.asked += 1
        return (self.asked + self.rng.integers(2)) % 3


def race(*players, **settings):
    setup = experiment(normals(0, 0.3, 0.5), **{"rounds": 60} | settings)
    return replace(setup, strategies=tuple(map(as_strategy, players)))


@pytest.mark.parametrize("runs", [1, 5])
def test_it_has_the_same_luck_as_a_batched_strategy_with_the_same_rule(runs):
    ours, theirs = result_of(race(Bonus, BatchedBonus, runs=runs)).regrets
    assert ours.tolist() == theirs.tolist() and ours.min() > 0


def test_its_draws_depend_on_the_seed_and_the_run_alone():
    alone = result_of(race(Restless, runs=6)).regrets[0]
    assert len(set(alone.tolist())) > 3
    in_company = last(simulate(race(Restless, Restless, runs=4), pace=lambda: 7)).regrets
    assert in_company.tolist() == [alone[:4].tolist()] * 2
    assert result_of(race(Restless, runs=6, seed=99)).regrets[0].tolist() != alone.tolist()
    whole, later = (as_strategy(Restless).start(Situation(3, 9, runs=4, first_run=n)) for n in (0, 3))
    assert whole[3].player.rng.random() == later[0].player.rng.random()


def test_draws_from_the_global_generators_repeat_too_and_leave_those_as_they_were():
    class Global(Bonus):
        def choose(self):
            return random.randrange(2) + np.random.randint(2)  # noqa: NPY002

    before = random.getstate(), str(np.random.get_state())  # noqa: NPY002
    alone = result_of(race(Global, runs=6)).regrets.tolist()
    assert last(simulate(race(Global, Global, runs=6), pace=lambda: 7)).regrets.tolist() == alone * 2
    assert len(set(alone[0])) > 3 and abs(np.mean(alone) - 60 * (0.5 / 4 + 0.2 / 2)) < 2
    assert before == (random.getstate(), str(np.random.get_state()))  # noqa: NPY002


def test_random_machines_do_not_come_best_first_but_keep_their_number_within_a_run():
    class First(Bonus):
        def choose(self):
            assert self.pulls[1:].sum() == 0
            return 0

    drawn = experiment([spec("drawn", count=4, kind="bernoulli")], rounds=5, runs=400)
    (regrets,) = result_of(replace(drawn, strategies=(as_strategy(First),))).regrets
    # The best of four even draws from 0 to 1 has the mean 0.8, and any one of them 0.5.
    assert abs(regrets.mean() / 5 - 0.3) < 0.04 and abs((regrets == 0).mean() - 0.25) < 0.07
    game = deal_game(replace(drawn, strategies=(as_strategy(First),)), 5, seed=3)
    assert game.deal.opponents[0].choices == (0,) * 5  # a game has shuffled them already


@pytest.mark.parametrize("runs", [1, 5])
@pytest.mark.parametrize("delay", [0, 3])
def test_with_one_for_each_context_it_learns_each_ones_best_even_from_late_payouts(runs, delay):
    contexts = {"type": "named", "rows": [{"means": [5, 0]}, {"means": [0, 5]}]}
    setup = experiment(
        normals(0, 0, sd=0), rounds=200, runs=runs, contexts=contexts, feedback={"delay": delay}
    )
    players = OneRun(kind=Bonus), OneRun(kind=Bonus, by_context=True)
    blind, apart = result_of(replace(setup, strategies=players)).regrets
    assert apart.max() <= 5 * 2 * (1 + delay) and blind.min() > 300


def test_hints_and_handing_over_follow_what_it_does_as_an_opponent():
    game, mine = deal_game(race(Restless), 20, seed=5), as_strategy(Restless)
    own = list(game.deal.opponents[0].choices)
    for played in range(8):
        hint = advice(game, mine, "ABC")
        assert (hint.choice, hint.chances) == (own[played], None)
        game = game.pull((hint.choice + played) % 3)  # mostly not the pull that it asked for
    assert finish(handing_over(game, "Restless", mine)).you.choices[8:].tolist() == own[8:]


@pytest.mark.parametrize(
    ("choice", "shown"), [(3, "3"), (-1, "-1"), (None, "nothing"), (np.float64(1), "1.0"), (True, "True")]
)
def test_a_choice_that_is_no_machine_is_named(choice, shown):
    class Wrong(Bonus):
        def choose(self):
            return choice if self.pulls.sum() == 4 else 0

    line = inspect.getsourcelines(Wrong.choose)[1]
    with pytest.raises(InputError, match=f"test_one_run.py, line {line}, round 5: choose returned {shown}. "):
        result_of(race(Wrong, runs=2))


@pytest.mark.parametrize("method", ["choose", "update"])
@pytest.mark.parametrize(
    ("slip", "cause"), [(lambda: np.zeros(2).reshape(3), "ValueError"), (sys.exit, "exit")]
)
def test_an_exception_is_given_with_its_file_line_and_round(method, slip, cause):
    def faulty(self, *given):
        return slip() if self.pulls.sum() == 6 else getattr(Bonus, method)(self, *given)

    line = inspect.getsourcelines(faulty)[1] + 1 if slip is sys.exit else slip.__code__.co_firstlineno
    with pytest.raises(InputError, match=f"test_one_run.py, line {line}, round 7: .*{cause}"):
        result_of(race(type("Faulty", (Bonus,), {method: faulty}), runs=2))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (type("Short", (Bonus,), {"__init__": lambda self, k: None}), r"line \d+: .*machines, rounds, rng"),
        (type("Deaf", (), {"__init__": Bonus.__init__, "choose": Bonus.choose}), r"update\(self, machine"),
        (type("Bare", (), {"choose": Bonus.choose, "update": Bonus.update}), "__init__"),
        (Bonus(2, 2, None), "the class itself"),
        ("ucb", "no strategy"),
    ],
)
def test_the_wrong_shape_is_refused_before_it_plays(given, cause):
    with pytest.raises(InputError, match=cause):
        as_strategy(given)
