import csv
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit
from python_calamine import CalamineWorkbook

from bandit_gui.casino.simulate import result_of
from bandit_gui.core import words
from bandit_gui.files.report import report
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.theme import LIGHT
from bandit_gui.ui.widgets.table_view import Row, TableView
from tests.helpers import experiment, spec

NAMES = ["=1+1", "<b>x & y"]


@pytest.fixture
def results(user):
    machines = [spec("bernoulli", p=0.3, name="<i>m"), spec("bernoulli", p=0.6)]
    setup = experiment(machines, spec("ucb", name=NAMES[0]), spec("random", name=NAMES[1]), title="<script>")
    user.window.setup.replace(setup, "test")
    tab = user.open_tab(CompareTab)
    user.click(tab.bar.run_button)
    user.wait_until(lambda: tab.bar.runner.succeeded)
    return tab.results


@pytest.fixture
def export(user, results, tmp_path):
    def save(entry, name, **look):
        def fill_in(dialog):
            for field, text in look.items():
                user.type(dialog.form.editors[field], text)
            user.click(user.button(entry, dialog))

        is_figure = entry in ("png", "svg", "pdf")
        if is_figure:
            user.will(fill_in)
        user.will_choose_file(tmp_path / name)
        user.pick_from(results.chart_view.export_menu, "figure" if is_figure else entry)
        return tmp_path / name

    return save


def has_colour(image, colour):
    return any(image.pixelColor(1000, y).name() == colour for y in range(image.height()))


def test_png_and_clipboard_hold_the_curves_that_are_shown(user, results, export):
    image = QImage(str(export("png", "plot.png")))
    assert (image.width(), image.height()) == (1920, 1080) and has_colour(image, LIGHT.series[0])
    user.click(results.chart_view.legend.entries[0])
    user.pick_from(results.chart_view.export_menu, "copy")
    copied = QApplication.clipboard().image()
    assert copied.width() == 1920 and not has_colour(copied, LIGHT.series[0])
    QApplication.clipboard().clear()


def test_svg_and_pdf_are_drawings_with_names_as_text(export):
    drawing = ElementTree.parse(export("svg", "plot.svg"))
    texts = [element.text.strip() for element in drawing.iterfind(".//{*}text")]
    assert {*NAMES, "Round", "Payoff per round"} <= set(texts)
    assert drawing.findall(".//{*}polyline") and not drawing.findall(".//{*}image")
    pdf = export("pdf", "plot.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Subtype /Image" not in pdf


def test_a_figure_takes_the_words_and_size_that_were_typed(export):
    drawing = ElementTree.parse(
        export("svg", "a.svg", title="Week <3>", x_label="Day", y_label="", width="500")
    )
    texts = {(element.text or "").strip() for element in drawing.iterfind(".//{*}text")}
    assert {"Week <3>", "Day"} <= texts and not {"Round", "Payoff per round"} & texts
    assert drawing.getroot().get("viewBox") == "0 0 500 1080"
    assert QImage(str(export("png", "a.png", height="300"))).size().toTuple() == (500, 300)


def test_the_estimates_plot_follows_the_chosen_strategy(user, results):
    assert not results.subject_choice.isVisible()
    user.choose(results.plot_choice, "estimates")
    results.subject_choice.setFocus()
    user.press("Down")
    chart, snapshot = results.chart_view.chart, results.result.snapshot
    assert NAMES[1] in chart.caption and chart.series[0].y[-1] == snapshot.estimates[1, -1, 0]
    user.click(results.chart_view.legend.entries[0])
    assert [series.style for series in results.chart_view.canvas.visible_series()] == [1, 1]


def test_the_axis_of_a_drawing_lines_up_with_its_curves(results, export):
    def placed(group, x, y):
        a, _, _, d, left, top = map(float, group.get("transform").removeprefix("matrix(")[:-1].split(","))
        return a * float(x) + left, d * float(y) + top

    groups = ElementTree.parse(export("svg", "plot.svg")).findall(".//{*}g[@transform]")
    labels = {t.text.strip(): placed(g, t.get("x"), t.get("y")) for g in groups for t in g.findall("{*}text")}
    (curve, *_) = (g for g in groups if g.get("stroke") == LIGHT.series[0] and g.findall("{*}polyline"))
    end, _ = placed(curve, *curve.find("{*}polyline").get("points").split()[-1].split(","))
    assert 0 < end - labels["100"][0] < 40  # in pixels; the label is centred under the last round


def test_csv_keeps_every_digit_and_defuses_formulas(results, export):
    header, *rows = csv.reader(export("numbers", "c.csv").read_text("utf-8-sig").splitlines())
    assert header[:3] == ["Round", "'=1+1", "'=1+1 (95% low)"] and len(rows) == 100
    table = list(csv.DictReader(export("table", "t.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in table] == ["'=1+1", NAMES[1]]
    assert float(table[0]["regret"]) == results.result.standings[0].regret
    assert float(rows[-1][1]) == pytest.approx(float(table[0]["payoff_per_round"]), rel=1e-14)


def test_a_table_is_a_workbook_until_csv_is_chosen(user, results, export, tmp_path):
    def choose_csv(dialog):
        formats = dialog.findChild(QComboBox, "fileTypeCombo")
        user.qtbot.keyClick(formats, Qt.Key.Key_Down)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "ε 0.2"))
        dialog.accept()

    export("table", "ε 0.1")
    with CalamineWorkbook.from_path(tmp_path / "ε 0.1.xlsx") as book:
        header, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[header.index("name")] for row in rows] == NAMES
    assert rows[0][header.index("regret")] == pytest.approx(results.result.standings[0].regret, rel=1e-15)
    user.will(choose_csv)
    user.pick_from(results.chart_view.export_menu, "table")
    export("numbers", "next")
    assert {path.name for path in tmp_path.glob("*.csv")} == {"ε 0.2.csv", "next.csv"}


def test_the_report_is_one_file_in_which_names_stay_text(export):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(export("report", "report.html").read_text("utf-8"))
    assert not {"script", "b", "i", "link"} & {tag for tag, _ in tags}
    assert [attributes["src"][:15] for tag, attributes in tags if tag == "img"] == ["data:image/png;"] * 5
    assert {*NAMES, "<i>m", "<script>"} <= set(texts) and any("seed 1" in text for text in texts)


def test_names_stay_text_in_the_window(user, results):
    labels = [label for label in user.window.findChildren(QLabel) if "<b>" in label.text()]
    assert labels and all(label.textFormat() == Qt.TextFormat.PlainText for label in labels)
    for widget in (results.chart_view.legend.entries[1], user.window.setup_panel.strategies.cards[1].header):
        assert NAMES[1] in QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()


def test_a_plot_can_be_read_as_a_table(user, results):
    rows = []
    user.will(lambda dialog: (rows.extend(dialog.findChild(TableView).rows), dialog.accept()))
    user.pick_from(results.chart_view.export_menu, "show_numbers")
    assert [row.values[1] for row in rows] == results.chart_view.chart.series[0].y.tolist()


def test_a_copied_table_and_the_report_use_the_users_decimal_mark(user, results, monkeypatch):
    monkeypatch.setattr(words, "MARKS", words.NumberMarks(",", "."))
    results.table.show_rows({"No.": "", "x": ""}, [Row(("", ""), ('a "1.5" b.', -1.125))])
    results.table.setFocus()
    user.press("Ctrl+C")
    pasted = QApplication.clipboard().text().splitlines()
    QApplication.clipboard().clear()
    assert list(csv.reader(pasted, delimiter="\t")) == [["No.", "x"], ['a "1.5" b.', "-1,125"]]
    players = spec("epsilon_greedy", epsilon=0.125), spec("gradient", baseline=False)
    page = report(result_of(experiment([spec("drawn")], *players, rounds=9, runs=2)), []).decode()
    assert "ε: 0,125; Over time: Stays the same" in page and "Use a baseline: no" in page
