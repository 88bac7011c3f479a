"""`bandit-gui run` on a gridworld."""

from argparse import Namespace
from dataclasses import asdict

from bandit_gui.cli.output import print_json, print_table, printable, with_progress
from bandit_gui.core.errors import InputError
from bandit_gui.core.pool import core_count
from bandit_gui.core.words import counted
from bandit_gui.files.exports import chart_rows, save_table
from bandit_gui.gridworld import standings
from bandit_gui.gridworld.charts import CHARTS
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import Snapshot, simulation


def run_world(setup: WorldSetup, options: Namespace) -> Snapshot:
    plot = options.plot or "value"
    if plot not in CHARTS:
        raise InputError(f"--plot: a gridworld has the plots {', '.join(CHARTS)}.")
    result = with_progress(simulation(setup, cores=min(options.cores, core_count())))
    rows, verdict = standings.standings(result), standings.verdict(result)
    if options.json:
        print_json(
            {
                "rounds": setup.rounds,
                "runs": setup.runs,
                "seed": setup.seed,
                "optimal_value": result.optimum.value,
                "strategies": [asdict(row) for row in rows],
                "verdict": verdict,
            }
        )
    else:
        size = f"{setup.world.layout.height}×{setup.world.layout.width} world", counted(setup.rounds, "step")
        print(*size, counted(setup.runs, "run"), f"seed {setup.seed}\n", sep=", ")
        print_table(list(standings.COLUMNS), standings.written(rows))
        print(f"\n{printable(verdict)}")
    if options.out:
        save_table(options.out, standings.table_of(rows))
    if options.curves:
        save_table(options.curves, chart_rows(CHARTS[plot][1](result)))
    return result
