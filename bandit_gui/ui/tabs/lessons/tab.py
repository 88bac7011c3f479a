"""Lessons: see the mechanism, then the result, and pass a task."""

from typing import Any

from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.documents.tab import Shell, Tab
from bandit_gui.ui.tabs.lessons import progress
from bandit_gui.ui.tabs.lessons.contents import Contents
from bandit_gui.ui.tabs.lessons.page import LessonPage
from bandit_gui.ui.widgets.layouts import Pages, column
from bandit_gui.ui.widgets.run_bar import RunBar


class LessonsTab(Tab):
    title = "Lessons"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.contents, self.page = Contents(), LessonPage(shell)
        self._pages = Pages()
        self._pages.add(self.contents)
        self._pages.add(self.page)
        column(self._pages, on=self)
        self.contents.chosen.connect(self.open_lesson)
        self.contents.level_chosen.connect(shell.open_level)
        self.contents.forgotten.connect(self.page.forget_attempts)
        self.page.left.connect(self._show_contents)
        self.page.context_changed.connect(self.layout_changed)

    def shows_setup(self) -> bool:
        return False

    def document(self) -> Document[Any] | None:
        workbench = self.page.workbench
        return workbench.document if workbench and workbench.can_be_saved else None

    def run_bar(self) -> RunBar | None:
        is_on_step = self._pages.currentWidget() is self.page and not self.page.is_on_task
        return self.page.exhibit.run_bar() if is_on_step else None

    def open_lesson(self, name: str) -> None:
        self._pages.turn_to(self.page)
        self.page.open(name, progress.first_open_step(name) or 0)

    def _show_contents(self) -> None:
        self.contents.refresh()
        self._pages.turn_to(self.contents)
        self.contents.setFocus()
        self.layout_changed.emit()
