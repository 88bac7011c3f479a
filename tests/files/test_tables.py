import pytest

from bandit_gui.core.errors import InputError
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.exports import xlsx
from bandit_gui.files.tables import sheet, workbook
from bandit_gui.files.tables.cells import read_cell
from bandit_gui.files.tables.experiment import experiment_from
from bandit_gui.files.tables.options import TableOptions
from bandit_gui.files.tables.reading import read
from bandit_gui.files.tables.source import Source
from tests.files.table_forms import FORMS
from tests.files.tables import LONG, VALUES, WIDE, ods, ods_row, reading_of, values_of, zipped


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", [WIDE, LONG], ids=["wide", "long"])
def test_every_form_reads_like_the_clean_file(tmp_path, text, form):
    assert values_of(reading_of(tmp_path, FORMS[form](text))) == VALUES


@pytest.mark.parametrize("zero", [" $-   ", " -   € ", " £- ", " -   "])
def test_the_dash_of_an_accounting_format_is_zero(tmp_path, zero):
    assert values_of(reading_of(tmp_path, f"A;B\r\n{zero};5\r\n - ;{zero}\r\n7;-\r\n")) == {
        "A": [0, 7],
        "B": [5, 0],
    }


@pytest.mark.parametrize("error", ["#DIV/0!", "#NAME?", "#WERT!", "#¡VALOR!", "#N/D", "#SPILL!", "Err:502"])
def test_a_formula_error_in_any_language_is_missing(tmp_path, error):
    assert values_of(reading_of(tmp_path, f"A;B\n4;{error}\n7;2\n5;9\n")) == {"A": [4, 7, 5], "B": [2, 9]}


@pytest.mark.parametrize("words", ["VERO FALSO", "VERDADEIRO FALSO", "WAAR ONWAAR", "PRAWDA FAŁSZ"])
def test_truths_as_excel_translates_them(tmp_path, words):
    text = "A;B\n{0};{1}\n{0};{0}\n{1};{1}\n".format(*words.split())
    assert values_of(reading_of(tmp_path, text)) == {"A": [1, 1, 0], "B": [0, 1, 0]}


@pytest.mark.parametrize(
    ("first", "labels"),
    [
        (["Mon", "Tue", "Wed", "Thu"], ["Total revenue", "Average per day", "Std dev"]),
        ([1, 2, 3, 4], ["Summa", "Medel", "Spridning"]),
        ([f"0{day}/03/2024" for day in range(1, 5)], ["Totaal", "Gemiddelde", "Spreiding"]),
    ],
)
def test_summary_rows_under_any_label_are_no_payouts(tmp_path, first, labels):
    rows = zip([*first, *labels], [1, 7, 5, 3, 16, 4, 2.6], [2, 8, 5, 1, 16, 4, 3.2], strict=True)
    text = "Day,A,B\n" + "".join(f"{label},{a},{b}\n" for label, a, b in rows)
    assert values_of(reading_of(tmp_path, text)) == {"A": [1, 7, 5, 3], "B": [2, 8, 5, 1]}
    assert len(values_of(reading_of(tmp_path, text, keep_totals=True, machines=(1, 2)))["A"]) == 7


def test_a_price_test_is_not_read_as_two_machines(tmp_path):
    reading = reading_of(tmp_path, "price,bought\n" + "9.99,1\n14.99,0\n9.99,0\n" * 5)
    assert reading.problem.option == "machine"


@pytest.mark.parametrize("name", ["Bäckerei", "Façade à l'été", "Müller’s", "Ærø", "Niño"])
def test_windows_accents_survive(tmp_path, name):
    for amounts in ("5 €;3 €", "£5;£3"):
        content = f"{name};B\n{amounts}\n".encode("cp1252")
        assert list(values_of(reading_of(tmp_path, content))) == [name, "B"]


@pytest.mark.parametrize("name", ["Zoë 燐貸表", "Leta ✅", "翅打睫担", "Кафе"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, name):
    assert list(values_of(reading_of(tmp_path, f"{name},B\n5,−3\n"))) == [name, "B"]


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "TRUE": 1, "false": 0, "Yes": 1, "NO": 0, "12%": 0.12, "1,1 %": 0.011, "$1,234.50": 1234.5,
        "1.234,5 €": 1234.5, "1\u00a0234,5": 1234.5, "1'234.5": 1234.5, "1,234,567": 1234567,
        "1,23,456": 123456, "(3.5)": -3.5, "$(3.50)": -3.5, "3.5-": -3.5, "-$3": -3, "$-3": -3,
        "1e-3": 0.001, "1,5E+03": 1500, "0,123": 0.123, "1234.567": 1234.567, "１２": 12, "EUR 5": 5,
        "5,-": 5, "CHF 5.–": 5, "1.200,- €": 1200, "-5,--": -5, "12,50 лв": 12.5, "HK$ 7": 7,
        "Rs. 100": 100, "kr.5": 5, "￥1200": 1200, "300円": 300, "₹1,23,456.50": 123456.5, "4 990 Ft": 4990,
    }.items(),
)  # fmt: skip
def test_numbers_however_written(text, value):
    assert read_cell(text) == value


@pytest.mark.parametrize(
    "text", ["1.2.3", "1,2,3", "01.02.2024", "2024-01", "3-4", "1/2", "5k", "inf", "1_000", "--3", "(3", "5²"]
)
def test_what_is_not_a_number(text):
    assert read_cell(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A,B\n1,5\nNA,0\n,2\n3,\nn/a,\n", {"A": [1, 3], "B": [5, 0, 2]}),
        ("A\tB\n1\t5\n2\n9\n", {"A": [1, 2, 9], "B": [5]}),
        ("A,B\n1,4\n2,5\n3,6\n", {"A": [1, 2, 3], "B": [4, 5, 6]}),
        (
            "ARM,Reward\nred,YES\n RED ,no\nBlue.,True\nblue,FALSE\n,1\nred,\n",
            {"Blue.": [1, 0], "red": [1, 0]},
        ),
        ("arm,reward\n10,1\n2,0\n2.0,1\n", {"2": [0, 1], "10": [1]}),
        ("control,treatment\n0,1\n1,1\n0,0\n", {"control": [0, 1, 0], "treatment": [1, 1, 0]}),
        ("Day,Night\n5,1\n2,8\n4,3\n", {"Day": [5, 2, 4], "Night": [1, 8, 3]}),
        ("paid,android\n5,1\n2,8\n", {"paid": [5, 2], "android": [1, 8]}),
        ("weekday,A,B\nMo,1,2\nMo,0,2\nTu,5,1\nTu,5,0\n", {"A": [1, 0, 5, 5], "B": [2, 2, 1, 0]}),
        ("A,B,Total\n1,2,3\n5,1,6\n", {"A": [1, 5], "B": [2, 1]}),
        ("A,B\n1,2\n5,1\n3,4\n9,7\n", {"A": [1, 5, 3], "B": [2, 1, 4]}),
        ("arm,reward\nMax,1\nAl,2\nAl Total,2\nMax,3\nGrand total,6\n", {"Al": [2], "Max": [1, 3]}),
        ("0.5,2\n1.5,7\n", {"Column A": [0.5, 1.5], "Column B": [2, 7]}),
        ("a,1\nb,0\na,0\nb,5\n", {"a": [1, 0], "b": [0, 5]}),
        ("a,1\nb,0\nb,5\nb,2\n", {"a": [1], "b": [0, 5, 2]}),
        ("round,1,2\n1,0,1\n2,1,1\n", {"1": [0, 1], "2": [1, 1]}),
        ("2\n5,5\n4,25\n", {"Column A": [2, 5.5, 4.25]}),
        ("Takings\n1,5\n2,25\n", {"Takings": [1.5, 2.25]}),
        ("A,B\n1.234,2\n987,3\n", {"A": [1.234, 987], "B": [2, 3]}),
        ("A;B\n1.234;2,5\n987;3\n", {"A": [1234, 987], "B": [2.5, 3]}),
        ("A;B\n1,234;2\n0,5;3\n", {"A": [1.234, 0.5], "B": [2, 3]}),
        ('A,B\n"1,234",2\n0.5,3\n', {"A": [1234, 0.5], "B": [2, 3]}),
        ("A;B\n1.234,50 €;-€1,000.25\n;€0.50\n-7,05 €;\n", {"A": [1234.5, -7.05], "B": [-1000.25, 0.5]}),
        ("A,A\n1,2\n", {"A": [1], "A (2)": [2]}),
        ("A,B\n10%,0\n0,5%\n", {"A": [0.1, 0], "B": [0, 0.05]}),
        (xlsx({"S": [["A", "B"], [1.234, "2,5"], [987, True]]}), {"A": [1.234, 987], "B": [2.5, 1]}),
    ],
)
def test_readings(tmp_path, text, expected):
    assert values_of(reading_of(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "message", "answer", "expected"),
    [
        ("A;B\n1,234;2\n987;3\n", "Row 2, column A (A) holds “1,234”", {"decimal": "."}, [1234, 987]),
        ("A\tB\n987\t2\n1.234\t3\n", "Row 3, column A (A) holds “1.234”", {"decimal": ","}, [987, 1234]),
        ('A,B\n"1,234",2\n', "could be 1234 or about 1.2", {"decimal": ","}, [1.234]),
        ("A,B\n\n1,2\noops,3\n4,5\n", "Row 4, column A (A) holds “oops”", {"skip_text": True}, [1, 4]),
        ("Made,2024-01-31\nRows,3\n\n4\n6\n", "holds “Rows”", {"skip_text": True}, [4, 6]),
        ("A,B\noops,3\n1,2\n4,5\n", "Row 2, column A (A) holds “oops”", {"skip_text": True}, [1, 4]),
        ("A,B\n1,2\n4,5\n\nC,D\n6,7\n", "Row 5, column A (A) holds “C”", {"skip_text": True}, [1, 4, 6]),
        ("os,site,revenue\na,x,1\nb,x,2\na,y,3\nb,y,4\n", "names the machine", {"machine": 1}, [1, 2]),
        ("A,B\n1.234 €,2\n987 €,3\n", "could be 1234 or about 1.2", {"decimal": ","}, [1234, 987]),
        ("9.99,14.99\n" + "0,1\n1,0\n" * 5, "Row 1 holds numbers", {"header_row": 1}, [0, 1] * 5),
        ("1,2,3\n" + "0,1,0\n1,0,0\n" * 5, "Row 1 holds numbers", {"header_row": 1}, [0, 1] * 5),
        ("1,0.5\n2,0.7\n" * 4, "names the machine", {"machine": 0}, [0.5] * 4),
        ("test,converted\n0,1\n1,1\n0,0\n", "names the machine", {"machine": 0}, [1, 0]),
    ],
)
def test_doubt_is_put_to_the_user_whose_answer_settles_it(tmp_path, text, message, answer, expected):
    problem = reading_of(tmp_path, text).problem
    assert message in str(problem) and problem.option in answer
    assert next(iter(values_of(reading_of(tmp_path, text, **answer)).values())) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "It is empty"),
        ("A,B\n", "no rows of data"),
        ("note\nAl\nBo\n", "no column of payouts"),
        ("arm,reward\na,1,234\nb,2\na,3\n", "Row 2 has 3 cells, but row 1 names 2"),
        ('A,B\n1,2\n"3,4\n5,6\n', "Row 3 has a quotation mark"),
        ("A,B\n5%,1\n7,2\n", "Row 2, column A (A) holds “5%”, but row 3"),
        ("A,B\n$5,1\n€7,2\n", "one unit"),
        ("A,B\n$5.00,1\n€7.00,2\n", "one unit"),
        ("A,B\n1e400,1\n7,2\n", "beyond the limit"),
        ("arm,reward\na,1\n,2\n,3\nb,4\n,5\n,7\n", "merged cells"),
        ("," * 3000 + "\n1,2\n", "2,500 columns"),
        (b"\xd0\xcf\x11\xe0 and so on", "Save it as xlsx"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\1\2\3", "neither text nor"),
        (xlsx({"S": [["A"], [1]]})[:200], "damaged"),
        (zipped({"letter.txt": "Hello"}), "not an xlsx"),
        (ods(ods_row(1, rows=10**6, columns=1000)), "larger than the limit"),
        (ods(ods_row("x" * 30_000, rows=10**6)), "larger than the limit"),
        (xlsx({"S": [["A"], *[[]] * 20_000, [None] * 2000 + [1]]}), "20,000,000 cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_their_cause(tmp_path, content, message):
    with pytest.raises(InputError) as refusal:
        raise reading_of(tmp_path, content).problem
    assert message in str(refusal.value)


def test_sizes_are_refused_before_the_work(tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(sheet.MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(InputError, match="limit of 100 MB"):
        Source.of_file(tmp_path / "big.csv")
    monkeypatch.setattr(workbook, "MAX_UNPACKED_MEGABYTES", 1)
    uses = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 100))
    shared = {"xl/sharedStrings.xml": f"<si><t>{'x' * 30_000}</t></si>", "xl/worksheets/sheet1.xml": uses}
    for content in (xlsx({"S": [[f"{n}{'x' * 20_000}"] for n in range(100)]}), zipped(shared)):
        with pytest.raises(InputError, match="Unpacked, it is larger"):
            reading_of(tmp_path, content)


def test_what_is_left_out_is_listed_and_can_be_kept(tmp_path):
    text = "Shop\n\narm,reward\na,1\n,2\nb,NA\nb,4\nTotal,7\n"
    assert reading_of(tmp_path, text).notes == [
        "Row 1 is left out: above the column names.",
        "Row 8 is left out: totals or averages.",
        "Row 5 is left out: no machine.",
        "Row 6 is left out: no payout.",
        "Each machine has only one row, so it will always pay the same.",
    ]
    assert values_of(reading_of(tmp_path, text, keep_totals=True))["Total"] == [7]


def test_sheets_and_their_row_numbers(tmp_path):
    book = xlsx({"One": [["A"], [1], [2]], "Two": [[], [], [None, "B"], [None, 5], [None, "x"], [None, 6]]})
    assert values_of(reading_of(tmp_path, book)) == {"A": [1, 2]}
    assert "Row 5, column B (B) holds “x”" in str(reading_of(tmp_path, book, sheet="two").problem)
    assert "One and Two" in str(reading_of(tmp_path, book, sheet="Three").problem)


def test_a_pasted_column_keeps_its_decimal_commas():
    assert values_of(read(Source.of_pasted("1,5\n2,25\n"), TableOptions())) == {"Column A": [1.5, 2.25]}


def test_a_mark_is_proved_by_a_cell_far_down_a_long_column(tmp_path):
    text = "A;B\n" + "1.234;1\n" * 25_000 + "2,5;1\n"
    assert set(values_of(reading_of(tmp_path, text))["A"]) == {1234, 2.5}


def test_a_saved_experiment_holds_the_data(tmp_path):
    setup = experiment_from(reading_of(tmp_path, WIDE + "8,\n", replay=True), "Shops")
    assert setup.rounds == 3 and setup.problem() is None
    opened = EXPERIMENT.decode(EXPERIMENT.encode(setup))
    assert opened == setup and opened.machines[0].values == (1.5, -2, 7, 8)


@pytest.mark.parametrize("last", ["3.6,0.4", "18,0.4", "3.6,2"])
def test_a_bare_row_of_averages_is_left_out(tmp_path, last):
    reading = reading_of(tmp_path, f"Red,Blue\n5,1\n1,0\n7,0\n2,1\n3,0\n{last}\n")
    assert values_of(reading) == {"Red": [5, 1, 7, 2, 3], "Blue": [1, 0, 0, 1, 0]}


def test_a_last_payout_that_happens_to_be_the_average_stays(tmp_path):
    assert values_of(reading_of(tmp_path, "Red,Blue\n5,2\n1,2\n3,2\n3,2\n3,2\n"))["Red"] == [5, 1, 3, 3, 3]


def test_machines_in_different_currencies_are_not_compared(tmp_path):
    text = "Red,Blue,Green\n$5.00,€4.00,€1.00\n$1.50,€2.50,€3.00\n"
    assert "$ and €" in str(reading_of(tmp_path, text).problem)
    assert list(values_of(reading_of(tmp_path, text, machines=("Blue", "Green")))) == ["Blue", "Green"]
