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
from bandit_gui.casino.sweep.subject import CasinoSubject
from bandit_gui.core.errors import InputError
from bandit_gui.core.pool import core_count
from bandit_gui.core.settings import Settings
from bandit_gui.core.words import listed
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import simulation as world_simulation
from bandit_gui.gridworld.sweep import WorldSubject
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.one_run import PlaysOneRun
from bandit_gui.strategies.python_file import is_allowed, python_files
from bandit_gui.sweeping.knobs import Range
from bandit_gui.sweeping.plan import plan_sweep
from bandit_gui.sweeping.run import run_sweep
from bandit_gui.sweeping.subject import Subject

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
    setup: Experiment | Table | WorldSetup | AnyPath,
    setting: str,
    start: float | None = None,
    stop: float | None = None,
    points: int | None = None,
    spacing: Literal["linear", "log"] | None = None,
    *,
    measure: str | None = None,
    cores: int | None = None,
    progress: bool = True,
    **changes: Any,
) -> SweepResults:
    """Run it for many values of a `setting` such as "epsilon" or "rounds", with the same luck for each.

    Without `start` and `stop` it picks a range. `measure` is "regret", "payoff" or "best"; for a world
    it is "total" or "value", and the setting is one of its learners'.
    """
    loaded = _loaded(setup)
    subject: Subject[Any] = (
        WorldSubject(replace(loaded, **changes))
        if isinstance(loaded, WorldSetup)
        else CasinoSubject(_runnable(replace(_experiment_in(loaded), **changes)))
    )
    if problem := subject.stage_problem():
        raise InputError(problem)
    if setting not in (knobs := subject.knobs()):
        raise InputError(f'This setup has no "{setting}" to sweep. It has {listed(list(knobs), 20)}.')
    measures = list(subject.measures())
    if measure is not None and measure not in measures:
        raise InputError(f"A sweep of this setup measures only {listed(measures)}.")
    knob, given = knobs[setting], {"start": start, "stop": stop, "points": points, "spacing": spacing}
    usual = asdict(subject.suggested_range(knob)) if start is None or stop is None else {"spacing": "linear"}
    span = Range(**usual | {name: value for name, value in given.items() if value is not None})
    job = run_sweep(plan_sweep(subject, knob, span, subject.usual_places(knob)), _cores(cores))
    return SweepResults(with_progress(job, progress), measure or measures[0])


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
    if not isinstance(setup, Experiment):
        raise InputError(f"A {type(setup).__name__} cannot be run. Give an experiment, a world or a table.")
    return setup


def _runnable(experiment: Experiment) -> Experiment:
    refuse_unallowed(experiment, "give it to load_strategies first")
    return experiment


def refuse_unallowed(experiment: Experiment, how_to_allow: str) -> None:
    for path in python_files(experiment.strategies):
        if not is_allowed(path):
            raise InputError(
                f"The experiment uses the Python file {printable(str(path))}, which has not been run. "
                f"If you trust that file, {how_to_allow}."
            )


def _cores(most: int | None) -> int:
    if most is not None and not (hasattr(most, "__index__") and most >= 1):
        raise InputError("cores must be a whole number, and at least 1.")
    return min(int(most or core_count()), core_count())
