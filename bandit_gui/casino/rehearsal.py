"""Finds out whether a batched strategy keeps its runs apart, before its results can mislead anyone.

The first runs of a batch are shown the same history again in smaller batches, and must make the same of it.
A rehearsal is short, so it can miss a fault; but it refuses only what it has seen go wrong.
"""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.floor import Floor, payer_for
from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import generator
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.engine.columns import arrays_in, mapped
from bandit_gui.engine.even_draws import EvenDraws
from bandit_gui.engine.explaining import first_run_repeated
from bandit_gui.engine.guards import ContractError
from bandit_gui.engine.mind import Mind, mind_for
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.faults import FAULTS
from bandit_gui.strategies.one_run import OneRun
from bandit_gui.strategies.python_file import PythonFile
from bandit_gui.strategies.selectors import Best, Either, Selector, Sometimes
from bandit_gui.strategies.turn import Context, Turn

ROUNDS = 200  # after the opening pulls
_BATCHES = (13, 1, 1, 6)  # the lone run plays twice, to tell a strategy that does not even repeat itself
_FIRST_ROUNDS, _THEN_EVERY, _CONFIRMATIONS = 20, 5, 20
# By Hoeffding's bound, runs with their own dice spread so far less than once in a million rehearsals.
_COPIES, _WIDEST_SPREAD, _COIN_CELLS, _MOST_TOSSES = 1024, 0.23, 4_000_000, 400

MIXED_STATE = (
    "Its state mixes up its runs. Each run has a column and pulled a machine of its own, so write "
    "payout.add(state, x) or payout.put(state, x), and not state[payout.machine]. Give max, sum and mean "
    "axis=0, the machines."
)
MIXED_CHOICE = (
    "Its choice in one run depends on the other runs, each of which is a column of seen.q. Give max, sum "
    "and mean axis=0, the machines, and write np.where(…) in place of an if that looks at payouts. "
    "Take any random numbers from turn.draws."
)
SHARED_DRAW = (
    "Its runs share a random number, so they all explore together. Draw one for each run, as in "
    "turn.draws.random(seen.situation.runs), and write np.where(…) in place of an if; or use Sometimes."
)


def rehearsing(experiment: Experiment) -> Reports[Any]:
    """Refuses a user's batched strategy that does not keep its runs apart."""
    for strategy in experiment.strategies:
        own = strategy.real() if isinstance(strategy, PythonFile) else strategy
        if type(own) not in (*STRATEGIES, OneRun):
            yield Progress(0.0)
            if fault := mixing_fault(strategy, experiment):
                raise ContractError(strategy, experiment.situation(), fault)


def mixing_fault(strategy: Strategy, setup: Experiment, strictly: bool = False) -> str | None:
    """`strictly`, every step of its working must agree too, and its errors are raised."""
    # The first run is also made the unluckiest and the luckiest, to fall on the other side of any threshold.
    plays = [(np.min, _FIRST_ROUNDS), (np.max, _FIRST_ROUNDS), (None, ROUNDS)]
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            for luck, rounds in plays:
                found = _Rehearsal(strategy, setup, strictly).play(luck, rounds)
                again = (_Rehearsal(strategy, setup, strictly) for _ in range(_CONFIRMATIONS))
                if found and (not found.round or all(each.play(luck, rounds) == found for each in again)):
                    return found.fault
    except FAULTS:
        # The real game shows an error better, with its round and prints; but it hides swapped axes if square.
        if strictly or setup.runs == setup.machine_count():
            raise
    return None


class _Found(NamedTuple):
    fault: str
    round: int = 0  # if the strategy's own unseeded dice could be the cause, so that it must be found again


class _Rehearsal:
    def __init__(self, strategy: Strategy, setup: Experiment, strictly: bool) -> None:
        self._setup, self._strictly = setup, strictly
        situation = replace(setup.situation(), ranked=())
        whole, *parts = (mind_for(strategy, replace(situation, runs=runs)) for runs in _BATCHES)
        self._whole = whole
        self._parts = [part for part in parts if _agree(arrays_in(whole.state), arrays_in(part.state))]
        self._draws_few = False  # it has made a draw that was too small to give each run a number

    def play(self, luck: Callable[[Array], Any] | None, rounds: int) -> _Found | None:
        machines, runs = self._whole.ledger.n.shape
        rounds, columns = min(machines + rounds, self._setup.rounds), np.arange(runs)
        dice = generator(0, "rehearsal")
        for t, (truth, context, pay) in enumerate(self._rounds(rounds), 1):
            choice = (t + columns) % machines
            if t > machines:
                choice = dice.integers(machines, size=runs)
            if machines < t <= machines + _FIRST_ROUNDS or (t > machines and not t % _THEN_EVERY):
                whole, *parts = (self._decision(m, t, truth, context) for m in (self._whole, *self._parts))
                if len(parts) > 1 and parts[0] and parts[1] and not _agree(parts[0], parts[1]):
                    return None
                if whole and not all(_agree(whole, part) for part in parts if part):
                    return _Found(MIXED_CHOICE, t)
            is_a_look = luck is None and t in (machines + _FIRST_ROUNDS, rounds)
            if is_a_look and self._draws_few and self._shares_a_draw(truth, context):
                return _Found(SHARED_DRAW)
            paid = pay(choice, truth[choice, columns]).astype(np.float64)
            paid[0] = luck(paid) if luck else paid[0]
            for mind in (self._whole, *self._parts):
                mind.observe(*_first(mind, (choice, paid, context)))
            if not all(_agree(arrays_in(self._whole.state), arrays_in(part.state)) for part in self._parts):
                return _Found(MIXED_STATE, t)
        return None

    def _rounds(self, rounds: int) -> Iterator[tuple[Array, Context | None, Callable[[Array, Array], Array]]]:
        floor = Floor(self._setup, range(_BATCHES[0]), payer_for(self._setup.each_machine()))
        while floor.round < rounds:
            stretch = floor.next_stretch(rounds - floor.round)
            for row, truth in enumerate(stretch.means):
                yield truth, stretch.context(row), partial(stretch.pay, row)

    def _decision(self, mind: Mind, t: int, truth: Array, context: Context | None) -> list[Array] | None:
        """None if it draws in a way that cannot be made the same in batches of any size."""
        draws: Any = EvenDraws(t)
        turn = Turn(Turn.alone(0, t, mind.situation.runs).dice, draws)
        turn.context, turn.notes = _first(mind, context), {}
        if mind.strategy.sees_truth:
            turn.reveal(_first(mind, truth))
        try:
            chances = _chances(mind.decide(turn))
        except FAULTS:
            if not turn.has_drawn:
                raise
            return None
        finally:
            are_few = mind is self._whole and draws.were_few(mind.situation.runs)
            self._draws_few |= are_few
        if are_few:  # perhaps to seed a generator of its own
            return None
        return [chances, *turn.notes.values()] if self._strictly else [chances]

    def _shares_a_draw(self, truth: Array, context: Context | None) -> bool:
        """If it does not, many copies of one run share out their pulls in nearly the same way every time."""
        mind, turn = self._whole, Turn.alone(0, 1, _COPIES)
        mind.attend(context)
        seen, (state, turn.context, truth) = first_run_repeated(
            _COPIES, mind.seen(), (mind.state, context, truth)
        )
        turn.reveal(truth)
        tosses = min(_COIN_CELLS // seen.n.size, _MOST_TOSSES)
        shares = [mind.strategy.decide(state, seen, turn).chances().mean(axis=1) for _ in range(tosses)]
        return bool(np.ptp(shares, axis=0).max() > _WIDEST_SPREAD)


def _chances(selector: Selector) -> Array:
    """Scores that differ only by rounding, which can depend on a batch's size, count as tied."""
    match selector:
        case Best(scores=scores) if scores.dtype.kind == "f":
            return Best(np.isclose(scores, scores.max(axis=0), rtol=1e-9, atol=1e-13)).chances()
        case Sometimes(epsilon=epsilon):
            return epsilon * _chances(selector.explore) + (1 - epsilon) * _chances(selector.exploit)
        case Either():
            return np.where(selector.condition, _chances(selector.first), _chances(selector.second))
    return selector.chances()


def _first(mind: Mind, things: Any) -> Any:
    """Only the runs that this mind plays."""
    return mapped(lambda array: array[..., : mind.situation.runs].copy(), things)


def _agree(whole: list[Array], part: list[Array]) -> bool:
    """In the runs that both have. A step of the working may be skipped if no run needs it."""
    pairs = (
        zip(whole, part, strict=True) if len(whole) == len(part) else zip(whole[:1], part[:1], strict=False)
    )
    cut = ((one[..., : other.shape[-1]], other) for one, other in pairs if one.dtype.kind in "biuf")
    return all(
        one.shape != other.shape
        or np.array_equal(one, other)
        or np.allclose(one, other, 1e-5, equal_nan=True)
        for one, other in cut
    )
