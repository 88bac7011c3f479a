"""Where a table can be read in two ways, there is no result until the user has said which."""

import io
import random
import re
import zipfile

import pytest

from tests.files.table_forms import FORMS
from tests.files.tables import WIDE, answered, ods, ods_row, reading_of, values_of


def test_a_column_of_two_words_rivals_a_number_as_the_payout(tmp_path):
    text = "treatment,weight,state\n" + "pill,71,well\nnone,80,ill\npill,64,ill\nnone,93,ill\n" * 2
    reading = answered(tmp_path, text, {"payout": 2}, {"win": "well"})
    assert values_of(reading) == {"none": [0] * 4, "pill": [1, 0] * 2}
    assert "No cell says" in str(reading_of(tmp_path, text, payout=2, win="fine").problem)


@pytest.mark.parametrize("arms", [(1, 2, 3), (0, 1, 0), (9.99, 14.99, 19.99)])
def test_numbered_machines_rival_a_column_of_words(tmp_path, arms):
    rows = (
        f"{['north', 'south'][i % 2]},{arms[i % 3]},{i + 0.5}\n"
        for i in (5, 1, 8, 3, 0, 7, 2, 11, 9, 4, 6, 10)
    )
    reading = answered(tmp_path, "area,deal,takings\n" + "".join(rows), {"machine": 1}, payout="takings")
    assert set(values_of(reading)) == set(map(str, arms))


def test_an_outcome_of_three_words_rivals_a_number_too(tmp_path):
    text = "treatment,weight,state\n" + "pill,71,well\nnone,80,ill\npill,64,dead\nnone,93,ill\n" * 2
    assert values_of(answered(tmp_path, text, {"payout": 2}, {"win": "well"}))["pill"] == [1, 0, 1, 0]


def test_numbered_machines_beside_their_payouts_are_not_two_machines(tmp_path):
    text = "dose,Ertrag\n" + "".join(f"{10 + 10 * (i % 2)},{i * 7 % 11}.5\n" for i in range(10))
    assert list(values_of(answered(tmp_path, text, {"machine": 0}))) == ["10", "20"]
    assert list(values_of(answered(tmp_path, text, {"layout": "columns"}))) == ["dose", "Ertrag"]


@pytest.mark.parametrize(
    "first",
    [
        range(1, 4),
        range(2019, 2023),
        [i / 2 for i in range(20)],
        [45300 + i // 2 for i in range(8)],
        [48213, 90122, 13377, 55001, 71234, 10009, 66120, 23456],
    ],
)
def test_a_column_that_could_be_ids_is_asked_about(tmp_path, first):
    text = "Quelle,Red,Blue\n" + "".join(
        f"{at},{i * i % 23}.5,{i * 7 % 19}.5\n" for i, at in enumerate(first)
    )
    assert list(values_of(answered(tmp_path, text, {"machines": (1, 2)}))) == ["Red", "Blue"]
    assert list(values_of(answered(tmp_path, text, {"machines": (0, 1, 2)}))) == ["Quelle", "Red", "Blue"]


def test_large_takings_among_their_like_are_no_ids(tmp_path):
    rng = random.Random(3)
    rows = (f"{rng.randrange(6000, 9000)},{rng.randrange(20000, 30000)}\n" for _ in range(9))
    assert list(values_of(reading_of(tmp_path, "Pier,Mall\n" + "".join(rows)))) == ["Pier", "Mall"]


def test_a_plain_row_count_needs_no_question(tmp_path):
    text = "Lauf,Red,Blue\n" + "".join(f"{i},{i * i % 11}.5,{i * 3 % 7}.25\n" for i in range(1, 5))
    assert list(values_of(reading := reading_of(tmp_path, text))) == ["Red", "Blue"]
    assert "“Lauf”" in reading.notes[0]


def test_a_row_for_each_machine_is_turned_on_its_side(tmp_path):
    reading = answered(tmp_path, "red,1,7,2\nblue,4,5,0\n", {"transpose": True})
    assert values_of(reading) == {"red": [1, 7, 2], "blue": [4, 5, 0]}
    assert "no rows" in str(reading_of(tmp_path, "red\n1\n7\n", transpose=True).problem)


def test_a_machine_that_comes_late_or_in_turn_is_seen_in_a_long_table(tmp_path):
    for rows in (["x"] * 3000 + ["y"] * 3000, ["x", "y"] * 3000):
        text = "site,revenue\n" + "".join(f"{name},{i % 17}\n" for i, name in enumerate(rows))
        assert reading_of(tmp_path, text).sizes == [3000, 3000]


@pytest.mark.parametrize(("losses", "role"), [(["0", "-30", ""], "plus"), (["0", "30", ""], "minus")])
def test_the_payout_can_be_one_column_and_another(tmp_path, losses, role):
    text = "arm,reward,cost\na,10,{}\na,20,{}\nb,5,{}\nb,7,NA\n".format(*losses)
    assert values_of(answered(tmp_path, text, {"payout": 1, role: 2})) == {"a": [10, -10], "b": [5]}
    assert values_of(answered(tmp_path, text, {"payout": 1})) == {"a": [10, 20], "b": [5, 7]}


@pytest.mark.parametrize("separator", ", \t;")
def test_row_names_as_r_writes_them(tmp_path, separator):
    text = '"lever"|"paid"\n"1"|"u"|2\n"2"|"v"|5.5\n"3"|"u"|4\n"4"|"v"|1\n'.replace("|", separator)
    for ending in ("\n", separator.strip(" ") + "\n"):
        assert values_of(reading_of(tmp_path, text.replace("\n", ending))) == {"u": [2, 4], "v": [5.5, 1]}


def test_row_names_that_could_be_a_number_cut_in_two_are_asked_about(tmp_path):
    text = "Red,Blue\n1,5,7\n2,3,4\n"
    assert values_of(answered(tmp_path, text, {"row_names": True})) == {"Red": [5, 3], "Blue": [7, 4]}


def test_bytes_that_are_not_western_windows_ask_for_their_encoding(tmp_path):
    content = "Crêpe;Thé\r2,50 €;1,20 €\r3,50 €;1,80 €\r".encode("mac_roman")
    reading = answered(tmp_path, content, {"encoding": "mac_roman"})
    assert values_of(reading) == {"Crêpe": [2.5, 3.5], "Thé": [1.2, 1.8]}
    for wrong in ("utf-8", "klingon", "hex"):
        assert reading_of(tmp_path, content, encoding=wrong).problem.option == "encoding"


@pytest.mark.parametrize(
    "content",
    [
        "Tea;Pie\n2,50 €;1,20 €\n3,50 €;1,80 €\n".encode("mac_roman"),
        "Tea;Pie\n2,50 zł;1,20 €\n3,50 zł;1,80 €\n".encode("cp1250"),
        "Tea;Pie\n2,50 din;1\n3,50 din;2\n",
        "Prices, May\n2,50 din;1,20 din\n3,50 din;1,80 din\n",
        "Tea\n2,50 din\n3,50 din\n",
        "2,50 din\n3,50 din\n",
        "Tea,Pie\n\\250,1\n\\350,2\n",
    ],
)
def test_an_amount_in_an_unknown_or_garbled_currency_is_neither_cut_nor_passed_over(tmp_path, content):
    problem = reading_of(tmp_path, content).problem
    assert problem.option == "skip_text" and re.search(r"“(\d,\d0 \S+|.250)”", str(problem))


def test_hidden_rows_are_read_and_a_note_says_so(tmp_path):
    plain, hidden = FORMS["xlsx"](WIDE), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(plain)) as old, zipfile.ZipFile(hidden, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'<row r="3"', b'<row r="3" hidden="1"'))
    rows = ods_row("A", "B") + ods_row(1, 5) + ods_row(7, 2)
    filtered = ods(rows.replace("<table:table-row ", '<table:table-row table:visibility="filter" ', 1))
    for shown, partly in ((plain, hidden.getvalue()), (ods(rows), filtered)):
        first, second = reading_of(tmp_path, shown), reading_of(tmp_path, partly)
        assert values_of(first) == values_of(second)
        (note,) = set(second.notes) - set(first.notes)
        assert "filtered" in note
