"""The path of lessons: how far the student has come, and the levels to play along the way."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.casino.game.ladder import ladder, level_number
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.words import counted
from bandit_gui.files.home.stars import StarBook
from bandit_gui.lessons.lesson import lessons
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.tabs.lessons import progress
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.faces import draw_face
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.views.stars import draw_stars, stars_in_words
from bandit_gui.ui.views.trail import Stop, Trail, TrailButton
from bandit_gui.ui.widgets.controls import Button, icon_pixmap
from bandit_gui.ui.widgets.dialogs import ask
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.painting import draw_fitted, draw_hover_and_focus, draw_text, fill, smooth_painter
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import label, tip


class _Scene(Picture):
    """A lesson's picture, with its number in a corner, and a tick once it is passed."""

    def __init__(self, name: str, number: int) -> None:
        super().__init__(f"Lesson {number}")
        self._number, self.is_passed = number, False
        self._drawing = QSvgRenderer(str(RESOURCES / "lessons" / "pictures" / f"{name}.svg"), self)
        self._drawing.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        self.redraw(3, "")

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        area, side = QRectF(self.rect()), 1.4 * self.line
        art.paint_backdrop(painter, area, "casino")
        self._drawing.render(painter, area.adjusted(side, 3, -side, -3))
        badge = QRectF(5, 5, side, side)
        fill(painter, badge, "white", radius=side / 2)
        draw_fitted(painter, badge, str(self._number), art.INK, 0.8 * self.line)
        if self.is_passed:
            badge.moveRight(area.right() - 5)
            fill(painter, badge, art.machine_colour(2), radius=side / 2)
            painter.drawPixmap(badge.toRect().adjusted(3, 3, -3, -3), icon_pixmap("tick", "white"))


class _LevelButton(TrailButton):
    """The opponent's face, the level's title and the stars earned there."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._level, self.stars = ladder()[name], 0
        self.setText(f"Play level {level_number(name)}: {self._level.setup.title}")
        self.setToolTip(tip(f"{self.text()}\n{self._level.twist}"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_stars(self, stars: int) -> None:
        self.stars = stars
        self.setAccessibleDescription(stars_in_words(stars))

    def sizeHint(self) -> QSize:
        return QSize(4, 2) * self.fontMetrics().height() + QSize(0, 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        line, area = self.fontMetrics().height(), QRectF(self.rect())
        with smooth_painter(self) as painter:
            fill(painter, area, theme.colours.window, radius=8)
            draw_hover_and_focus(painter, self, 8)
            font, title = painter.font(), self._level.setup.title
            font.setPointSizeF(0.9 * font.pointSizeF())
            painter.setFont(font)
            face = QRectF(3, 0, 1.5 * line, area.height())
            words = QRectF(face.right() + 4, 2, area.width() - face.right() - 5, line)
            if painter.fontMetrics().horizontalAdvance(title) >= words.width():  # it takes the face's room
                face = QRectF(5, line + 1, line, line)
                words.setLeft(5)
            draw_face(painter, face, self._level.opponent)
            draw_stars(painter, QRectF(face.right() + 4, line + 3, 2.3 * line, 0.72 * line), self.stars)
            draw_text(painter, words, title, theme.colours.text)


class _Entry(Stop):
    def __init__(self, name: str, number: int, play: Callable[[str], object]) -> None:
        super().__init__()
        self._name, self._lesson, self._scene = name, lessons()[name], _Scene(name, number)
        self.status, title = label(role="muted"), label(self._lesson.title, "strong", wrap=True)
        self.levels = {key: _LevelButton(key) for key, level in ladder().items() if level.lesson == name}
        for key, button in self.levels.items():
            button.clicked.connect(lambda *_, key=key: play(key))
        for part in (self._scene, title, self.status):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        shares = ((button, len(ladder()[key].setup.title)) for key, button in self.levels.items())
        levels = row(*shares, spacing=4)
        column((self._scene, 1), title, self.status, levels, on=self, margin=9, spacing=2)
        self.setText(f"Lesson {number}: {self._lesson.title}")
        self.setToolTip(tip(self._lesson.description))

    def refresh(self, is_next: bool, stars: dict[str, int]) -> None:
        done, steps = len(progress.done_steps(self._name)), counted(len(self._lesson.steps), "step")
        self.is_next = is_next
        self.is_passed = self._scene.is_passed = progress.is_passed(self._name)
        if self.is_passed or progress.is_read(self._name):
            self.status.setText("Passed" if self.is_passed else "Only the task is left")
        else:
            self.status.setText(f"{done} of {steps} done" if done else steps)
        self.setAccessibleDescription(f"{self._lesson.description} {self.status.text()}.")
        for key, button in self.levels.items():
            button.show_stars(stars.get(key, 0))


class Contents(QWidget):
    chosen = Signal(str)
    level_chosen = Signal(str)
    forgotten = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.entries = {
            name: _Entry(name, number, self.level_chosen.emit) for number, name in enumerate(lessons(), 1)
        }
        for name, entry in self.entries.items():
            entry.clicked.connect(partial(self._choose, name))
        self.go_button = Button("Start", self._go_on, icon="play", role="primary")
        self.forget_button = Button("Forget my progress", self._forget, role="quiet")
        self._welcome = label(role="muted", wrap=True)
        self._trail = Trail(list(self.entries.values()), most_across=5, least=(13, 9.5))
        heading = column(
            label("Stay with what works, or try something new?", "title"), self._welcome, spacing=2
        )
        # Forgetting comes last, so that the focus never starts on it.
        key = label("Under a lesson are the levels of Play that go with it.", "muted")
        top, bottom = row((heading, 1), self.go_button), row(key, STRETCH, self.forget_button)
        column(top, (self._trail.area, 1), bottom, on=self, spacing=6)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()  # stars may have been earned meanwhile

    def refresh(self) -> None:
        following, stars = progress.next_lesson(), StarBook(data_folder()).best()
        for name, entry in self.entries.items():
            entry.refresh(name == following, stars)
        self._trail.update()
        names, has_begun = list(lessons()), any(map(progress.is_begun, lessons()))
        self.forget_button.setVisible(has_begun)
        self.go_button.setVisible(bool(following))
        if following:
            number, about = names.index(following) + 1, lessons()[following].description
            passed = sum(entry.is_passed for entry in self.entries.values())
            self.go_button.setText(f"Go on with lesson {number}" if has_begun else "Start with lesson 1")
            self._welcome.setText(
                f"You have passed {passed} of {len(names)} lessons. Next: {about}"
                if has_begun
                else "Each lesson takes a few minutes. Try something, see why it happens, then pass a task."
            )
        else:
            self._welcome.setText(
                "You have passed every lesson. Now see how many stars you can earn in Play."
            )
        self.setFocusProxy(self.go_button if following else self.entries[names[0]])

    def _choose(self, name: str) -> None:
        self.chosen.emit(name)

    def _go_on(self) -> None:
        if name := progress.next_lesson():
            self.chosen.emit(name)

    def _forget(self) -> None:
        if ask(self, "Mark every lesson as not yet done?", lose="Forget my progress"):
            progress.forget_progress()
            self.refresh()
            self.setFocus()
            self.forgotten.emit()
