"""Messages, questions, file pickers, and waiting for a slow task."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QProgressBar, QWidget

from bandit_gui import APP_NAME
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import label
from bandit_gui.ui.worker import Runner

T = TypeVar("T")
_UNNOTICED_SECONDS = 0.04


def run_dialog(dialog: QDialog) -> bool:
    """Show it until it is answered, then dispose of it; its fields can still be read straight after."""
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def _message(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, APP_NAME, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def tell(parent: QWidget | None, text: str) -> None:
    run_dialog(_message(parent, QMessageBox.Icon.Warning, text))


def ask(parent: QWidget, question: str, *answers: str, default: str | None = None) -> str | None:
    """The answer that was clicked, or None for Cancel.

    Enter and Space mean Cancel too, unless a `default` is named. That must be an answer that loses nothing.
    """
    box = _message(parent, QMessageBox.Icon.Question, question)
    buttons = {box.addButton(answer, QMessageBox.ButtonRole.AcceptRole): answer for answer in answers}
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(next((button for button, answer in buttons.items() if answer == default), cancel))
    run_dialog(box)
    return next((answer for button, answer in buttons.items() if button is box.clickedButton()), None)


def _pick(dialog: QFileDialog) -> Path | None:
    if not run_dialog(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    remember("files/folder", str(path.parent))
    return path


def _picker(parent: QWidget, title: str, filters: str) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = recall("files/folder", documents)
    return QFileDialog(parent, title, folder if Path(folder).is_dir() else str(Path.home()), filters)


def pick_file(parent: QWidget, title: str, filters: str) -> Path | None:
    dialog = _picker(parent, title, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _pick(dialog)


def pick_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _picker(parent, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _pick(dialog)


def pick_destination(parent: QWidget, noun: str, name: str, suffix: str) -> Path | None:
    """Where to save a `noun`; `name` is the suggestion, and may be any text."""
    dialog = _picker(parent, f"Save {noun}", f"{noun[:1].upper()}{noun[1:]} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile("".join(c if c.isalnum() or c in " -_()" else "-" for c in name[:80]) + suffix)
    path = _pick(dialog)
    if path is None or path.suffix.lower() == suffix:
        return path
    # Qt takes the ".1" of "epsilon 0.1" for a suffix, and so neither adds ours nor asks about that file.
    path = path.with_name(path.name + suffix)
    return None if path.exists() and not ask(parent, f"{path.name} already exists.", "Replace") else path


def wait_for(parent: QWidget, doing: str, task: Callable[[], T]) -> T | None:
    """Run a task off the GUI thread. Returns None if the user stops it, or is told why it was refused."""
    return wait_for_steps(parent, doing, lambda pace: [task()])


def wait_for_steps(
    parent: QWidget,
    doing: str,
    job: Callable[[Pace], Iterable[T]],
    share_done: Callable[[T], float] | None = None,
) -> T | None:
    """`wait_for` for a job that reports as it goes: it shows progress, and stops at its next report."""
    dialog, bar = QDialog(parent), QProgressBar()
    reports: list[T] = []
    runner = Runner(dialog)
    dialog.setWindowTitle(APP_NAME)
    dialog.setObjectName("waiting")
    dialog.setMinimumWidth(340)
    bar.setRange(0, 1000 if share_done else 0)
    bar.setTextVisible(False)
    column(label(doing, wrap=True), bar, row(STRETCH, Button("Stop", dialog.reject)), on=dialog, margin=16)

    def take(report: T) -> None:
        reports[:] = [report]
        if share_done:
            bar.setValue(round(1000 * share_done(report)))

    runner.reported.connect(take)
    runner.ended.connect(dialog.accept)
    runner.start(job)
    completed = runner.finish_within(_UNNOTICED_SECONDS) or dialog.exec() == QDialog.DialogCode.Accepted
    runner.stop()
    dialog.deleteLater()
    if runner.refusal:
        tell(parent, runner.refusal)
    return reports[0] if completed and runner.succeeded else None


def save_as(
    parent: QWidget, noun: str, name: str, suffix: str, write: Callable[[Path], object]
) -> Path | None:
    """Ask where, then write off the GUI thread. Returns the path if it was saved."""
    path = pick_destination(parent, noun, name, suffix)
    return path if path and save_to(parent, path, write) else None


def save_to(parent: QWidget, path: Path, write: Callable[[Path], object]) -> bool:
    return wait_for(parent, f"Saving {path.name}…", lambda: [write(path)]) is not None


@contextmanager
def refusals_told(parent: QWidget) -> Iterator[None]:
    """Show an InputError from the block as a message."""
    try:
        yield
    except InputError as error:
        tell(parent, str(error))
