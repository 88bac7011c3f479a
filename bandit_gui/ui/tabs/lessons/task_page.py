"""The end of a lesson: how the try is going on the left, and its question on the right."""

from html import escape

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from bandit_gui.core.luck import new_seed
from bandit_gui.lessons.facts import localised, paragraphs
from bandit_gui.lessons.lesson import Lesson
from bandit_gui.lessons.tasks.task import Question, Try
from bandit_gui.ui.tabs.lessons.answering import Answering, answering
from bandit_gui.ui.tabs.lessons.parts import Prose
from bandit_gui.ui.tabs.lessons.pictures.questions import PICTURES
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, discard, row, scrolling
from bandit_gui.ui.widgets.painting import CENTRE, draw_text, set_bold
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import announce, label
from bandit_gui.ui.worker import Runner


class _Streak(Picture):
    """A ring for each question, filled once it is answered."""

    def show_try(self, current: Try) -> None:
        self._marks, self._count = current.marks, current.task.in_a_row
        self.redraw(2.2, f"{sum(current.marks)} of {self._count}")

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, size = theme.colours, 1.8 * self.line
        set_bold(painter, True)
        for at in range(self._count):
            ring = QRectF(2 + at * 1.3 * size, 0.2 * self.line, size, size)
            is_done = at < len(self._marks)
            is_current = at == len(self._marks) and all(self._marks)
            ink = colours.accent if is_current else colours.edge
            if is_done:
                ink = colours.good if self._marks[at] else colours.bad
            painter.setPen(QPen(QColor(ink), 2))
            painter.setBrush(QColor(ink) if is_done else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(ring)
            sign = "✗✓"[self._marks[at]] if is_done else str(at + 1)
            draw_text(painter, ring, sign, colours.surface if is_done else ink, CENTRE)


class TaskPage(QWidget):
    passed = Signal()
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.current: Try | None = None
        self.question: Question | None = None  # none while it is being dealt
        self.picture, self.answering = QWidget(), Answering()
        self._title, self._introduction = label(role="title", wrap=True), Prose()
        self._streak, self.verdict = _Streak("Right answers in a row"), label(role="heading", wrap=True)
        self.why, self.advice, self.prompt = Prose(), Prose(), Prose()
        self.hint, self.takeaway = label(role="formula", wrap=True), label(role="formula", wrap=True)
        self.prompt.setProperty("role", "heading")
        self.next_button = Button("Next question", self._deal, icon="right", role="primary")
        self.again_button = Button("Try again, with new numbers", self._begin, icon="dice", role="primary")
        self.finish_button = Button("Finish the lesson", self.finished.emit, icon="tick", role="primary")
        for button in (self.next_button, self.again_button, self.finish_button):
            bind("Enter", button, button.click)  # as after typing a number
        told = self._streak, self.verdict, self.advice, self.why, self.hint, self.takeaway
        words = scrolling(self._title, self._introduction, *told, STRETCH)
        self.side = QWidget()
        buttons = row(STRETCH, self.again_button, self.next_button, self.finish_button)
        column((card(words, margin=12), 1), buttons, on=self.side)
        self._stage, self._answers = column(), column(self.prompt, spacing=2)
        self._asking = card(self._answers)
        row(self.side, (column((self._stage, 1), self._asking), 1), on=self, spacing=10)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._runner = Runner(self)
        self._runner.reported.connect(self._ask)
        self._runner.ended.connect(self._tell_refusal)

    def open(self, lesson: Lesson) -> None:
        """A try goes on where it was left, so that a step can be looked up in the middle of it."""
        if self.current is None or self.current.task is not lesson.task or self.current.is_passed:
            self._task = lesson.task
            self._title.setText(lesson.task.title)
            self._introduction.show_paragraphs(paragraphs(lesson.task.introduction, {}))
            self.takeaway.setText(f"To remember: {localised(lesson.takeaway)}")
            self.hint.hide()
            self._show_picture(None)
            self.answering.hide()
            self._begin()

    def _begin(self) -> None:
        self.current = Try(self._task, new_seed())
        self._word_hint()
        self._deal()

    def _word_hint(self, fault: str = "") -> None:
        self.hint.setText(localised(f"{fault}\n\nHint: {self._task.hint}".strip()))

    def _deal(self) -> None:
        assert self.current
        current, place = self.current, len(self.current.marks)
        self.question = None
        self.setFocus()
        self.answering.setEnabled(False)
        self.prompt.show_paragraphs(["Dealing new numbers…"])
        self._show_state(is_answered=False)
        self._runner.start(lambda pace: [current.question(place)])
        self._runner.finish_within(0.03)

    def _ask(self, question: Question) -> None:
        self.question = question
        self._show_picture(question.picture)
        discard(self.answering)
        self.answering = answering(question, self.picture)
        self.answering.answered.connect(self._mark)
        self.answering.missed.connect(self._advise)
        if picked := getattr(self.picture, "picked", None):
            picked.connect(self._mark)
        self._answers.addWidget(self.answering)
        self.prompt.show_paragraphs(paragraphs(question.prompt, {}, localise=str))
        self.answering.show()
        if self.hasFocus():
            self.answering.setFocus()
        announce(self, self.prompt.plain())

    def _tell_refusal(self) -> None:
        if self._runner.refusal:
            self.prompt.show_paragraphs([escape(self._runner.refusal)])
            self.again_button.show()

    def _show_picture(self, picture: object) -> None:
        discard(self.picture)
        self.picture = PICTURES[type(picture)](picture)
        self._stage.addWidget(self.picture, 1)

    def _advise(self, option: int) -> None:
        assert self.question
        self.verdict.setText("Over the target. You have another go.")
        next_step = "Move the slider, and press **Try it** again."
        self.advice.show_paragraphs(paragraphs(f"{self.question.faults[option]}\n\n{next_step}", {}))
        self.verdict.show()
        self.advice.show()
        announce(self, f"{self.verdict.text()} {self.advice.plain()}")

    def _mark(self, answer: float) -> None:
        current, question = self.current, self.question
        if current is None or question is None or not self.why.isHidden():
            return
        current.marks.append(question.accepts(answer))
        if current.is_failed and question.faults:
            self._word_hint(question.faults[int(answer)])
        if question.solved is not None:
            self._show_picture(question.solved)
        self.why.show_paragraphs(paragraphs(question.why, {}, localise=str))
        self.verdict.setText(
            "You have passed!" if current.is_passed else "Not this time." if current.is_failed else "Right."
        )
        self.hint.setVisible(current.is_failed or (self.hint.isVisible() and not current.is_passed))
        self._show_state(is_answered=True)
        buttons = self.next_button, self.again_button, self.finish_button
        next(button for button in buttons if not button.isHidden()).setFocus()
        self.answering.close_on(answer)
        announce(self, f"{self.verdict.text()} {self.why.plain()}")
        if current.is_passed:
            self.passed.emit()

    def _show_state(self, is_answered: bool) -> None:
        assert self.current
        is_passed, is_failed = self.current.is_passed, self.current.is_failed
        self._streak.show_try(self.current)
        self.verdict.setVisible(is_answered)
        self.why.setVisible(is_answered)
        self.advice.hide()
        self.takeaway.setVisible(is_passed)
        self.finish_button.setVisible(is_passed)
        self.again_button.setVisible(is_failed)
        self.next_button.setVisible(is_answered and not is_passed and not is_failed)
