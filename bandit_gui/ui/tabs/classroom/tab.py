"""Class: a challenge for everyone in the room, with no server and no accounts."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.core.errors import InputError
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.collecting.pile import Source
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.home.made import MadeChallenges
from bandit_gui.ui.documents.tab import Command, Commands, Shell, Tab
from bandit_gui.ui.preferences import data_folder, recall, remember
from bandit_gui.ui.tabs.classroom.home import Home
from bandit_gui.ui.tabs.classroom.intake import copied_sources, sources_in
from bandit_gui.ui.tabs.classroom.keeping import KeptCollections
from bandit_gui.ui.tabs.classroom.poster import Poster
from bandit_gui.ui.tabs.classroom.results import ResultsPage
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import wait_for
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import Pages, column


def _key_of(path: Path) -> str:
    with suppress(InputError):  # the results say what is wrong with it
        return RESULT.load(path).challenge.key
    return ""


class ClassTab(Tab):
    title = "Class"
    opens: ClassVar[dict[str, str]] = {RESULT.suffix: RESULT.noun}

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.home = Home(shell.setup)
        self._pages = Pages()
        self._kept: KeptCollections | None = None  # until the results are first shown
        self._pages.add(self.home)
        column(self._pages, on=self)
        self._made = MadeChallenges(data_folder())
        self._latest: list[Challenge] = []  # which may not be among those kept
        with suppress(InputError):
            self._latest = [Challenge.typed(recall("class/code", ""))]
        self.home.join_box.joined.connect(shell.join)
        self.home.maker.made.connect(self._announce)
        self.home.maker.again_button.clicked.connect(self._show_poster)
        self.home.maker.setup_button.toggled.connect(self.layout_changed)
        self.home.results_button.clicked.connect(self._show_results)
        self.setAcceptDrops(True)
        self.go_home()

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    def shows_setup(self) -> bool:
        """Only when asked for, as it tells the truth about the machines."""
        return self.page is self.home and self.home.maker.setup_button.isChecked()

    def open_file(self, path: Path) -> None:
        """A result is shown among those beside it."""
        if (key := wait_for(self, f"Opening {path.name}…", lambda: _key_of(path))) is not None:
            self.collect([path.absolute().parent], key)

    def commands(self) -> Commands:
        if self.shows_setup():
            return {}
        commands: Commands = {Command.PASTE: lambda: self.collect(copied_sources())}
        if isinstance(self.page, ResultsPage) and self.page.can_undo:
            commands[Command.UNDO] = self.page.undo
        return commands

    def may_close(self) -> bool:
        return self._kept is None or self._kept.may_close(self)

    def shut_down(self) -> None:
        if self._kept:
            self._kept.shut_down()

    def collect(self, sources: list[Source], key: str = "") -> None:
        """Adds them to the results. `key` names the challenge to show."""
        self._show_results()
        self.results.wanted = key or self.results.wanted
        self.results.add(sources)
        self.shell.show_tab(ClassTab)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """The window opens the app's other files, and a challenge too unless results may need it."""
        sources = sources_in(event.mimeData())
        ours = (RESULT.suffix, CHALLENGE.suffix) if isinstance(self.page, ResultsPage) else (RESULT.suffix,)
        suffixes = [each.suffix.lower() for each in sources if isinstance(each, Path)]
        is_other = any(suffix.startswith(EXPERIMENT.suffix) and suffix not in ours for suffix in suffixes)
        if sources and not is_other and not self.shows_setup():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would cut the text from where it was
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.collect(sources_in(event.mimeData()))

    @cached_property
    def poster(self) -> Poster:
        results = Button("Collect the results", self._show_results, role="primary", name="collect")
        return self._pages.add(Poster(results, self._back_button()))

    @cached_property
    def results(self) -> ResultsPage:
        results = ResultsPage(self._made, self._back_button())
        results.sources_changed.connect(self.layout_changed)
        self._kept = results.kept
        self.shell.warn_of(results.kept.autosave)
        return self._pages.add(results)

    def _back_button(self) -> Button:
        button = Button("Back", self.go_home, icon="left", tooltip="Back to the start (Esc)")
        bind("Esc", button, self.go_home)
        return button

    def go_home(self) -> None:
        self.home.maker.again_button.setVisible(bool(self._latest) or self._made.has_any)
        self._turn_to(self.home)

    def _turn_to(self, page: QWidget) -> None:
        if page is not self.page:
            self._pages.turn_to(page)
            page.setFocus()
            self.layout_changed.emit()

    def _announce(self, challenge: Challenge) -> None:
        self._latest = [challenge]
        remember("class/code", challenge.code)
        wait_for(self, "Keeping the challenge…", lambda: self._made.keep(challenge))
        self._show_poster()

    def _show_poster(self) -> None:
        made = wait_for(self, "Reading your challenges…", lambda: list(self._made.values())) or []
        if challenges := {each.key: each for each in (*self._latest, *made)}:
            self.poster.show_challenges(list(challenges.values()))
            self._turn_to(self.poster)

    def _show_results(self) -> None:
        if isinstance(self.page, Poster) and self.page.challenge:
            self.results.wanted = self.page.challenge.key
        self._turn_to(self.results)
