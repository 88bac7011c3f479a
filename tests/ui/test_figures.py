"""What a plot draws, on screen and as a figure, and what happens when drawing fails."""

import re
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from bandit_gui.core.chart import Chart, Divider, Series
from bandit_gui.core.figure_look import FigureLook
from bandit_gui.ui.plots import canvas, shapes
from bandit_gui.ui.plots.figure import Figure
from bandit_gui.ui.theme import LIGHT
from bandit_gui.ui.widgets.table_view import Row, TableView

X = np.arange(1, 101)
CHART = Chart("Title", "x", "y", (Series("line", 0, X, 1.2 * X),))


def drawing(chart=CHART, **look):
    return ElementTree.fromstring(Figure(chart, look=FigureLook(**look)).svg())


def texts(svg):
    return [text.text.strip() for text in svg.iterfind(".//{*}text") if text.text]


@pytest.mark.parametrize(("item", "step"), [(shapes.Shapes, "_paint_curve"), (canvas._Axis, "drawPicture")])
def test_a_failure_in_painting_is_reported_once_and_saves_no_figure(qtbot, monkeypatch, item, step):
    reported, plot = [], canvas.Canvas()
    qtbot.addWidget(plot)
    plot.chart = CHART
    plot.restyle(LIGHT, plot.font(), 2)
    plot.redraw()
    monkeypatch.setattr(item, step, lambda *_: 1 / 0)
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: reported.append(kind))
    plot.grab()
    plot.grab()
    assert reported == [ZeroDivisionError]
    with pytest.raises(ZeroDivisionError):
        Figure(CHART).image()


def test_a_larger_figure_is_the_same_picture_with_a_label_at_each_gridline(qapp):
    small, large = drawing(width=800, height=450), drawing(width=3840, height=2160)
    assert texts(small) == texts(large)
    (grid,) = (g for g in large.iterfind(".//{*}g") if g.get("stroke") == LIGHT.line and len(g))
    upright = texts(drawing(replace(CHART, x_range=(-9, -1))))
    assert len(grid) == sum(bool(re.fullmatch(r"[1-9]\d*|0", text)) for text in upright) > 2


def test_a_long_title_is_wrapped_whole(qapp):
    words = [f"word{place}" for place in range(40)]
    assert set(words) <= set(" ".join(texts(drawing(title=" ".join(words)))).split())


def test_lines_of_reference_are_named_even_where_they_coincide_and_so_is_a_divider(qapp):
    lines = tuple(Series(f"truth {name}", 0, X, X * 0.0, follows=name) for name in "ABC")
    chart = replace(CHART, series=lines, divider=Divider(50, "From here"))
    assert {*"ABC", "From here"} <= set(texts(drawing(chart)))


def test_a_tables_last_row_is_not_the_one_that_is_cut_in_half(qtbot):
    table = TableView("Results", most_rows=7)
    qtbot.addWidget(table)
    table.show_rows({"Name": ""}, [Row(["a"], ["a"])] * 8)
    table.show()
    assert table.viewport().height() >= table.verticalHeader().length()
