"""Compare: run the setup many times, and watch the curves grow. A table's machines get their answer first."""

from functools import cached_property

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from bandit_gui.casino.inference.samples import table_machines
from bandit_gui.strategies.python_file import python_files
from bandit_gui.ui.documents.tab import Shell, Tab
from bandit_gui.ui.tabs.compare.answer import AnswerPage
from bandit_gui.ui.tabs.compare.thinking import ThinkingPage
from bandit_gui.ui.views.comparison import Comparison
from bandit_gui.ui.views.results import ResultsView, results
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, Pages, column, row
from bandit_gui.ui.widgets.run_bar import RunBar
from bandit_gui.ui.worker import State

_INVITATION = "Which strategy earns the most on these machines?"
_PLAYING = "The strategies are playing your machines, many times over…"
_NOT_PLAYED = "Press Run to find out."


class CompareTab(Tab):
    title = "Compare"
    projects_a_picture = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._pages, self.page_bar = Pages(), QTabBar(expanding=False)
        self.results = self._pages.add(ResultsView(_INVITATION))
        self.answer = self._pages.add(AnswerPage(shell.setup))
        self.think_button = Button(
            "See it think", self._show_thinking, icon="hint", tooltip="Follow one run, a pull at a time"
        )
        self.think_button.setEnabled(False)
        self.results.heading.addWidget(self.think_button)
        self.page_bar.setAccessibleName("Compare's pages")
        self._tabbed = {self.answer: "Answer", self.results: "Strategies"}
        for title in self._tabbed.values():
            self.page_bar.addTab(title)
        self._comparison = Comparison(shell.setup, results, self.results, "round", self._pages)
        self.bar, self.banner = self._comparison.bar, self._comparison.banner
        column(row(self.page_bar, STRETCH), (self._comparison, 1), on=self, spacing=6)
        self._is_new = True  # another setup has come, and has not been in sight yet
        self.page_bar.currentChanged.connect(self._turn_page)
        self.answer.terms_edited.connect(self.bar.restart)
        self.bar.runner.state_changed.connect(self._show_worth)
        self.bar.runner.state_changed.connect(self._offer_thinking)
        self.bar.runner.reported.connect(self._offer_thinking)
        shell.setup.replaced.connect(self._expect_another)
        shell.setup.changed.connect(self._follow_setup)
        self.bar.stop_button.clicked.connect(shell.setup.stopped)

    def run_bar(self) -> RunBar | None:
        return None if self._is_thinking() else self.bar

    def manual_page(self) -> str | None:
        return "data" if self.answer.isVisible() else None

    def _is_thinking(self) -> bool:
        return isinstance(self._pages.currentWidget(), ThinkingPage)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_setup()

    @cached_property
    def thinking(self) -> ThinkingPage:
        page = self._pages.add(ThinkingPage())
        page.left.connect(self._leave_thinking)
        return page

    def _show_thinking(self) -> None:
        assert self.results.result
        self._show_page(self.thinking)
        self.thinking.open(self.results.result.snapshot)
        self.thinking.setFocus()

    def _leave_thinking(self) -> None:
        self._turn_page()
        self.think_button.setFocus()

    def _offer_thinking(self) -> None:
        """Only of a result that stands still, and the page goes when another result is on its way."""
        result, is_running = self.results.result, self.bar.runner.state is State.RUNNING
        self.think_button.setEnabled(bool(result and result.snapshot.round) and not is_running)
        if self._is_thinking() and not self.think_button.isEnabled():
            self._turn_page()

    def _expect_another(self) -> None:
        self._is_new = True
        self._offer_thinking()

    def _follow_setup(self) -> None:
        if not self.isVisible():
            return
        experiment = self.shell.setup.content
        is_table, is_new, self._is_new = bool(table_machines(experiment)), self._is_new, False
        if self._is_thinking() and self._comparison.is_stale:  # Run is wanted, which that page hides
            self._turn_page()
        if is_new or is_table == self.page_bar.isHidden():
            self.page_bar.setCurrentIndex(0 if is_table else 1)
            self._turn_page()
        self.page_bar.setVisible(is_table)
        self.answer.follow_setup()
        if is_table and is_new and not python_files(experiment.strategies):  # opening a file runs no code
            self.bar.restart()
        self._show_worth()

    def _turn_page(self) -> None:
        self._show_page(list(self._tabbed)[self.page_bar.currentIndex()])

    def _show_page(self, page: QWidget) -> None:
        """One run has steps of its own, and the bar's would throw away the results that it comes from."""
        self._pages.turn_to(page)
        self.bar.setHidden(self._is_thinking())
        self.layout_changed.emit()

    def _show_worth(self) -> None:
        result, runner = self.results.result, self.bar.runner
        is_current = not self._comparison.is_stale
        worth = result.worth if result and is_current and runner.succeeded else None
        self.answer.show_worth(
            worth, _PLAYING if is_current and runner.state is State.RUNNING else _NOT_PLAYED
        )
