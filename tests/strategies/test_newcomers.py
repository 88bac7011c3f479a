"""Strategies as a newcomer writes them either work, or fail at once with a message that says why."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from msgspec.structs import replace

import bandit_gui as bg
from bandit_gui.casino import rehearsal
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


def table(self, situation):
    return situation.table()


def adds_to_a_copy(self, state, seen, payout):
    entry = payout.entry(state)
    entry += payout.amount
    return state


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
        (scoring(averages, start=table, update=adds_to_a_copy), "payout.entry gives"),
        (BareScores(), "Return a selector"),
    ],
)
def test_a_broken_contract_is_named(mine, cause, runs):
    with pytest.raises(InputError, match=f"{type(mine).__name__}: .*{cause}"):
        result_of(race(mine, runs=runs))


def adds_by_row(self, state, seen, payout):
    state[payout.machine] += payout.amount
    return state


def noise(seen, turn):
    return turn.draws.normal(size=seen.q.shape) / seen.n


MIXING = {
    "rows": (scoring(lambda state, s, turn: state / s.n, start=table, update=adds_by_row), "MIXED_STATE"),
    "if": (scoring(lambda _, s, turn: s.q if s.q.max() > 0.7 else -s.n), "MIXED_CHOICE"),
    "sum": (scoring(lambda _, s, turn: s.q + np.sqrt(np.log(s.n.sum()) / s.n)), "MIXED_CHOICE"),
    "with draws": (scoring(lambda _, s, turn: s.q + s.q.max() * noise(s, turn)), "MIXED_CHOICE"),
    "coin": (scoring(lambda _, s, turn: 0 * s.q if turn.draws.random() < 0.02 else s.q), "SHARED_DRAW"),
    "row noise": (scoring(lambda _, s, turn: s.q + turn.draws.normal(size=(len(s.q), 1))), "SHARED_DRAW"),
}


@pytest.mark.parametrize(("mine", "fault"), MIXING.values(), ids=MIXING)
def test_mixing_up_the_runs_is_refused_at_the_start_and_fails_the_check(mine, fault):
    with pytest.raises(InputError) as refusal:
        result_of(race(mine, runs=100))
    found = bg.check_strategy(mine).findings[-1]
    assert (found.check, found.outcome, found.detail) == ("apart", "failed", getattr(rehearsal, fault))
    assert found.detail in str(refusal.value)


def explores_some(state, seen, turn):
    scores, explores = seen.q.copy(), turn.draws.random(seen.situation.runs) < 0.3
    scores[:, explores] = turn.draws.random((3, explores.sum()))
    return scores


def draws_until_positive(state, seen, turn):
    drawn = turn.draws.normal(size=seen.q.shape)
    while (drawn < 0).any():
        drawn = np.where(drawn < 0, turn.draws.normal(size=seen.q.shape), drawn)
    return seen.q + drawn


@pytest.mark.parametrize(
    "score",
    [
        explores_some,
        draws_until_positive,
        lambda _, s, turn: s.q - s.q.max(),  # which changes no choice
        lambda _, s, turn: s.q + np.random.default_rng(turn.draws.integers(99)).random(s.q.shape),
        lambda _, s, turn: np.array([[turn.draws.normal(q) for q in row] for row in s.q]),
        lambda _, s, turn: s.q + turn.draws.permuted(s.n, axis=0),
        lambda _, s, turn: s.q * (np.random.default_rng().random(s.q.shape) < 0.8),
    ],
)
def test_unusual_ways_to_keep_runs_apart_are_not_refused(score):
    assert rehearsal.mixing_fault(scoring(score), race(runs=9)) is None


def test_favouring_the_first_row_gains_nothing_on_random_machines():
    first = scoring(lambda state, seen, turn: 0 * seen.q - np.arange(4)[:, None])
    pulls = bg.compare([bg.Drawn(count=4)], [first], rounds=20, runs=600).pulls[0]
    assert pulls == pytest.approx(5, abs=1.2)


def test_renumbering_changes_nothing_for_a_strategy_that_treats_machines_alike():
    rivals = [OwnTables(), bg.Formula(expression="q + 2/n")]
    results = bg.compare([bg.Drawn(count=4, kind="normal", sd=0)], rivals, rounds=30, runs=5)
    assert results.regrets[0] == pytest.approx(results.regrets[1], rel=1e-5)
    ours, theirs = (results.trace(place, run=3) for place in range(2))
    assert ours.scores[4:] == pytest.approx(theirs.scores[4:], rel=1e-5)
    assert ours.choices[4:].tolist() == theirs.choices[4:].tolist()


def test_evenly_says_what_it_needs():
    with pytest.raises(InputError, match=r"seen\.q\.shape"):
        bg.Evenly()
