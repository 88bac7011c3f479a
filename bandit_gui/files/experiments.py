"""Experiment files, and the presets that ship as such files."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.bundled import numbered_files
from bandit_gui.core.errors import InputError
from bandit_gui.files.storage import FileFormat
from bandit_gui.strategies.python_file import PythonFile, full_path


class _ExperimentFormat(FileFormat[Experiment]):
    """On disk a Python file is named by the way there from the experiment, so both can move together."""

    def load(self, path: Path) -> Experiment:
        return with_python_files(super().load(path), lambda file: full_path(path.parent / file))

    def save(self, path: Path, content: Experiment) -> None:
        folder = full_path(path).parent

        def from_folder(file: Path) -> str:
            return (Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file).as_posix()

        super().save(path, with_python_files(content, from_folder))


def with_python_files(experiment: Experiment, moved: Callable[[Path], Path | str]) -> Experiment:
    strategies = tuple(
        replace(each, file=str(moved(each.path))) if isinstance(each, PythonFile) else each
        for each in experiment.strategies
    )
    return replace(experiment, strategies=strategies)


EXPERIMENT = _ExperimentFormat("experiment", ".bandit", Experiment)
DEFAULT_PRESET = "four-machines"


@cache
def presets() -> dict[str, Experiment]:
    return {
        name: EXPERIMENT.load(path) for name, path in numbered_files("presets", EXPERIMENT.suffix).items()
    }


def preset(name: str) -> Experiment:
    if name not in presets():
        raise InputError(f'There is no preset called "{name}". The presets are: {", ".join(presets())}.')
    return presets()[name]
