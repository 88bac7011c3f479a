"""A lesson in progress: its words or its workbench on the left, and what happens on the right."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.lessons.facts import Facts
from bandit_gui.lessons.lesson import Step, lessons
from bandit_gui.ui.documents.tab import Shell
from bandit_gui.ui.tabs.lessons import progress
from bandit_gui.ui.tabs.lessons.exhibits.base import Exhibit
from bandit_gui.ui.tabs.lessons.exhibits.catalogue import EXHIBITS
from bandit_gui.ui.tabs.lessons.story import Story
from bandit_gui.ui.tabs.lessons.task_page import TaskPage
from bandit_gui.ui.tabs.lessons.workbench import Workbench
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import STRETCH, Pages, column, discard, row
from bandit_gui.ui.widgets.text import label


@dataclass
class Attempt:
    """How far the student has come in a step, so that going back shows it as it was left."""

    guess: int | None = None
    has_begun: bool = False
    ending: Any = None
    facts: Facts | None = None


class LessonPage(QWidget):
    left = Signal()  # for the list of lessons
    context_changed = Signal()  # another run bar or document

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.name, self.place = "", 0
        self.story, self.exhibit = Story(), Exhibit()
        self.workbench: Workbench | None = None
        self.step_buttons: list[Button] = []
        self._attempts: defaultdict[tuple[str, int], Attempt] = defaultdict(Attempt)
        self._exhibits: dict[type, Exhibit] = {}
        self._title, self._steps = label(role="heading"), row(spacing=4)
        self.contents_button = Button("All lessons", self.leave, icon="left", role="quiet")
        self.run_button = Button("Run it", self._run, icon="play", role="primary", tooltip="Run it (F5)")
        self.tinker_button = Button(
            "Tinker", self._tinker, icon="hint", tooltip="Change the setup and run it"
        )
        self.return_button = Button("Back to the lesson", self._show_step, icon="left", role="primary")
        self.next_button = Button("Next", self._next, icon="right", role="primary", tooltip="Alt+Right")
        self._prompt = label(role="muted", wrap=True)
        self._side, self._main = QWidget(), Pages()
        self._main.add(self.exhibit)
        self._reading = column((self.story, 1))
        buttons = self.return_button, self.tinker_button, (self._prompt, 1), self.run_button, self.next_button
        column((self._reading, 1), row(*buttons), on=self._side)
        top = row(self.contents_button, self._title, STRETCH, label("Step", "muted"), self._steps)
        self._bodies = Pages()
        self._step_body, self.task = self._bodies.add(QWidget()), self._bodies.add(TaskPage())
        row(self._side, (self._main, 1), on=self._step_body, spacing=10)
        column(top, (self._bodies, 1), on=self, spacing=6)
        self.task.passed.connect(self._pass)
        self.task.finished.connect(self.leave)
        bind("F5", self.run_button, self._run)
        bind("Alt+Right", self, self._next)
        bind("Alt+Left", self, self._previous)
        self.story.predicted.connect(self._predict)

    @property
    def step(self) -> Step:
        return lessons()[self.name].steps[self.place]

    @property
    def attempt(self) -> Attempt:
        return self._attempts[self.name, self.place]

    @property
    def is_on_task(self) -> bool:
        return self.place == len(lessons()[self.name].steps)

    def open(self, name: str, place: int) -> None:
        self._close_workbench()
        if name != self.name:
            self._list_steps(name)
        self.name, self.place = name, place
        if self.is_on_task:
            self._show_task()
        else:
            self._show_step()

    def leave(self) -> None:
        self._close_workbench()
        self.exhibit.stop()
        self.left.emit()

    def forget_attempts(self) -> None:
        self._attempts.clear()
        self.task.current = None

    def _list_steps(self, name: str) -> None:
        lesson = lessons()[name]
        self._title.setText(f"Lesson {list(lessons()).index(name) + 1}: {lesson.title}")
        for button in self.step_buttons:
            discard(button)
        titles = [step.title for step in lesson.steps] + [lesson.task.title]
        self.step_buttons = [
            Button(str(at + 1), partial(self.open, name, at), tooltip=title)
            for at, title in enumerate(titles)
        ]
        for button in self.step_buttons:
            button.setCheckable(True)
            self._steps.addWidget(button)

    def _show_task(self) -> None:
        self.exhibit.stop()
        self._bodies.turn_to(self.task)
        self.task.setFocus()
        self.task.open(lessons()[self.name])
        self._mark_steps()

    def _pass(self) -> None:
        progress.mark_passed(self.name)
        self._mark_steps()

    def _show_step(self) -> None:
        self._close_workbench()
        self.exhibit.stop()
        self._bodies.turn_to(self._step_body)
        kind = type(self.step.activity)
        if kind not in self._exhibits:
            exhibit = self._exhibits[kind] = EXHIBITS[kind]()
            exhibit.began.connect(self._begin)
            exhibit.ended.connect(self._end)
            exhibit.cleared.connect(self._clear)
            self._main.add(exhibit)
        self.exhibit = self._exhibits[kind]
        self.attempt.has_begun = self.attempt.ending is not None
        self.exhibit.prepare(self.step.activity, self.attempt.ending)
        self._main.turn_to(self.exhibit)
        self.story.show_step(self.step)
        self._refresh()
        self.story.setFocus()

    def _refresh(self) -> None:
        attempt, done = self.attempt, progress.done_steps(self.name)
        is_reading, has_guess = self.workbench is None, attempt.guess is not None or not self.step.answers
        if attempt.facts is not None:
            self.story.show_result(attempt.guess, attempt.facts)
        else:
            self.story.show_open(attempt.guess)
        self.exhibit.unlock(has_guess)
        self.exhibit.offer_tools(not is_reading, lessons()[self.name].margins)
        is_waiting = is_reading and attempt.facts is None
        self.story.setVisible(is_reading)
        self.return_button.setVisible(not is_reading)
        self.run_button.setVisible(is_waiting and self.exhibit.started_by_button and not attempt.has_begun)
        self.run_button.setEnabled(has_guess)
        self.tinker_button.setVisible(is_reading and not is_waiting and bool(self.step.try_this))
        is_replay = self.place in done and not self.exhibit.started_by_button
        self.next_button.setVisible(is_reading and (is_replay or not is_waiting))
        prompt = "" if self.exhibit.started_by_button else self.exhibit.invitation()
        self._prompt.setText((prompt if has_guess else "Pick a prediction. Guessing is fine!") * is_waiting)
        is_last = self.step is lessons()[self.name].steps[-1]
        self.next_button.setText("On to the task" if is_last else "Next step")
        self._mark_steps()

    def _mark_steps(self) -> None:
        """A step that is done gets a dot. The tick is kept for the task."""
        done, is_passed = progress.done_steps(self.name), progress.is_passed(self.name)
        for at, button in enumerate(self.step_buttons):
            button.setChecked(at == self.place)
            if at < len(lessons()[self.name].steps):
                button.setText(f"{at + 1}{' •' * (at in done)}")
                button.setAccessibleName(f"Step {at + 1}{', done' * (at in done)}")
            else:
                button.setText("Task ✓" if is_passed else "Task")
        self.context_changed.emit()

    def _predict(self, guess: int) -> None:
        if not self.attempt.has_begun:
            self.attempt.guess = guess
        self._refresh()

    def _run(self) -> None:
        self.story.setFocus()
        self.exhibit.start()

    def _begin(self) -> None:
        if self.workbench is None and not self.attempt.has_begun:
            self.attempt.has_begun = True
            self._refresh()
        elif self.workbench is None and self.attempt.facts is None and not self.exhibit.started_by_button:
            self._prompt.setText(self.exhibit.invitation())

    def _end(self, ending: Any) -> None:
        """The explanation belongs to the lesson's own setup, so a tinkered run leaves it alone."""
        if self.workbench is None:
            is_news = self.attempt.facts is None
            self.attempt.ending = ending
            self.attempt.facts = self.step.activity.facts(self.exhibit.outcome(ending))
            progress.mark_done(self.name, self.place)
            self._refresh()
            if is_news:
                self.story.present_result()

    def _clear(self) -> None:
        if self.workbench is None:
            self._attempts[self.name, self.place] = Attempt(self.attempt.guess)
            self._refresh()

    def _next(self) -> None:
        if self.place + 1 < len(self.step_buttons):
            self.open(self.name, self.place + 1)
        else:
            self.leave()

    def _previous(self) -> None:
        if self.place:
            self.open(self.name, self.place - 1)
        else:
            self.leave()

    def _tinker(self) -> None:
        key = f"setup{self.step.formerly}" if self.step.formerly else f"step{self.place + 1}"
        self.workbench = Workbench(self._shell, self.step, f"{self.name}/{key}")
        self._reading.addWidget(self.workbench, 1)
        self.exhibit.prepare(replace(self.step.activity, setup=self.workbench.original), self.attempt.ending)
        self.workbench.changed.connect(self._follow_workbench)
        self._follow_workbench()
        self._refresh()
        self.return_button.setFocus()

    def _follow_workbench(self) -> None:
        if self.workbench:
            self.exhibit.change(replace(self.step.activity, setup=self.workbench.document.content))
            self.context_changed.emit()

    def _close_workbench(self) -> None:
        if self.workbench:
            commit_typing()
            workbench, self.workbench = self.workbench, None
            discard(workbench)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The words leave room for a table in projector mode, in lines that are easy to read."""
        width = max(min(round(0.31 * self.width()), 36 * self.fontMetrics().height()), 380)
        self._side.setFixedWidth(width)
        self.task.side.setFixedWidth(width)
