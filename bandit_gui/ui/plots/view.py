"""A chart on screen, with its legend, tools and exports."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFrame, QMenu, QStackedWidget, QWidget

from bandit_gui.core.chart import Chart
from bandit_gui.core.figure_look import FigureLook
from bandit_gui.core.words import decimals_apart, number
from bandit_gui.files.exports import chart_rows
from bandit_gui.ui.plots.canvas import Canvas
from bandit_gui.ui.plots.figure import Figure
from bandit_gui.ui.plots.figure_dialog import FigureDialog
from bandit_gui.ui.plots.growth import Growth
from bandit_gui.ui.plots.legend import Legend
from bandit_gui.ui.plots.readout import Readout
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button, add_action
from bandit_gui.ui.widgets.dialogs import run_dialog
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.run_bar import RunBar
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import label
from bandit_gui.ui.worker import State


class ChartView(QFrame):
    """`heading`, such as a drop-down of plots, replaces the title. `compact` drops caption and toggles."""

    def __init__(self, empty_text: str = "", heading: QWidget | None = None, compact: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.chart: Chart | None = None
        self.canvas, self.legend = Canvas(), Legend()
        self.canvas.setMinimumSize(200, 110)
        self.readout = Readout(self.canvas)
        self._compact, self._look = compact, FigureLook()
        self._has_toggles = not compact
        self._growth = Growth(self, self._grow)
        self._title, self._caption = label(role="heading"), label(role="muted", wrap=True)
        self._empty = label(empty_text, role="muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.bands_button = self._toggle(
            "Bands", "Shade where the true average lies, with 95% confidence.", True
        )
        self.log_button = self._toggle(
            "Log x", "Stretch the left of the plot: each step is ten times more.", False
        )
        self.reset_button = Button(
            "Reset zoom",
            self.canvas.reset_zoom,
            icon="fit",
            role="quiet",
            tooltip="Hold Ctrl and scroll to zoom; drag to move.",
        )
        self.export_button = Button(
            "" if compact else "Export", icon="export", role="quiet", tooltip="Export"
        )
        self.export_menu = self._make_export_menu()
        self.export_button.setMenu(self.export_menu)
        drawn = QWidget()
        row((self.canvas, 1), self.legend, on=drawn, spacing=0)
        self._pages = QStackedWidget()
        self.run_button = Button("Run and see", icon="play", role="primary")
        blank, next_step = QWidget(), row(STRETCH, self.run_button, STRETCH)
        column(STRETCH, self._empty, next_step, STRETCH, on=blank, spacing=14)
        self.run_button.hide()
        self._pages.addWidget(blank)
        self._pages.addWidget(drawn)
        tools = self.reset_button, self.bands_button, self.log_button, self.export_button
        top = row(heading or self._title, STRETCH, *tools, spacing=4)
        column(top, self._caption, (self._pages, 1), on=self, margin=8, spacing=3)
        self.legend.toggled.connect(self._apply_options)
        self.canvas.zoom_changed.connect(self._show_tools)
        theme.changed.connect(self._restyle)
        self._restyle()
        self._show_tools()

    def _toggle(self, text: str, tooltip: str, checked: bool) -> Button:
        button = Button(text, role="quiet", tooltip=tooltip)
        button.setCheckable(True)
        button.setChecked(checked)
        button.toggled.connect(self._apply_options)
        return button

    def _make_export_menu(self) -> QMenu:
        menu = QMenu(self)
        add_action(
            menu, "copy", "Copy the plot", lambda: QApplication.clipboard().setImage(self.figure().image())
        )
        add_action(menu, "figure", "Save the figure…", self._save_figure)
        menu.addSeparator()
        add_action(menu, "show_numbers", "Show the plot's numbers", self._show_numbers)
        add_action(menu, "numbers", "Save the plot's numbers…", self._save_numbers)
        return menu

    def show_chart(self, chart: Chart | None, live: bool = False) -> None:
        """`live` says that another is coming at once, so speed matters more than detail."""
        old, self.chart = self.chart, chart
        was_moving = self._growth.is_moving
        self._growth.follow(chart if live and theme.animations else None)
        self._pages.setCurrentIndex(chart is not None)
        self._title.setText(chart.title if chart else "")
        if chart:
            is_other = old is None or (old.title, old.x_range) != (chart.title, chart.x_range)
            self._caption.setText(chart.caption)
            self.canvas.setAccessibleName(f"Plot: {chart.title}")
            self.legend.show_series([series for series in chart.series if not series.follows])
            self.canvas.chart, self.canvas.live = chart, live
            self.canvas.drawn_until = self._growth.position()
            if is_other:
                self._look = FigureLook(width=self._look.width, height=self._look.height)
                self.canvas.reset_zoom()
            elif not (was_moving and self._growth.is_moving):  # else its next frame draws it
                self.canvas.redraw()
        self._show_tools()

    def offer_toggles(self, offered: bool) -> None:
        self._has_toggles = offered and not self._compact
        self._show_tools()

    def _grow(self, until: float) -> None:
        self.canvas.drawn_until = until
        self.canvas.redraw()

    def invite(self, bar: RunBar) -> None:
        """While there is no plot, its text is a question, with a button that answers it."""
        self._empty.setProperty("role", "title")
        self.run_button.clicked.connect(bar.run_button.click)
        bar.runner.state_changed.connect(lambda: self.run_button.setEnabled(bar.runner.state is State.IDLE))
        self.run_button.show()

    def show_message(self, text: str) -> None:
        """Say what to do next, in place of a plot."""
        self._empty.setText(text)
        self.show_chart(None)

    def figure(self) -> Figure:
        """The plot as it is now, for export."""
        canvas = self.canvas
        zoom = canvas.view.viewRect() if canvas.zoomed else None
        return Figure(canvas.chart, canvas.hidden, canvas.log_x, canvas.bands, zoom, self._look)

    def _apply_options(self) -> None:
        canvas = self.canvas
        canvas.zoomed &= canvas.log_x == self.log_button.isChecked()
        canvas.hidden, canvas.log_x = self.legend.hidden, self.log_button.isChecked()
        canvas.bands = self.bands_button.isChecked()
        canvas.redraw(refit=True)
        self._show_tools()

    def _show_tools(self) -> None:
        chart = self.chart
        self._caption.setVisible(not self._compact and bool(chart and chart.caption))
        self.bands_button.setVisible(
            self._has_toggles and bool(chart and any(s.margin is not None for s in chart.series))
        )
        self.log_button.setVisible(self._has_toggles and bool(chart) and self.canvas.can_log)
        self.reset_button.setVisible(bool(chart) and self.canvas.zoomed)
        self.export_button.setEnabled(bool(chart))

    def _restyle(self) -> None:
        self.canvas.restyle(theme.colours, QApplication.font(), theme.line_width)
        self.canvas.redraw(refit=True)

    def _save_figure(self) -> None:
        dialog = FigureDialog(self, self.figure())
        run_dialog(dialog)
        self._look = dialog.figure.look

    def _save_numbers(self) -> None:
        chart = self.canvas.chart
        save_rows(self, chart.title, lambda: chart_rows(chart))

    def _show_numbers(self) -> None:
        def shown(cells: Sequence[Any]) -> list[str]:
            """A row, whose first number says where on the x axis it is."""
            decimals = decimals_apart((cell for cell in cells[1:] if isinstance(cell, float)), 4)
            return [
                ""
                if cell is None
                else cell
                if isinstance(cell, str)
                else number(cell, 4, decimals if at else along)
                for at, cell in enumerate(cells)
            ]

        chart = self.canvas.chart
        header, *rows = chart_rows(chart, limits=False)
        along = decimals_apart((each[0] for each in rows if isinstance(each[0], float)), 4)
        dialog, table = QDialog(self), TableView(chart.title)
        table.show_rows(dict.fromkeys(map(str, header), ""), [Row(shown(each), each) for each in rows])
        dialog.setWindowTitle(chart.title)
        dialog.resize(820, 520)
        column(
            table,
            row(STRETCH, Button("Copy", table.copy), Button("Close", dialog.accept)),
            on=dialog,
            margin=12,
        )
        run_dialog(dialog)
