"""The main window: the setup panel beside the tabs."""

from functools import partial
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QByteArray, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QTabBar, QWidget

from bandit_gui import APP_NAME
from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.experiment import Experiment
from bandit_gui.files.experiments import DEFAULT_PRESET, EXPERIMENT, preset
from bandit_gui.files.tables.options import Layout
from bandit_gui.files.tables.suffixes import FILTER, is_table
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.ui import preferences
from bandit_gui.ui.documents import saving
from bandit_gui.ui.documents.autosave import Autosave
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.documents.recovery import Recovery
from bandit_gui.ui.documents.tab import AnyTab, Command, Tab
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.tabs.lessons.tab import LessonsTab
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.setup.panel import SetupPanel
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import ask, pick_file
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.keys import KeysByPlace
from bandit_gui.ui.widgets.layouts import STRETCH, Pages, column, row
from bandit_gui.ui.widgets.tab_order import focusable, move_focus
from bandit_gui.ui.window.menus import Menus
from bandit_gui.ui.window.placing import fit_on_screen
from bandit_gui.ui.window.tab_list import TAB_KEYS, TABS
from bandit_gui.ui.worker import Runner, stop_all_workers

_PROGRESS_WARNING = "Your progress in the lessons is not being kept, because {cause}."


class MainWindow(QMainWindow):
    context_changed = Signal()  # another tab, or another state of its document

    def __init__(self) -> None:
        super().__init__()
        theme.dress(self)
        self.setup = Document(self, EXPERIMENT, preset(DEFAULT_PRESET))
        self.notice, self.warning = Banner(closable=True), Banner()
        self.tab_bar = QTabBar(expanding=False)
        self.tab_bar.setAccessibleName("Tabs")
        self.details_button = Button("Setup and tables", tooltip="Show what projector mode has put away")
        self.details_button.setCheckable(True)
        self.details_button.setChecked(recall("view/details", False))
        self.setup_panel = SetupPanel(self.setup)
        self._tabs: dict[type[Tab], Tab] = {}
        self.recoveries: list[Recovery] = []
        self._autosaves: list[Autosave] = []
        self._progress = Autosave(self, _PROGRESS_WARNING)
        self._arrivals: list[Path] = []  # files that wait to be opened
        self._opener = QTimer(self, interval=50)
        self._notices = column(self.warning, self.notice)
        self._pages = Pages()
        centre, splitter = QWidget(), self.setup_panel.beside(self._pages, "window/splitter")
        layout = column(
            row(self.tab_bar, STRETCH, self.details_button), self._notices, (splitter, 1), on=centre
        )
        layout.setContentsMargins(12, 0, 12, 10)
        self.setCentralWidget(centre)
        self.setAcceptDrops(True)
        for kind in TABS:
            self.tab_bar.addTab(kind.title)
        self.watch(self.setup)
        self.warn_of(self._progress)
        preferences.work.remembered.connect(self._keep_progress)
        self._opener.timeout.connect(self._open_arrival)
        self._restore_layout()
        self.menus = Menus(self)
        self.context_changed.connect(self.menus.refresh)
        KeysByPlace(self)
        self.setup_panel.offer_data(self.menus.data_actions)
        self.details_button.toggled.connect(partial(theme.choose, "details"))
        theme.changed.connect(self._show_context)
        self.tab_bar.currentChanged.connect(self._show_current)
        self._show_current()

    @property
    def current_tab(self) -> Tab:
        return self.tab(TABS[self.tab_bar.currentIndex()])

    def tab(self, kind: type[AnyTab]) -> AnyTab:
        if kind not in self._tabs:
            tab = self._tabs[kind] = kind(self)
            tab.layout_changed.connect(self._show_context)
            self._pages.add(tab)
        return cast(AnyTab, self._tabs[kind])

    def show_tab(self, kind: type[AnyTab]) -> AnyTab:
        self.tab_bar.setCurrentIndex(TABS.index(kind))
        return self.tab(kind)

    def join(self, challenge: Challenge) -> None:
        self.tab(PlayTab).join(challenge)

    def open_lesson(self, name: str) -> None:
        self.show_tab(LessonsTab).open_lesson(name)

    def open_level(self, name: str) -> None:
        self.tab(PlayTab).open_level(name)
        self.show_tab(PlayTab)

    def open_setup(self, setup: Experiment | WorldSetup, deed: str) -> bool:
        kind = GridworldTab if isinstance(setup, WorldSetup) else CompareTab
        document = self.tab(kind).document()
        assert document
        if accepted := saving.may_replace(self, document):
            document.replace(setup, deed)
            self.show_tab(kind)
        return accepted

    def watch(self, document: Document[Any]) -> None:
        self.recoveries.append(recovery := Recovery(document))
        self._notices.addWidget(recovery)
        self.warn_of(recovery.autosave)
        recovery.bring_back()
        document.changed.connect(self._show_context)

    def warn_of(self, autosave: Autosave) -> None:
        self._autosaves.append(autosave)
        autosave.problem_changed.connect(self._show_warnings)

    def say(self, text: str) -> None:
        self.notice.say(text)

    def open_soon(self, path: Path) -> None:
        """For a file from outside, which may come at any time: it waits until no dialog is open."""
        self._arrivals.append(path)
        self._opener.start()

    def open_path(self, path: Path) -> None:
        """Open any file that the app reads, in the tab that it belongs to."""
        for kind in TABS:
            if path.suffix.lower() in kind.opens:
                self.tab(kind).open_file(path)
                return
        if is_table(path):
            self._import_table(path)
        elif saving.open_into(self, self.setup, path):
            self._show_setup()

    def pick_table(self, layout: Layout | None = None) -> None:
        title = "Fit people's choices" if layout == "people" else "Import a table"
        if path := pick_file(self, title, f"{FILTER};;All files (*)"):
            self._import_table(path, layout)

    def paste_cells(self) -> None:
        from bandit_gui.ui.window.importing.flow import import_clipboard  # late, to keep start-up quick

        if paste := self.current_tab.commands().get(Command.PASTE):
            paste()
        elif import_clipboard(self, self.setup):
            self.show_tab(CompareTab)

    def _import_table(self, path: Path, layout: Layout | None = None) -> None:
        from bandit_gui.ui.window.importing.flow import import_file

        if import_file(self, self.setup, path, layout):
            self.show_tab(CompareTab)

    def _open_arrival(self) -> None:
        if not self._arrivals:
            self._opener.stop()
        elif not QApplication.activeModalWidget():
            self.open_path(self._arrivals.pop(0))

    def _keep_progress(self) -> None:
        self._progress.save(preferences.write_out)

    def _show_warnings(self) -> None:
        problems = [autosave.problem for autosave in self._autosaves if autosave.problem]
        where = f"The folder that cannot be written to is {preferences.data_folder()}"
        self.warning.say("\n".join([*problems, where]) if problems else "")

    def _show_setup(self) -> None:
        if not self.current_tab.shows_setup():
            self.show_tab(CompareTab)

    def _show_current(self) -> None:
        commit_typing()
        self._pages.turn_to(tab := self.current_tab)
        if self.focusWidget() is tab:  # Qt's last resort, which shows no focus and has no name
            next(focusable(tab), self.tab_bar).setFocus()
        self._show_context()

    def _show_context(self) -> None:
        if TABS[self.tab_bar.currentIndex()] not in self._tabs:
            return  # it is still being built
        tab = self.current_tab
        document, gives_way = tab.document(), tab.projects_a_picture and theme.picture_only
        self.setup_panel.setVisible(tab.shows_setup() and not gives_way)
        self.details_button.setVisible(tab.projects_a_picture and theme.projector)
        name = document and document.name.replace("[*]", "[*][*]")  # Qt's placeholder for the unsaved mark
        self.setWindowTitle(f"{name}[*] – {APP_NAME}" if document else f"{APP_NAME}[*]")
        self.setWindowModified(bool(document and document.modified))
        self.context_changed.emit()

    def _restore_layout(self) -> None:
        if not self.restoreGeometry(recall("window/geometry", QByteArray())):
            self.resize(1280, 760)
        fit_on_screen(self)
        keys = list(TAB_KEYS.values())
        if (key := recall("window/tab", "").lower()) in keys:  # older preferences have it with a capital
            self.tab_bar.setCurrentIndex(keys.index(key))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward) or super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        event.acceptProposedAction()
        self.open_soon(path)  # or the program that it was dragged from would hang while a dialog is open

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close() or self._arrivals:  # a file may come while a question is on screen
            event.ignore()
            return
        remember("window/geometry", self.saveGeometry())
        remember("window/tab", TAB_KEYS[type(self.current_tab)])
        self.shut_down()

    def _may_close(self) -> bool:
        return (
            all(saving.may_replace(self, recovery.document) for recovery in self.recoveries)
            and all(tab.may_close() for tab in list(self._tabs.values()))
            and (self._progress.finish() or bool(ask(self, self._progress.problem, lose="Quit anyway")))
        )

    def shut_down(self) -> None:
        """End all background work, and drop the recovery copies."""
        for runner in self.findChildren(Runner):
            runner.stop()
        for tab in self._tabs.values():
            tab.shut_down()
        stop_all_workers()
        self._progress.close()
        for recovery in self.recoveries:
            recovery.end()
