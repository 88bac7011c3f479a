"""Play: walk a fogged world against the learners."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import YOU
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import new_seed
from bandit_gui.core.words import counted, decimals_apart, number, percent
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.walk import Walk, rival_totals, surprise
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.views.world.scene import Scene
from bandit_gui.ui.views.world.walking import WalkingMap, move_pad
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import announce, label
from bandit_gui.ui.worker import Runner

_LENGTHS = (30, 100, 300, 1000)
_COLUMNS = {"Walker": "Everyone gets the same steps and the same slips.", "Reward": "All collected so far."}


class PlayView(QWidget):
    def __init__(self, document: Document[WorldSetup]) -> None:
        super().__init__()
        self._document = document
        self.walk: Walk | None = None
        self.rivals: Array | None = None  # worked out ahead of the person, on the worker
        self._began_with: WorldSetup | None = None
        self._runner = Runner(self)
        self.world_choice = Choice("World", {"surprise": "A surprise world", "own": "The world in Edit"})
        self.length_choice = Choice("Steps", {str(length): counted(length, "step") for length in _LENGTHS})
        self.length_choice.select("100")
        self.new_button = Button("New walk", self._again, icon="play", role="primary")
        self.board = WalkingMap("The fogged world. Walk with the arrow keys.", document.content.world.layout)
        self.steps_left, self.rules = label(role="title"), label(role="muted", wrap=True)
        self.news, self.table = label(role="strong", wrap=True), TableView("Scores")
        pad, self.move_buttons = move_pad(self._move)
        self.news.setAlignment(Qt.AlignmentFlag.AlignTop)
        side = column(self.steps_left, self.rules, (self.table, 1), row(STRETCH, pad, STRETCH))
        column(
            row(self.new_button, self.world_choice, self.length_choice, STRETCH),
            (row((card((self.board, 1), self.news), 5), (side, 3), spacing=12), 1),
            on=self,
        )
        self.setFocusProxy(self.board)
        self.board.moved.connect(self._move)
        self._runner.reported.connect(self._take_rivals)
        for choice in (self.world_choice, self.length_choice):
            choice.activated.connect(self._again)
        document.changed.connect(self._follow_setup)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_setup()

    def _follow_setup(self) -> None:
        if self.isVisible() and self._began_with != self._document.content:
            self._begin()

    def _again(self) -> None:
        self._begin()
        self.board.setFocus()

    def _begin(self) -> None:
        setup = self._began_with = self._document.content
        seed = new_seed()
        setup = (
            surprise(setup, seed)
            if self.world_choice.currentData() == "surprise"
            else replace(setup, seed=seed)
        )
        self._runner.stop()
        self.walk = self.rivals = None
        try:
            self.walk = Walk(setup, length := int(self.length_choice.currentData()))
        except InputError as error:
            self.board.show_scene(Scene(setup.world.layout, known={}))
            self.table.show_rows(_COLUMNS, [])
            self.steps_left.setText("No walk yet")
            self.news.setText(str(error))
            return
        self._runner.start(lambda pace: rival_totals(setup, length))
        rules = ["Collect as much as you can. An exit pays, and puts you back at the start."]
        if self.world_choice.currentData() == "surprise":
            rules.append(
                f"Here steps are free and never slip, and a fall costs {number(setup.world.cliff_cost)}."
            )
        if setup.world.step_cost:
            rules.append(f"Every step costs {number(setup.world.step_cost)}.")
        if setup.world.slip:
            rules.append(f"{percent(setup.world.slip)} of moves slip sideways.")
        self.rules.setText(" ".join(rules))
        self._show()

    def _move(self, move: int) -> None:
        if self.walk and not self.walk.finished:
            left = self.walk.cell
            self.walk.move(move)
            self.board.setFocus()
            self._show((left, self.walk.entered))
            announce(self, self.news.text())

    def _take_rivals(self, totals: Array) -> None:
        self.rivals = totals
        self._show_scores()

    def _show(self, trail: tuple[int, int] | None = None) -> None:
        walk = self.walk
        assert walk
        known = None if walk.finished else dict(walk.known)
        self.board.show_scene(
            Scene(walk.dynamics.layout, walker=walk.cell, trail=trail, known=known), glide=True
        )
        self.steps_left.setText(
            "The fog lifts" if walk.finished else f"{counted(walk.length - walk.steps, 'step')} left"
        )
        self._show_scores()

    def _show_scores(self) -> None:
        walk = self.walk
        assert walk
        names, styles = walk.setup.learner_names(), walk.setup.learner_styles()
        rivals = (
            self.rivals[:, walk.steps]
            if self.rivals is not None and walk.steps < self.rivals.shape[1]
            else None
        )
        totals = [walk.totals[-1], *([None] * len(names) if rivals is None else rivals.tolist())]
        lines = zip(["You", *names], totals, [YOU, *styles], strict=True)
        decimals = decimals_apart(total for total in totals if total is not None)
        rows = [
            Row((name, "…" if total is None else number(total, 3, decimals)), (name, total), style)
            for name, total, style in lines
        ]
        self.table.show_rows(_COLUMNS, rows)
        self.news.setText(
            walk.verdict(rivals)
            if walk.finished and rivals is not None
            else walk.deed or "Walk with the arrow keys. You see only what you have run into."
        )
