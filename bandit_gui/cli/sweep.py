"""`bandit-gui run --sweep`."""

from argparse import Namespace

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.sweep.findings import MEASURES, findings
from bandit_gui.casino.sweep.knobs import Range, knobs_of
from bandit_gui.casino.sweep.plan import plan, usual_places
from bandit_gui.casino.sweep.run import run_sweep
from bandit_gui.casino.sweep.suggestion import suggested_range
from bandit_gui.cli.output import print_json, print_table, printable, with_progress
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import convert
from bandit_gui.core.words import listed
from bandit_gui.files.exports import chart_rows, save_table

SYNTAX = "SETTING[=FROM:TO[:VALUES[:linear|log]]]"


def sweep(experiment: Experiment, options: Namespace) -> None:
    key, _, numbers = options.sweep.partition("=")
    knobs, measure = knobs_of(experiment), options.plot or "regret"
    if key not in knobs:
        raise InputError(f'--sweep: this setup has no "{key}". It has {listed(list(knobs), 20)}.')
    if measure not in MEASURES:
        raise InputError(f"--plot: a sweep has only {listed(list(MEASURES))}.")
    span = _range(numbers) if numbers else suggested_range(knobs[key], experiment)
    steps = run_sweep(plan(experiment, knobs[key], span, usual_places(knobs[key], experiment)), options.cores)
    found = findings(with_progress(steps), measure)
    if options.json:
        best = {best.curve.name: best.value for best in found.bests}
        strategies = [
            {
                "name": series.name,
                "best_value": best.get(series.name),
                "values": series.x.tolist(),
                "means": series.y.tolist(),
                "margins": None if series.margin is None else series.margin.tolist(),
            }
            for series in found.chart.series
        ]
        print_json({"setting": key, "measure": measure, "strategies": strategies})
    else:
        print_table(list(found.columns()), found.written())
        print(f"\n{printable(found.sentence)}")
    if options.out:
        save_table(options.out, found.rows())
    if options.curves:
        save_table(options.curves, chart_rows(found.chart))


def _range(numbers: str) -> Range:
    parts = numbers.split(":")
    if not 2 <= len(parts) <= 4:
        raise InputError(f"--sweep: write it as {SYNTAX}.")
    try:
        return convert({"spacing": "linear"} | dict(zip(Range.__struct_fields__, parts, strict=False)), Range)
    except InputError as error:
        raise InputError(f"--sweep: {error}") from None
