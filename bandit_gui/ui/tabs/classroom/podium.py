"""An empty podium, which shows what collecting the results leads to."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bandit_gui.casino.classroom.reveal.podiums import PodiumStep
from bandit_gui.ui.tabs.classroom.reveal.brush import STAGE
from bandit_gui.ui.tabs.classroom.reveal.people import paint_steps
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.picture import Picture


class EmptyPodium(Picture):
    def __init__(self) -> None:
        super().__init__("An empty podium")
        self.redraw(4, "Who will stand on it?")

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        scene, steps = QRectF(self.rect()), STAGE.adjusted(-120, 60, 120, 70)
        art.paint_backdrop(painter, scene, "casino")
        scale = min(scene.width() / steps.width(), scene.height() / steps.height(), 0.5)
        painter.translate(scene.center() - steps.center() * scale)
        painter.scale(scale, scale)
        paint_steps(painter, [PodiumStep(place, ["?"], "") for place in (1, 2, 3)], 1)
