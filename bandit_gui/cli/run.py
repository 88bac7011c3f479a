"""`bandit-gui run`: its options, and what to run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TypeVar

from bandit_gui.api import running
from bandit_gui.api.storing import preset
from bandit_gui.api.tables import Table
from bandit_gui.casino.answering.horizon import on_terms, terms_of, with_test_to_suit
from bandit_gui.casino.charts import CHARTS, OF_ONE_STRATEGY
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.inference.samples import table_machines
from bandit_gui.cli.figure import add_figure_arguments, look_of
from bandit_gui.cli.output import deliver, refuse_overwriting
from bandit_gui.cli.python_files import add_python_arguments, with_own_strategies
from bandit_gui.cli.sweep import SYNTAX, sweep
from bandit_gui.cli.table_options import add_table_arguments, read_machines, refuse_table_arguments
from bandit_gui.cli.trace import add_trace_arguments, save_trace
from bandit_gui.core.bundled import numbered_files
from bandit_gui.core.errors import InputError
from bandit_gui.core.pool import core_count
from bandit_gui.core.settings import changed
from bandit_gui.core.words import listed
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.tables.suffixes import is_table
from bandit_gui.files.worlds import WORLD
from bandit_gui.gridworld.charts import CHARTS as WORLD_CHARTS
from bandit_gui.gridworld.setup import WorldSetup

T = TypeVar("T")
_LENGTH_AND_LUCK = ("runs", "rounds", "seed", "score_last")
_TERMS = ("delay", "batch", "test_rounds")


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file", nargs="?", type=Path, help="an experiment, a world, or a CSV, TSV, xlsx or ods table"
    )
    presets = numbered_files("presets", EXPERIMENT.suffix) | numbered_files(
        "worlds", WORLD.suffix
    )  # unopened
    source.add_argument("--preset", metavar="NAME", help=", ".join(presets))
    parser.add_argument("--runs", type=int, help="how often the game is repeated")
    parser.add_argument("--rounds", type=int, help="pulls in each run")
    parser.add_argument("--seed", type=int, help="the luck")
    parser.add_argument("--delay", type=int, metavar="ROUNDS", help="how late each payout is known")
    parser.add_argument("--batch", type=int, metavar="ROUNDS", help="how many payouts are reported together")
    parser.add_argument(
        "--test-rounds",
        type=int,
        metavar="ROUNDS",
        help="how long the A/B test runs before it ships its winner",
    )
    parser.add_argument("--cores", type=int, default=core_count(), help="the most processor cores to use")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument(
        "--out", "--csv", type=Path, metavar="FILE", help="save the results table, as .xlsx or .csv"
    )
    parser.add_argument("--curves", type=Path, metavar="FILE", help="save a plot's numbers, as .xlsx or .csv")
    parser.add_argument(
        "--plot", choices=[*CHARTS, *WORLD_CHARTS], help="which plot --curves and --figure save"
    )
    parser.add_argument(
        "--plot-strategy", metavar="NAME", help="whose estimates to plot; else the first strategy's"
    )
    parser.add_argument(
        "--score-last", type=int, metavar="ROUNDS", help="count only so many rounds at the end"
    )
    parser.add_argument("--sweep", metavar=SYNTAX, help="try a range of values of one setting")
    add_figure_arguments(parser)
    add_trace_arguments(parser)
    add_python_arguments(parser)
    add_table_arguments(parser)


def run(options: Namespace) -> None:
    if options.cores < 1:
        raise InputError("--cores: must be at least 1.")
    _check_outputs(options)
    look_of(options)
    table = None
    if options.file and is_table(options.file):
        table = Table(read_machines(options.file, options), options.file.stem)
        if not options.json:
            has_answer = table_machines(table.experiment) and not options.sweep  # which lists the machines
            print(table.understood() if has_answer else table, end="\n\n", flush=True)
    setup = overridden(table.experiment if table else _saved_setup(options), options)
    if table and isinstance(setup, Experiment):
        setup = with_test_to_suit(setup, table.experiment)
    setup = _on_given_terms(setup, options)
    if isinstance(setup, Experiment):
        setup = with_own_strategies(setup, options)
    elif options.strategy or options.allow:
        raise InputError("--strategy and --allow are for machines, not for a gridworld.")
    noun, plots = (
        ("an experiment", CHARTS) if isinstance(setup, Experiment) else ("a gridworld", WORLD_CHARTS)
    )
    if options.plot and options.plot not in plots:
        raise InputError(f"--plot: {noun} has the plots {', '.join(plots)}.")
    if options.plot_strategy and not (isinstance(setup, Experiment) and options.plot in OF_ONE_STRATEGY):
        raise InputError("--plot-strategy is for --plot estimates.")
    save_trace(setup, options)
    if options.sweep:
        deliver(sweep(setup, options), options)
    elif isinstance(setup, WorldSetup):
        deliver(running.run(setup, cores=options.cores), options)
    else:
        if table:
            table.experiment = setup
        if options.plot_strategy and options.plot_strategy not in (names := setup.strategy_names()):
            raise InputError(f"--plot-strategy: the strategies are {listed(names, 20)}.")
        results = running.run(table or setup, cores=options.cores)
        deliver(results.focus_on(options.plot_strategy or 0), options)


def _check_outputs(options: Namespace) -> None:
    inputs = [file for file in (options.file, *options.strategy, *options.allow) if file]
    flags: dict[Path, str] = {}
    for name in ("out", "curves", "trace", "figure"):
        if output := getattr(options, name):
            refuse_overwriting(output, inputs)
            if (other := flags.setdefault(output.resolve(), name)) != name:
                raise InputError(
                    f"--{other} and --{name} need a file each, or one would overwrite the other."
                )


def _saved_setup(options: Namespace) -> Experiment | WorldSetup:
    refuse_table_arguments(options)
    if not options.file:
        return preset(options.preset)
    return (WORLD if options.file.suffix.lower() == WORLD.suffix else EXPERIMENT).load(options.file)


def _on_given_terms(setup: Experiment | WorldSetup, options: Namespace) -> Experiment | WorldSetup:
    if isinstance(setup, WorldSetup):
        return overridden(setup, options, _TERMS)  # which refuses them
    terms = overridden(before := terms_of(setup), options, _TERMS)
    return setup if terms == before else on_terms(setup, terms)


def overridden(settings: T, options: Namespace, names: tuple[str, ...] = _LENGTH_AND_LUCK) -> T:
    """With those of these settings that are given on the command line."""
    for name in names:
        if (value := getattr(options, name)) is not None:
            flag = f"--{name.replace('_', '-')}"
            if not hasattr(settings, name):
                raise InputError(f"{flag} is for machines, not for a gridworld.")
            try:
                settings = changed(settings, **{name: value})
            except InputError as error:
                raise InputError(f"{flag}: {str(error).lower()}") from None
    return settings
