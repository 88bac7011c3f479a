"""What a strategy promises the engine. A check that fails raises `Broken`, with what went wrong."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.rehearsal import mixing_fault
from bandit_gui.casino.shard import Shard, make_shards
from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.checking.casinos import Casino
from bandit_gui.checking.transcript import history_of
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import last
from bandit_gui.core.settings import changed
from bandit_gui.core.words import counted, listed, number, percent
from bandit_gui.engine.mind import Mind, mind_for
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.explanation import Explanation
from bandit_gui.strategies.faults import FAULTS, fault, files_of
from bandit_gui.strategies.one_run import OneRun
from bandit_gui.strategies.situation import Feedback, Payouts, Situation
from bandit_gui.strategies.thompson import Thompson
from bandit_gui.strategies.turn import Turn

NAMES = ["Ash", "Birch", "Cedar", "Deal"]
SOMEONES_HISTORY = [(2, 1), (2, 0), (2, 1), (0, 1), (1, 0), (3, 0), (0, 1), (1, 1)]  # machine and payout


class Broken(Exception):
    """A promise was not kept."""


class Unsuited(Exception):
    """The strategy objects to every casino that a check could use."""


@contextmanager
def blaming(strategy: Strategy, circumstance: str = "") -> Iterator[None]:
    """Whatever the strategy raises is a broken promise, with the line of its code at fault."""
    try:
        yield
    except (Broken, Unsuited):
        raise
    except FAULTS as error:
        kind = strategy.kind if isinstance(strategy, OneRun) else type(strategy)
        cause = error if isinstance(error, InputError) else fault(error, files_of(kind), kind.__name__, None)
        raise Broken(f"With {circumstance}: {cause}" if circumstance else str(cause)) from error


def suited(strategy: Strategy, casinos: Iterable[Casino], **settings: Any) -> list[Experiment]:
    setups = [Experiment(machines=tuple(casino), strategies=(strategy,), **settings) for casino in casinos]
    if playable := [setup for setup in setups if not setup.problem()]:
        return playable
    raise Unsuited(setups[0].problem() if setups else "")


def mind_after(strategy: Strategy, situation: Situation, history: Iterable[tuple[int, float]]) -> Mind:
    """The strategy at play, when every run has seen the same pulls and payouts."""
    mind = mind_for(strategy, situation)
    for machine, paid in history:
        mind.observe(np.full(situation.runs, machine), np.full(situation.runs, float(paid)))
    return mind


def told(mind: Mind) -> Explanation:
    return mind.explain(_turn_for(mind), NAMES)


def plays(strategy: Strategy, casinos: Mapping[str, Casino], rounds: int = 8, runs: int = 7) -> None:
    suited(strategy, casinos.values(), rounds=rounds, runs=runs)
    for name, casino in casinos.items():
        setup = Experiment(machines=tuple(casino), strategies=(strategy,), rounds=rounds, runs=runs)
        if setup.problem():
            continue
        with blaming(strategy, name):
            seen = _played(setup, rounds).players[0].mind.seen()
        _expect((seen.n.sum(axis=0) == rounds).all(), f"With {name}, not every round was one pull.")
        _expect(np.isfinite(seen.q).all(), f"With {name}, an average was no number.")


def plays_the_shortest_games(strategy: Strategy, casinos: Sequence[Casino]) -> None:
    for rounds, runs in [(1, 1), (2, 1), (3, 5)]:
        size = f"{counted(rounds, 'round')} and {counted(runs, 'run')}"
        for setup in suited(strategy, casinos, rounds=rounds, runs=runs):
            plays(strategy, {size: setup.machines}, rounds, runs)


def repeats_itself(strategy: Strategy, casinos: Sequence[Casino], runs: int = 300) -> None:
    """Live and in company, it plays as in a batch alone."""
    source = "rng" if isinstance(strategy, OneRun) else "turn.draws"
    for alone in suited(strategy, casinos, rounds=20, runs=runs):
        company = Experiment(machines=alone.machines, strategies=(Thompson(), strategy), rounds=20, runs=runs)
        batch, live = result_of(alone), last(simulate(company, pace=lambda: 7))
        _expect(
            np.array_equal(batch.history.mean[0], live.history.mean[1])
            and np.array_equal(batch.regrets[0], live.regrets[1]),
            f"Played again with the same seed, it chose differently. Take random numbers only from {source}, "
            "and keep nothing that changes in the class itself or in a global variable.",
        )


def survives_copying(
    strategy: Strategy, casinos: Sequence[Casino], *copiers: Callable[[Shard], Shard]
) -> None:
    for setup in suited(strategy, casinos, rounds=20, runs=9):
        shard = _played(setup, 10)
        copies = [*(copier(shard) for copier in (copy.deepcopy, *copiers)), shard]
        first, *others = [last(one.advance(20)).players[0].tally for one in copies]
        _expect(
            all(np.array_equal(first, other) for other in others), "A copy of a game went on differently."
        )


def keeps_runs_apart(
    strategy: Strategy, casinos: Sequence[Casino], rounds: int = 300, strictly: bool = False
) -> None:
    for setup in suited(strategy, casinos, rounds=rounds, runs=1):
        if mixing := mixing_fault(strategy, setup, strictly):
            raise Broken(mixing)


def shares_nothing(strategy: OneRun, casinos: Sequence[Casino]) -> None:
    """A plain class plays its first run alike, whether or not others are played beside it."""
    for setup in suited(strategy, casinos, rounds=100, runs=1):
        before = _class_data(strategy.kind)
        alone, in_company, again = (history_of(changed(setup, runs=runs)).choices[:, 0] for runs in (1, 7, 1))
        shared = [name for name, data in _class_data(strategy.kind).items() if data != before.get(name)]
        # With dice of its own that no seed repeats, no two games are alike, and that shows nothing.
        if not np.array_equal(alone, in_company) and (shared or np.array_equal(alone, again)):
            what = f"{listed(shared)}, kept on the class itself" if shared else "something, such as a global"
            raise Broken(f"All its runs share {what}. Make all that it learns anew in __init__, on self.")


def _class_data(kind: type) -> dict[str, str]:
    found = {name: value for each in reversed(kind.__mro__) for name, value in vars(each).items()}
    return {
        name: repr(value.tolist() if isinstance(value, np.ndarray) else value)
        for name, value in found.items()
        if isinstance(value, list | dict | set | np.ndarray) and not name.startswith("__")
    }


def explains_without_changing(strategy: Strategy, payouts: Sequence[Payouts]) -> None:
    """On someone else's history, as in Play."""
    for situation in _situations(strategy, payouts):
        watched = mind_for(strategy, situation)
        for machine, paid in SOMEONES_HISTORY:
            turn = _turn_for(watched)
            choice, why = watched.decide(turn).pick(turn)[0], told(watched)
            _expect(why.choice == choice, "Asked twice in one round, it chose two different machines.")
            _expect(
                why.chances is None or why.chances[choice] > 0,
                "It pulled a machine to which it gave no chance.",
            )
            named = [name for name in NAMES if name in why.reason]
            _expect(
                named == [NAMES[choice]], "Its reason does not name the machine that it pulls, and no other."
            )
            for label, step in why.working.items():
                _expect(
                    step.shape == (4,) and not np.isnan(step).any(), f'"{label}" lacks a machine\'s number.'
                )
            watched.observe(np.array([machine]), np.array([float(paid)]))
        unwatched = mind_after(strategy, situation, SOMEONES_HISTORY)
        _expect(
            _same(vars(told(watched)), vars(told(unwatched))),
            "Deciding changed its later choices. Only update may change anything.",
        )


def breaks_ties_fairly(strategy: Strategy, payouts: Sequence[Payouts]) -> None:
    """And its picks follow the chances that it states."""
    history, order = [(0, 1), (1, 0), (2, 1), (3, 1), (0, 0), (1, 1)], [2, 3, 1, 0]
    relabelled = [(order[machine], paid) for machine, paid in history]
    for situation in _situations(strategy, payouts, runs=4000):
        (first, _), (second, _), (picks, chances), (moved, _) = (
            _shares(mind_after(strategy, situation, pulls)) for pulls in ([], [(1, 0)], history, relabelled)
        )
        _expect(abs(first - 0.25).max() <= 0.03, f"Its first pull goes to 4 machines by {_written(first)}.")
        _expect(np.ptp(second[[0, 2, 3]]) < 0.05, "It favours one untried machine over another.")
        _expect(
            abs(picks - chances).max() <= 0.03 and abs(chances.sum() - 1) <= 1e-6,
            f"It states the chances {_written(chances)}, but picks by {_written(picks)}.",
        )
        _expect(
            abs(moved[order] - picks).max() <= 0.045,
            "With the machines in another order, it plays otherwise.",
        )


def waits_for_late_payouts(strategy: Strategy, payouts: Sequence[Payouts]) -> None:
    """A payout that is still on its way changes nothing."""
    other_ending = [*SOMEONES_HISTORY[:5], *((machine, 1 - paid) for machine, paid in SOMEONES_HISTORY[5:])]
    for situation in _situations(strategy, payouts, runs=50):
        for late in (Feedback(delay=3), Feedback(batch=5)):
            one, other = (
                mind_after(strategy, replace(situation, feedback=late), history)
                for history in (SOMEONES_HISTORY, other_ending)
            )
            counts = one.seen().n[:, 0].tolist(), one.seen().pulls[:, 0].tolist()
            _expect(counts == ([1, 1, 3, 0], [2, 2, 3, 1]), "Its pulls and payouts were miscounted.")
            _expect(
                _same(_shares(one), _shares(other)), "A payout that it cannot know yet changed its choice."
            )


def learns(strategy: Strategy, casinos: Sequence[Casino], runs: int = 100) -> None:
    rounds = 30 if strategy.objection(Situation(3, 300, Payouts.WIN_OR_LOSE)) else 300
    for setup in suited(strategy, casinos, rounds=rounds, runs=runs):
        result = result_of(setup)
        worst, *_, best = result.pulls.mean[0][result.machine_means.argsort()]
        _expect(
            best > 1.25 * worst,
            f"In {counted(rounds, 'round')} it pulled the best machine {number(best)} times on average, and "
            f"the worst {number(worst)} times.",
        )


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


def _played(setup: Experiment, rounds: int) -> Shard:
    return last(next(make_shards(setup)).advance(rounds))


def _situations(strategy: Strategy, payouts: Sequence[Payouts], runs: int = 1) -> list[Situation]:
    situations = [Situation(len(NAMES), 12, kind, runs) for kind in payouts]
    if accepted := [each for each in situations if not strategy.objection(each)]:
        return accepted
    raise Unsuited


def _turn_for(mind: Mind) -> Turn:
    turn = Turn.alone(1, mind.ledger.t, mind.situation.runs)
    turn.reveal(np.ones(mind.ledger.n.shape))
    return turn


def _shares(mind: Mind) -> tuple[Array, Array]:
    """How the runs' next pulls are shared out, and how it says that they will be."""
    turn = _turn_for(mind)
    selector = mind.decide(turn)
    picks = np.bincount(selector.pick(turn), minlength=mind.situation.machines) / mind.situation.runs
    return picks, selector.chances().mean(axis=1)


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    return bool(np.array_equal(one, other))


def _written(shares: Array) -> str:
    return listed([percent(share) for share in shares])
