"""Tables and curves as CSV, which has every digit and a point, and as xlsx, which suits every locale."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, fields
from itertools import zip_longest
from pathlib import Path
from typing import Any, TypeAlias

from bandit_gui.casino.standings import Standing
from bandit_gui.core.chart import Chart
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import number
from bandit_gui.files.storage import write_bytes

Cell: TypeAlias = str | float | None
Rows: TypeAlias = Iterable[Sequence[Cell]]

_SHEET_ROWS, _SHEET_COLUMNS = 1_048_576, 16_384  # Excel's limits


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


def xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook in which text is always text: never a formula, a link or a number."""
    import xlsxwriter  # late, to keep start-up quick

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for name, given in sheets.items():
            sheet, rows = book.add_worksheet(name), list(given)
            if len(rows) > _SHEET_ROWS or any(len(row) > _SHEET_COLUMNS for row in rows):
                raise InputError(
                    f"An xlsx file holds at most {number(_SHEET_ROWS)} rows and {number(_SHEET_COLUMNS)} "
                    "columns, and this table is larger. Save it as CSV."
                )
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    _write_cell(sheet, down, across, cell)
            for across, cells in enumerate(zip_longest(*rows[:100])):
                longest = max((len(cell) for cell in cells if isinstance(cell, str)), default=0)
                sheet.set_column(across, across, min(max(longest + 2, 12), 50))
    return data.getvalue()


def _write_cell(sheet: Any, down: int, across: int, cell: Cell) -> None:
    if isinstance(cell, str) and cell.startswith("<r>"):  # whole, XlsxWriter would take it for its own XML
        sheet.write_rich_string(down, across, cell[0], cell[1], cell[2:])
    elif isinstance(cell, str):
        sheet.write_string(down, across, cell)
    elif isinstance(cell, bool):
        sheet.write_boolean(down, across, cell)
    elif cell is not None and math.isinf(cell):
        sheet.write_string(down, across, str(cell))
    elif cell is not None and not math.isnan(cell):
        sheet.write_number(down, across, cell)


def save_table(path: Path, rows: Rows) -> None:
    """As a workbook if its name ends in .xlsx, and else as CSV."""
    if path.suffix.lower() == ".xlsx":
        write_bytes(path, xlsx({"Table": rows}))
    else:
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
