"""The whole answer about a table, as the window, the command line, Python and the report all give it."""

from dataclasses import asdict, dataclass
from typing import Any

from bandit_gui.casino.answering.finding import Conclusion
from bandit_gui.casino.answering.worth import Worth, worth_of
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.inference.evidence import evidence_of
from bandit_gui.casino.inference.samples import table_machines
from bandit_gui.casino.snapshot import Snapshot

WHICH, WHAT_NEXT, WORTH = "Which is best?", "What next?", "Would a bandit have been worth it?"


@dataclass(frozen=True)
class TableAnswer:
    finding: Conclusion
    worth: Worth

    def sections(self) -> dict[str, list[str]]:
        """Each question with its sentences."""
        finding, worth = self.finding, self.worth
        return {
            WHICH: [finding.headline, finding.sureness, *finding.warnings],
            WHAT_NEXT: [finding.next_step, *filter(None, [finding.reason])],
            WORTH: [worth.headline, *worth.details],
        }

    def written(self) -> tuple[list[str], list[list[str]]]:
        """The headings, and a row for each machine."""
        finding = self.finding
        return list(finding.columns()), [finding.written(finding.rows[place]) for place in finding.ranking]

    def machines(self) -> list[dict[str, Any]]:
        return [asdict(row) for row in self.finding.rows]

    def facts(self) -> dict[str, Any]:
        """For JSON."""
        finding, evidence, worth = self.finding, self.finding.evidence, self.worth
        leader = finding.rows[evidence.leader].name
        which, what_next, worth_it = (" ".join(sentences) for sentences in self.sections().values())
        return {
            "differ": evidence.differ,
            "leader": leader,
            "best": leader if evidence.has_winner else None,
            "rows_behind_lead": evidence.rows_behind_lead and evidence.rows_behind_lead[1],
            "looks_steered": evidence.looks_steered,
            "within_periods": evidence.pooled_means is not None,
            "choose": finding.choice,
            "more_pulls": finding.plan.more_pulls if finding.plan else 0,
            "worth": {
                "outcome": worth.outcome.value,
                "bandit": worth.bandit,
                "test": worth.test,
                "over_test": worth.over_test and asdict(worth.over_test),
                "over_even_split": worth.over_even_split and asdict(worth.over_even_split),
            },
            "answer": {"which": which, "next": what_next, "worth": worth_it},
        }


def finding_of(experiment: Experiment) -> Conclusion:
    """The part that needs no simulation."""
    return Conclusion(evidence_of(table_machines(experiment)), experiment.machine_names())


def answer_of(snapshot: Snapshot) -> TableAnswer | None:
    """None unless the machines are a table's."""
    if snapshot.table is None:
        return None
    return TableAnswer(
        Conclusion(snapshot.table.evidence, snapshot.experiment.machine_names()), worth_of(snapshot)
    )
