"""The table of which strategy each person plays like."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from bandit_gui.casino.fitting import summary, wording
from bandit_gui.casino.fitting.fit import Fit, Fits, Verdict
from bandit_gui.casino.fitting.models import NAMES
from bandit_gui.core.words import fixed, percent
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import announce, label

_MODEL_COLUMNS = {
    "Strategy": "Each with the settings that make the choices most likely.",
    "Settings": "ε, lapse and α are shares; τ, k and start are in payout units. The manual explains each.",
    "BIC": summary.BIC,
    "Share of evidence": "How likely it is to be the one, if the person plays like one of these.",
}


class FitView(QWidget):
    """One person's fit: a plain sentence, and behind a button the settings and every strategy's score."""

    def __init__(self, most_rows: int = len(NAMES)) -> None:
        super().__init__()
        self.headline, self.details = label(role="strong", wrap=True), label(wrap=True)
        self.machine = "machine"  # what the headline calls one
        self.table = TableView("Strategies fitted", most_rows)
        self.more_button = Button("Show the numbers", role="quiet")
        self.more_button.setCheckable(True)
        self.more_button.toggled.connect(self._fold)
        self._more, self._has_more = QWidget(), False
        column(self.details, self.table, label(summary.BIC, "muted", wrap=True), on=self._more, spacing=4)
        column(self.headline, row(self.more_button, STRETCH), self._more, on=self, spacing=4)
        self._fold()

    def show_fit(self, fit: Fit, name: str = "") -> None:
        """Without a name, it speaks to the player."""
        self.headline.setText(wording.headline(fit, name, self.machine))
        self.details.setText(wording.details(fit))
        rows = []
        for each, share in zip(fit.ranked, fit.shares(), strict=True):
            words = each.name, summary.settings_text(each)
            shown = percent(share) if fit.best else "–"  # a share among misfits would mislead
            rows.append(Row((*words, fixed(each.bic, 1), shown), (*words, each.bic, share)))
        self.table.show_rows(_MODEL_COLUMNS, rows)
        self._has_more = fit.verdict is not Verdict.TOO_FEW
        self._fold()

    def _fold(self) -> None:
        self.more_button.setVisible(self._has_more)
        self.more_button.setText("Hide the numbers" if self.more_button.isChecked() else "Show the numbers")
        self.more_button.set_icon("down" if self.more_button.isChecked() else "right")
        self._more.setVisible(self._has_more and self.more_button.isChecked())


class FitsView(QWidget):
    """Everyone's best fit, with the details of the person who is selected."""

    def __init__(self) -> None:
        super().__init__()
        self.fits: Fits = []
        self.overview, self.table = label(role="strong", wrap=True), TableView("Fits")
        self.person = FitView(most_rows=4)  # which leaves room for the people
        self.save_button = Button(
            "Save the fits…", self._save, icon="export", tooltip="Every strategy's fit to every person"
        )
        self.table.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self._card = card(self.person)
        self._places: dict[int, int] = {}  # of each row object in `fits`, since sorting moves the rows
        column(row((self.overview, 1), self.save_button), (self.table, 1), self._card, on=self, spacing=6)
        self.table.selectionModel().currentRowChanged.connect(self._show_person)
        self.table.model().dataChanged.connect(self._show_person)
        self.person.more_button.toggled.connect(self._show_columns)
        self.show_fits([])

    def show_fits(self, fits: Fits) -> None:
        self.fits, rows = fits, []
        for name, fit in fits:
            texts = summary.written(name, fit)
            lead = fit.lead if fit.best else None
            rows.append(Row(texts, (*texts[:4], lead, fit.pulls)))
        self._places = {id(line): place for place, line in enumerate(rows)}
        self.overview.setText(summary.overview(fits))
        self.table.show_rows(summary.COLUMNS, rows)
        self._show_columns()
        for widget in (self.table, self._card, self.save_button):
            widget.setVisible(bool(fits))
        self.table.selectRow(0)

    def _show_columns(self) -> None:
        for place in summary.TECHNICAL_COLUMNS:
            self.table.setColumnHidden(place, not self.person.more_button.isChecked())

    def _show_person(self) -> None:
        if self.table.rows:
            name, fit = self.fits[self._places[id(self.table.rows[max(self.table.currentIndex().row(), 0)])]]
            self.person.show_fit(fit, f"Person {name}" if name.isdigit() else name)
            announce(self, self.person.headline.text())

    def _save(self) -> None:
        fits = self.fits
        save_rows(self, "Fits", lambda: summary.records(fits))


class FitsDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, fits: Fits, notes: list[str]) -> None:
        """`notes` say how the table was read."""
        super().__init__(parent)
        self.setWindowTitle(f"Which strategy do they play like? {name}")
        self.view = FitsView()
        self.notes = label(" ".join(notes), "muted", wrap=True)
        close = Button("Close", self.accept, name="close")
        column((self.view, 1), row((self.notes, 1), close), on=self, margin=14)
        self.view.show_fits(fits)
        self.view.table.setFocus()
        self.resize((QSize(58, 39) * self.fontMetrics().height()).boundedTo(parent.window().size() * 0.94))
