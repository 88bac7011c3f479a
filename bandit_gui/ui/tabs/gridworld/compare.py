"""Compare: let every learner learn many times over, and watch the curves grow."""

from functools import partial

from bandit_gui.core.pool import core_count
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import simulation
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.views.comparison import Comparison
from bandit_gui.ui.views.world.results import WorldResults

_INVITATION = (
    "Who learns the best way through this world?\n\nPress Run. Every learner starts from nothing, many times "
    "over,\nand the worth of what it has learned is drawn here as it walks."
)


class CompareView(Comparison):
    def __init__(self, document: Document[WorldSetup]) -> None:
        results = WorldResults(_INVITATION)
        super().__init__(document, partial(simulation, cores=core_count()), results, "step")
        self.results = results
