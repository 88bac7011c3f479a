"""One side of the Watch view: a learner on its board, with the story of its latest step."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from bandit_gui.core.words import counted, number
from bandit_gui.gridworld.dynamics import dynamics_of
from bandit_gui.gridworld.evaluation import best_moves
from bandit_gui.gridworld.learners import Explorer
from bandit_gui.gridworld.optimum import Optimum
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.watch import Frame, Sight
from bandit_gui.ui.gridworld.board import Board
from bandit_gui.ui.gridworld.scene import Scene
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.basics import STRETCH, Choice, column, label, scrolling, tip

OPTIMUM = "optimum"  # the entry after the learners in a pane's drop-down
_SIGNS = "↑→↓←"
_STORY_LINES = 9


def _by_move(values: np.ndarray) -> str:
    return "   ".join(f"{sign} {number(value)}" for sign, value in zip(_SIGNS, values.tolist(), strict=True))


class Pane(QFrame):
    def __init__(self, side: str, setup: WorldSetup) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.choice = Choice(f"Who is on the {side}")
        self.choice.let_shrink()
        self.board = Board(f"The world, {side} side", setup.world.layout, self._details)
        self.score = label(role="muted", wrap=True)
        self.score.setToolTip(tip("Policy value: what a trip is worth if it always follows its arrows."))
        self.deed, self.why = label(role="strong", wrap=True), label(wrap=True)
        self.working, self.lesson = label(role="muted", wrap=True), label(role="formula", wrap=True)
        self._story = scrolling(self.deed, self.why, self.working, self.lesson, STRETCH, spacing=3)
        self._story.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._story.setAccessibleName(f"The latest step, {side} side")
        self._q: np.ndarray | None = None
        self._sight: Sight | None = None
        column(self.choice, self.score, (self.board, 1), self._story, on=self, margin=8, spacing=4)
        theme.changed.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        """A fixed height, so that the board does not jump as the story changes."""
        self._story.setFixedHeight(_STORY_LINES * self.fontMetrics().height())

    def show_learner(
        self, setup: WorldSetup, frame: Frame | None, shade: str, arrows: bool, glide: bool
    ) -> None:
        place, layout = (
            self.choice.currentData(),
            setup.world.layouts()[setup.world.phase(frame.step if frame else 0)],
        )
        learner, style = setup.learners[place], setup.learner_styles()[place]
        sight = self._sight = frame.sights[place] if frame else None
        if sight is None or frame is None:
            self._q = np.full(
                (4, layout.height * layout.width),
                learner.start_value if isinstance(learner, Explorer) else 0.0,
            )
            start = dynamics_of(setup.world)[0].start
            self.board.show_scene(Scene(layout, self._q if shade == "q" else None, walker=start, style=style))
            self._tell(
                "It has not moved yet.",
                "Press Step for one move, or Run and turn the speed up.",
                learner.summary,
                "",
                learner.formula(),
            )
            return
        self._q, visits = sight.q, sight.tries.sum(axis=0)
        heat = (
            None
            if shade == "q"
            else sight.imagined
            if shade == "imagined" and sight.imagined is not None
            else visits
        )
        policy = best_moves(sight.q) if arrows else None
        trail = sight.left, sight.entered
        self.board.show_scene(Scene(layout, sight.q, policy, heat, sight.cell, style, trail), glide)
        self._tell(
            f"Collected {number(sight.total)} · policy value {number(sight.policy_value)}, "
            f"at best {number(frame.optimal_value)}",
            sight.deed,
            sight.why.reason,
            "\n".join(
                f"{name}:  {_by_move(values)}"
                for name, values in sight.why.working.items()
                if name != "Score" or "Bonus" not in sight.why.working
            ),
            sight.lesson,
        )

    def show_optimum(self, setup: WorldSetup, phase: int, optimum: Optimum | None, arrows: bool) -> None:
        dynamics = dynamics_of(setup.world)[phase]
        self._sight, self._q = None, None if optimum is None else optimum.q * dynamics.reachable
        policy = optimum.policy() & dynamics.reachable if optimum and arrows else None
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
