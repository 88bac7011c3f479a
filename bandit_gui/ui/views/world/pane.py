"""One side of the Watch view: a learner on its board, and under it what goes on in its head."""

from dataclasses import replace
from enum import Enum

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, decimals_apart, number, numbers
from bandit_gui.gridworld.dynamics import dynamics_of
from bandit_gui.gridworld.evaluation import best_moves
from bandit_gui.gridworld.insides import Model, Search
from bandit_gui.gridworld.learners import Explorer
from bandit_gui.gridworld.optimum import Optimum
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.watch import Frame, Sight
from bandit_gui.ui.views.world.board import WorldMap
from bandit_gui.ui.views.world.model import ModelPicture
from bandit_gui.ui.views.world.scale import Scale
from bandit_gui.ui.views.world.scene import SIGNS, Scene
from bandit_gui.ui.views.world.tree import TreeView
from bandit_gui.ui.views.world.value_iteration import ValueIteration
from bandit_gui.ui.widgets.controls import Choice
from bandit_gui.ui.widgets.layouts import STRETCH, Pages, column, scrolling
from bandit_gui.ui.widgets.text import label, say, tip

OPTIMUM = "optimum"  # the entry after the learners in a pane's drop-down
_ON_A_MAP = {"Estimate q": "Q when it chose"}  # strategies word their working for machines
_TIE_BREAK = 1e-7  # of a value; a planner prefers the shorter of two equal ways by less than this
_HEIGHT_BESIDE_A_MAP = 24  # in lines


class Explain(Enum):
    INSIDE = "inside"  # a planner's model or tree; for any other learner, its latest step
    STEP = "step"
    NOTHING = "nothing"


def by_move(values: Array) -> str:
    decimals = decimals_apart(values.tolist(), alike=_TIE_BREAK)
    return "   ".join(
        f"{sign}\N{NO-BREAK SPACE}{number(value, decimals=decimals)}"
        for sign, value in zip(SIGNS, values.tolist(), strict=True)
    )


class Pane(QFrame):
    """Each `take_…` sets `scene`, which `draw` then shows on a scale that all the maps agree on."""

    def __init__(self, side: str, setup: WorldSetup, kind: type[WorldMap]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.choice = Choice(f"Who is on the {side}")
        self.choice.let_shrink()
        self.board = kind(f"The world, {side} side", setup.world.layout, self._details)
        self.scene = self.board.scene
        self.score = label(role="muted", wrap=True)
        self.score.setToolTip(tip("Policy value: what a trip is worth if it always follows its arrows."))
        self.deed, self.why = label(role="strong", wrap=True), label(wrap=True)
        self.working, self.lesson = label(role="muted", wrap=True), label(role="formula", wrap=True)
        self._pages = Pages()
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._story = self._pages.add(
            scrolling(self.deed, self.why, self.lesson, self.working, STRETCH, spacing=3)
        )
        self._story.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._story.setAccessibleName(f"The latest step, {side} side")
        self.model, self.tree = self._pages.add(ModelPicture()), self._pages.add(TreeView())
        self.sweeper = self._pages.add(ValueIteration())
        self.invitation = "Press Run, or Step for one move."
        self._sight: Sight | None = None
        self._dynamics, self._explain = dynamics_of(setup.world)[0], Explain.INSIDE
        self._body = column((self.board, 1), self._pages, spacing=4)
        column(self.choice, self.score, (self._body, 1), on=self, margin=8, spacing=4)
        self.board.pointed.connect(self._follow_pointer)

    def arrange(self, explain: Explain, alone: bool, lines: float) -> None:
        """The explanation's size never depends on what it says, so that the board does not jump."""
        line, directions = self.fontMetrics().height(), QBoxLayout.Direction
        self._explain = explain
        self._pages.setVisible(explain is not Explain.NOTHING)
        self._body.setDirection(directions.LeftToRight if alone else directions.TopToBottom)
        self._body.setStretchFactor(self._pages, int(alone))
        self._pages.setMinimumHeight(0 if alone else round(lines * line))
        self._pages.setMaximumHeight(round((_HEIGHT_BESIDE_A_MAP if alone else lines) * line))

    def take_beginning(self, setup: WorldSetup) -> None:
        place, dynamics = self.choice.currentData(), dynamics_of(setup.world)[0]
        learner, style = setup.learners[place], setup.learner_styles()[place]
        q = np.full((4, dynamics.size), learner.start_value if isinstance(learner, Explorer) else 0.0)
        self._sight, self._dynamics = None, dynamics
        self.scene = Scene(dynamics.layout, q, walker=dynamics.start, style=style)
        self.score.setText("It has not moved yet.")
        self._tell(self.invitation, learner.summary, "", "")
        self._pages.turn_to(self._story)

    def take_frame(self, frame: Frame, shade: str) -> None:
        place, world = self.choice.currentData(), frame.setup.world
        sight = self._sight = frame.sights[place]
        self._dynamics, heat = dynamics_of(world)[world.phase(frame.step)], None
        if shade != "q":
            heat = sight.tries.sum(axis=0) if shade == "visits" or sight.imagined is None else sight.imagined
        style, trail = frame.setup.learner_styles()[place], (sight.left, sight.entered)
        self.scene = Scene(
            self._dynamics.layout, sight.q, best_moves(sight.q), heat, sight.cell, style, trail
        )
        value, optimum = numbers([sight.policy_value, frame.optimal_value])
        worth = f"policy value {value}, at best {optimum}"
        if sight.policy_value == -np.inf:
            worth = "its policy walks in circles"
        working = "\n".join(
            f"{_ON_A_MAP.get(name, name)}:  {by_move(values)}" for name, values in sight.why.working.items()
        )
        self.score.setText(f"Collected {number(sight.total)} · {worth}")
        self._tell(sight.deed, sight.why.reason, working, sight.lesson)
        pages: dict[type, QWidget] = {Model: self.model, Search: self.tree}
        inside = sight.inside if self._explain is Explain.INSIDE else None
        self._pages.turn_to(pages.get(type(inside), self._story))

    def take_optimum(self, setup: WorldSetup, phase: int, optimum: Optimum | None) -> None:
        dynamics = self._dynamics = dynamics_of(setup.world)[phase]
        self._sight = None
        self.sweeper.set_world(dynamics)
        self._pages.turn_to(self.sweeper)
        if sweep := self.sweeper.sweep:
            changed = frozenset(divmod(cell, dynamics.layout.width) for cell in sweep.changed().tolist())
            self.scene = Scene(dynamics.layout, sweep.q, sweep.policy(), outlined=changed)
            self.score.setText(f"So far the start is worth {number(sweep.q[:, dynamics.start].max(), 4)}.")
        elif optimum:
            self.scene = Scene(
                dynamics.layout, optimum.q * dynamics.reachable, optimum.policy & dynamics.reachable
            )
            self.score.setText(f"The best trip is worth {number(optimum.value, 4)}.")
        else:
            self.scene = Scene(dynamics.layout)
            self.score.setText("No optimum is known.")

    def draw(self, scale: Scale, glide: bool, grow: bool) -> None:
        """With `glide` the walker is seen to move, and with `grow` a tree to grow."""
        self.board.show_scene(replace(self.scene, scale=scale), glide)
        if self._pages.currentWidget() is self.tree and (sight := self._sight):
            assert isinstance(sight.inside, Search) and self.scene.style is not None
            self.tree.show_search(sight.inside, self._dynamics.name(sight.left), self.scene.style, grow)

    def _follow_pointer(self) -> None:
        """The model and the sweep are shown for the cell that is pointed at, if one can stand there."""
        dynamics, page, sight = self._dynamics, self._pages.currentWidget(), self._sight
        pointed, width = self.board.pointed_cell(), dynamics.layout.width
        cell = None if pointed is None else pointed[0] * width + pointed[1]
        if cell is not None and not dynamics.reachable[cell]:
            cell = None
        if page is self.sweeper:
            self.sweeper.explain(cell)
        elif page is self.model and sight:
            assert isinstance(sight.inside, Model) and self.scene.style is not None
            cell = sight.left if cell is None else cell
            self.model.show_cell(sight.inside, dynamics, cell, sight.tries, self.scene.style)
        self.board.mark(divmod(cell, width) if page is self.model and cell is not None else None)

    def _tell(self, *texts: str) -> None:
        for widget, text in zip((self.deed, self.why, self.working, self.lesson), texts, strict=True):
            say(widget, text)

    def _details(self, cell: int) -> str:
        if self.scene.layout != self.board.scene.layout:  # the other map was redrawn first
            return ""
        parts = [] if self.scene.q is None else [f"Q  {by_move(self.scene.q[:, cell])}"]
        if sight := self._sight:
            parts.append(f"tries  {by_move(sight.tries[:, cell])}")
            if sight.imagined is not None:
                parts.append(counted(int(sight.imagined[cell]), "simulated visit"))
        return ";   ".join(parts)
