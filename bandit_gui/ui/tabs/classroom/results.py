"""How the class did: a folder of results, marked."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QTabWidget, QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.classroom.charts import class_charts
from bandit_gui.casino.classroom.marking import HandedIn, Marked, Note, challenges_in, marking
from bandit_gui.casino.fitting.fit import Fits, fit_people
from bandit_gui.casino.fitting.summary import records
from bandit_gui.casino.game.judging.sentences import SKILL
from bandit_gui.casino.game.knowledge import why_no_fit
from bandit_gui.core.chart import Chart
from bandit_gui.core.progress import Reports, mapped, measured
from bandit_gui.core.words import counted, number
from bandit_gui.files.challenges import RESULT, Pile, class_pull_rows, reading
from bandit_gui.files.exports import Rows
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.classroom import tables
from bandit_gui.ui.tabs.classroom.podium import Podium
from bandit_gui.ui.views.fits import FitsView
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button, Choice, add_action
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import STRETCH, Item, card, column, row
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.table_view import Table
from bandit_gui.ui.widgets.task import Task
from bandit_gui.ui.widgets.text import label, tip


def _marking(challenge: Challenge, handed_in: list[HandedIn]) -> Reports[tuple[Marked, list[Chart]]]:
    return mapped(
        marking(challenge, handed_in),
        lambda marked: (marked, class_charts(marked) if marked.students else []),
    )


def _fitting(marked: Marked) -> Reports[Fits]:
    steps = fit_people(marked.people(), marked.deal.machines)
    yield from measured(steps, lambda fits: len(fits) / len(marked.students))


class Results(QWidget):
    """Reading, marking and fitting follow each other, and each shows its part as soon as it can."""

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.marked: Marked | None = None
        self._folder, self._pile, self._wanted = Path(), Pile([], []), ""
        self._challenges: list[Challenge] = []
        self._charts: list[Chart] = []
        self._reader, self._marker = Task("Reading the results…"), Task("Working out the scores…")
        self._fitter = Task("Comparing each student with the strategies…")
        self.title, self.verdict, self.banner = (
            label("Results", "title"),
            label(role="strong", wrap=True),
            Banner(),
        )
        self.challenge_choice, self.plot_choice = Choice("Challenge"), Choice("Plot")
        self.challenge_choice.let_shrink(16)
        self.leaderboard, self.notes, self.fits = Table("Leaderboard"), Table("Files"), FitsView()
        self.curves, self.exploring = ChartView(heading=self.plot_choice), ChartView()
        self.podium, self._glance = Podium(), ChartView(compact=True)
        self._overview, self._why = label(role="strong", wrap=True), label(wrap=True)
        self.refresh_button = Button(
            "Refresh", self.refresh, icon="redo", tooltip="Read the folder again (Ctrl+R)"
        )
        self.export_button, self.export_menu = Button("Export", icon="export"), QMenu(self)
        add_action(self.export_menu, "leaderboard", "The leaderboard…", self.leaderboard.save)
        add_action(self.export_menu, "pulls", "Every pull…", self._save_pulls)
        self._export_fits = add_action(self.export_menu, "fits", "The fits…", self._save_fits)
        add_action(self.export_menu, "notes", "The notes on files…", self.notes.save)
        self.export_button.setMenu(self.export_menu)
        self._lay_out(tools)
        bind("Ctrl+R", self.refresh_button, self.refresh)
        self._reader.done.connect(self._show_pile)
        self._marker.done.connect(self._show_marks)
        self._fitter.done.connect(self._show_fits)
        for task in (self._reader, self._marker, self._fitter):
            task.failed.connect(self._show_failure)
        self.challenge_choice.activated.connect(self._mark)
        self.plot_choice.activated.connect(self._show_plot)
        self.notes.selectionModel().currentRowChanged.connect(self._show_why)
        self.notes.model().dataChanged.connect(self._show_why)

    def _lay_out(self, tools: tuple[QWidget, ...]) -> None:
        self.pages = QTabWidget()
        self._glance.legend.hide()  # the leaderboard is its legend
        self.pages.tabBar().setAccessibleName("Pages of the results")
        skill = f"Places go by winnings. {SKILL} The thick curve is the class's average."
        beside = column(card(self.podium), (self._glance, 1))
        contents: dict[str, tuple[Item, ...]] = {
            "Leaderboard": ((row((self.leaderboard, 3), (beside, 2)), 1), label(skill, "muted", wrap=True)),
            "Against the strategies": (self.curves,),
            "Exploring": (self.exploring,),
            "Who plays like what": (self._fitter, (self.fits, 1)),
            "Files": (self._overview, (self.notes, 1000), self._why, STRETCH),
        }
        for name, items in contents.items():
            page = QWidget()
            column(*items, on=page).setContentsMargins(0, 8, 0, 0)
            self.pages.addTab(page, name)
        for table in (self.leaderboard, self.notes):
            table.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        top = row(
            self.title, (self.challenge_choice, 20), STRETCH, self.refresh_button, self.export_button, *tools
        )
        column(
            top, self.banner, self._reader, self._marker, self.verdict, (self.pages, 1000), STRETCH, on=self
        )
        self.setFocusProxy(self.refresh_button)

    @property
    def busy(self) -> bool:
        return self._reader.busy or self._marker.busy or self._fitter.busy

    def open_folder(self, folder: Path, wanted: str = "") -> None:
        """Shows the challenge with the key `wanted` if it has a result there, else the commonest."""
        self._folder, self._wanted, self.marked = folder, wanted, None
        self.title.setToolTip(tip(str(folder)))
        self.verdict.setText("")
        self.pages.setCurrentIndex(0)
        for widget in (self.pages, self.challenge_choice, self.export_button):
            widget.hide()
        self.refresh()

    def refresh(self) -> None:
        self.banner.say("")
        self._marker.stop()
        self._fitter.stop()
        self._reader.start(partial(reading, self._folder))

    def _show_pile(self, pile: Pile) -> None:
        found = challenges_in(pile.handed_in)
        self._pile, self._challenges = pile, [challenge for challenge, _ in found]
        self.challenge_choice.clear()
        for challenge, files in found:
            text = f"{challenge.name}: {challenge.size}, {counted(files, 'file')}"
            self.challenge_choice.addItem(text, challenge.key)
        self.challenge_choice.setCurrentIndex(max(self.challenge_choice.findData(self._wanted), 0))
        self.challenge_choice.setVisible(bool(found))
        if found:
            self._mark()
            return
        self.marked = None
        self.verdict.setText(
            f"There are no results in {self._folder.name or self._folder} yet. "
            f"Put the students' {RESULT.suffix} files there, and choose Refresh."
        )
        self._show_notes(pile.unread)

    def _mark(self) -> None:
        challenge = self._challenges[self.challenge_choice.currentIndex()]
        self._wanted = challenge.key
        self._fitter.stop()
        self._marker.start(partial(_marking, challenge, self._pile.handed_in))

    def _show_marks(self, report: tuple[Marked, list[Chart]]) -> None:
        marked, self._charts = report
        self.marked, notes = marked, [*marked.notes, *self._pile.unread]
        left_out = sum(not note.counts for note in notes) if marked.students else 0
        aside = f" Left out: {counted(left_out, 'file')}." if left_out else ""
        self.verdict.setText(marked.verdict() + aside)
        self.leaderboard.show_rows(tables.LEADERBOARD, tables.leaderboard_rows(marked))
        self._show_notes(notes)
        self._show_fits([])
        if marked.students:
            if not self.plot_choice.count():
                self.plot_choice.addItems([chart.title for chart in self._charts[:-1]])
            self._show_plot()
            self.podium.show_marks(marked)
            self._glance.show_chart(self._charts[0])
            self.exploring.show_chart(self._charts[-1])
            if why := why_no_fit(marked.deal):
                self.fits.overview.setText(why)
            else:
                self._fitter.start(partial(_fitting, marked))

    def _show_notes(self, notes: list[Note]) -> None:
        anyone, last = bool(self.marked and self.marked.students), self.pages.count() - 1
        was_empty = not self.pages.isTabEnabled(0)
        for page in range(last):
            self.pages.setTabEnabled(page, anyone)
        if was_empty or not anyone:
            self.pages.setCurrentIndex(0 if anyone else last)
        self.pages.setTabText(last, f"Files to check ({number(len(notes))})")
        self.pages.setVisible(anyone or bool(notes))
        self.export_button.setVisible(anyone)
        self._overview.setText(tables.notes_overview(notes))
        self.notes.show_rows(tables.NOTES, tables.note_rows(sorted(notes, key=lambda n: (n.kind, n.file))))
        self.notes.setVisible(bool(notes))
        self.notes.selectRow(0)
        self._show_why()

    def _show_why(self) -> None:
        """In full, as a cell may cut it short."""
        rows, at = self.notes.rows, max(self.notes.currentIndex().row(), 0)
        self._why.setText(f"{rows[at].texts[0]}: {rows[at].texts[-1]}" if at < len(rows) else "")

    def _show_plot(self) -> None:
        self.curves.show_chart(self._charts[self.plot_choice.currentIndex()] if self._charts else None)

    def _show_fits(self, fits: Fits) -> None:
        self.fits.show_fits(fits)
        self._export_fits.setEnabled(bool(fits))
        if not fits:
            self.fits.overview.setText("The comparison with the strategies is not finished.")

    def _show_failure(self, why: str) -> None:
        self.banner.say(why or "Stopped. Choose Refresh to start again.")
        if self.marked:  # the drop-down must name what is on show
            self.challenge_choice.select(self.marked.challenge.key)

    def _save_pulls(self) -> None:
        if self.marked:
            self._save("Pulls", class_pull_rows(self.marked))

    def _save_fits(self) -> None:
        self._save("Fits", records(self.fits.fits))

    def _save(self, name: str, rows: Rows) -> None:
        save_rows(self, name, lambda: rows)
