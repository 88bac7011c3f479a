"""Running an experiment, a world, a table or a sweep."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, TypeAlias, TypeVar, overload

from msgspec.structs import asdict

from bandit_gui.api.outcome import AnyPath
from bandit_gui.api.progress import with_progress
from bandit_gui.api.results import Results, SweepResults, WorldResults
from bandit_gui.api.storing import load
from bandit_gui.api.tables import Table
from bandit_gui.api.text import printable
from bandit_gui.casino.answering.horizon import with_test_to_suit
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.machines import AnyMachine
from bandit_gui.casino.simulate import simulation
from bandit_gui.casino.sweep.findings import MEASURES
from bandit_gui.casino.sweep.knobs import Range, knobs_of
from bandit_gui.casino.sweep.plan import plan, usual_places
from bandit_gui.casino.sweep.run import run_sweep
from bandit_gui.casino.sweep.suggestion import suggested_range
from bandit_gui.core.errors import InputError
from bandit_gui.core.pool import core_count
from bandit_gui.core.settings import Settings
from bandit_gui.core.words import listed
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import simulation as world_simulation
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.one_run import PlaysOneRun
from bandit_gui.strategies.python_file import is_allowed, python_files

Player: TypeAlias = Strategy | type[Strategy] | type[PlaysOneRun]
S = TypeVar("S", bound=Settings)


def compare(
    machines: Iterable[AnyMachine],
    strategies: Iterable[Player],
    *,
    cores: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> Results:
    """Let the strategies play the machines, all with the same luck.

    `settings` are those of an `Experiment`, such as `rounds`, `runs`, `seed`, `stake` and `change`.
    """
    given: dict[str, Any] = {"machines": machines, "strategies": strategies}
    return run(Experiment(**given, **settings), cores=cores, progress=progress)


@overload
def run(
    setup: Experiment | Table, *, cores: int | None = ..., progress: bool = ..., **changes: Any
) -> Results: ...
@overload
def run(
    setup: WorldSetup, *, cores: int | None = ..., progress: bool = ..., **changes: Any
) -> WorldResults: ...
@overload
def run(setup: AnyPath, *, cores: int | None = ..., progress: bool = ..., **changes: Any) -> Any: ...
def run(setup: Any, *, cores: int | None = None, progress: bool = True, **changes: Any) -> Any:
    """Run an experiment, a world, a table or a file of one, with any `changes` such as `runs=200`.

    Long work uses up to `cores` cores, which changes no result, and shows a bar unless `progress` is False.
    """
    setup = _loaded(setup)
    if isinstance(setup, WorldSetup):
        world = replace(setup, **changes)
        return WorldResults(with_progress(world_simulation(world, cores=_cores(cores)), progress))
    experiment = replace(_experiment_in(setup), **changes)
    if isinstance(setup, Table) and "rounds" in changes:
        experiment = with_test_to_suit(experiment, setup.experiment)
    experiment = _runnable(experiment)
    snapshot = with_progress(simulation(experiment, cores=_cores(cores)), progress)
    return Results(snapshot, setup if isinstance(setup, Table) and "machines" not in changes else None)


def sweep(
    setup: Experiment | Table | AnyPath,
    setting: str,
    start: float | None = None,
    stop: float | None = None,
    points: int | None = None,
    spacing: Literal["linear", "log"] | None = None,
    *,
    measure: str = "regret",
    cores: int | None = None,
    progress: bool = True,
    **changes: Any,
) -> SweepResults:
    """Run it for many values of a `setting` such as "epsilon" or "rounds", with the same luck for each.

    Without `start` and `stop` it picks a range. `measure` is "regret", "payoff" or "best".
    """
    experiment = _runnable(replace(_experiment_in(_loaded(setup)), **changes))
    if setting not in (knobs := knobs_of(experiment)):
        raise InputError(f'This setup has no "{setting}" to sweep. It has {listed(list(knobs), 20)}.')
    if measure not in MEASURES:
        raise InputError(f"A sweep measures only {listed(list(MEASURES))}.")
    knob, given = knobs[setting], {"start": start, "stop": stop, "points": points, "spacing": spacing}
    usual = (
        asdict(suggested_range(knob, experiment)) if start is None or stop is None else {"spacing": "linear"}
    )
    span = Range(**usual | {name: value for name, value in given.items() if value is not None})
    job = run_sweep(plan(experiment, knob, span, usual_places(knob, experiment)), _cores(cores))
    return SweepResults(with_progress(job, progress), measure)


def replace(settings: S, **changes: Any) -> S:
    """A copy of an experiment, a machine, a strategy or the like, with other values."""
    if not isinstance(settings, Settings):
        raise InputError(f"A {type(settings).__name__} has no settings to replace.")
    return type(settings)(**asdict(settings) | changes) if changes else settings


def _loaded(setup: object) -> object:
    return load(setup) if isinstance(setup, str | PathLike) else setup


def _experiment_in(setup: object) -> Experiment:
    if isinstance(setup, Table):
        return setup.experiment
    if isinstance(setup, WorldSetup):
        raise InputError("A sweep is for machines, not for a gridworld.")
    if not isinstance(setup, Experiment):
        raise InputError(f"A {type(setup).__name__} cannot be run. Give an experiment, a world or a table.")
    return setup


def _runnable(experiment: Experiment) -> Experiment:
    for path in python_files(experiment.strategies):
        if not is_allowed(path):
            raise InputError(
                f"The experiment uses the Python file {printable(str(path))}, which has not been run. "
                "If you trust that file, give it to load_strategies first."
            )
    return experiment


def _cores(most: int | None) -> int:
    if most is not None and not (hasattr(most, "__index__") and most >= 1):
        raise InputError("cores must be a whole number, and at least 1.")
    return min(int(most or core_count()), core_count())
