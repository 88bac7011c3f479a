"""A sweep as a job that also works out its findings, for whoever shows them as they come."""

from dataclasses import dataclass

from bandit_gui.casino.sweep.findings import MEASURES, Findings, findings
from bandit_gui.casino.sweep.plan import SweepPlan
from bandit_gui.casino.sweep.run import Swept, run_sweep
from bandit_gui.core.progress import Reports, mapped


@dataclass(frozen=True)
class SweepReport:
    swept: Swept
    findings: dict[str, Findings]  # by measure


def reporting(plan: SweepPlan, cores: int = 1) -> Reports[SweepReport]:
    return mapped(run_sweep(plan, cores), _report)


def _report(swept: Swept) -> SweepReport:
    return SweepReport(swept, {measure: findings(swept, measure) for measure in MEASURES})
