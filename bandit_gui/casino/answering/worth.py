"""Would a bandit have been worth it, against an A/B test that ships its winner and against an even split?"""

import math
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.inference.samples import is_replay
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import counted, decimals_for, fixed, number, percent
from bandit_gui.strategies.simple import ExploreThenCommit, Random
from bandit_gui.strategies.situation import Feedback

ON_BANDITS = (
    "A bandit, such as Thompson or UCB, shifts pulls to the leader as it learns. A round is one pull, and "
    "the batch size is how many results arrive together."
)


class Pays(StrEnum):
    NO_EVIDENCE = auto()
    YES = auto()
    ON_AVERAGE = auto()
    LEVEL = auto()
    NO = auto()
    NO_BANDIT = auto()
    NO_TEST = auto()
    ONE_RUN = auto()


_HEADLINES = {
    Pays.NO_EVIDENCE: "This table does not show that a bandit would have paid: the machines may be alike.",
    Pays.YES: "A bandit would have earned more than an A/B test.",
    Pays.ON_AVERAGE: "A bandit would have earned more than an A/B test on average, but not for certain.",
    Pays.LEVEL: "A bandit and an A/B test would have earned about the same.",
    Pays.NO: "An A/B test would have earned more than a bandit, on average.",
    Pays.NO_BANDIT: "Add a bandit strategy, such as Thompson sampling, to see whether it would have paid.",
    Pays.NO_TEST: "Add an A/B test that ends within the rounds, to see whether a bandit would beat it.",
    Pays.ONE_RUN: "One run cannot tell whether a bandit would have paid.",
}


@dataclass(frozen=True)
class GainRange:
    """An average over the runs, and the range that holds 95% of them. A single run has no range."""

    mean: float
    low: float | None
    high: float | None

    @classmethod
    def of(cls, runs: Array) -> "GainRange":
        if len(runs) == 1:
            return cls(float(runs[0]), None, None)
        low, high = np.quantile(runs, 0.025, method="lower"), np.quantile(runs, 0.975, method="higher")
        return cls(float(runs.mean()), float(low), float(high))

    @property
    def margin(self) -> float | None:
        return None if self.low is None or self.high is None else (self.high - self.low) / 2

    def decimals(self) -> int:
        return decimals_for(max(abs(each or 0) for each in (self.mean, self.low, self.high)), 2)

    @property
    def is_nil(self) -> bool:
        """Whether both ends read as 0, so that only a rare run makes the average."""
        return all(end is not None and not round(end, self.decimals()) for end in (self.low, self.high))

    def span(self, decimals: int) -> str:
        return " to ".join(_signed(end, decimals) for end in (self.low, self.high) if end is not None)

    def written(self, decimals: int) -> str:
        mean, span = _signed(self.mean, decimals), self.span(decimals)
        return f"{mean} ({span})" if span else mean


def _signed(value: float, decimals: int) -> str:
    return "+" * (round(value, decimals) > 0) + fixed(value, decimals)


@dataclass(frozen=True)
class Worth:
    outcome: Pays
    bandit: str | None  # the one that earned most
    test: str | None  # the A/B test
    over_test: GainRange | None
    over_even_split: GainRange | None
    details: tuple[str, ...]  # whole sentences, with the numbers

    @property
    def headline(self) -> str:
        return _HEADLINES[self.outcome]


def ab_test(experiment: Experiment) -> tuple[int | None, int]:
    """The place of the first strategy that tests and then ships its winner, and its length in rounds."""
    for place, strategy in enumerate(experiment.strategies):
        if isinstance(strategy, ExploreThenCommit):
            return place, strategy.pulls_per_machine * experiment.machine_count()
    return None, 0


def shipping_round(experiment: Experiment, length: int) -> int:
    """A test goes on splitting evenly until the results of its `length` rounds have arrived."""
    feedback = experiment.feedback or Feedback()
    return math.ceil((length + feedback.delay) / feedback.batch) * feedback.batch


def worth_of(snapshot: Snapshot) -> Worth:
    assert snapshot.table
    experiment, gains, even = snapshot.experiment, snapshot.table.gains, snapshot.table.even_split_earned
    names, averages = experiment.strategy_names(), gains.mean(axis=1).tolist()
    bandits = (
        place
        for place, strategy in enumerate(experiment.strategies)
        if not strategy.sees_truth and not isinstance(strategy, ExploreThenCommit | Random)
    )
    bandit, (test, length) = max(bandits, key=averages.__getitem__, default=None), ab_test(experiment)
    if length >= experiment.rounds:
        test = None
    if bandit is None:
        return Worth(Pays.NO_BANDIT, None, None, None, None, ())
    evidence, over_split = snapshot.table.evidence, GainRange.of(gains[bandit])
    differ, unit = evidence.differ, "wins" if evidence.are_coins and not experiment.stake else "in payouts"
    details = [_against_split(names[bandit], over_split, even, unit, snapshot.scored, differ)]
    if evidence.nothing_paid:  # whatever the runs earned came from the prior alone
        details = ["Until something pays, there is nothing for a bandit to learn."]
    outcome, over_test = Pays.NO_TEST, None
    if test is not None:
        over_test = GainRange.of(lead := gains[bandit] - gains[test])
        outcome = _outcome(over_test, Estimate.of(lead))
        if differ:
            earned = even + averages[test]
            said = f"{_on_test(experiment, length)} earns {number(earned, 4)} {unit}."
            details.insert(0, f"{said} {_on_gain(names[bandit], over_test, earned)}")
    rows = int(evidence.pulls.min() if is_replay(experiment) else evidence.pulls.sum())
    if experiment.rounds < rows and not evidence.nothing_paid:
        details.append(
            f"This plays {counted(experiment.rounds, 'round')}, though the table has {number(rows)} pulls. "
            "Raise the rounds to play more of them."
        )
    if snapshot.scored < snapshot.round:
        details.append("What was earned before the scored rounds is left out.")
    if is_replay(experiment):
        details.append("This replays the rows in order, so it leaves out the doubt about their averages.")
    return Worth(
        outcome if differ else Pays.NO_EVIDENCE,
        names[bandit],
        None if test is None else names[test],
        over_test,
        over_split,
        tuple(details),
    )


def _outcome(spread: GainRange, lead: Estimate) -> Pays:
    if lead.margin is None or spread.low is None:
        return Pays.ONE_RUN
    if abs(spread.mean) <= lead.margin or spread.is_nil:
        return Pays.LEVEL
    return Pays.NO if spread.mean < 0 else Pays.YES if spread.low > 0 else Pays.ON_AVERAGE


def _on_test(experiment: Experiment, length: int) -> str:
    ships = shipping_round(experiment, length)
    if ships >= experiment.rounds:
        return "A test whose results come too late to ship a winner"
    waits = ", when its results are in," * (ships > length)
    return f"A test that ships its winner after {counted(ships, 'round')}{waits}"


def _against_split(bandit: str, gain: GainRange, earned: float, unit: str, rounds: int, differ: bool) -> str:
    split = f"An even split over {counted(rounds, 'round')} earns {number(earned, 4)} {unit}."
    if differ:
        return f"{split} {_on_gain(bandit, gain, earned)}"
    span = gain.span(gain.decimals())
    return f"{split} Against that, {bandit} could make anything from {span}." if span else split


def _on_gain(bandit: str, gain: GainRange, base: float) -> str:
    if gain.is_nil:
        return f"{bandit} nearly always earns the same."
    amount, span = number(abs(gain.mean), 2), gain.span(gain.decimals())
    if base > 0 and (share := abs(gain.mean) / base) >= 1e-5:
        amount += f" ({percent(share, min(decimals_for(100 * share, 2), 3))})"
    sentence = f"{bandit} earns {amount} less" if gain.mean < 0 else f"{bandit} earns {amount} more"
    return f"{sentence}; the 95% range is {span}." if span else f"{sentence}."
