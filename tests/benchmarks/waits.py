"""Usual jobs through the command line, Python and the window, at their usual size and at ten times that."""

import numpy as np
from msgspec.structs import replace

from bandit_gui.files.experiments import EXPERIMENT, preset
from bandit_gui.files.tables.experiment import load_table
from bandit_gui.strategies.python_file import PythonFile, allow
from bandit_gui.strategies.situation import Feedback
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.views.setup.python_dialogs import TEMPLATE
from tests.benchmarks.harness import Figure, command_units, real_window, seconds, unit_seconds, units
from tests.benchmarks.window import run_to_end

SCRIPT = "import bandit_gui as bg; bg.run({!r}, cores=1, progress=False).table"
OWN_SCRIPT = """
import runpy, bandit_gui as bg
mine = runpy.run_path({!r})["MyStrategy"]
setup = bg.load({!r})
bg.compare(setup.machines, [mine], rounds=setup.rounds, runs=setup.runs, progress=False).table
"""
MINE = PythonFile(file=str(TEMPLATE), class_name="MyStrategy")
SETUPS = {
    "four-machines": preset("four-machines"),
    "Your own strategy": replace(preset("four-machines"), strategies=(MINE,), runs=200),
    "nightly-batches": preset("nightly-batches"),
    "A delay of 50": replace(preset("nightly-batches"), feedback=Feedback(delay=50)),
    "two-signs": preset("two-signs"),
    "news-site": preset("news-site"),
}


def jobs(folder, size):
    """Each one's name, file and experiment."""
    for name, usual in SETUPS.items():
        setup = replace(usual, runs=usual.runs * size)
        EXPERIMENT.save(path := folder / "setup.bandit", setup)
        yield name, path, setup
    luck = np.random.default_rng(1)
    variants = luck.integers(3, size=5000 * size)
    bought = luck.random(len(variants)) < 0.05 + 0.01 * variants
    rows = (f"{'ABC'[variant]},{int(paid)}" for variant, paid in zip(variants, bought, strict=True))
    (path := folder / "log.csv").write_text("\n".join(["variant,payout", *rows]))
    yield "The answer about 5,000 rows", path, load_table(path)


def measure(folder):
    yield Figure("One unit", unit_seconds(), "s")
    allow(TEMPLATE)
    with real_window(folder) as driver:
        tab = driver.open_tab(CompareTab)
        for size, repeats in ((1, 2), (10, 1)):
            for name, path, setup in jobs(folder, size):
                is_own = MINE in setup.strategies
                allowed = ("--allow", TEMPLATE) if is_own else ()
                command = command_units("run", path, "--cores", 1, *allowed, repeats=repeats)
                script = OWN_SCRIPT.format(str(TEMPLATE), str(path)) if is_own else SCRIPT.format(str(path))
                python = units("-c", script, repeats=repeats)
                driver.window.setup.replace(setup, "benchmark")
                driver.idle(0.1)
                tab.bar.runner.stop()  # a table's answer starts by itself
                window = seconds(lambda: run_to_end(driver, tab), repeats)
                remark = f"{python:.3g} units from Python; {window:.2g} s in the window"
                yield Figure(f"{name}, × {size}, as a command", command, "units", remark=remark)
