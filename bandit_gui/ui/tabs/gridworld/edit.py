"""Edit: paint the map."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QWidget

from bandit_gui.core.settings import Settings, about
from bandit_gui.core.words import listed, number
from bandit_gui.gridworld.cells import MAX_SIDE, Cell
from bandit_gui.gridworld.dynamics import Dynamics, dynamics_of
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.world import CLIFF, EXIT, FLOOR, START, WALL, RewardAmount, Tile, World
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.tabs.gridworld.solver import Solver
from bandit_gui.ui.views.world.board import ARROW_KEYS, CellReading, WorldMap
from bandit_gui.ui.views.world.scene import Scene
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.keys import DELETE_KEYS, ENTER_KEYS, character_of
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.text import announce, label


@dataclass(frozen=True)
class Tool:
    title: str
    key: str
    ground: str
    icon: str
    help: str
    deed: str  # for Undo
    pays: bool = False


_EXIT_HELP = "Pays the amount and ends the trip; the next begins at the start."
_REWARD_HELP = "Pays the amount on every arrival. A negative one is mud."
ERASER = Tool(
    "Floor", "F", FLOOR, "eraser", "Erases, as the right mouse button and Delete do.", "paint the floor"
)
TOOLS = (
    Tool("Wall", "W", WALL, "bricks", "Blocks the way.", "paint the wall"),
    Tool("Exit", "E", EXIT, "exit", _EXIT_HELP, "paint the exit", pays=True),
    Tool("Reward", "R", FLOOR, "coin", _REWARD_HELP, "paint the reward", pays=True),
    Tool("Cliff", "C", CLIFF, "cliff", "Costs dearly, and leads back to the start.", "paint the cliff"),
    Tool("Start", "S", START, "flag", "Where every trip begins.", "paint the start"),
    ERASER,
)
_HINT = "Click or drag to paint. Or move with the arrow keys, and paint with Space or a tool's first letter."


class Brush(Settings, frozen=True, kw_only=True):
    amount: Annotated[RewardAmount, about("Amount", "What the next exit or reward that you paint pays.")] = (
        1.0
    )
    height: Annotated[int, about("Rows", "The map's height.", ge=1, le=MAX_SIDE)] = 1
    width: Annotated[int, about("Columns", "The map's width.", ge=1, le=MAX_SIDE)] = 1


class Easel(WorldMap):
    """A stroke is reported while it grows and again when it ends, so that it is undone as one."""

    stroked = Signal(object, object, bool)  # the cells, the tool (None: the chosen one), whether it ended

    _stroke: tuple[Cell, ...] = ()
    _tool: Tool | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._tool = ERASER if event.button() == Qt.MouseButton.RightButton else None
        self._extend(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons():
            self._extend(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        stroke, self._stroke = self._stroke, ()
        if stroke:
            self.stroked.emit(stroke, self._tool, True)

    def _extend(self, event: QMouseEvent) -> None:
        cell = self.cell_at(event.position())
        if cell is None or self._stroke[-1:] == (cell,):
            return
        previous = self._stroke[-1] if self._stroke else cell
        steps = max(abs(cell[0] - previous[0]), abs(cell[1] - previous[1]))  # a quick drag skips cells
        self._stroke += tuple(map(tuple, np.linspace(previous, cell, steps + 1).round().astype(int).tolist()))
        self.cursor_cell = cell
        self.stroked.emit(self._stroke, self._tool, False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cells = Qt.Key(event.key()), [self.cursor_cell]
        tool = ERASER if key in DELETE_KEYS else {each.key: each for each in TOOLS}.get(character_of(event))
        if tool is None and key not in (Qt.Key.Key_Space, *ENTER_KEYS):
            super().keyPressEvent(event)
            if key not in ARROW_KEYS or not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                return
            cells.append(self.cursor_cell)
        self.stroked.emit(cells, tool, True)
        announce(self, self.reading())


def _walled_off(dynamics: Dynamics) -> str:
    """Nothing is said of a world with no way out at all, as the tab does that."""
    names = [dynamics.name(cell) for cell in dynamics.walled_off()]
    if not names or not dynamics.has_way_out:
        return ""
    if len(names) == 1:
        return f"The reward at {names[0]} is walled off: no way leads there from the start."
    return f"The rewards at {listed(names)} are walled off: no way leads there from the start."


class EditView(QWidget):
    def __init__(self, document: Document[WorldSetup], solver: Solver) -> None:
        super().__init__()
        self._document, self._solver = document, solver
        self.board = Easel("Map", document.content.world.layout, self._worth)
        self.form = Form(Brush(), in_a_row=True)
        self.form.setMaximumWidth(300)
        self.tools = {
            tool: Button(tool.title, icon=tool.icon, tooltip=f"{tool.help} ({tool.key})") for tool in TOOLS
        }
        self._group = QButtonGroup(self)
        for button in self.tools.values():
            button.setCheckable(True)
            self._group.addButton(button)
        self.tools[TOOLS[0]].setChecked(True)
        self.phase = Choice("Map to paint", {"before": "Before the change", "after": "After the change"})
        self.best_box = QCheckBox("Show the best moves")
        self.clear_button = Button("Clear", self._clear, icon="remove", role="quiet", tooltip="Erase the map")
        self.best_value, self.warning = label(role="strong"), Banner()
        top = row(self.best_value, STRETCH, self.best_box)
        column(
            row(*self.tools.values(), STRETCH, self.clear_button, spacing=4),
            row(self.form, STRETCH, column(STRETCH, self.phase)),
            (card(top, (self.board, 1), self.warning, CellReading(_HINT, self.board)), 1),
            on=self,
        )
        self.board.stroked.connect(self._paint)
        self.form.edited.connect(self._resize)
        for signal in (
            document.changed,
            solver.changed,
            self.phase.currentIndexChanged,
            self.best_box.toggled,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _phase(self) -> int:
        return min(self.phase.currentIndex(), len(self._document.content.world.layouts()) - 1)

    def _refresh(self) -> None:
        world, optima = self._document.content.world, self._solver.optima
        self.phase.setVisible(world.change_after is not None)
        self.form.show_settings(
            replace(self.form.settings, height=world.layout.height, width=world.layout.width)
        )
        optimum = optima[self._phase()] if optima else None
        self.best_value.setText(f"The best trip is worth {number(optimum.value, 4)}." if optimum else "")
        self.warning.say(_walled_off(dynamics_of(world)[self._phase()]))
        arrows = None
        if optimum and self.best_box.isChecked():
            arrows = optimum.policy & dynamics_of(world)[self._phase()].reachable
        self._show(world, arrows)

    def _show(self, world: World, arrows: np.ndarray | None = None) -> None:
        before, after = world.layout.tiles(), world.layouts()[-1].tiles()
        changes = frozenset(cell for cell in before if before[cell] != after[cell])
        self.board.show_scene(Scene(world.layouts()[self._phase()], arrows=arrows, outlined=changes))

    def _worth(self, cell: int) -> str:
        phase, optima = self._phase(), self._solver.optima
        if not optima or not dynamics_of(self._document.content.world)[phase].reachable[cell]:
            return "cannot be reached" if optima else ""
        return f"worth {number(optima[phase].q[:, cell].max(), 4)} with the best moves"

    def _paint(self, cells: list[Cell], tool: Tool | None, ended: bool) -> None:
        commit_typing()
        tool = tool or next(each for each, button in self.tools.items() if button.isChecked())
        assert isinstance(self.form.settings, Brush)
        tile = Tile(tool.ground, self.form.settings.amount if tool.pays else 0.0)
        # Dragging the start must not wipe what it passes over.
        world = self._document.content.world.painted(
            cells[-1:] if tool.ground == START else cells, tile, self._phase()
        )
        if ended:
            self._set(world, tool.deed)
        else:
            self._show(world)

    def _clear(self) -> None:
        world = self._document.content.world
        self._set(world.painted(world.layout.tiles(), Tile(), self._phase()), "clear the map")

    def _resize(self, brush: Brush) -> None:
        self._set(self._document.content.world.resized(brush.height, brush.width), "resize the map")

    def _set(self, world: World, deed: str) -> None:
        setup = self._document.content
        if [each.tiles() for each in world.layouts()] != [each.tiles() for each in setup.world.layouts()]:
            # The preset's words describe a map that is no longer this one.
            self._document.edit(replace(setup, world=world, title="", description=""), deed)
        else:
            self._refresh()
