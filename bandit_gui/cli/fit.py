"""`bandit-gui fit`: which strategy each person in a table of choices plays like."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bandit_gui.api.outcome import records
from bandit_gui.api.progress import with_progress
from bandit_gui.api.text import printable, text_table
from bandit_gui.casino.fitting import summary
from bandit_gui.casino.fitting.fit import fit_people
from bandit_gui.casino.fitting.models import Prior
from bandit_gui.cli.output import print_json, refuse_overwriting
from bandit_gui.cli.table_options import add_table_arguments, print_reading, read_people
from bandit_gui.files.exports import save_table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a CSV, TSV, xlsx or ods table with a row for each pull")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument(
        "--out",
        "--csv",
        type=Path,
        metavar="FILE",
        help="save every strategy's fit to every person, as .xlsx or .csv",
    )
    parser.add_argument(
        "--kalman-prior",
        type=float,
        nargs=3,
        metavar=("MEAN", "VARIANCE", "NOISE"),
        help="the Kalman learner's prior mean and variance, and the variance of payouts (default: estimated)",
    )
    add_table_arguments(parser, of_people=True)


def run(options: Namespace) -> None:
    refuse_overwriting(options.out, [options.file])
    prior = Prior.typed_in(*options.kalman_prior) if options.kalman_prior else None
    reading = read_people(options.file, options)
    fits = with_progress(fit_people(reading.people, len(reading.machines), prior))
    rows = summary.records(fits)
    if options.json:
        print_json(
            {
                "machines": [machine.name for machine in reading.machines],
                "pulls": reading.pulls,
                "notes": reading.notes,
                "people": records(rows),
            }
        )
    else:
        print_reading(reading)
        print(text_table(list(summary.COLUMNS), [summary.written(name, fit) for name, fit in fits]))
        print(f"\n{printable(summary.overview(fits))}")
    if options.out:
        save_table(options.out, rows)
