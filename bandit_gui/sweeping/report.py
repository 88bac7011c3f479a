"""A sweep as a job that also works out its findings, for whoever shows them as they come."""

from dataclasses import dataclass

from bandit_gui.core.progress import Reports, mapped
from bandit_gui.sweeping.findings import Findings, findings
from bandit_gui.sweeping.plan import SweepPlan
from bandit_gui.sweeping.run import Swept, run_sweep


@dataclass(frozen=True)
class SweepReport:
    swept: Swept
    findings: dict[str, Findings]  # by measure


def reporting(plan: SweepPlan, cores: int = 1) -> Reports[SweepReport]:
    return mapped(run_sweep(plan, cores), _report)


def _report(swept: Swept) -> SweepReport:
    measures = swept.plan.trials[0].subject.measures()
    return SweepReport(swept, {measure: findings(swept, measure) for measure in measures})
