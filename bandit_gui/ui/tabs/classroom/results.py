"""How the class did: all that was handed in, marked."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QTabWidget, QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.classroom.charts import class_charts
from bandit_gui.casino.classroom.marking import Marked
from bandit_gui.casino.classroom.reveal.podiums import winnings_podium
from bandit_gui.casino.classroom.reveal.slides import revealing
from bandit_gui.casino.classroom.reveal.standing import standing_of
from bandit_gui.casino.fitting.fit import Fits, fit_people
from bandit_gui.casino.game.judging.sentences import SKILL
from bandit_gui.casino.game.knowledge import why_no_fit
from bandit_gui.core.chart import Chart
from bandit_gui.core.progress import Reports, mapped
from bandit_gui.files.challenges import class_pull_rows
from bandit_gui.files.collecting.collected import Collected, collecting
from bandit_gui.files.collecting.pile import Source
from bandit_gui.files.home.collection import Collection
from bandit_gui.files.home.marks import Marks
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.preferences import data_folder, remember
from bandit_gui.ui.tabs.classroom import tables
from bandit_gui.ui.tabs.classroom.intake import LAST_SOURCE, Intake
from bandit_gui.ui.tabs.classroom.keeping import KeptCollections
from bandit_gui.ui.tabs.classroom.reveal.show import Show
from bandit_gui.ui.views.challenge import WordBox
from bandit_gui.ui.views.fits import FitsView
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button, Choice, add_action
from bandit_gui.ui.widgets.dialogs import run_dialog, wait_for_steps
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import STRETCH, Item, card, column, row
from bandit_gui.ui.widgets.table_saving import save_rows
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import label

_NOTHING = Collected([], None, [])
_LOCKED = (
    "The scores and the reveal wait for the teacher's word. "
    "It is under Class → Your earlier ones, on the computer that made this challenge."
)
_HANDED_IN, _LEADERBOARD, _CURVES, _FITS = range(4)


def _prepared(collected: Collected) -> tuple[Collected, list[Row], list[Chart]]:
    """All that is too slow for the window's thread."""
    if (marked := collected.marked) and marked.students:
        return collected, tables.leaderboard_rows(marked), class_charts(marked)
    return collected, [], []


def _fitting(marked: Marked) -> Reports[Fits]:
    return fit_people(marked.people(), marked.deal.machines)


class ResultsPage(QWidget):
    """`known` has the challenges that were made here. `tools`, from the tab, stand at the top right."""

    sources_changed = Signal()

    def __init__(self, known: Mapping[str, Challenge], *tools: QWidget) -> None:
        super().__init__()
        self.collected, self.wanted, self._known = _NOTHING, "", known
        self._history: list[list[Source]] = [[]]  # of the sources, the present ones last
        self._unticked, self.kept = frozenset[str](), KeptCollections(self)
        self._charts: list[Chart] = []
        self.marker = JobStrip("Marking the results…")
        self._fitter = JobStrip("Comparing each student with the strategies…")
        self.verdict, self.banner = label(role="strong", wrap=True), Banner()
        self.challenge_choice, self.plot_choice = Choice("Challenge"), Choice("Plot")
        self.challenge_choice.let_shrink(16)
        self.intake, self.leaderboard, self.fits = Intake(self.kept), TableView("Leaderboard"), FitsView()
        self.curves = ChartView(heading=self.plot_choice)
        self.reveal_button = Button(
            "Start the reveal", self._reveal, icon="play", role="primary", tooltip="On the whole screen"
        )
        self.export_button, self.export_menu = Button("Export", icon="export"), QMenu(self)
        add_action(self.export_menu, "leaderboard", "The leaderboard…", self.leaderboard.save)
        add_action(self.export_menu, "pulls", "Every pull…", self._save_pulls)
        add_action(self.export_menu, "notes", "All that was handed in…", self.intake.roster.save)
        self.export_button.setMenu(self.export_menu)
        self.word_box = WordBox()
        self.word_box.word.setEchoMode(QLineEdit.EchoMode.Password)  # the class may be watching
        self._lock = card(label(_LOCKED, wrap=True), self.word_box, margin=16)
        self._lay_out(tools)
        self.word_box.unlocked.connect(self.refresh)
        bind("Ctrl+R", self.pages, self.refresh)
        self.intake.added.connect(self.add)
        self.intake.roster.toggled.connect(self._toggle)
        self.kept.brought_back.connect(self._bring_back)
        self.intake.refresh_button.clicked.connect(self.refresh)
        self.intake.clear_button.clicked.connect(self._clear)
        self.marker.done.connect(self._show)
        self._fitter.done.connect(self.fits.show_fits)
        self.marker.failed.connect(self._show_failure)
        self._fitter.failed.connect(self._show_no_fits)
        self.challenge_choice.activated.connect(self._choose)
        self.plot_choice.activated.connect(self._show_plot)
        self.pages.currentChanged.connect(self._fit_if_shown)
        self.refresh()

    def _lay_out(self, tools: tuple[QWidget, ...]) -> None:
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("Pages of the results")
        skill = label(f"Places go by winnings. {SKILL}", "muted", wrap=True)
        contents: dict[str, tuple[Item, ...]] = {
            "Handed in": (self.intake,),
            "Leaderboard": (self.verdict, (self.leaderboard, 1), skill),
            "Curves": (self.curves,),
            "Who plays like what": (self._fitter, (self.fits, 1)),
        }
        for name, items in contents.items():
            page = QWidget()
            column(*items, on=page).setContentsMargins(0, 8, 0, 0)
            self.pages.addTab(page, name)
        self.leaderboard.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        actions = self.reveal_button, self.export_button, *tools
        top = row(label("Results", "title"), (self.challenge_choice, 20), STRETCH, *actions)
        column(top, self.banner, self.marker, self._lock, (self.pages, 1), on=self)
        self.setFocusProxy(self.intake)

    @property
    def marked(self) -> Marked | None:
        return self.collected.marked

    @property
    def busy(self) -> bool:
        return self.marker.busy or self._fitter.busy

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def add(self, sources: list[Source]) -> None:
        if not sources:
            self.banner.say("There is nothing to paste. Copy the students' lines first.")
            return
        for path in (each for each in sources[-1:] if isinstance(each, Path)):
            remember(LAST_SOURCE, str(path))
        if (joined := list(dict.fromkeys([*self._history[-1], *sources]))) != self._history[-1]:
            self._history.append(joined)
        self.pages.setCurrentIndex(_HANDED_IN)
        self.refresh()

    def undo(self) -> None:
        self._history.pop()
        self.refresh()

    def refresh(self) -> None:
        sources = self._history[-1]
        self.banner.say("")
        self._fitter.stop()
        self.intake.show_sources(sources, self._unticked)
        self.kept.keep(sources, self._unticked)
        self.sources_changed.emit()
        if sources:
            self.reveal_button.setEnabled(False)  # it would leave out the newcomers
            steps = partial(collecting, sources, self.wanted, self._known, self._unticked)
            self.marker.start(lambda: mapped(steps(), _prepared))
        else:
            self.marker.stop()
            self._show(_prepared(_NOTHING))

    def _toggle(self, key: str) -> None:
        self._unticked ^= {key}
        self.refresh()

    def _bring_back(self, collection: Collection | None) -> None:
        if collection is None:
            self.refresh()
            self.banner.say("Another window has brought those results back.")
        else:
            self._unticked |= set(collection.unticked)
            self.add(collection.sources)

    def _clear(self) -> None:
        self._history.append([])
        self.intake.setFocus()
        self.refresh()

    def _choose(self) -> None:
        self.wanted = self.challenge_choice.currentData()
        self.refresh()

    def _show(self, report: tuple[Collected, list[Row], list[Chart]]) -> None:
        self.collected, rows, self._charts = report
        self._lock.hide()
        if self.marked and rows and self._is_locked(self.marked):
            self.word_box.ask_for(self.marked.challenge)
            self._lock.show()
            rows = []
        self._show_challenges()
        self.intake.show_collected(self.collected)
        self.leaderboard.show_rows(tables.LEADERBOARD, rows)
        self.fits.show_fits([])
        for widget in (self.pages.tabBar(), self.export_button, self.reveal_button):
            widget.setVisible(bool(rows))
        self.reveal_button.setEnabled(True)
        for page in (_LEADERBOARD, _CURVES, _FITS):
            self.pages.setTabEnabled(page, bool(rows))
        if self.marked and rows:
            findings = winnings_podium(self.marked).finding, standing_of(self.marked).finding
            self.verdict.setText(" ".join(each.headline for each in findings))
            if not self.plot_choice.count():
                self.plot_choice.addItems([chart.title for chart in self._charts])
            self._show_plot()
            self._fit_if_shown()

    def _is_locked(self, marked: Marked) -> bool:
        """No number of results shows that this is the teacher: a student can make as many as they like."""
        key = marked.challenge.key
        return marked.challenge.is_sealed and not (
            key in self._known or Marks(data_folder()).is_unlocked(key)
        )

    def _show_challenges(self) -> None:
        challenges = self.collected.challenges
        self.challenge_choice.clear()
        for challenge in challenges:
            self.challenge_choice.addItem(f"{challenge.name}: {challenge.size}", challenge.key)
        self.challenge_choice.setVisible(bool(challenges))
        if self.marked:
            self.challenge_choice.select(self.marked.challenge.key)

    def _show_plot(self) -> None:
        self.curves.show_chart(self._charts[self.plot_choice.currentIndex()] if self._charts else None)

    def _fit_if_shown(self) -> None:
        """Only then, as it takes much longer than marking."""
        if self.pages.currentIndex() != _FITS or self.fits.fits or self.busy or not self.marked:
            return
        self.fits.overview.setText(why := why_no_fit(self.marked.deal))
        if self.marked.students and not why:
            self._fitter.start(partial(_fitting, self.marked))

    def _show_no_fits(self, why: str) -> None:
        self.fits.overview.setText(why or "Stopped. Come back to this page to start again.")

    def _show_failure(self, why: str) -> None:
        self.banner.say(why or "Stopped, so the newest results are not counted. Choose Read again to go on.")
        self.reveal_button.setEnabled(True)
        self._show_challenges()  # the drop-down must name what is on show

    def _reveal(self) -> None:
        if (marked := self.marked) is None:
            return
        if slides := wait_for_steps(self, "Preparing the reveal…", lambda pace: revealing(marked)):
            run_dialog(Show(self, slides))

    def _save_pulls(self) -> None:
        if marked := self.marked:
            save_rows(self, "Pulls", lambda: class_pull_rows(marked))
