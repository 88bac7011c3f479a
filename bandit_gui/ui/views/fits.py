"""The table of which strategy each person plays like."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from bandit_gui.casino.fitting import summary
from bandit_gui.casino.fitting.fit import FEWEST_PULLS, Fit, Fits
from bandit_gui.core.words import fixed, percent
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.table_view import Row, Table
from bandit_gui.ui.widgets.text import announce, label

_MODEL_COLUMNS = {
    "Strategy": "Each with the settings that make the choices most likely.",
    "Settings": "ε and lapse are chances; the temperature τ and the bonus k are in payout units.",
    "BIC": summary.BIC,
    "Share of evidence": "How likely it is to be the one, if the person plays like one of these.",
}


class FitView(QWidget):
    """One person's fit: the sentences, and every strategy's score."""

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.details = label(role="heading", wrap=True), label(wrap=True)
        self.table = Table("Strategies fitted", most_rows=5)
        self._bic = label(summary.BIC, role="muted", wrap=True)
        column(self.headline, self.details, self.table, self._bic, on=self, spacing=4)

    def show_fit(self, fit: Fit, name: str = "") -> None:
        """Without a name, it speaks to the player."""
        headline, *details = fit.sentences(name)
        self.headline.setText(headline)
        self.details.setText(" ".join(details))
        rows = []
        for each, share in zip(fit.ranked, fit.shares(), strict=True):
            words = each.name, summary.settings_text(each)
            rows.append(Row((*words, fixed(each.bic, 1), percent(share)), (*words, each.bic, share)))
        self.table.show_rows(_MODEL_COLUMNS, rows)
        for widget in (self.details, self.table, self._bic):
            widget.setVisible(bool(details))


class FitsView(QWidget):
    """Everyone's best fit, with the details of the person who is selected."""

    def __init__(self) -> None:
        super().__init__()
        self.fits: Fits = []
        self.overview, self.table, self.person = label(role="strong", wrap=True), Table("Fits"), FitView()
        self.save_button = Button(
            "Save the fits…", self._save, icon="export", tooltip="Every strategy's fit to every person"
        )
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        self._card = card(self.person)
        self._places: dict[int, int] = {}  # of each row object in `fits`, since sorting moves the rows
        column(row((self.overview, 1), self.save_button), (self.table, 1), self._card, on=self, spacing=6)
        self.table.selectionModel().currentRowChanged.connect(self._show_person)
        self.table.model().dataChanged.connect(self._show_person)
        self.show_fits([])

    def show_fits(self, fits: Fits) -> None:
        self.fits, rows = fits, []
        for name, fit in fits:
            texts = summary.written(name, fit)
            lead = fit.lead if fit.best and fit.pulls >= FEWEST_PULLS else None
            rows.append(Row(texts, (*texts[:4], lead, fit.pulls)))
        self._places = {id(line): place for place, line in enumerate(rows)}
        self.overview.setText(summary.overview(fits))
        self.table.show_rows(summary.COLUMNS, rows)
        for widget in (self.table, self._card, self.save_button):
            widget.setVisible(bool(fits))
        self.table.selectRow(0)

    def _show_person(self) -> None:
        if self.table.rows:
            name, fit = self.fits[self._places[id(self.table.rows[max(self.table.currentIndex().row(), 0)])]]
            self.person.show_fit(fit, f"Person {name}" if name.isdigit() else name)
            announce(self, self.person.headline.text())

    def _save(self) -> None:
        fits = self.fits
        save_rows(self, "Fits", lambda: summary.records(fits))


class FitsDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, fits: Fits) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Which strategy do they play like? {name}")
        self.view = FitsView()
        column((self.view, 1), row(STRETCH, Button("Close", self.accept, name="close")), on=self, margin=14)
        self.view.show_fits(fits)
        self.view.table.setFocus()
        self.resize((QSize(58, 39) * self.fontMetrics().height()).boundedTo(parent.window().size() * 0.94))
