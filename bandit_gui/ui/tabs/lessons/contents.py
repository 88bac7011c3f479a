"""The list of lessons, with how far the student has come."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from bandit_gui.core.words import counted
from bandit_gui.lessons.lesson import lessons
from bandit_gui.ui.tabs.lessons import progress
from bandit_gui.ui.tabs.lessons.parts import Tile
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.controls import Button, icon_pixmap
from bandit_gui.ui.widgets.dialogs import ask
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.picture import Picture, fill
from bandit_gui.ui.widgets.text import label

_COLUMNS = 3
_BADGE_LINES = 3


class _Badge(Picture):
    """A lesson's number, or a tick once it is finished."""

    def __init__(self, place: int) -> None:
        super().__init__(f"Lesson {place + 1}")
        self.place, self.finished = place, False
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.redraw(_BADGE_LINES, "")

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * _BADGE_LINES * self.line

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        area, inset = QRectF(self.rect()), self.width() // 5
        fill(painter, area, art.machine_colour(self.place), radius=area.width() / (2 if self.finished else 4))
        if self.finished:
            painter.drawPixmap(
                self.rect().adjusted(inset, inset, -inset, -inset), icon_pixmap("tick", "white")
            )
        else:
            art.write(painter, area, str(self.place + 1), "white", 1.5 * self.line)


class _Entry(Tile):
    def __init__(self, place: int, name: str, action: Callable[[], object]) -> None:
        lesson, badge, status = lessons()[name], _Badge(place), label(role="strong")
        words = label(lesson.title, "heading", wrap=True), label(lesson.description, "muted", wrap=True)
        super().__init__(action, badge, (column(STRETCH, *words, status, STRETCH, spacing=3), 1), margin=12)
        self._name, self._badge, self.status = name, badge, status
        self.setAccessibleName(f"Lesson {place + 1}: {lesson.title}")

    def refresh(self) -> None:
        lesson, done = lessons()[self._name], len(progress.done_steps(self._name))
        steps = counted(len(lesson.steps), "step")
        self._badge.finished = done == len(lesson.steps)
        self._badge.update()
        self.status.setText(
            "Finished" if self._badge.finished else f"{done} of {steps} done" if done else steps
        )
        self.setAccessibleDescription(f"{lesson.description} {self.status.text()}.")


class Contents(QWidget):
    chosen = Signal(str)
    forgotten = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.entries = {
            name: _Entry(place, name, partial(self.chosen.emit, name)) for place, name in enumerate(lessons())
        }
        self.go_button = Button("Start", self._go_on, icon="play", role="primary")
        self.forget_button = Button("Forget my progress", self._forget, role="quiet")
        self._welcome = label(role="muted", wrap=True)
        grid = QGridLayout()
        grid.setSpacing(10)
        for place, entry in enumerate(self.entries.values()):
            grid.addWidget(entry, *divmod(place, _COLUMNS))
            grid.setColumnStretch(place % _COLUMNS, 1)
        heading = column(
            label("Stay with what works, or try something new?", "title"), self._welcome, spacing=2
        )
        top = row((heading, 1), self.go_button)
        # Forgetting comes last, so that the focus never starts on it.
        lessons_list = scrolling((grid, 1), row(STRETCH, self.forget_button))
        column(top, (lessons_list, 1), on=self, spacing=12).setContentsMargins(0, 6, 0, 0)
        self.refresh()

    def refresh(self) -> None:
        for entry in self.entries.values():
            entry.refresh()
        names, waiting = list(lessons()), self._unfinished()
        has_begun = any(map(progress.done_steps, names))
        self.forget_button.setVisible(has_begun)
        self.go_button.setVisible(bool(waiting))
        if name := progress.next_lesson():
            self.go_button.setText(f"{'Go on' if has_begun else 'Start'} with lesson {names.index(name) + 1}")
        self._welcome.setText(
            f"You have finished {len(names) - len(waiting)} of {counted(len(names), 'lesson')}."
            + " Well done! Now see whether you can beat the strategies in Play." * (not waiting)
            if has_begun
            else "Each lesson takes a few minutes. You predict what will happen, run it, and find out why."
        )
        self.setFocusProxy(self.go_button if waiting else self.entries[names[0]])

    def _unfinished(self) -> list[str]:
        return [name for name in lessons() if progress.first_open_step(name) is not None]

    def _go_on(self) -> None:
        if name := progress.next_lesson():
            self.chosen.emit(name)

    def _forget(self) -> None:
        if ask(self, "Mark every lesson as not yet done?", lose="Forget my progress"):
            progress.forget_progress()
            self.refresh()
            self.setFocus()
            self.forgotten.emit()
