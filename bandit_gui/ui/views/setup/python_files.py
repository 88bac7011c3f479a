"""How the setup's Python files are doing: it asks before one runs, and tries each again when it is saved."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QMenu

from bandit_gui.casino.experiment import MAX_STRATEGIES, Experiment
from bandit_gui.casino.trying import Tried, trying
from bandit_gui.core.words import listed
from bandit_gui.engine import printout
from bandit_gui.files.experiments import with_python_files
from bandit_gui.files.storage import changed_at
from bandit_gui.strategies.python_file import is_allowed, not_among, python_files
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.views.setup.python_dialogs import approve, code_box, open_in_editor
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.layouts import column, row
from bandit_gui.ui.widgets.text import announce, label, menu_text, tip

_LOOK_MILLISECONDS = 300  # looking also works where editors swap files, and on network drives
_PRINTED_LINES, _LONGEST_OFFER = 4, 32


class PythonFiles(QFrame):
    def __init__(self, document: Document[Experiment]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._document = document
        self._saved_at: dict[Path, float] = {}  # of the allowed files, as last seen
        self._printed: list[str] = []
        self._faults: dict[Path, str] = {}
        self.status, self.fault = label(wrap=True), label(role="error", wrap=True)
        self.allow_button = Button("Review…", self._review, role="primary", tooltip="Read it, and let it run")
        self.edit_button = Button("Edit", self._edit, tooltip="Open it in your editor")
        self.use_button = Button("", self._use_offered, role="primary")
        self._tried = Tried({}, {})
        self.edit_menu = QMenu(self)
        self.task, self.output = JobStrip("Trying it…"), code_box("What your code printed")
        self.output.setFixedHeight(_PRINTED_LINES * self.output.fontMetrics().lineSpacing() + 14)
        top = row((self.status, 1), self.allow_button, self.edit_button, spacing=6)
        column(top, self.fault, self.use_button, self.task, self.output, on=self, margin=8, spacing=5)
        self.output.hide()
        self._timer = QTimer(self, interval=_LOOK_MILLISECONDS)
        self._timer.timeout.connect(self._look_unless_closed)
        self.task.done.connect(self._take)
        self.task.failed.connect(self._give_up)
        document.stopped.connect(self._stop_trying)
        document.changed.connect(self._look)
        self._look()

    def waiting(self) -> list[Path]:
        """The files that have not been allowed to run."""
        return [path for path in self._files() if not is_allowed(path)]

    def try_out(self) -> None:
        """After the user has allowed or saved a file, and never just because a setup was opened."""
        self._faults, self._tried = {}, Tried({}, {})
        self._document.outdate()
        if self._saved_at:
            self.task.start(partial(trying, self._document.content))

    def _files(self) -> list[Path]:
        return python_files(self._document.content.strategies)

    def _missing(self) -> list[Path]:
        return [path for path, when in self._saved_at.items() if not when]

    def _look_unless_closed(self) -> None:
        if self.window().isVisible():
            self._look()

    def _look(self) -> None:
        before = self._saved_at
        self._saved_at = {path: changed_at(path) for path in self._files() if is_allowed(path)}
        self._faults = {path: fault for path, fault in self._faults.items() if path in self._saved_at}
        if before.keys() - self._saved_at.keys():
            self.task.stop()
        if any(before.get(path, when) != when for path, when in self._saved_at.items()):
            self.try_out()
        if not self._saved_at:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        self._show()

    def _take(self, tried: Tried) -> None:
        self._tried, self._faults, setup = tried, tried.faults, self._document.content
        followed = tuple(map(tried.followed, setup.strategies))
        self._document.edit(replace(setup, strategies=followed), "follow a renamed class")
        self._show()
        announce(self, self.fault.text() or self.status.text())

    def _use_offered(self) -> None:
        setup = self._document.content
        kept = [each for each in setup.strategies if each not in self._tried.gone]
        strategies = (*kept, *not_among(kept, self._tried.offered))[:MAX_STRATEGIES]
        self._document.edit(replace(setup, strategies=strategies), "use the file's classes")
        self.try_out()

    def _stop_trying(self) -> None:
        if self.task.busy:
            self.task.stop_button.click()

    def _give_up(self, why: str) -> None:
        self._faults = dict.fromkeys(self._saved_at, why or "You stopped it. Save the file to try it again.")
        self._show()

    def _show(self) -> None:
        files, waiting = self._files(), self.waiting()
        self.setVisible(bool(files))
        if not files:
            return
        missing = self._missing()
        names = listed([path.name for path in waiting or missing or list(self._faults) or files], 3)
        if waiting:
            self.status.setText(f"Nothing in {names} runs until you allow it.")
        elif missing:
            self.status.setText(f"The app can no longer find {names}.")
        elif self._faults:
            self.status.setText(f"There is a problem in {names}.")
        else:
            self.status.setText(f"Each change that you save to {names} is read at once.")
        self.status.setToolTip(tip("\n".join(map(str, files))))
        self.fault.setText(next(iter(self._faults.values()), ""))
        self.fault.setVisible(bool(self._faults) and not missing)
        self._show_offer()
        self.allow_button.setText("Review…" if waiting else "Find…")
        self.allow_button.setVisible(bool(waiting or missing))
        self.edit_button.setVisible(self.allow_button.isHidden())
        if (printed := printout.lines.copy() if self._saved_at else []) != self._printed:
            self._printed = printed
            self.output.setPlainText("\n".join(printed))
            self.output.setVisible(bool(printed))

    def _show_offer(self) -> None:
        is_open = any(each in self._tried.gone for each in self._document.content.strategies)
        self.use_button.setVisible(is_open)
        if is_open:
            names = listed([each.class_name for each in self._tried.offered], 3)
            self.use_button.setText(f"Use {names}" if len(names) < _LONGEST_OFFER else "Use its new classes")

    def _review(self) -> None:
        for path in self.waiting() or self._missing():
            if (allowed := approve(self, path)) is None:
                break
            self._use(allowed, instead_of=path)
            self.try_out()

    def _use(self, path: Path, instead_of: Path) -> None:
        moved = with_python_files(self._document.content, lambda file: path if file == instead_of else file)
        self._document.edit(moved, "use another Python file")

    def _edit(self) -> None:
        files = list(self._faults) or self._files()
        if len(files) == 1:
            open_in_editor(self, files[0])
            return
        self.edit_menu.clear()
        for path in files:
            self.edit_menu.addAction(menu_text(path.name), partial(open_in_editor, self, path))
        self.edit_menu.popup(self.edit_button.mapToGlobal(self.edit_button.rect().bottomLeft()))
