"""Runs a sweep's trials, on every core if there is enough to do."""

import time
from dataclasses import dataclass
from typing import Any

from bandit_gui.core.pool import Pool
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.engine.isolation import files_for_child, holds_users_code, in_child
from bandit_gui.sweeping.plan import SweepPlan
from bandit_gui.sweeping.subject import Subject, TrialOutcome

_WORTH_A_POOL_SECONDS = 1.5
_JUDGING_SECONDS = 0.1


@dataclass(frozen=True)
class Swept:
    """A sweep as far as it has come."""

    plan: SweepPlan
    outcomes: dict[int, TrialOutcome]  # by trial, for those that have ended

    @property
    def finished(self) -> bool:
        return len(self.outcomes) == len(self.plan.trials)


def run_sweep(plan: SweepPlan, cores: int = 1) -> Reports[Swept]:
    """There is a new result whenever a trial has ended."""
    strategies = [each for trial in plan.trials for each in trial.subject.users_strategies()]
    if files := files_for_child(strategies):
        yield from in_child(files, run_sweep, plan)
        return
    if holds_users_code(strategies):
        cores = 1
    total = sum(trial.subject.work() for trial in plan.trials)
    swept, done, started = Swept(plan, {}), 0, time.monotonic()
    for index, trial in enumerate(plan.trials):
        for report in trial.subject.play():
            if report.result:
                swept = Swept(plan, swept.outcomes | {index: report.result})
            share, elapsed = (done + report.share * trial.subject.work()) / total, time.monotonic() - started
            yield Progress(share, swept)
            is_long = elapsed > _JUDGING_SECONDS and elapsed * (1 - share) > _WORTH_A_POOL_SECONDS * share
            if cores > 1 and is_long and len(plan.trials) - len(swept.outcomes) > 1:
                yield from _run_in_pool(swept, cores, share)
                return
        done += trial.subject.work()


def _run_in_pool(swept: Swept, cores: int, shown: float) -> Reports[Swept]:
    """The trial in hand starts again, but the share never falls below the one that was `shown`."""
    plan, works = swept.plan, [trial.subject.work() for trial in swept.plan.trials]
    done = sum(works[index] for index in swept.outcomes)
    # The longest first, so that no core is left alone with a long one at the end.
    left = sorted(set(range(len(works))) - set(swept.outcomes), key=lambda index: (-works[index], index))
    with Pool(min(cores, len(left)), followed=len(left)) as pool:
        for ended in pool.results(_play, [(plan.trials[index].subject,) for index in left]):
            if news := {left[place]: report.result for place, report in ended if report.result}:
                swept = Swept(plan, swept.outcomes | news)
            in_pool = sum(works[index] * pool.shares[place] for place, index in enumerate(left))
            yield Progress(max((done + in_pool) / sum(works), shown), swept)


def _play(subject: Subject[Any]) -> Reports[TrialOutcome]:
    return subject.play()
