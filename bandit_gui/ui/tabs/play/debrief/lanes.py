"""A lane for each machine, with a mark for each pull, so that colour is not all that tells machines apart."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import letters
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.painting import RIGHT, draw_text

_LEAST_PIXELS = 5  # of a mark
_MOST_NAMED = 16


def lane_lines(machines: int) -> float:
    """The height, in lines of text, at which every lane has its name, unless there are very many."""
    return max(0.95 * min(machines, _MOST_NAMED), 4)


def name_lanes(painter: QPainter, strip: QRectF, machines: int) -> None:
    """To the left of the strip, as many as have room."""
    line, lane = painter.fontMetrics().height(), strip.height() / machines
    for place in range(0, machines, int(0.9 * line / lane) + 1):
        area = QRectF(
            strip.left() - 2 * line, strip.top() + (place + 0.5) * lane - line, 1.8 * line, 2 * line
        )
        draw_text(painter, area, letters(place), theme.colours.muted, RIGHT)


def marks(
    strip: QRectF, machines: int, choices: Array, kinds: Array, line: int
) -> Iterator[tuple[int, QRectF]]:
    """Each pull with its square. Of those that are of one kind and would cover each other, only the first."""
    lane, step = strip.height() / machines, strip.width() / len(choices)
    size = min(max(min(step, lane) - 1, _LEAST_PIXELS), 0.8 * line)
    across, down = (
        np.arange(len(choices)) * min(step / _LEAST_PIXELS, 1),
        choices * min(lane / _LEAST_PIXELS, 1),
    )
    cells = (kinds * len(choices) + across.astype(np.intp)) * machines + down.astype(np.intp)
    for played in np.unique(cells, return_index=True)[1].tolist():
        x, y = strip.left() + (played + 0.5) * step, strip.top() + (choices[played] + 0.5) * lane
        yield played, QRectF(x - size / 2, y - size / 2, size, size)
