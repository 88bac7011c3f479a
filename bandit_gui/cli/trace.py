"""`bandit-gui run --trace`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bandit_gui.api.progress import with_progress
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.tracing import trace_rows, tracing
from bandit_gui.core.errors import InputError
from bandit_gui.files.exports import save_table


def add_trace_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--trace", type=Path, metavar="FILE", help="save one run pull by pull, as .xlsx or .csv")
    add("--trace-run", type=int, metavar="N", help="which run --trace saves; the first, if not given")
    add("--trace-rounds", type=int, metavar="N", help="let --trace save only so many rounds")


def save_trace(setup: object, options: Namespace) -> None:
    """If one was asked for."""
    if not options.trace:
        if options.trace_run is not None or options.trace_rounds is not None:
            raise InputError("--trace-run and --trace-rounds need --trace FILE.")
        return
    if options.sweep or not isinstance(setup, Experiment):
        raise InputError("--trace is for machines, and not for a sweep or a gridworld.")
    run = 1 if options.trace_run is None else options.trace_run
    save_table(options.trace, trace_rows(with_progress(tracing(setup, run, options.trace_rounds))))
