"""Strategies as a newcomer writes them either work, or fail at once with a message that says why."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import last
from bandit_gui.strategies.base import Scoring, Strategy
from tests.helpers import experiment, normals, strategy

RUNS = pytest.mark.parametrize("runs", [1, 2, 5, 100])


def race(*players, **settings):
    return replace(experiment(normals(0, 0.3, 0.5), rounds=120, **settings), strategies=players)


def scoring(score, **methods):
    return type("Mine", (Scoring,), {"score": lambda self, *given: score(*given), **methods})()


def assert_plays_as(mine, other, runs):
    ours, theirs = result_of(race(mine, other, runs=runs)).regrets
    assert ours.tolist() == theirs.tolist() and ours.min() > 0


@RUNS
def test_the_round_is_a_plain_number(runs):
    def score(state, seen, turn):
        return seen.q + (np.sqrt(math.log(seen.t) / seen.n) if seen.t < 50 else 0)

    assert_plays_as(scoring(score), strategy("formula", expression="q + (t < 50)*sqrt(log(t)/n)"), runs)


@RUNS
def test_the_spread_needs_no_announcing(runs):
    mine = scoring(lambda state, seen, turn: seen.q + (seen.spread / seen.n if seen.t > 20 else 0))
    assert_plays_as(mine, strategy("formula", expression="q + (t > 20)*spread/n"), runs)


@RUNS
def test_draws_need_no_announcing_and_do_not_depend_on_the_pace(runs):
    setup = race(scoring(lambda state, seen, turn: turn.draws.normal(seen.q, 1 / np.sqrt(seen.n))), runs=runs)
    assert np.array_equal(result_of(setup).regrets, last(simulate(setup, pace=lambda: 7)).regrets)


@dataclass
class Totals:
    paid: np.ndarray
    pulls: np.ndarray


class OwnTables(Scoring[Totals]):
    def start(self, situation):
        return Totals(np.zeros((situation.machines, situation.runs)), situation.table())

    def update(self, state, seen, payout):
        payout.add(state.paid, payout.amount)
        payout.put(state.pulls, payout.entry(state.pulls) + 1)
        return state

    def score(self, state, seen, turn):
        return (state.paid + 2) / state.pulls


@RUNS
def test_tables_of_its_own_are_right_however_they_are_made(runs):
    assert_plays_as(OwnTables(), strategy("formula", expression="q + 2/n"), runs)


def adds_in_place(state, seen, turn):
    bonus = seen.n
    bonus += seen.q
    return bonus


def averages(state, seen, turn):
    return seen.q


class BareScores(Strategy):
    def rule(self, state, seen, turn):
        return seen.q


@pytest.mark.parametrize("runs", [1, 5])
@pytest.mark.parametrize(
    ("mine", "cause"),
    [
        (scoring(adds_in_place), "changes an array that it was only shown"),
        (scoring(lambda state, seen, turn: seen.q * np.nan), "no number"),
        (scoring(lambda state, seen, turn: seen.q.T), "one for each machine and run"),
        (scoring(lambda state, seen, turn: seen.q.max(axis=0)), "one for each machine and run"),
        (scoring(averages, start=lambda self, situation: np.zeros(situation.machines)), "last axis"),
        (scoring(averages, start=lambda self, situation: {}), "dataclass"),
        (scoring(averages, start=OwnTables.start, update=lambda *_: None), "return state"),
        (BareScores(), "Return a selector"),
    ],
)
def test_a_broken_contract_is_named(mine, cause, runs):
    with pytest.raises(InputError, match=f"{type(mine).__name__}: .*{cause}"):
        result_of(race(mine, runs=runs))
