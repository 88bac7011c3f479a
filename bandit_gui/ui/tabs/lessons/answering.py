"""The three ways to answer a task's question: buttons, a typed number, or a slider."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.core.words import read_typed
from bandit_gui.lessons.tasks.task import Question
from bandit_gui.lessons.tasks.tune import Tuning
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.tabs.lessons.parts import NamedSlider
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import row
from bandit_gui.ui.widgets.text import label


class Answering(QWidget):
    answered = Signal(float)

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
    def __init__(self, question: Question, tuning: Tuning, view: ChartView) -> None:
        super().__init__()
        self.dial = NamedSlider()
        self.dial.offer(tuning.label, question.options, int(question.tempting))
        slider = self.dial.slider
        slider.valueChanged.connect(lambda position: view.show_chart(tuning.charts[position]))
        view.show_chart(tuning.charts[slider.value()])
        self.check_button = Button("Hand it in", lambda: self.answered.emit(slider.value()), role="primary")
        row((self.dial, 1), self.check_button, on=self, spacing=14)
        self.setFocusProxy(slider)

    def close_on(self, answer: float) -> None:
        """The slider still moves, so that a better setting can be looked for."""
        self.check_button.setEnabled(False)


def answering(question: Question, picture: QWidget) -> Answering:
    if isinstance(question.picture, Tuning) and isinstance(picture, ChartView):
        return Tuner(question, question.picture, picture)
    return Options(question.options) if question.options else Typing()
