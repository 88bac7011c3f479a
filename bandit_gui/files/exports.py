"""Tables and curves as CSV. Numbers keep every digit and use a point, whatever the locale."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from pathlib import Path
from typing import TypeAlias

from bandit_gui.casino.standings import Standing
from bandit_gui.core.chart import Chart
from bandit_gui.files.storage import write_bytes

Cell: TypeAlias = str | float | None
Rows: TypeAlias = Iterable[Sequence[Cell]]


def as_text(cell: Cell) -> Cell:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    starts_like_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if starts_like_formula else cell


def delimited(rows: Rows, delimiter: str = ",") -> str:
    text = io.StringIO()
    # Quoting all text stops a spreadsheet that splits at semicolons from finding a formula inside a name.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_text(cell) for cell in row] for row in rows)
    return text.getvalue()


def save_csv(path: Path, rows: Rows) -> None:
    write_bytes(path, delimited(rows).encode("utf-8-sig"))  # without the mark, Excel garbles ε


def chart_rows(chart: Chart, limits: bool = True) -> list[list[Cell]]:
    """A header, then a row for each x with every series' value and 95% limits."""
    header: list[Cell] = [chart.x_label]
    columns: list[dict[float, float]] = []
    for series in chart.series:
        curves = {series.name: series.y}
        if limits and series.margin is not None:
            curves[f"{series.name} (95% low)"] = series.y - series.margin
            curves[f"{series.name} (95% high)"] = series.y + series.margin
        header += curves
        columns += (dict(zip(series.x.tolist(), y.tolist(), strict=True)) for y in curves.values())
    rows = [header]
    for x in sorted(set().union(*columns)):
        rows.append(
            [chart.categories[int(x)] if chart.categories else x, *(column.get(x) for column in columns)]
        )
    return rows


def standings_rows(standings: list[Standing]) -> list[Sequence[Cell]]:
    return [[field.name for field in fields(Standing)], *map(astuple, standings)]
