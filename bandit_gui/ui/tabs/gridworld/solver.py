"""Keeps the world's optimum up to date, away from the GUI thread."""

from PySide6.QtCore import QObject, Signal

from bandit_gui.gridworld.optimum import Optimum, solve
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.world import World
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.worker import Runner


class Solver(QObject):
    """Make it before the views, so that none of them sees an old optimum with a new world."""

    changed = Signal()

    def __init__(self, parent: QObject, document: Document[WorldSetup]) -> None:
        super().__init__(parent)
        self.optima: tuple[Optimum, ...] = ()  # one for each phase; none while solving, or if there is none
        self._document, self._runner = document, Runner(self)
        self._world: World | None = None
        self._runner.reported.connect(self._keep)
        self._runner.ended.connect(self.changed)
        document.changed.connect(self._solve)
        self._solve()

    def problem(self) -> str:
        """Why the setup cannot run, as far as is known."""
        return self._document.content.problem() or self._runner.refusal

    def _solve(self) -> None:
        if (world := self._document.content.world) != self._world:
            self._world, self.optima = world, ()
            self._runner.start(lambda pace: [solve(world)])

    def _keep(self, optima: tuple[Optimum, ...]) -> None:
        self.optima = optima
