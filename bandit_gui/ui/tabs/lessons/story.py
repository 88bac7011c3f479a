"""A step's words: the introduction, the prediction, and the explanation with the run's own numbers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.lessons.facts import Facts, localised, paragraphs
from bandit_gui.lessons.lesson import Guess, Step
from bandit_gui.ui.tabs.lessons.parts import Prose
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, discard, row, scrolling
from bandit_gui.ui.widgets.text import announce, label, say


class AnswerButton(Button):
    """It holds a row of labels, so that its words wrap, and grows to fit them."""

    def __init__(self, answer: Guess, action: Callable[[], object]) -> None:
        super().__init__(action=action)
        dot, remark = label(), label(role="strong")
        self._row = row(
            dot, (label(localised(answer.text), wrap=True), 1), remark, on=self, margin=7, spacing=7
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.answer, self._dot, self.remark = answer, dot, remark
        self.setCheckable(True)
        self.setAccessibleName(localised(answer.text))

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._row.minimumSize()

    def show_state(self, chosen: bool, remark: str = "") -> None:
        self.setChecked(chosen)
        self._dot.setText("●" if chosen else "○")
        say(self.remark, remark)
        self.setAccessibleDescription(remark)


class Story(QWidget):
    predicted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.answers: list[AnswerButton] = []
        self._title, self._question = label(role="title", wrap=True), label(role="heading", wrap=True)
        self._introduction, self.explanation = Prose(), Prose()
        self.reply = label(role="strong", wrap=True)
        self._choices = column(spacing=5)
        self._scroller = scrolling(
            self._title,
            self._introduction,
            self._question,
            self._choices,
            self.reply,
            self.explanation,
            STRETCH,
        )
        if content := self._scroller.widget():
            content.setContentsMargins(0, 0, 6, 0)  # clear of the scroll bar
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroller.setAccessibleName("The lesson's text")
        self.setFocusProxy(self._scroller)
        column(card(self._scroller, margin=12), on=self)

    def show_step(self, step: Step) -> None:
        self._step = step
        self._title.setText(step.title)
        self._introduction.show_paragraphs(paragraphs(step.introduction, {}))
        self._question.setText(localised(step.question))
        self._question.setVisible(bool(step.question))
        for button in self.answers:
            discard(button)
        self.answers = [
            AnswerButton(answer, partial(self.predicted.emit, at)) for at, answer in enumerate(step.answers)
        ]
        for button in self.answers:
            self._choices.addWidget(button)
        self._scroller.verticalScrollBar().setValue(0)
        self._scroller.setAccessibleDescription(f"{step.title}. {self._introduction.plain()} {step.question}")

    def show_open(self, guess: int | None) -> None:
        """Before the result."""
        for at, button in enumerate(self.answers):
            button.show_state(at == guess)
            button.show()
        for widget in (self.reply, self.explanation):
            widget.hide()

    def show_result(self, guess: int | None, facts: Facts) -> None:
        for at, button in enumerate(self.answers):
            is_right = button.answer.is_right(facts)
            button.show_state(at == guess, "✓ Result" if is_right else "Your guess")
            button.setVisible(is_right or at == guess)
        if guess is None:
            self.reply.setText("What just happened")
        else:
            answer = self._step.answers[guess]
            opening = "You called it!" if answer.is_right(facts) else "Not this time."
            self.reply.setText(f"{opening} {localised(answer.reply)}".strip())
        self.explanation.show_paragraphs(paragraphs(self._step.explanation, facts))
        self.reply.show()
        self.explanation.show()

    def present_result(self) -> None:
        """Bring it into view, once the layout has made room for it, and have it read out."""
        QTimer.singleShot(30, self, self._scroll_to_question)
        announce(self, f"{self.reply.text()} {self.explanation.plain()}")

    def _scroll_to_question(self) -> None:
        if self.explanation.isVisible():
            self._scroller.verticalScrollBar().setValue((self._question if self.answers else self.reply).y())
