"""Messages, questions, file pickers, and waiting for a slow task."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QProgressBar, QWidget

from bandit_gui import APP_NAME
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.core.progress import Progress
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.theme import theme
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
    if parent is None:
        theme.dress(box)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def tell(parent: QWidget | None, text: str) -> None:
    run_dialog(_message(parent, QMessageBox.Icon.Warning, text))


class Answer(Enum):
    KEEP = QMessageBox.ButtonRole.AcceptRole
    LOSE = QMessageBox.ButtonRole.DestructiveRole


def ask(parent: QWidget, question: str, *, lose: str, keep: str = "") -> Answer | None:
    """Before something is lost. `lose` and `keep` word the answers; None is Cancel.

    Enter and Space mean `keep`, or Cancel if there is no way to keep it.
    """
    box = _message(parent, QMessageBox.Icon.Question, question)
    keeping = box.addButton(keep, Answer.KEEP.value) if keep else None
    box.addButton(lose, Answer.LOSE.value)
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(keeping or cancel)
    run_dialog(box)
    return {answer.value: answer for answer in Answer}.get(box.buttonRole(box.clickedButton()))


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
    return pick_among(parent, f"Save {noun}", name, {suffix: noun[:1].upper() + noun[1:]})


def pick_among(parent: QWidget, title: str, name: str, formats: dict[str, str]) -> Path | None:
    """Where to save, in one of the `formats`, which describes each suffix. The first is offered first."""
    suffixes = {f"{description} (*{suffix})": suffix for suffix, description in formats.items()}
    dialog, first = _picker(parent, title, ";;".join(suffixes)), next(iter(formats))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(first)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes.get(chosen, first)))
    dialog.selectFile("".join(c if c.isalnum() or c in " -_()" else "-" for c in name[:80]) + first)
    path = _pick(dialog)
    if path is None or path.suffix.lower() in formats:
        return path
    # Qt takes the ".1" of "epsilon 0.1" for a suffix, and so neither adds ours nor asks about that file.
    path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
    return None if path.exists() and not ask(parent, f"{path.name} already exists.", lose="Replace") else path


def wait_for(parent: QWidget, doing: str, task: Callable[[], T]) -> T | None:
    """Run a task off the GUI thread. Returns None if the user stops it, or is told why it was refused."""
    return wait_for_steps(parent, doing, lambda pace: [Progress(1.0, task())])


def wait_for_steps(
    parent: QWidget,
    doing: str,
    job: Callable[[Pace], Iterable[Progress[T]]],
) -> T | None:
    """`wait_for` for a job that reports as it goes: it shows progress, and stops at its next report."""
    dialog, bar = QDialog(parent), QProgressBar()
    reports: list[T] = []
    runner = Runner(dialog)
    dialog.setWindowTitle(APP_NAME)
    dialog.setObjectName("waiting")
    dialog.setMinimumWidth(340)
    bar.setRange(0, 0)  # busy, until the job says how far it is
    bar.setTextVisible(False)
    column(label(doing, wrap=True), bar, row(STRETCH, Button("Stop", dialog.reject)), on=dialog, margin=16)

    def take(report: T) -> None:
        reports[:] = [report]

    def follow() -> None:
        if share := runner.progress.share:
            bar.setMaximum(1000)
            bar.setValue(round(1000 * share))

    runner.reported.connect(take)
    runner.progressed.connect(follow)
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
