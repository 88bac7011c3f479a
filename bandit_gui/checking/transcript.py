"""Every pull of a batch of runs, and what a known rule would have done at each of them."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.player import Pulled
from bandit_gui.casino.shard import make_shards
from bandit_gui.core.arrays import Array
from bandit_gui.core.pacing import last
from bandit_gui.engine.mind import Mind
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.optimism import KLUCB
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Best, Either, Selector, Sometimes
from bandit_gui.strategies.simple import ExploreThenCommit
from bandit_gui.strategies.turn import Turn
from bandit_gui.strategies.win_stay import StayOrShift

DRAWS = 7  # how often a rule that rests on draws decides each round

# Scores this close count as a tie, in standard deviations of a payout. That forgives single precision, 1.4142
# for √2 and n + 0.00001 for n; and a KL bound that was found by a short search.
_SLACK, _SEARCH_SLACK = 2e-4, 4e-3
_NEVER = 1e-12


@dataclass(frozen=True)
class Transcript:
    setup: Experiment
    choices: Array  # (rounds, runs)
    payouts: Array


def history_of(setup: Experiment) -> Transcript:
    """Of the setup's first strategy, in the first batch of runs."""
    shard, pulls = next(make_shards(setup)), []

    def keep(pulled: Pulled) -> None:
        pulls.append((pulled.machine, pulled.amount))

    shard.players[0].watch(keep)
    last(shard.advance(setup.rounds))
    return Transcript(setup, *map(np.array, zip(*pulls, strict=True)))


@dataclass(frozen=True)
class Version:
    """One way to write a rule, rightly or wrongly."""

    rule: Strategy
    words: str = ""  # a sentence on what sets it apart
    formula: str = ""  # where the rule's own would mislead
    remedy: str = ""  # what to do about a wrong one, where that is not plain
    opens_anyway: bool = False  # it tries each machine first, though the rule need not
    misread: Callable[[Array, Array], tuple[Array, Array]] | None = None  # what it takes q and n to be


@dataclass(frozen=True)
class Odds:
    """How a rule chooses in one round. Tables are (machines, runs).

    The chance `free` goes to the `tied` machines in any way at all, since a tie may be broken in any way.
    """

    fixed: Array
    free: Array  # (runs,)
    tied: Array
    is_sampled: bool = False  # `fixed` is the share of `DRAWS` decisions, so a 0 rules nothing out

    def possible(self) -> Array:
        return (self.fixed > _NEVER) | (self.tied & (self.free > _NEVER)) | self.is_sampled


@dataclass(frozen=True)
class BeforePull:
    """Just before a pull."""

    q: Array
    n: Array
    working: dict[str, Array]
    odds: Odds


def moments(version: Version, history: Transcript) -> Iterator[BeforePull]:
    """Shows the rule someone else's pulls, round by round."""
    rule, runs = version.rule, history.choices.shape[1]
    mind = Mind(rule, replace(history.setup.situation(), runs=runs))
    spread = max(machine.deviation() for machine in history.setup.each_machine())
    slack = spread * (_SEARCH_SLACK if isinstance(rule, KLUCB) else _SLACK)
    turn = Turn.alone(history.setup.seed, 1, runs)  # its dice are never read, and its draws go on
    for choice, paid in zip(history.choices, history.payouts, strict=True):
        seen = mind.seen()
        shown = copy.copy(seen)
        if version.misread:
            shown.q, shown.n = version.misread(seen.q, seen.n)
        working: dict[str, Array] = {}
        turn.notes, turn.has_drawn = working, False
        odds = _odds_of(rule.decide(mind.state, shown, turn), slack)
        turn.notes = None
        if turn.has_drawn:
            drawn = [rule.decide(mind.state, shown, turn).chances() for _ in range(DRAWS)]
            odds, working = replace(_exactly(np.mean(drawn, axis=0)), is_sampled=True), {}
        if (owed := _pulls_owed(version, seen)).any():
            odds = _either(np.logical_or.reduce(owed), _any_of(owed), odds)
        yield BeforePull(seen.q.copy(), seen.n.copy(), working, odds)
        mind.observe(choice, paid)


def _pulls_owed(version: Version, seen: Seen) -> Array:
    """Opening pulls may come in any order."""
    rule = version.rule
    return seen.n < (rule.pulls_per_machine if isinstance(rule, ExploreThenCommit) else version.opens_anyway)


def _odds_of(selector: Selector, slack: float) -> Odds:
    match selector:
        case Best(scores=scores) if scores.dtype.kind == "f":
            top = scores.max(axis=0)
            return _any_of((scores >= top - slack) | np.isclose(scores, top, rtol=1e-13, atol=0))
        case Best() | StayOrShift():
            return _any_of(selector.chances() > 0)
        case Sometimes(epsilon=epsilon):
            usual = _odds_of(selector.exploit, slack)
            fixed = epsilon * selector.explore.chances() + (1 - epsilon) * usual.fixed
            return Odds(fixed, (1 - epsilon) * usual.free, usual.tied)
        case Either():
            return _either(
                selector.condition, _odds_of(selector.first, slack), _odds_of(selector.second, slack)
            )
    return _exactly(selector.chances())


def _exactly(chances: Array) -> Odds:
    return Odds(chances, np.zeros(chances.shape[1]), np.zeros(chances.shape, bool))


def _any_of(machines: Array) -> Odds:
    return Odds(np.zeros(machines.shape), np.ones(machines.shape[1]), machines)


def _either(condition: Array, first: Odds, second: Odds) -> Odds:
    if condition.all():
        return first
    return Odds(
        np.where(condition, first.fixed, second.fixed),
        np.where(condition, first.free, second.free),
        np.where(condition, first.tied, second.tied),
        second.is_sampled,
    )
