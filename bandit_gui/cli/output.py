"""What the command line prints and saves."""

import json
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from bandit_gui.api.outcome import AnyResults
from bandit_gui.cli.figure import save_figure
from bandit_gui.core.errors import InputError
from bandit_gui.files.exports import chart_rows, save_table


def refuse_overwriting(output: Path | None, inputs: Iterable[Path]) -> None:
    if output and output.resolve() in [each.resolve() for each in inputs]:
        raise InputError(f"Saving to {output} would overwrite a file that is being read.")


def print_json(content: object) -> None:
    print(json.dumps(content, indent=2))


def deliver(outcome: AnyResults, options: Namespace) -> None:
    if options.json:
        print_json(outcome.as_json())
    else:
        print(outcome)
    if options.out:
        outcome.save(options.out)
    if options.curves:
        save_table(options.curves, chart_rows(outcome.chart(options.plot)))
    if options.figure:
        save_figure(outcome.chart(options.plot), outcome.suits_log(), options)
