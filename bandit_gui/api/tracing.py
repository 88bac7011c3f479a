"""One run, pull by pull."""

from typing import Any

from bandit_gui.api.outcome import AnyPath, in_notebook, records, save_by_suffix
from bandit_gui.api.text import printable, text_table
from bandit_gui.casino.tracing import TracedRun, trace_rows
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, number
from bandit_gui.files.report import html_table

_SHOWN_ROUNDS, _SHOWN_MACHINES = 12, 5


class Trace:
    """Arrays have a row for each round. Those with a column for each machine are from before its pull.

    NaN stands for a number that the strategy did not have, such as the score of an opening pull.
    """

    def __init__(self, traced: TracedRun) -> None:
        self._traced = traced
        self.choices: Array = traced.choices  # machines, from 0
        self.payouts: Array = traced.payouts  # before any stake
        self.regrets: Array = traced.regrets
        self.counts: Array = traced.counts  # of the payouts that it has seen
        self.estimates: Array = traced.estimates
        self.scores: Array = traced.scores
        self.chances: Array = traced.chances

    @property
    def table(self) -> list[dict[str, Any]]:
        """A dict for each round, with the columns of the CSV export."""
        return records(list(trace_rows([self._traced])))

    def save(self, path: AnyPath) -> None:
        """As a workbook if the name ends in .xlsx, `table` as JSON for .json, and else as CSV."""
        save_by_suffix(path, lambda: trace_rows([self._traced]), lambda: self.table)

    def __repr__(self) -> str:
        return f"{printable(self._heading())}\n\n{text_table(*self._written())}"

    def _repr_html_(self) -> str:
        return in_notebook(self._heading(), html_table(*self._written()))

    def _heading(self) -> str:
        whole = f"{self._traced.name}, run {number(self._traced.run)}, {counted(len(self.choices), 'round')}"
        return whole + (f"; the first {_SHOWN_ROUNDS} are shown" if len(self.choices) > _SHOWN_ROUNDS else "")

    def _written(self) -> tuple[list[str], list[list[str]]]:
        names = self._traced.experiment.machine_names()
        shown = names[:_SHOWN_MACHINES]
        header = [
            "Round",
            "Machine",
            "Payout",
            *(f"{word} {name}" for word in ("Estimate", "Score") for name in shown),
        ]
        rows = []
        for row, choice in enumerate(self.choices[:_SHOWN_ROUNDS]):
            figures = [self.payouts[row], *self.estimates[row, : len(shown)], *self.scores[row, : len(shown)]]
            rows.append([str(row + 1), names[choice], *("–" if x != x else number(x) for x in figures)])
        return header, rows
