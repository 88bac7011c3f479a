"""Two panes side by side, on one colour scale, with its key."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from bandit_gui.gridworld.learners import DynaQ, ModelBased, Uct
from bandit_gui.gridworld.optimum import Optimum
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.watch import Frame
from bandit_gui.ui.views.world.board import CellReading, WorldMap
from bandit_gui.ui.views.world.pane import OPTIMUM, Explain, Pane
from bandit_gui.ui.views.world.scale import ColourKey, Scale
from bandit_gui.ui.widgets.layouts import column, row

# For each way of shading the cells, its name and what it means.
SHADES = {
    "q": ("Q", "A triangle is Q, the worth of that move. α is the learning rate, and γ the discount."),
    "visits": ("Visits", "The stronger the orange, the more often it has stood there. Point at a cell."),
    "imagined": (
        "Imagined visits",
        "The stronger the orange, the more of UCT's latest futures passed there.",
    ),
}
_STORY_LINES, _PICTURE_LINES, _BRIEF_LINES = 9.0, 12.0, 3.3


def has_insides(setup: WorldSetup) -> bool:
    return any(isinstance(learner, DynaQ | ModelBased | Uct) for learner in setup.learners)


class Pair(QWidget):
    def __init__(self, setup: WorldSetup, kind: type[WorldMap] = WorldMap) -> None:
        super().__init__()
        self.setup, self.panes = setup, (Pane("left", setup, kind), Pane("right", setup, kind))
        self.frame: Frame | None = None
        self.optima: Sequence[Optimum] = ()
        self.key, self.reading = ColourKey(), CellReading("", *(pane.board for pane in self.panes))
        self._shade, self._count = "q", 2
        column(
            (row(*((pane, 1) for pane in self.panes)), 1),
            row((self.reading, 1), self.key),
            on=self,
            spacing=4,
        )
        for pane in self.panes:
            pane.choice.activated.connect(self.redraw)
            pane.sweeper.changed.connect(self.redraw)

    def seat(self, setup: WorldSetup, optimum: bool = True) -> None:
        """Offer its learners, and perhaps the optimum, before their first step. A choice made is kept."""
        self.setup, self.frame = setup, None
        entries = [
            *enumerate(setup.learner_names()),
            *[(OPTIMUM, "The optimum, by value iteration")] * optimum,
        ]
        for side, pane in enumerate(self.panes):
            pane.choice.refill(entries, min(side, len(entries) - 1))

    def forget_choices(self) -> None:
        for pane in self.panes:
            pane.choice.clear()

    def arrange(
        self, shade: str, explain: Explain, both: bool, beside: bool = True, brief: bool = False
    ) -> None:
        """With `beside`, a lone map has its explanation beside it, not under it. `brief` favours the maps."""
        self._shade, self._count, self.reading.hint = shade, 1 + both, SHADES[shade][1]
        lines = _PICTURE_LINES if explain is Explain.INSIDE and has_insides(self.setup) else _STORY_LINES
        if brief and lines == _STORY_LINES and self.panes[1].choice.currentData() != OPTIMUM:
            lines = _BRIEF_LINES
        for pane in self.panes:
            pane.arrange(explain, beside and not both, lines)
        self.panes[1].setVisible(
            both
        )  # last, or the window would widen for two panes that are each laid out alone
        self.redraw()

    def redraw(self) -> None:
        self.draw(glide=False, grow=False)

    def draw(self, glide: bool, grow: bool) -> None:
        panes, phase = self.panes[: self._count], self.setup.world.phase(self.frame.step if self.frame else 0)
        for pane in panes:
            if pane.choice.currentData() == OPTIMUM:
                pane.take_optimum(self.setup, phase, self.optima[phase] if self.optima else None)
            elif self.frame:
                pane.take_frame(self.frame, self._shade)
            else:
                pane.take_beginning(self.setup)
        scenes = [pane.scene for pane in panes]
        visits = Scale.of([scene.heat for scene in scenes if scene.heat is not None], counts=True)
        worth = Scale.of([scene.q for scene in scenes if scene.heat is None and scene.q is not None])
        for pane in panes:
            pane.draw(worth if pane.scene.heat is None else visits, glide, grow)
        shade = "q" if any(scene.heat is None for scene in scenes) else self._shade
        self.key.show_scale(worth if shade == "q" else visits, SHADES[shade][0])
