"""Users' own strategies on the command line, where naming a Python file is what allows it to run."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bandit_gui.api.running import refuse_unallowed
from bandit_gui.api.text import printable
from bandit_gui.casino.experiment import MAX_STRATEGIES, Experiment
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.engine import printout
from bandit_gui.engine.isolation import finding_strategies
from bandit_gui.strategies.python_file import allow, full_path, not_among


def add_python_arguments(parser: ArgumentParser) -> None:
    files: dict[str, Any] = {"type": Path, "action": "append", "default": [], "metavar": "FILE.py"}
    parser.add_argument("--strategy", help="add the strategies in a Python file", **files)
    parser.add_argument("--allow", help="let a Python file that the experiment names run", **files)


def with_own_strategies(experiment: Experiment, options: Namespace) -> Experiment:
    """Nothing runs until every file that the experiment names has been allowed."""
    for path in (*options.allow, *options.strategy):
        allow(path)
    strategies = list(experiment.strategies)
    refuse_unallowed(experiment, "name it after --allow")
    printout.listeners[:] = [lambda line: print(printable(line), file=sys.stderr)]  # --json stays whole
    for path in options.strategy:
        strategies += not_among(strategies, finish(finding_strategies(full_path(path))))
    if len(strategies) > MAX_STRATEGIES:
        raise InputError(
            f"--strategy: that makes {len(strategies)} strategies, and the limit is {MAX_STRATEGIES}."
        )
    return replace(experiment, strategies=tuple(strategies))
