"""From a file or the clipboard, through the preview, to machines in the setup or a table of fits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.fitting.fit import fit_people
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import Pace
from bandit_gui.core.progress import Progress
from bandit_gui.core.words import counted
from bandit_gui.files.tables.experiment import experiment_from, with_strategies
from bandit_gui.files.tables.options import Layout, TableOptions, TableQuestion
from bandit_gui.files.tables.reading import Reading, read
from bandit_gui.files.tables.source import Source
from bandit_gui.ui.documents import saving
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.views.fits import FitsDialog
from bandit_gui.ui.widgets.dialogs import run_dialog, wait_for_steps
from bandit_gui.ui.window.importing.preview import Preview


def import_file(
    parent: QWidget, setup: Document[Experiment], path: Path, layout: Layout | None = None
) -> bool:
    """Returns whether the setup has new machines."""
    if not (previewed := _preview(parent, path.name, partial(Source.of_file, path), layout)):
        return False
    saving.add_recent(path)
    if is_used := _use(parent, setup, *previewed):
        setup.mark_imported(path)
    return is_used


def import_clipboard(parent: QWidget, setup: Document[Experiment]) -> bool:
    text = QApplication.clipboard().text()
    previewed = _preview(parent, "the cells", lambda pace: Source.of_pasted(text), None)
    return previewed is not None and _use(parent, setup, *previewed)


def _preview(
    parent: QWidget, what: str, opener: Callable[[Pace], Source], layout: Layout | None
) -> tuple[str, Reading, bool] | None:
    """The table's name, how it was read, and whether the setup's strategies are to stay."""

    def job(pace: Pace) -> list[tuple[Source, Reading]]:
        source = opener(pace)
        reading = read(source, TableOptions(layout=layout), pace)
        can_be_helped = (
            reading.top or len(source.sheet_names) > 1 or isinstance(reading.problem, TableQuestion)
        )
        if reading.problem and not can_be_helped:
            raise InputError(f"Cannot read {what}. {reading.problem}")
        return [(source, reading)]

    if (
        opened := wait_for_steps(
            parent, f"Reading {what}…", lambda pace: (Progress(1.0, each) for each in job(pace))
        )
    ) is None:
        return None
    preview = Preview(parent, *opened)
    return (opened[0].name, preview.reading, preview.keep_box.isChecked()) if run_dialog(preview) else None


def _use(parent: QWidget, setup: Document[Experiment], name: str, reading: Reading, keeps: bool) -> bool:
    if people := reading.people:
        doing = f"Fitting strategies to {counted(len(people), 'person', 'people')}…"
        fits = wait_for_steps(
            parent,
            doing,
            lambda pace: fit_people(people, len(reading.machines)),
        )
        if fits:
            run_dialog(FitsDialog(parent, name, fits, reading.notes))
        return False
    if not setup.is_as_imported and not saving.may_replace(parent, setup):
        return False
    imported = experiment_from(reading, name)
    if keeps:
        imported = with_strategies(imported, setup.content.strategies)
    setup.replace(imported, "import a table", unsaved=True)
    return True
