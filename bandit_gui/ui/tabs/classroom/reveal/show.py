"""The slides on a whole screen, stepped through by a clicker, the keys or the mouse."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QWidget

from bandit_gui.casino.classroom.reveal.flow import FlowSlide
from bandit_gui.casino.classroom.reveal.podiums import PodiumSlide
from bandit_gui.casino.classroom.reveal.slides import OpeningSlide, Slide, WordSlide
from bandit_gui.casino.classroom.reveal.standing import StandingSlide
from bandit_gui.casino.classroom.reveal.truth import TruthSlide
from bandit_gui.ui.tabs.classroom.reveal import machines, people
from bandit_gui.ui.tabs.classroom.reveal.brush import SLIDE, SMALLEST, WHITE, paragraph, words
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.machines.art import PALE
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.keys import ENTER_KEYS
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.painting import fill, smooth_painter
from bandit_gui.ui.widgets.text import announce

Key = Qt.Key
# Clickers send Page Down and Page Up, or arrows.
_ONWARD = (Key.Key_PageDown, Key.Key_Right, Key.Key_Down, Key.Key_Space, *ENTER_KEYS)
_BACK = (Key.Key_PageUp, Key.Key_Left, Key.Key_Up, Key.Key_Backspace)
# Each kind's picture, given a phase from 0 to 1, and the milliseconds in which it builds up.
_PICTURES: dict[type, tuple[Callable[[QPainter, Any, float], None], int]] = {
    OpeningSlide: (machines.paint_opening, 0),
    TruthSlide: (machines.paint_truth, 2000),
    FlowSlide: (machines.paint_flow, 6000),
    StandingSlide: (people.paint_standing, 1200),
    PodiumSlide: (people.paint_podium, 3000),
    WordSlide: (people.paint_word, 0),
}


class Show(QDialog):
    """A slide's sentence waits for its picture. A press while that builds up completes it."""

    def __init__(self, parent: QWidget, slides: dict[str, Slide]) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("The reveal")
        self._slides, self.place = list(slides.items()), 0
        self._building = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._building.valueChanged.connect(lambda: self.update())
        self._building.finished.connect(self.update)
        self.back_button = Button(action=self._back, icon="left", tooltip="Back (Page Up)")
        self.next_button = Button(action=self._onward, icon="right", tooltip="Next (Page Down)")
        self.close_button = Button(action=self.reject, icon="close", tooltip="Close (Esc)")
        buttons = self.back_button, self.next_button, self.close_button
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # or it would take a clicker's Space and arrows
        column(STRETCH, row(STRETCH, *buttons), on=self, margin=10)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.resize(parent.window().size())
        self.setWindowState(Qt.WindowState.WindowFullScreen)
        self._turn_to(0)

    @property
    def slide(self) -> Slide:
        return self._slides[self.place][1]

    @property
    def is_building(self) -> bool:
        return self._building.state() == QVariantAnimation.State.Running

    def _onward(self) -> None:
        if self.is_building:
            self._turn_to(self.place)
        elif self.place + 1 < len(self._slides):
            self._turn_to(self.place + 1, builds=theme.animations)

    def _back(self) -> None:
        self._turn_to(max(self.place - 1, 0))

    def _turn_to(self, place: int, builds: bool = False) -> None:
        self.place = place
        self._building.stop()
        if builds and (length := _PICTURES[type(self.slide)][1]):
            self._building.setDuration(length)
            self._building.start()
        self.back_button.setEnabled(place > 0)
        self.next_button.setEnabled(place + 1 < len(self._slides))
        self.setAccessibleDescription(said := _in_words(self.slide))
        announce(self, said)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():  # a held button must not race to the word
            return
        if event.key() in _ONWARD:
            self._onward()
        elif event.key() in _BACK:
            self._back()
        elif event.key() in (Key.Key_Home, Key.Key_End):
            self._turn_to(0 if event.key() == Key.Key_Home else len(self._slides) - 1)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.childAt(event.position().toPoint()):
            self._onward()

    def paintEvent(self, event: QPaintEvent) -> None:
        title, slide = self._slides[self.place]
        scale = min(self.width() / SLIDE.width(), self.height() / SLIDE.height())
        with smooth_painter(self) as painter:
            art.paint_backdrop(painter, QRectF(self.rect()).adjusted(-10, -10, 10, 10), "casino")
            painter.translate(QRectF(self.rect()).center() - SLIDE.center() * scale)
            painter.scale(scale, scale)
            words(painter, QRectF(0, 18, SLIDE.width(), 50), title, art.GOLD)
            if not self.is_building:
                paragraph(painter, QRectF(50, 66, 1500, 150), slide.finding.headline, WHITE, 62, bold=True)
                paragraph(
                    painter, QRectF(70, 755, 1460, 100), slide.finding.detail, PALE, SMALLEST + 2, False
                )
            for place in range(len(self._slides)):
                dot = QRectF(SLIDE.center().x() + 30 * (place - len(self._slides) / 2) + 8, 868, 14, 14)
                fill(painter, dot, WHITE, 1 if place == self.place else 0.25, 7)
            _PICTURES[type(slide)][0](
                painter, slide, self._building.currentValue() if self.is_building else 1.0
            )


def _in_words(slide: Slide) -> str:
    parts = [slide.finding.headline, slide.finding.detail]
    if isinstance(slide, PodiumSlide):
        parts += [f"{step.place}: {', '.join(step.names[:10])}, {step.figure}." for step in slide.steps]
    return " ".join([*parts, slide.word] if isinstance(slide, WordSlide) else parts)
