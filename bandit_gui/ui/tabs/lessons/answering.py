"""The three ways to answer a task's question: buttons, a typed number, or a slider."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.core.words import read_typed
from bandit_gui.lessons.tasks.task import Question
from bandit_gui.ui.tabs.lessons.parts import NamedSlider
from bandit_gui.ui.tabs.lessons.pictures.questions import TuningPicture
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import row
from bandit_gui.ui.widgets.text import label


class Answering(QWidget):
    answered = Signal(float)
    missed = Signal(int)  # with this option, while there is still a go left

    def close_on(self, answer: float) -> None:
        """Take no other answer, and keep this one in sight."""
        self.setEnabled(False)


class Options(Answering):
    def __init__(self, options: tuple[str, ...]) -> None:
        super().__init__()
        self.buttons = [Button(text, partial(self.answered.emit, at)) for at, text in enumerate(options)]
        for button in self.buttons:
            button.setMinimumHeight(2 * self.fontMetrics().height())
        row(*((button, 1) for button in self.buttons), on=self)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a ring around the first would look like a choice

    def close_on(self, answer: float) -> None:
        for at, button in enumerate(self.buttons):
            button.setEnabled(at == answer)
        chosen = self.buttons[int(answer)]
        chosen.setCheckable(True)
        chosen.setAutoExclusive(True)  # so that another click leaves it checked
        chosen.setChecked(True)


class Typing(Answering):
    def __init__(self) -> None:
        super().__init__()
        self.line, self.complaint = QLineEdit(placeholderText="Your answer"), label(role="error")
        self.line.setAccessibleName("Your answer")
        self.line.returnPressed.connect(self._hand_in)
        self.check_button = Button("Check", self._hand_in, role="primary")
        row((self.line, 1), self.check_button, (self.complaint, 3), on=self)
        self.setFocusProxy(self.line)

    def _hand_in(self) -> None:
        """A slip of the finger is no miss."""
        try:
            answer = float(read_typed(self.line.text()))
        except (InputError, OverflowError):
            self.complaint.setText("Type one number, in digits.")
        else:
            self.complaint.clear()
            self.answered.emit(answer)


class Tuner(Answering):
    """A curve is shown only once its value is committed to, and a question has few goes."""

    def __init__(self, question: Question, picture: TuningPicture) -> None:
        super().__init__()
        self._question, self._picture, self._is_closed = question, picture, False
        self.tried: list[int] = []
        self.dial, self._goes = NamedSlider(), label(role="muted")
        self.dial.offer(picture.tuning.label, question.options, int(question.tempting))
        self.check_button = Button("Try it", self._commit, role="primary")
        row((self.dial, 1), self._goes, self.check_button, on=self, spacing=14)
        self.dial.slider.valueChanged.connect(self._draw)
        bind("Enter", self.check_button, self.check_button.click)
        self.setFocusProxy(self.dial.slider)
        self._draw()

    def _commit(self) -> None:
        self.tried.append(value := self.dial.slider.value())
        self.setFocus()
        self._draw()
        if self._question.accepts(value) or len(self.tried) == self._question.goes:
            self.answered.emit(value)
        else:
            self.missed.emit(value)

    def _draw(self) -> None:
        value, left = self.dial.slider.value(), self._question.goes - len(self.tried)
        shown = list(dict.fromkeys(self.tried + [value] * self._is_closed))
        self._picture.curves.show_chart(self._picture.tuning.chart(shown))
        self._goes.setText("" if self._is_closed else f"Goes left: {left}")
        self.check_button.setEnabled(not self._is_closed and value not in self.tried)

    def close_on(self, answer: float) -> None:
        """The slider now shows any curve, so that a better setting can be looked for."""
        self._is_closed = True
        self._draw()


def answering(question: Question, picture: QWidget) -> Answering:
    if isinstance(picture, TuningPicture):
        return Tuner(question, picture)
    return Options(question.options) if question.options else Typing()
