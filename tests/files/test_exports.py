import math
import zipfile

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from bandit_gui.core.errors import InputError
from bandit_gui.files.exports import save_table

NAMES = ["=1+1", "{=A1}", "-2", "007", "http://a.example", "<r><t>x</t></r>", "<r>&</r>", "_x0041_", " ε\n"]


def cells_in(path):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_in_a_workbook_text_stays_text(tmp_path):
    save_table(path := tmp_path / "Names.XLSX", [NAMES])
    assert cells_in(path) == [NAMES]
    with zipfile.ZipFile(path) as book:
        sheet = book.read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet


def test_in_a_workbook_numbers_are_numbers_and_unknowns_are_blank(tmp_path):
    row = [1 / 3, -1.125e-300, np.int64(2**32), np.float32(0.5), None, math.nan, -math.inf, True]
    save_table(path := tmp_path / "numbers.xlsx", iter([row]))
    assert cells_in(path) == [[1 / 3, -1.125e-300, 2**32, 0.5, "", "", "-inf", True]]


@pytest.mark.parametrize("rows", [[[1]] * 1_048_577, [[1] * 16_385]], ids=["rows", "columns"])
def test_a_table_too_large_for_a_workbook_is_refused_and_not_cut(tmp_path, rows):
    with pytest.raises(InputError, match="CSV"):
        save_table(tmp_path / "large.xlsx", rows)
    assert not list(tmp_path.iterdir())
