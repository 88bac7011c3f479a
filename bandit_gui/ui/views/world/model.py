"""A planner's model of one cell, above the truth."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, listed, number, percent
from bandit_gui.gridworld.cells import MOVES, OFFSETS
from bandit_gui.gridworld.dynamics import Dynamics
from bandit_gui.gridworld.insides import Model
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.world.scene import SIGNS
from bandit_gui.ui.widgets.painting import draw_fitted, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture

_KEY = "The middle of a cross is {}. Each box gives the chance to end up there."


@dataclass(frozen=True)
class Prospect:
    """What one move is held to do."""

    leads: dict[int, float]  # the chance of each cell; none if nothing is known
    pays: float

    def words(self, dynamics: Dynamics) -> str:
        if not self.leads:
            return "nothing is known"
        places = [f"{dynamics.name(there)} ({percent(chance)})" for there, chance in self.leads.items()]
        return f"it leads to {listed(places, 5)}, and pays {number(self.pays)}"


class ModelPicture(Picture):
    def __init__(self) -> None:
        super().__init__("Its model, and the truth")
        self.believed: list[Prospect] = []  # one for each move
        self.true: list[Prospect] = []

    def show_cell(self, model: Model, dynamics: Dynamics, cell: int, tries: Array, style: int) -> None:
        self.cell, self._dynamics, self._style = cell, dynamics, style
        self._tries = [counted(int(count), "try", "tries") for count in tries[:, cell]]
        self.believed, self.true = (
            [Prospect(each.leads(cell, move), float(each.rewards[move, cell])) for move in range(len(MOVES))]
            for each in (model, Model.true(dynamics))
        )
        sentences = [
            f"{move} from {dynamics.name(cell)}, after {tried}. In its model {believed.words(dynamics)}. "
            f"In truth {true.words(dynamics)}."
            for move, tried, believed, true in zip(MOVES, self._tries, self.believed, self.true, strict=True)
        ]
        self.redraw(11, "\n".join(sentences))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        line, colours, name = self.line, theme.colours, self._dynamics.name(self.cell)
        margin, top = 3.8 * line, 1.3 * line
        wide, high = (self.width() - margin) / len(MOVES), (self.height() - top - 1.1 * line) / 2
        footer = QRectF(0, self.height() - line, self.width(), line)
        rows = (
            ("It thinks", self.believed, colours.of(self._style).name()),
            ("In truth", self.true, colours.muted),
        )
        for place, (title, prospects, colour) in enumerate(rows):
            band = QRectF(0, top + place * high, self.width(), high - 3)
            fill(painter, band, colours.window, radius=5)
            draw_text(painter, band.adjusted(4, 0, 0, 0), title, colours.text)
            painter.save()
            for move, prospect in enumerate(prospects):
                area = QRectF(margin + move * wide, band.top() + 3, wide, band.height() - 3)
                self._draw_cross(painter, area, prospect, colour)
            painter.restore()
        set_bold(painter, True)
        draw_text(painter, QRectF(4, 0, margin, top), name, colours.text)
        for move, tried in enumerate(self._tries):
            area = QRectF(margin + move * wide, 0, wide, top)
            draw_fitted(painter, area, f"{SIGNS[move]} {tried}", colours.text, 0.74 * line)
        draw_fitted(painter, footer, _KEY.format(name), colours.muted, 0.68 * line, bold=False)

    def _draw_cross(self, painter: QPainter, area: QRectF, prospect: Prospect, colour: str) -> None:
        line, colours, columns = self.line, theme.colours, self._dynamics.layout.width
        box = QRectF(0, 0, min(area.width() / 3.4, 2.6 * line), (area.height() - line) / 3)
        row, column = divmod(self.cell, columns)
        chances = {
            (there // columns - row, there % columns - column): chance
            for there, chance in prospect.leads.items()
        }
        for down, right in ((0, 0), *OFFSETS):
            box.moveCenter(area.center() + QPointF(right * box.width(), down * box.height() - line / 2))
            painter.setPen(QColor(colours.edge))
            painter.setBrush(QColor(colours.surface))
            painter.drawRoundedRect(box, 2, 2)
            if chance := chances.get((down, right)):
                fill(painter, box, colour, 0.1 + 0.4 * chance, radius=2)
                draw_fitted(painter, box, percent(chance), colours.text, 0.66 * line, bold=False)
            elif not chances and (down, right) == (0, 0):
                draw_fitted(painter, box, "?", colours.muted, 0.8 * line)
        pays = f"pays {number(prospect.pays, 2)}" if chances else "not tried"
        draw_fitted(
            painter, area.adjusted(0, area.height() - line, 0, 0), pays, colours.muted, 0.7 * line, bold=False
        )
