"""Gridworld: a world and its learners, beside five views of them."""

from pathlib import Path
from typing import ClassVar

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from bandit_gui.files.worlds import DEFAULT_WORLD, WORLD, world_presets
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.sweep import WorldSubject
from bandit_gui.ui.documents import saving
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.documents.tab import Shell, Tab
from bandit_gui.ui.tabs.gridworld.compare import CompareView
from bandit_gui.ui.tabs.gridworld.edit import EditView
from bandit_gui.ui.tabs.gridworld.play import PlayView
from bandit_gui.ui.tabs.gridworld.solver import Solver
from bandit_gui.ui.tabs.gridworld.watch import WatchView
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.sweep.view import SweepView
from bandit_gui.ui.views.world.panel import WorldPanel
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.run_bar import RunBar

_SWEEP_INVITATION = "Which value of the setting above learns best?"


class GridworldTab(Tab):
    title = "Gridworld"
    projects_a_picture = True
    opens: ClassVar[dict[str, str]] = {WORLD.suffix: WORLD.noun}

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.setup = Document(self, WORLD, world_presets()[DEFAULT_WORLD])
        shell.watch(self.setup)
        self.solver = Solver(self, self.setup)
        self.panel, self.banner = WorldPanel(self.setup), Banner()
        self.watch, self.compare = WatchView(self.setup, self.solver), CompareView(self.setup, self.solver)
        self.play, self.edit = PlayView(self.setup), EditView(self.setup, self.solver)
        self.sweep = SweepView(self.setup, WorldSubject, _SWEEP_INVITATION)
        self.view_bar, self._views = QTabBar(expanding=False), QStackedWidget()
        self.view_bar.setAccessibleName("Gridworld views")
        views = {
            "Watch": self.watch,
            "Compare": self.compare,
            "Sweep": self.sweep,
            "Play": self.play,
            "Edit": self.edit,
        }
        for name, view in views.items():
            self.view_bar.addTab(name)
            self._views.addWidget(view)
        right = QWidget()
        column(row(self.view_bar, STRETCH), self.banner, (self._views, 1), on=right, spacing=6)
        column(self.panel.beside(right, "gridworld/splitter"), on=self)
        self.view_bar.currentChanged.connect(self._show_current)
        self.view_bar.tabBarClicked.connect(self._focus_walk)
        for signal in (self.setup.changed, self.solver.changed, theme.changed):
            signal.connect(self._refresh)
        self._refresh()

    def shows_setup(self) -> bool:
        return False

    def document(self) -> Document[WorldSetup]:
        return self.setup

    def run_bar(self) -> RunBar | None:
        view = self._views.currentWidget()
        return view.bar if isinstance(view, WatchView | CompareView | SweepView) else None

    def open_file(self, path: Path) -> None:
        if saving.open_into(self.window(), self.setup, path):
            self.shell.show_tab(GridworldTab)

    def show_view(self, view: QWidget) -> None:
        self.view_bar.setCurrentIndex(self._views.indexOf(view))

    def _show_current(self, place: int) -> None:
        commit_typing()
        self._views.setCurrentIndex(place)
        self.layout_changed.emit()

    def _focus_walk(self, place: int) -> None:
        """After a click the arrow keys should walk; someone arrowing along the tabs is left there."""
        if self._views.widget(place) is self.play:
            self.show_view(self.play)
            self.play.setFocus()

    def _refresh(self) -> None:
        self.panel.setHidden(theme.picture_only)
        self.banner.say(self.solver.problem())
