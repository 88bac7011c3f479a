"""What a step is about to run on, shown while the student predicts."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import ignores_own_means, table_means
from bandit_gui.casino.game.payouts import machine_entries
from bandit_gui.casino.machines import Bernoulli, Drawn
from bandit_gui.core.words import counted, decimals_apart, number, numbers
from bandit_gui.gridworld.world import START, Layout, Tile, World
from bandit_gui.lessons.demonstration import Demonstration
from bandit_gui.lessons.samples import Market, Sampling
from bandit_gui.lessons.scatter import Scatter
from bandit_gui.lessons.secretary import Cutoffs
from bandit_gui.ui.tabs.lessons.pictures.candidates import queue_of
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.world.board import WorldMap
from bandit_gui.ui.views.world.scene import Scene
from bandit_gui.ui.widgets.layouts import card, column, row
from bandit_gui.ui.widgets.painting import draw_fitted
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import label

_MOST_MACHINES = 12
_FOOT = 30  # the height of a line under a machine, in the machine's units


class Showroom(Picture):
    """Machines or restaurants, each with a figure in its window."""

    def __init__(
        self, theme_key: str, windows: list[str], heading: str, caption: str, feet: Sequence[str] = ()
    ) -> None:
        super().__init__(heading)
        self._feet = feet
        self._theme_key, self._windows, self._caption = theme_key, windows, caption
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.redraw(14, f"{caption} {'; '.join([*windows, *feet])}")

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        line, count = self.line, len(self._windows)
        art.paint_backdrop(painter, QRectF(self.rect()), self._theme_key)
        art.paint_bunting(painter, QRectF(0, 12, self.width(), 44), self._theme_key)
        across = QRectF(line, 0, self.width() - 2 * line, 2 * line)
        draw_fitted(painter, across.translated(0, 70), self.accessibleName(), "white", 1.4 * line)
        draw_fitted(
            painter, across.translated(0, self.height() - 3 * line), self._caption, "white", 0.85 * line
        )
        room = QRectF(self.rect()).adjusted(line, 70 + 2.5 * line, -line, -3.5 * line)
        rows = 1 if count <= 4 else 2
        columns = math.ceil(count / rows)
        tall = art.SIZE.height() + _FOOT * max((len(foot.split("\n")) for foot in self._feet), default=0)
        scale = min(room.width() / columns / art.SIZE.width(), room.height() / rows / tall, 1.5)
        for place, shown in enumerate(self._windows):
            down, along = divmod(place, columns)
            painter.save()
            painter.translate(room.center())
            painter.scale(scale, scale)
            painter.translate((along - columns / 2) * art.SIZE.width(), (down - rows / 2) * tall)
            art.paint_machine(painter, self._theme_key, place, shown)
            for at, words in enumerate(self._feet[place].split("\n") if self._feet else ()):
                foot = QRectF(0, art.SIZE.height() + _FOOT * at, art.SIZE.width(), _FOOT)
                draw_fitted(painter, foot, words, art.GOLD, 24)
            painter.restore()


def _span(means: Sequence[float]) -> str:
    low, high = number(min(means), 2), number(max(means), 2)
    return low if low == high else f"{low} to {high}"


def casino_preview(experiment: Experiment) -> QWidget:
    entries = machine_entries(experiment)
    means = [entry.expected() for entry in entries[:_MOST_MACHINES] if not isinstance(entry, Drawn)]
    windows = [
        "?"
        if isinstance(entry, Drawn)
        else f"{number(100 * entry.p, 2, decimals_apart(means, 1) - 2)}%"
        if isinstance(entry, Bernoulli)
        else number(entry.expected(), 3, decimals_apart(means))
        for entry in entries[:_MOST_MACHINES]
    ]
    figure = "chance to win" if isinstance(entries[0], Bernoulli) else "true mean"
    caption = f"Each window shows the machine's {figure}{' at the start' * bool(experiment.change)}. "
    caption += "The players cannot see it."
    if "?" in windows:
        caption = "The machines get new hidden means in every run."
    if (moving := table_means(experiment)) and (experiment.contexts or ignores_own_means(experiment)):
        windows = [_span(means) for means in moving[:_MOST_MACHINES]]
        caption = "Each window shows how low and how high the true mean goes. The players cannot see it."
    if len(entries) > len(windows):
        caption = f"These are the first {len(windows)}. {caption}"
    sizes = (len(entries), "machine"), (experiment.rounds, "round"), (experiment.runs, "run")
    return Showroom("casino", windows, "  ·  ".join(counted(*size) for size in sizes), caption)


def world_preview(world: World) -> QWidget:
    titles = ["The world", f"After step {number(world.change_after or 0)}"]
    maps = [
        column(label(title, "heading"), (WorldMap(title, layout), 1))
        for title, layout in zip(titles, world.layouts(), strict=False)
    ]
    key = "The flag is the start. An exit pays the reward on it, and leads back to the start. "
    return card((row(*maps), 1), label(key + "The learners cannot see this map.", "muted", wrap=True))


def _gale_preview(cells: int) -> QWidget:
    height = math.isqrt(cells)
    layout = Layout.of({(0, 0): Tile(START)}, height, math.ceil(cells / height))
    board = WorldMap("A world in a gale", layout)
    board.show_scene(Scene(layout, walker=0, style=0, outlined=frozenset(list(layout.tiles())[:cells])))
    return card((board, 1), label("One move, and the walker may land on any outlined cell.", "muted"))


def demonstration_preview(setup: Demonstration) -> QWidget:
    if isinstance(setup, Cutoffs):
        heading = f"{counted(setup.candidates, 'candidate')}  ·  {counted(setup.runs, 'queue')}"
        return card(label(heading, "heading"), (queue_of(setup), 1))
    if isinstance(setup, Scatter):
        return _gale_preview(setup.cells)
    assert isinstance(setup, Sampling)
    means = numbers(setup.means().tolist())
    if isinstance(setup, Market):
        heading = f"{counted(setup.rounds, 'round')}  ·  {counted(setup.runs, 'run')}"
        return Showroom(
            "casino", means, heading, "Each window shows the true mean. The players cannot see it."
        )
    caption = "Each sign shows the true mean. The diners cannot see it."
    return Showroom("restaurants", means, counted(setup.runs, "diner"), caption)
