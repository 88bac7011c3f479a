"""Experiment files, and the presets that ship as such files."""

from functools import cache
from pathlib import Path

from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.errors import InputError
from bandit_gui.files.storage import FileFormat

EXPERIMENT = FileFormat("experiment", ".bandit", Experiment)
DEFAULT_PRESET = "four-machines"


def preset_files(folder: str, suffix: str) -> dict[str, Path]:
    """By name, in menu order: `10-four-machines.bandit` is the preset `four-machines`."""
    return {path.stem.partition("-")[2]: path for path in sorted((RESOURCES / folder).glob(f"*{suffix}"))}


@cache
def presets() -> dict[str, Experiment]:
    return {name: EXPERIMENT.load(path) for name, path in preset_files("presets", EXPERIMENT.suffix).items()}


def preset(name: str) -> Experiment:
    if name not in presets():
        raise InputError(f'There is no preset called "{name}". The presets are: {", ".join(presets())}.')
    return presets()[name]
