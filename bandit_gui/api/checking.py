"""Checking a strategy of one's own."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from bandit_gui.api.outcome import in_notebook
from bandit_gui.api.progress import with_progress
from bandit_gui.api.running import Player
from bandit_gui.api.text import printable, text_table
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.machines import AnyMachine
from bandit_gui.checking.examination import CheckFinding, examination
from bandit_gui.checking.resemblance import Departure
from bandit_gui.core.words import counted
from bandit_gui.files.report import html_table
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.faults import CodeError
from bandit_gui.strategies.one_run import as_strategy
from bandit_gui.strategies.python_file import PythonFile

_INDENT, _WIDTH = " " * 8, 100
_MARKS = {"passed": "ok", "note": "note", "failed": "FAILED"}


@dataclass(frozen=True, repr=False)
class CheckReport:
    """Print it to read it. It is true if it passed, so `assert check_strategy(...)` works."""

    name: str
    findings: list[CheckFinding]

    @property
    def passed(self) -> bool:
        return all(finding.outcome != "failed" for finding in self.findings)

    @property
    def departure(self) -> Departure | None:
        """The first pull that the rule `like` would never have made, if it failed on one."""
        return next(
            (each.departure for each in self.findings if each.outcome == "failed" and each.departure), None
        )

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [printable(self._verdict()), ""]
        for finding in self.findings:
            lines.append(_MARKS[finding.outcome].ljust(len(_INDENT)) + printable(finding.promise))
            for sentence in map(printable, finding.detail.splitlines()):
                lines += textwrap.wrap(sentence, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT)
            if finding.departure:
                lines += ["", textwrap.indent(text_table(*finding.departure.written()), _INDENT), ""]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        left = 'style="text-align: left; vertical-align: top"'
        rows = []
        for finding in self.findings:
            words = f"<b>{escape(finding.promise)}</b><br>" if finding.detail else escape(finding.promise)
            words += escape(finding.detail).replace("\n", "<br>") + (
                html_table(*finding.departure.written()) if finding.departure else ""
            )
            rows.append(f"<tr><th {left}>{_MARKS[finding.outcome]}</th><td {left}>{words}</td></tr>")
        return in_notebook(self._verdict(), f"<table>{''.join(rows)}</table>")

    def _verdict(self) -> str:
        outcomes = [finding.outcome for finding in self.findings]
        if not self.passed:
            return f"{self.name} failed {counted(outcomes.count('failed'), 'check')}."
        notes = outcomes.count("note")
        return f"{self.name} passed, with {counted(notes, 'note')}." if notes else f"{self.name} passed."


def check_strategy(
    strategy: Player,
    like: Strategy | type[Strategy] | None = None,
    *,
    machines: Iterable[AnyMachine] | None = None,
    rounds: int | None = None,
    seed: int = 1,
    progress: bool = True,
) -> CheckReport:
    """Check a plain or a batched strategy, on win-or-lose machines unless `machines` are given.

    `like` is the built-in strategy that it is meant to be, such as `UCB(c=2)`. The report then names the
    first round in which it did what that rule never would, or tests its habits if the rule plays by chance.
    """
    given = {"machines": () if machines is None else machines, "rounds": 1 if rounds is None else rounds}
    valid = Experiment(strategies=(), seed=seed, **given)  # type: ignore[arg-type]
    rule = None if like is None else as_strategy(like)
    try:
        player = strategy.real() if isinstance(strategy, PythonFile) else as_strategy(strategy)
    except CodeError as error:
        name = getattr(strategy, "__name__", "It")
        return CheckReport(
            name, [CheckFinding("plays", "It has the methods of a strategy.", "failed", str(error))]
        )
    job = examination(
        player, rule, None if machines is None else valid.machines, rounds and valid.rounds, valid.seed
    )
    return CheckReport(player.name or player.default_name(1), with_progress(job, progress))
