"""A short trial of a setup's Python files, which shows a slip as soon as the file is saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.simulate import simulate
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.engine.isolation import files_for_child, in_child
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.python_file import PythonFile, is_allowed, not_among, python_files, strategies_in

TRIAL_ROUNDS = 50


@dataclass(frozen=True)
class Tried:
    renamed: dict[tuple[Path, str], str]  # the new name of a class that is gone, where there is no doubt
    faults: dict[Path, str]
    # Where there is doubt: the classes that are gone, and the file's unused ones that could take their place.
    gone: list[PythonFile] = field(default_factory=list)
    offered: list[PythonFile] = field(default_factory=list)

    def followed(self, strategy: Strategy) -> Strategy:
        if isinstance(strategy, PythonFile) and (
            new := self.renamed.get((strategy.path, strategy.class_name))
        ):
            return replace(strategy, class_name=new)
        return strategy


def trying(experiment: Experiment) -> Reports[Tried]:
    """Each strategy from an allowed file plays the first rounds of one run."""
    if files := files_for_child(experiment.strategies):
        yield from in_child(files, trying, experiment)
        return
    tried = Tried({}, {})
    for path in filter(is_allowed, python_files(experiment.strategies)):
        own = [each for each in experiment.strategies if isinstance(each, PythonFile) and each.path == path]
        try:
            _note_renaming(tried, path, own)
            trial = replace(experiment, runs=1, strategies=tuple(map(tried.followed, own)))
            if not trial.problem():
                _play_first_rounds(trial)
        except InputError as error:
            tried.faults[path] = str(error)
        yield Progress(0.0)
    yield Progress(1.0, tried)


def _note_renaming(tried: Tried, path: Path, used: Sequence[PythonFile]) -> None:
    found = strategies_in(path)
    gone, new = not_among(found, used), not_among(used, found)
    if len({each.class_name for each in gone}) == len(new) == 1:
        tried.renamed[path, gone[0].class_name] = new[0].class_name
    elif gone and new:
        tried.gone.extend(gone)
        tried.offered.extend(new)


def _play_first_rounds(trial: Experiment) -> None:
    for snapshot in simulate(trial, pace=lambda: 1):
        if snapshot.round >= TRIAL_ROUNDS:
            return
