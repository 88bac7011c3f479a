"""Runs a sweep's trials, on every core if there is enough to do."""

import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.simulate import simulate
from bandit_gui.casino.sweep.plan import Plan
from bandit_gui.core.arrays import Array
from bandit_gui.core.pool import Pool
from bandit_gui.core.statistics import Estimate

_WORTH_A_POOL_SECONDS = 1.5
_JUDGING_SECONDS = 0.1


@dataclass(frozen=True)
class Outcome:
    """One trial's final figures, for each of its strategies."""

    measures: dict[str, Estimate]
    regrets: Array  # (strategies, runs)


@dataclass(frozen=True)
class Progress:
    plan: Plan
    outcomes: dict[int, Outcome]  # by trial, for those that have ended
    share_done: float

    @property
    def finished(self) -> bool:
        return len(self.outcomes) == len(self.plan.trials)


def run_sweep(plan: Plan, cores: int = 1) -> Generator[Progress, None, None]:
    """Yield progress every few hundredths of a second. `outcomes` is a new object only when it has grown."""
    total = sum(trial.work for trial in plan.trials)
    outcomes: dict[int, Outcome] = {}
    done, started = 0.0, time.monotonic()
    for index, trial in enumerate(plan.trials):
        for report in _play(trial.experiment):
            if isinstance(report, Outcome):
                outcomes, done, report = outcomes | {index: report}, done + trial.work / total, 0.0
            share, elapsed = done + report * trial.work / total, time.monotonic() - started
            yield Progress(plan, outcomes, 1.0 if len(outcomes) == len(plan.trials) else share)
            is_long = elapsed > _JUDGING_SECONDS and elapsed * (1 - share) > _WORTH_A_POOL_SECONDS * share
            if cores > 1 and is_long and len(plan.trials) - len(outcomes) > 1:
                yield from _run_in_pool(Progress(plan, outcomes, share), cores, share / elapsed)
                return


def _run_in_pool(progress: Progress, cores: int, share_per_second: float) -> Iterator[Progress]:
    plan, outcomes, share = progress.plan, progress.outcomes, progress.share_done
    total = sum(trial.work for trial in plan.trials)
    # The longest first, so that no core is left alone with a long one at the end.
    left = sorted(set(range(len(plan.trials))) - set(outcomes), key=lambda i: (-plan.trials[i].work, i))
    with Pool(min(cores, len(left))) as pool:
        before = time.monotonic()
        for ended in pool.results(_play, [(plan.trials[index].experiment,) for index in left]):
            if news := {left[place]: outcome for place, outcome in ended if isinstance(outcome, Outcome)}:
                outcomes = outcomes | news
            # The cores report only whole trials, so what they have in hand is judged by the clock.
            done = sum(plan.trials[index].work for index in outcomes) / total
            in_hand = (
                sum([plan.trials[index].work for index in left if index not in outcomes][:cores]) / total
            )
            now = time.monotonic()
            share = max(min(share + (now - before) * share_per_second * cores, done + 0.95 * in_hand), done)
            before = now
            yield Progress(plan, outcomes, share)


def _play(experiment: Experiment) -> Iterator[float | Outcome]:
    """The share of the rounds played so far, and at last the outcome."""
    for snapshot in simulate(experiment):
        if not snapshot.finished:
            yield snapshot.round / experiment.rounds
    curves = {
        "regret": snapshot.regret_curves(),
        "payoff": snapshot.payoff_curves(),
        "best": snapshot.best_share_curves(),
    }
    yield Outcome({key: curve[:, -1].scaled(1) for key, curve in curves.items()}, snapshot.regrets)
