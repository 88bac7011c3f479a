"""Compare: let every learner learn many times over, and watch the curves grow."""

from functools import partial

from bandit_gui.core.pool import core_count
from bandit_gui.core.words import number
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import share_for_steps, simulation
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.tabs.gridworld.solver import Solver
from bandit_gui.ui.views.comparison import Comparison
from bandit_gui.ui.views.world.results import WorldResultsView

_INVITATION = "Who learns the best way through this world?"


class CompareView(Comparison):
    def __init__(self, document: Document[WorldSetup], solver: Solver) -> None:
        results = WorldResultsView(_INVITATION)
        super().__init__(document, partial(simulation, cores=core_count()), results, "step")
        self.results, self._solver = results, solver
        policy = results.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        results.setSizePolicy(policy)
        for signal in (document.changed, solver.changed):
            signal.connect(self._invite)
        self._opening_plot = ""
        document.changed.connect(self._open_on_its_plot)
        self._open_on_its_plot()

    def _share_of_rounds(self) -> float:
        return min(super()._share_of_rounds() / share_for_steps(self._running), 1)

    def _position(self, reached: int) -> str:
        result = self.results.result
        if result and result.round == result.setup.rounds and result.lacks_trips:
            return f"Walking on: trip {number(result.trips_by_all)} of {number(result.setup.most_trips())}"
        return super()._position(reached)

    def _open_on_its_plot(self) -> None:
        if (plot := self._document.content.plot) != self._opening_plot:
            self._opening_plot = plot
            self.results.plot_choice.select(plot)

    def _invite(self) -> None:
        """Nobody is asked to press Run in a world that cannot run."""
        self.results.setVisible(self.results.result is not None or not self._solver.problem())

    def _refuse(self, why: str) -> None:
        if why != self._solver.problem():  # which the tab's banner says already
            super()._refuse(why)
        self._invite()
