"""Cells are split, grouped and converted with arrays. Plain Python must find the same, to the bit."""

import csv
import io
import random
import tracemalloc

import numpy as np
import pytest

from bandit_gui.casino.machines import Recorded
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import flat_out
from bandit_gui.files.tables import packed, splitting
from bandit_gui.files.tables.cells import read_cells, read_packed
from bandit_gui.files.tables.sheet import pieces_of, sheet_of

AWKWARD = [*'"""",,;;\t§  \n\n\rab1é€😀\xa0\u2003\x1c', "\r\n", '""', '","', ' "', '"\n']


def by_csv(text, separator):
    """None if a quotation mark is never closed."""
    lines = [*io.StringIO(text, newline=None), f"the{separator}end"]
    *rows, last = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] or [""] for row in rows] if last == ["the", "end"] else None


def in_bulk(text, separator):
    try:
        sheet = sheet_of(splitting.split(text.encode(), separator), separator, flat_out)
    except InputError as error:
        assert "never closed" in str(error)
        return None
    rows = list(zip(sheet.cells.rows(), sheet.fields.tolist(), strict=True))
    assert sheet.filled.tolist() == [any(row) for row, _ in rows]
    assert not any(cell for row, count in rows for cell in row[count:])
    return [row[:count] for row, count in rows]


def column_of(texts):
    return sheet_of(pieces_of(([text] for text in texts), 1), "", flat_out).cells[:, 0]


@pytest.mark.parametrize("separator", ",;\t §")
def test_awkward_text_is_split_as_by_csv(separator, monkeypatch, tries=300):
    luck = random.Random(separator)
    for _ in range(tries):
        monkeypatch.setattr(splitting, "_PIECE", luck.choice([3, 10, 1000]))  # so that seams fall anywhere
        text = "".join(luck.choices(AWKWARD, k=luck.randrange(30)))
        assert in_bulk(text, separator) == by_csv(text, separator), repr(text)


def test_every_kind_of_space_is_stripped():
    for space in filter(str.isspace, map(chr, range(0x10000))):
        assert [column_of([text]).texts() for text in (f"{space}a", f"a{space}")] == [["a"], ["a"]]


def test_numbers_are_those_of_each_cell_read_by_itself(tries=4000):
    luck = random.Random(1)
    forms = ["{!r}", "{:.4f}", "{:.0f}", "{:,.2f} €", "({:,.3f})", "{:.2f}%", "{:.17f}", "{:.19g}", "{:e}"]
    forms += ["{:.0f},-", "CHF {:_.2f}", "{:025.3f}", "{:.70f}", "{:.0f}５", "−{:.1f}", "{:.16f}%", "x{:.0f}"]
    texts = ["", "NA", "yes", "-0.0", "- €", "Err:502", "9007199254740993", "4503599627370497.5", "9" * 20]
    for _ in range(tries):
        text = luck.choice(forms).format(luck.gauss(0, 1) * 10 ** luck.randrange(-4, 18)).replace("_", "'")
        texts.append(text.translate(str.maketrans(",.", ".,")) if luck.random() < 0.3 else text)
    (values, styles, codes), (right, *how) = read_packed(column_of(texts)), read_cells(texts)
    assert list(map(repr, values.tolist())) == list(map(repr, right.tolist()))
    assert [styles[code] for code in codes] == [how[0][code] for code in how[1]]


@pytest.mark.parametrize("characters", [None, 10])
def test_labels_are_coded_in_the_order_of_first_use(characters, monkeypatch):
    monkeypatch.setattr(packed, "_CHUNK", 2000)
    luck = random.Random(2)
    starts = luck.choices(["", "2026-03-", "x" * 62], k=4000) + luck.choices(["", "é" * 8], k=2000)
    texts = [f"{start}{luck.randrange(900)}" for start in starts]
    names, codes = column_of(texts).coded(characters)
    wanted = [text[:characters] for text in texts]
    assert names == list(dict.fromkeys(wanted)) and np.take(names, codes).tolist() == wanted


def test_one_huge_cell_widens_no_other(monkeypatch):
    monkeypatch.setattr("bandit_gui.files.tables.sheet.keep_freed_memory", lambda: None)  # traced, not used
    text = "1.5\n" * 10_000 + "7" * 500_000 + "\n2.5"
    tracemalloc.start()
    try:
        cells = sheet_of(splitting.split(text.encode(), ","), ",", flat_out).cells[:, 0]
        assert len(cells.coded()[0]) == 3 and np.nansum(read_packed(cells)[0]) == 15_002.5
        assert tracemalloc.get_traced_memory()[1] < 20 * len(text)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("cell", [b"x", b'"x,\n', b'"'])
def test_an_enormous_cell_is_refused_by_its_row(cell):
    with pytest.raises(InputError, match="Row 3 has an enormous cell"):
        list(splitting.split(b"a,b\n1,2\n3," + cell[:1] + (cell[1:] or cell) * 600_000, ","))


def test_cells_are_found_by_their_text_and_by_their_ending():
    cells = column_of(["Total", "", "al", "Subtotal:", "control", "total", "totals", "GRAND TOTAL", "x:"])
    assert cells.places_ending(b"total", b"otal:").tolist() == [0, 3, 5, 7]
    assert [cells.places_of(text).tolist() for text in ("total", "", "x" * 500)] == [[5], [1], []]


def test_a_machine_made_from_an_array_is_the_same_and_is_checked():
    amounts = np.arange(400.0)[::2]
    quick, plain = Recorded.of(amounts, name="A"), Recorded(values=tuple(amounts.tolist()), name="A")
    assert quick == plain and hash(quick) == hash(plain) and quick.deviation() == plain.deviation()
    assert quick != Recorded.of(np.append(amounts[:-1], 0), name="A")
    for wrong in (np.nan, -1e16):
        with pytest.raises(InputError):
            Recorded.of(np.array([1, wrong, 2]))
