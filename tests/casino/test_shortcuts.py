"""Each of the simulator's shortcuts gives the same bits as deciding every round in full."""

import itertools
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from bandit_gui.casino import player
from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.core.luck import Stream
from bandit_gui.core.pacing import Stride, last
from bandit_gui.engine import choosers
from bandit_gui.engine.redraws import Redraws
from bandit_gui.engine.shortlist import Shortlist
from bandit_gui.strategies.selectors import Either, Seldom
from tests.casino.test_simulate import same
from tests.helpers import coins, experiment, exponentials, normals, spec

CHOOSING = (
    "greedy",
    spec("greedy", start_value=1),
    spec("epsilon_greedy", start_value=0),
    spec("epsilon_greedy", epsilon=0.7, start_value=2, schedule="linear", decay_rounds=200),
    "constant_step",
    spec("explore_then_commit", pulls_per_machine=2),
    spec("ucb", c=0.8),
    "ucb",
)


@pytest.fixture(autouse=True)
def strides_go_by_pace_alone(monkeypatch):
    """Else a busy machine would shorten them, and some shortcuts would never be taken."""
    begin = Stride.begin
    monkeypatch.setattr(Stride, "begin", lambda self, seconds, most: begin(self, seconds, most, least=most))


def plain_chooser(mind, turn):
    return SimpleNamespace(choose=lambda row: mind.decide(turn).pick(turn))


def paced(setup, *strides):
    strides = itertools.cycle(strides)
    return last(simulate(setup, lambda: next(strides)))


@pytest.mark.parametrize(
    ("machines", "change"),
    [
        (coins(*[0.2, 0.5, 0.6] * 34), None),
        (exponentials(*range(1, 104)), spec("switch", every=170)),
        ([spec("drawn", count=100), *normals(0, 1, sd=9), *normals(0, sd=0)], None),
    ],
    ids=["many ties", "a changing spread", "second looks"],
)
def test_shortlists_and_opening_pulls_change_no_choice(machines, change, monkeypatch):
    setup = experiment(machines, *CHOOSING, rounds=520, runs=5, change=change)
    answered, highest = Counter(), Shortlist.highest

    def counted(*given):
        choice = highest(*given)
        answered[choice is not None] += 1
        return choice

    monkeypatch.setattr(choosers, "_MANY_CELLS", 0)
    monkeypatch.setattr(Shortlist, "highest", counted)
    quick = paced(setup, 3, 500)
    assert answered[True] > 1000 and answered[False]  # and where a list ran out, the whole table decided
    monkeypatch.setattr(player, "chooser_for", plain_chooser)
    assert same(quick, result_of(setup))


def test_explorations_bonuses_and_commitments_worked_out_ahead_change_no_choice(monkeypatch):
    setup = experiment(coins(0.3, 0.5, 0.5), *CHOOSING, rounds=150, runs=300)
    quick = result_of(setup)
    monkeypatch.setattr(player, "chooser_for", plain_chooser)
    assert same(quick, result_of(setup))


def test_an_epsilon_next_to_a_coin_explores_just_as_in_stepping(monkeypatch):
    coin = float(Stream(1, "dice", range(50)).block(range(20)).first[10:].max())
    near = [spec("epsilon_greedy", epsilon=coin + offset) for offset in (0, 1e-12)]
    setup = experiment(normals(*range(9)), *near, rounds=20, runs=50, seed=1)
    quick = result_of(setup)
    assert not np.array_equal(*quick.regrets)
    monkeypatch.setattr(player, "chooser_for", plain_chooser)
    assert same(quick, result_of(setup))


def test_second_looks_picked_in_their_own_runs_are_those_picked_in_all(monkeypatch):
    setup = experiment([*normals(0, 0, sd=0), *normals(1, sd=5), *normals(1)], "ucb", "boltzmann", runs=40)
    quick = result_of(setup)
    monkeypatch.setattr(Seldom, "pick", Either.pick)
    assert same(quick, result_of(setup))


@pytest.mark.parametrize(
    "machines", [coins(0.4, 0.5, 0.52), exponentials(1, 1.2), normals(0, 0.8, 0.9, 1, 1)]
)
def test_a_single_run_that_draws_leaps_to_the_same_bits_as_it_steps(machines, monkeypatch):
    noisy = spec("formula", expression="q + noise/sqrt(n)")
    setup, kept, keep = experiment(machines, "thompson", noisy, rounds=700, runs=1), [], Redraws.keep
    monkeypatch.setattr(Redraws, "keep", lambda self, rounds: (kept.append(rounds), keep(self, rounds)))
    leapt = paced(setup, 1, 2, 500)
    assert sum(kept) > 1000
    monkeypatch.setattr(player.Player, "_leap", player.Player._step)
    assert same(leapt, result_of(setup))
