"""What stands between a table and its machines, with a button for each answer."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.files.tables.options import TableQuestion
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, column, discard, row
from bandit_gui.ui.widgets.text import announce, label, menu_text


class Asking(QFrame):
    answered = Signal(object)  # the options to change, by name

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.question, self._answers = label(role="strong", wrap=True), QWidget()
        self.question.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Enter, out of habit, answers nothing
        self.buttons: list[Button] = []
        self._layout = column(self.question, self._answers, on=self, margin=10)

    def ask(self, problem: InputError | None, width: int) -> None:
        """The buttons go in as many lines as `width` needs."""
        if problem and str(problem) != self.question.text():
            announce(self, str(problem))
        self.question.setText(str(problem or ""))
        discard(self._answers)
        self._answers, self.buttons = QWidget(), []
        lines: list[list[Button]] = []
        for words, changes in problem.answers.items() if isinstance(problem, TableQuestion) else ():
            text = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, width // 2)
            self.buttons.append(button := Button(menu_text(text), partial(self.answered.emit, changes)))
            button.setAutoDefault(True)  # so that Enter presses the one with the focus
            if not lines or sum(each.sizeHint().width() + 12 for each in [*lines[-1], button]) > width:
                lines.append([])
            lines[-1].append(button)
        column(*(row(*line, STRETCH) for line in lines), on=self._answers, spacing=6)
        self._layout.addWidget(self._answers)
        self._answers.setVisible(bool(lines))
        self.setVisible(problem is not None)
