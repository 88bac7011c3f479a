"""One side of the Watch view: a learner on its board, with the story of its latest step."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame

from bandit_gui.core.words import counted, decimals_apart, number, numbers
from bandit_gui.gridworld.dynamics import dynamics_of
from bandit_gui.gridworld.evaluation import best_moves
from bandit_gui.gridworld.learners import Explorer
from bandit_gui.gridworld.optimum import Optimum
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.watch import Frame, Sight
from bandit_gui.ui.views.world.board import WorldMap
from bandit_gui.ui.views.world.scene import Scene
from bandit_gui.ui.widgets.controls import Choice
from bandit_gui.ui.widgets.layouts import STRETCH, column, scrolling
from bandit_gui.ui.widgets.text import label, tip

OPTIMUM = "optimum"  # the entry after the learners in a pane's drop-down
_SIGNS = "↑→↓←"
_TIE_BREAK = 1e-7  # of a value; a planner prefers the shorter of two equal ways by less than this
_STORY_LINES = 9


def _by_move(values: np.ndarray) -> str:
    decimals = decimals_apart(values.tolist(), alike=_TIE_BREAK)
    return "   ".join(
        f"{sign}\N{NO-BREAK SPACE}{number(value, decimals=decimals)}"
        for sign, value in zip(_SIGNS, values.tolist(), strict=True)
    )


class Pane(QFrame):
    def __init__(self, side: str, setup: WorldSetup) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.choice = Choice(f"Who is on the {side}")
        self.choice.let_shrink()
        self.board = WorldMap(f"The world, {side} side", setup.world.layout, self._details)
        self.score = label(role="muted", wrap=True)
        self.score.setToolTip(tip("Policy value: what a trip is worth if it always follows its arrows."))
        self.deed, self.why = label(role="strong", wrap=True), label(wrap=True)
        self.working, self.lesson = label(role="muted", wrap=True), label(role="formula", wrap=True)
        self._story = scrolling(self.deed, self.why, self.lesson, self.working, STRETCH, spacing=3)
        self._story.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._story.setAccessibleName(f"The latest step, {side} side")
        self._q: np.ndarray | None = None
        self._sight: Sight | None = None
        self._body = column((self.board, 1), self._story, spacing=4)
        column(self.choice, self.score, (self._body, 1), on=self, margin=8, spacing=4)

    def arrange(self, explain: bool, alone: bool) -> None:
        """The story has a fixed size, so that the board does not jump as it changes."""
        line, directions = self.fontMetrics().height(), QBoxLayout.Direction
        self._story.setVisible(explain)
        self._body.setDirection(directions.LeftToRight if alone else directions.TopToBottom)
        self._story.setMinimumSize(*((19 * line, 0) if alone else (0, _STORY_LINES * line)))
        self._story.setMaximumSize(*((19 * line, 10_000) if alone else (10_000, _STORY_LINES * line)))

    def show_beginning(self, setup: WorldSetup) -> None:
        place, dynamics = self.choice.currentData(), dynamics_of(setup.world)[0]
        learner, style = setup.learners[place], setup.learner_styles()[place]
        start_value = learner.start_value if isinstance(learner, Explorer) else 0.0
        self._sight, self._q = None, np.full((4, dynamics.size), start_value)
        self.board.show_scene(Scene(dynamics.layout, self._q, walker=dynamics.start, style=style))
        invitation = "Press Step for one move, or Run and turn the speed up."
        self._tell("It has not moved yet.", invitation, learner.summary, "", learner.formula())

    def show_frame(self, frame: Frame, shade: str, arrows: bool, glide: bool) -> None:
        place, world = self.choice.currentData(), frame.setup.world
        sight = self._sight = frame.sights[place]
        self._q, heat = sight.q, None
        if shade != "q":
            heat = sight.tries.sum(axis=0) if shade == "visits" or sight.imagined is None else sight.imagined
        layout, style = world.layouts()[world.phase(frame.step)], frame.setup.learner_styles()[place]
        policy, trail = best_moves(sight.q) if arrows else None, (sight.left, sight.entered)
        self.board.show_scene(Scene(layout, sight.q, policy, heat, sight.cell, style, trail), glide)
        value, optimum = numbers([sight.policy_value, frame.optimal_value])
        worth = f"policy value {value}, at best {optimum}"
        if sight.policy_value == -np.inf:
            worth = "its policy walks in circles"
        working = "\n".join(f"{name}:  {_by_move(values)}" for name, values in sight.why.working.items())
        self._tell(
            f"Collected {number(sight.total)} · {worth}", sight.deed, sight.why.reason, working, sight.lesson
        )

    def show_optimum(self, setup: WorldSetup, phase: int, optimum: Optimum | None, arrows: bool) -> None:
        dynamics = dynamics_of(setup.world)[phase]
        self._sight, self._q = None, None if optimum is None else optimum.q * dynamics.reachable
        policy = optimum.policy & dynamics.reachable if optimum and arrows else None
        self.board.show_scene(Scene(dynamics.layout, self._q, policy))
        self._tell(
            f"The best trip is worth {number(optimum.value, 4)}." if optimum else "No optimum is known.",
            "What the learners are trying to find.",
            "With the whole map in hand, value iteration repeats this in every cell until nothing changes.",
            "",
            "Q(cell, move) = the average of reward + γ×best Q there",
        )

    def _tell(self, *texts: str) -> None:
        for widget, text in zip(
            (self.score, self.deed, self.why, self.working, self.lesson), texts, strict=True
        ):
            widget.setText(text)
            widget.setVisible(bool(text))

    def _details(self, cell: int) -> str:
        parts = [] if self._q is None else [f"Q  {_by_move(self._q[:, cell])}"]
        if sight := self._sight:
            parts.append(f"tries  {_by_move(sight.tries[:, cell])}")
            if sight.imagined is not None:
                parts.append(counted(int(sight.imagined[cell]), "simulated visit"))
        return ";   ".join(parts)
