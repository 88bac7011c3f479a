"""`bandit-gui run`: its options, and what to run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any, TypeVar

from bandit_gui.casino import standings
from bandit_gui.casino.charts import CHARTS
from bandit_gui.casino.even_split import even_split, with_gains
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.simulate import simulation
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.cli.gridworld import run_world
from bandit_gui.cli.output import print_json, print_table, printable, with_progress
from bandit_gui.cli.python_files import add_python_arguments, with_own_strategies
from bandit_gui.cli.sweep import SYNTAX, sweep
from bandit_gui.cli.table_options import (
    add_table_arguments,
    print_machines,
    read_machines,
    refuse_table_arguments,
)
from bandit_gui.core.errors import InputError
from bandit_gui.core.pool import core_count
from bandit_gui.core.settings import changed
from bandit_gui.core.words import counted
from bandit_gui.files.experiments import EXPERIMENT, presets
from bandit_gui.files.exports import chart_rows, save_table, standings_rows
from bandit_gui.files.tables.experiment import experiment_from
from bandit_gui.files.tables.reading import Reading
from bandit_gui.files.tables.suffixes import is_table
from bandit_gui.files.worlds import WORLD, world_presets
from bandit_gui.gridworld.charts import CHARTS as WORLD_CHARTS
from bandit_gui.gridworld.setup import WorldSetup

T = TypeVar("T")


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file", nargs="?", type=Path, help="an experiment, a world, or a CSV, TSV, xlsx or ods table"
    )
    source.add_argument("--preset", metavar="NAME", help=_preset_names())
    parser.add_argument("--runs", type=int, help="how often the game is repeated")
    parser.add_argument("--rounds", type=int, help="pulls in each run")
    parser.add_argument("--seed", type=int, help="the luck")
    parser.add_argument("--cores", type=int, default=core_count(), help="the most processor cores to use")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument(
        "--out", "--csv", type=Path, metavar="FILE", help="save the results table, as .xlsx or .csv"
    )
    parser.add_argument("--curves", type=Path, metavar="FILE", help="save a plot's numbers, as .xlsx or .csv")
    parser.add_argument("--plot", choices=[*CHARTS, *WORLD_CHARTS], help="which plot --curves saves")
    parser.add_argument("--sweep", metavar=SYNTAX, help="try a range of values of one setting")
    add_python_arguments(parser)
    add_table_arguments(parser)


def run(options: Namespace) -> None:
    if options.cores < 1:
        raise InputError("--cores: must be at least 1.")
    for output in filter(None, [options.out, options.curves]):
        if output.resolve() in [
            file.resolve() for file in (options.file, *options.strategy, *options.allow) if file
        ]:
            raise InputError(f"Saving to {output} would overwrite the file that is being run.")
    if options.out and options.curves and options.out.resolve() == options.curves.resolve():
        raise InputError("--out and --curves need a file each, or one would overwrite the other.")
    reading = read_machines(options.file, options) if options.file and is_table(options.file) else None
    if reading and not options.json:
        print_machines(reading)
    setup = overridden(
        experiment_from(reading, options.file.stem) if reading else _saved_setup(options), options
    )
    if isinstance(setup, WorldSetup):
        if options.sweep:
            raise InputError("--sweep is for machines, not for a gridworld.")
        if options.strategy or options.allow:
            raise InputError("--strategy and --allow are for machines, not for a gridworld.")
        run_world(setup, options)
    elif options.sweep:
        sweep(with_own_strategies(setup, options), options)
    else:
        run_experiment(with_own_strategies(setup, options), options, reading)


def _saved_setup(options: Namespace) -> Experiment | WorldSetup:
    refuse_table_arguments(options)
    if options.file:
        return (
            WORLD.load(options.file)
            if options.file.suffix.lower() == WORLD.suffix
            else EXPERIMENT.load(options.file)
        )
    if options.preset in world_presets():
        return world_presets()[options.preset]
    if options.preset not in presets():
        raise InputError(f'There is no preset called "{options.preset}". The presets are: {_preset_names()}.')
    return presets()[options.preset]


def _preset_names() -> str:
    return ", ".join([*presets(), *world_presets()])


def overridden(settings: T, options: Namespace) -> T:
    """With the runs, rounds and seed given on the command line."""
    for name in ("runs", "rounds", "seed"):
        if (value := getattr(options, name)) is not None:
            try:
                settings = changed(settings, **{name: value})
            except InputError as error:
                raise InputError(f"--{name}: {str(error).lower()}") from None
    return settings


def run_experiment(experiment: Experiment, options: Namespace, reading: Reading | None = None) -> Snapshot:
    if (plot := options.plot or "payoff") not in CHARTS:
        raise InputError(f"--plot: an experiment has the plots {', '.join(CHARTS)}.")
    result = with_progress(simulation(experiment, cores=min(options.cores, core_count())))
    rows, split = standings.standings(result), even_split(result)
    table = with_gains(standings_rows(rows), split)
    if options.json:
        machines = zip(experiment.machine_names(), result.machine_means.tolist(), strict=True)
        content: dict[str, Any] = {
            "rounds": experiment.rounds,
            "runs": experiment.runs,
            "seed": experiment.seed,
            "machines": [{"name": name, "mean": mean} for name, mean in machines],
            "strategies": [dict(zip(table[0], row, strict=True)) for row in table[1:]],
            "verdict": standings.verdict(result),
        }
        if split:
            content["even_split_earned"] = split.earned
        if reading:
            content["table"] = {"summary": reading.summary(), "notes": reading.notes}
            for entry, pulls in zip(content["machines"], reading.sizes, strict=True):
                entry["payouts"] = pulls
        print_json(content)
    else:
        size = counted(experiment.machine_count(), "machine"), counted(experiment.rounds, "round")
        print(*size, counted(experiment.runs, "run"), f"seed {experiment.seed}\n", sep=", ")
        print_table(list(standings.columns(split)), standings.written(rows, split))
        print(f"\n{printable(standings.verdict(result))}")
    if options.out:
        save_table(options.out, table)
    if options.curves:
        save_table(options.curves, chart_rows(CHARTS[plot][1](result)))
    return result
