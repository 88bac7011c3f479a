"""Reading tables, and working with a million imported payouts afterwards."""

import itertools
import time

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QTimer

from bandit_gui.casino.simulate import result_of
from bandit_gui.core.settings import changed
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.exports import xlsx
from bandit_gui.files.tables.experiment import experiment_from
from bandit_gui.files.tables.options import TableOptions
from bandit_gui.files.tables.reading import read
from bandit_gui.files.tables.source import Source
from bandit_gui.ui.widgets.dialogs import wait_for
from tests.benchmarks.harness import Figure, command_units, cpu_seconds, real_window

ROWS = 1_000_000


def loaded(path):
    reading = read(Source.of_file(path), TableOptions())
    assert reading.problem is None, reading.problem
    return reading


def tables():
    rng = np.random.default_rng(1)
    pulls = list(
        zip(rng.choice(["old", "new"], ROWS).tolist(), rng.normal(900, 300, ROWS).tolist(), strict=True)
    )

    def log(header, line, rows=ROWS):
        return (header + "".join(line.format(i, *pull) for i, pull in enumerate(pulls[:rows]))).encode()

    plain = "id,variant,payout\n", "{},{},{:.4f}\n"
    yield "CSV, 1,000 rows", log(*plain, rows=1000)
    yield "CSV, 100,000 rows", log(*plain, rows=ROWS // 10)
    yield "CSV, a million rows", log(*plain)
    yield "CSV, a million rows of two columns", log("variant,payout\n", "{1},{2:.4f}\n")
    yield "CSV, a million rows, quoted", log('"","variant","payout"\r\n', '"{}","{}",{!r}\r\n')
    four = (",".join(map("{:.4f}".format, row)) for row in rng.normal(900, 300, (ROWS, 4)).tolist())
    yield "CSV, a million rows × 4 machines", "\n".join(["A,B,C,D", *four]).encode()
    euros = log("id;variant;payout\n", "{};{};{:,.2f} €\n")
    yield "CSV, a million amounts like 1.234,56 €", euros.translate(bytes.maketrans(b",.", b".,"))
    dated = "id,time,variant,payout\n", "{0},2026-03-01 12:00:00.{0:06},{1},{2:.4f}\n"
    yield "CSV, a million rows with times", log(*dated)
    for rows, columns in ((ROWS // 2, 10), (500, 2000)):
        lines = [
            [f"Ad {n}" for n in range(columns)],
            *rng.integers(0, 2, (rows, columns)).astype(str).tolist(),
        ]
        yield f"CSV, {rows:,} rows × {columns:,} machines", "\n".join(map(",".join, lines)).encode()
    yield "xlsx, a million rows", xlsx({"Log": [("variant", "payout"), *pulls]})


def longest_stall(driver, act):
    """The most milliseconds for which the window did not answer, during `act` and just after."""
    ticks, timer = [time.perf_counter()], QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    act()
    driver.idle(1)  # the recovery copy is written meanwhile
    return 1000 * max(b - a for a, b in itertools.pairwise(ticks))


def measure(folder):
    paths = {}
    for name, data in tables():
        path = paths[name] = folder / f"{len(paths)}.{name.partition(',')[0].lower()}"
        path.write_bytes(data)
        yield Figure(f"Read: {name}", cpu_seconds(lambda path=path: loaded(path), 1), "s", at_most=6)
        if name.startswith("CSV, a million"):
            wait = command_units("run", path, "--runs", 2, "--rounds", 100, "--cores", 1)
            yield Figure(f"Whole command: {name}", wait, "units", at_most=2.5)
    path, saved = paths["CSV, a million rows"], folder / "million.bandit"
    setup = experiment_from(loaded(path), "A million")
    yield Figure("Save a million payouts", cpu_seconds(lambda: EXPERIMENT.save(saved, setup)), "s")
    yield Figure("Open them", cpu_seconds(lambda: EXPERIMENT.load(saved)), "s")
    short = replace(setup, rounds=1000, runs=1000)
    yield Figure("Run them, 1,000 rounds × 1,000 runs", cpu_seconds(lambda: result_of(short), 1), "s")
    with real_window(folder) as driver:
        window, document = driver.window, driver.window.setup

        def rename():
            first, second = document.content.machines
            window.setup_panel.machines.edited.emit(
                (changed(first, name="Renamed"), second), "rename", (0, 1)
            )

        for name, act in {
            "reading a million CSV rows": lambda: wait_for(window, "", lambda: loaded(path)),
            "reading a million xlsx rows": lambda: wait_for(
                window, "", lambda: loaded(paths["xlsx, a million rows"])
            ),
            "putting them in the setup": lambda: document.replace(setup, "import", unsaved=True),
            "changing the seed": window.setup_panel.luck_button.click,
            "renaming a machine": rename,
            "Undo": document.undo,
            "opening the saved experiment": lambda: wait_for(window, "", lambda: EXPERIMENT.load(saved)),
        }.items():
            yield Figure(f"Longest stall: {name}", longest_stall(driver, act), "ms")
