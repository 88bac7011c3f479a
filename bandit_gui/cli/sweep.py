"""`bandit-gui run --sweep`."""

from argparse import Namespace

from msgspec.structs import asdict

from bandit_gui.api import running
from bandit_gui.api.results import SweepResults
from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import convert
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.sweeping.knobs import Range

SYNTAX = "SETTING[=FROM:TO[:VALUES[:linear|log]]]"


def sweep(setup: Experiment | WorldSetup, options: Namespace) -> SweepResults:
    key, _, numbers = options.sweep.partition("=")
    span = asdict(_range(numbers)) if numbers else {}
    return running.sweep(setup, key, **span, measure=options.plot, cores=options.cores)


def _range(numbers: str) -> Range:
    parts = numbers.split(":")
    if not 2 <= len(parts) <= 4:
        raise InputError(f"--sweep: write it as {SYNTAX}.")
    try:
        return convert({"spacing": "linear"} | dict(zip(Range.__struct_fields__, parts, strict=False)), Range)
    except InputError as error:
        raise InputError(f"--sweep: {error}") from None
