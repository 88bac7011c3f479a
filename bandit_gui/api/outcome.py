"""What every kind of result offers: its table, its plots, and how it prints."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import json

from bandit_gui.api.plotting import draw
from bandit_gui.api.text import printable, text_table
from bandit_gui.core.chart import Chart, Series
from bandit_gui.core.errors import InputError
from bandit_gui.files.exports import Cell, Rows, save_table
from bandit_gui.files.report import html_table
from bandit_gui.files.storage import write_bytes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

AnyPath: TypeAlias = str | PathLike[str]


def records(rows: Sequence[Sequence[Any]]) -> list[dict[str, Any]]:
    """A dict for each row under the header."""
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def save_by_suffix(path: AnyPath, rows: Callable[[], Rows], as_json: Callable[[], object]) -> None:
    if Path(path).suffix.lower() == ".json":
        write_bytes(Path(path), json.format(json.encode(as_json())))
    else:
        save_table(Path(path), rows())


class AnyResults(ABC):
    verdict: str  # who did best, and whether that is more than luck

    @property
    def table(self) -> list[dict[str, Any]]:
        """A dict for each strategy, with the fields of `--json`. `pandas.DataFrame` takes it as it is."""
        return self.as_json()["strategies"]

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """All that `bandit-gui run --json` prints."""

    def chart(self, plot: str | None = None) -> Chart:
        """One of the standard plots, as plain data. They have the names of `--plot`."""
        charts = self._charts()
        if plot is not None and plot not in charts:
            raise InputError(f'There is no plot called "{plot}". These results have: {", ".join(charts)}.')
        return charts[plot or next(iter(charts))]()

    def curves(self, plot: str | None = None) -> dict[str, Series]:
        """By strategy: the arrays `x`, `y` and `margin`, which is half the 95% interval."""
        return {series.name: series for series in self.chart(plot).series}

    def plot(self, plot: str | None = None, *, ax: "Axes | None" = None, log: bool | None = None) -> "Axes":
        """Draw it with matplotlib, on `ax` or a new figure. `log` is for the horizontal axis."""
        return draw(self.chart(plot), ax, self.suits_log() if log is None else log)

    def save(self, path: AnyPath) -> None:
        """Save the table: as a workbook if the name ends in .xlsx, `as_json` for .json, and else as CSV."""
        save_by_suffix(path, self._rows, self.as_json)

    def __repr__(self) -> str:
        parts = printable(self._heading()), text_table(*self._written()), printable(self.verdict)
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        return in_notebook(self._heading(), html_table(*self._written()), self.verdict)

    def _heading(self) -> str:
        return ""

    def suits_log(self) -> bool:
        """Whether its plots read best on a logarithmic horizontal axis."""
        return False

    @abstractmethod
    def _charts(self) -> Mapping[str, Callable[[], Chart]]:
        """The usual one first."""

    @abstractmethod
    def _rows(self) -> Sequence[Sequence[Cell]]:
        """A header, and every digit."""

    @abstractmethod
    def _written(self) -> tuple[list[str], list[list[str]]]:
        """The headings, and the rows as text."""


def in_notebook(before: str, table: str, after: str = "") -> str:
    """The classes keep MathJax, old and new, from reading a user's dollar signs as a formula."""
    first, last = (f"<p>{escape(text)}</p>" if text else "" for text in (before, after))
    return f'<div class="tex2jax_ignore mathjax_ignore">{first}{table}{last}</div>'
